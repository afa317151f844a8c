//! The report as Markdown.

use super::ratios::{Ratios, Total};
use super::{Accuracy, Cost, Report, Row, Side, Tuning};

const KEY: &str = "Times are the GPU milliseconds that shadows add to a frame: the median, and the \
    99th percentile in brackets. Speed is Bevy's median over Sciara's; \"with prepass\" charges \
    the depth prepass to Sciara alone. Error is the mean difference from ray-traced visibility, \
    and its ratio is Sciara's over Bevy's.";
const TIMED_ONCE: &str = "Bevy's time and work were measured under `camera` only, and are \
    repeated for the other motions.";

pub fn markdown(report: &Report) -> String {
    let mut parts = vec!["# Sciara and Bevy".into(), escape(&report.conditions()) + "."];
    parts.push(KEY.into());
    parts.extend(report.bevy_timed_once.then(|| TIMED_ONCE.into()));
    for tuning in Tuning::ALL {
        if report.totals.iter().any(|total| total.bevy == tuning) {
            parts.push(format!("## Against {}", tuning.name()));
            let step = tuning.frame_step();
            parts.extend((step > 1).then(|| format!("Bevy is timed on one frame in {step}.")));
            parts.extend([totals(report, tuning), versus(report, tuning)]);
        }
    }
    parts.extend(["## Each side".into(), sides(report), "## Scenes".into(), scenes(report)]);
    parts.join("\n\n") + "\n"
}

fn totals(report: &Report, tuning: Tuning) -> String {
    let row = |total: &Total| {
        let [mean, worst] = [total.geometric_mean, total.worst].map(ratios);
        let both = mean.into_iter().zip(worst).flat_map(<[String; 2]>::from);
        [total.motion.into()].into_iter().chain(both).collect()
    };
    table(
        "Motion",
        "Speed, geometric mean|worst|With prepass, geometric mean|worst|\
         Error ratio, geometric mean|worst",
        report.totals.iter().filter(|total| total.bevy == tuning).map(row),
    )
}

fn versus(report: &Report, tuning: Tuning) -> String {
    let row = |(scene, row): (&str, &Row)| {
        let bevy = row.bevy.get(&tuning)?;
        let both = |cell: fn(&Side) -> String| vec![cell(&row.sciara), cell(&bevy.side)];
        let [speed, with_prepass, error_ratio] = ratios(bevy.ratios);
        let cells = [
            vec![scene.into(), row.motion.into()],
            both(gpu_ms),
            vec![speed, with_prepass],
            both(|side| format!("{:.2}", side.accuracy.error_percent)),
            vec![error_ratio],
            both(|side| millions(side.cost.triangles)),
            both(|side| millions(side.cost.texels)),
            vec![format!("{:.0}", row.sciara.accuracy.in_shadow_percent)],
        ];
        Some(cells.concat())
    };
    table(
        "Scene|Motion",
        "Sciara ms|Bevy ms|Speed|With prepass|Sciara error %|Bevy error %|Ratio|\
         Sciara M triangles|Bevy M triangles|Sciara M texels|Bevy M texels|In shadow %",
        report.rows().filter_map(row),
    )
}

fn sides(report: &Report) -> String {
    let mut rows = Vec::new();
    for (scene, row) in report.rows() {
        let bevy = row.bevy.iter().map(|(tuning, bevy)| (tuning.name(), &bevy.side));
        for (name, side) in [("Sciara", &row.sciara)].into_iter().chain(bevy) {
            let Cost { stage_ms, cpu_ms, triangles, texels, shadow_bytes, .. } = &side.cost;
            let Accuracy { error_percent, too_lit_percent, too_dark_percent, .. } = side.accuracy;
            let percents = [
                error_percent,
                too_lit_percent,
                too_dark_percent,
                side.accuracy.badly_wrong_percent,
            ];
            let mut cells =
                vec![scene.into(), row.motion.into(), name.into(), stage_ms.to_string()];
            cells.extend([gpu_ms(side), milliseconds(cpu_ms.median)]);
            cells.extend([millions(*triangles), millions(*texels)]);
            cells.push(format!("{:.1}", *shadow_bytes as f64 / f64::from(1 << 20)));
            cells.extend(percents.map(|percent| format!("{percent:.2}")));
            cells.push(format!("{:.0}", side.accuracy.in_shadow_percent));
            rows.push(cells);
        }
    }
    table(
        "Scene|Motion|Side|Stages, ms",
        "GPU ms|CPU ms|M triangles|M texels|MiB|Error %|Too lit|Too dark|Over 0.25 wrong|\
         In shadow %",
        rows.into_iter(),
    )
}

fn scenes(report: &Report) -> String {
    let rows = report.scenes.iter().map(|scene| {
        let [default, best] = Tuning::ALL
            .map(|tuning| scene.bevy_settings.get(&tuning).map_or("-".into(), ToString::to_string));
        let triangles = millions(scene.scene_triangles as f64);
        vec![scene.scene.clone(), default, best, triangles, scene.instances.to_string()]
    });
    let [default, best] = Tuning::ALL.map(Tuning::name);
    table(&format!("Scene|{default}|{best}"), "M triangles|Instances", rows)
}

/// The headings of the columns of `words`, then of `numbers`, are separated by bars.
fn table(words: &str, numbers: &str, rows: impl Iterator<Item = Vec<String>>) -> String {
    let columns = |headings: &str, rule| vec![rule; headings.split('|').count()];
    let headings = format!("{words}|{numbers}").replace('|', " | ");
    let rules = [columns(words, "---"), columns(numbers, "---:")].concat().join(" | ");
    let rows = rows.map(|row| row.iter().map(|cell| escape(cell)).collect::<Vec<_>>().join(" | "));
    let lines = [headings, rules].into_iter().chain(rows).map(|line| format!("| {line} |"));
    lines.collect::<Vec<_>>().join("\n")
}

fn escape(text: &str) -> String {
    let safe = |letter: char| match letter {
        '\\' | '|' | '*' | '_' | '`' | '<' | '[' | '&' => format!("\\{letter}"),
        _ if letter.is_control() => " ".into(),
        _ => letter.into(),
    };
    text.chars().map(safe).collect()
}

fn ratios(Ratios { speed, speed_with_prepass, error }: Ratios) -> [String; 3] {
    let cell = |(ratio, unit): (f64, _)| {
        if ratio.is_finite() { format!("{ratio:.2}{unit}") } else { "-".into() }
    };
    [(speed, "×"), (speed_with_prepass, "×"), (error, "")].map(cell)
}

fn gpu_ms(Side { cost: Cost { gpu_ms, .. }, .. }: &Side) -> String {
    format!("{} ({})", milliseconds(gpu_ms.median), milliseconds(gpu_ms.p99))
}

/// Three figures, or whole milliseconds.
fn milliseconds(ms: f64) -> String {
    let decimals = [1.0, 10.0, 100.0].into_iter().filter(|&limit| ms < limit).count();
    format!("{ms:.decimals$}")
}

fn millions(count: f64) -> String {
    format!("{:.3}", count * 1e-6)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_hold_the_ratios() {
        let text = markdown(&Report::example(&[("a", 2.0, 4.0), ("b", 8.0, 1.0)]));
        assert!(text.contains("| camera | 4.00× | 2.00× | 2.00× | 1.00× | 0.50 | 1.00 |"));
        assert!(text.contains("| b | camera | 1.00 (1.00) | 8.00 (8.00) | 8.00× | 4.00× | 1.00 |"));
        assert!(!text.contains("## Against Bevy at its lowest error"));
    }

    #[test]
    fn every_row_has_its_columns_whatever_the_scene_is_called() {
        let text = markdown(&Report::example(&[("a|b\n\nc", 2.0, 4.0)])).replace("\\|", "");
        for table in text.split("\n\n").filter(|part| part.starts_with('|')) {
            let bars: Vec<_> = table.lines().map(|line| line.matches('|').count()).collect();
            assert!(bars.len() >= 3 && bars.iter().all(|&count| count == bars[0]), "{table}");
        }
    }
}
