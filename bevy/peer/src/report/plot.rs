//! The report as an SVG plot of error against time, with a panel for each scene.

use super::{Report, Row, SceneReport, Side, Tuning};

const PANEL: [f64; 2] = [440.0, 320.0];
/// The plot's left and right within a panel, and its bottom and top.
const ACROSS: [f64; 2] = [62.0, 416.0];
const UP: [f64; 2] = [270.0, 30.0];
/// The height of the title and the key.
const HEADER: f64 = 78.0;
/// For Sciara, and for each tuning of Bevy. Colour-blind readers can tell them apart.
const COLORS: [&str; 3] = ["#0072b2", "#d55e00", "#cc79a7"];
/// A marker for each motion, as a path about the origin.
const MARKERS: [(&str, &str); 6] = [
    ("still", "M-5,0a5,5 0 1 0 10,0a5,5 0 1 0-10,0"),
    ("camera", "M-4.5,-4.5h9v9h-9z"),
    ("objects", "M0,-6l5.5,10h-11z"),
    ("sun", "M0,-6l6,6l-6,6l-6,-6z"),
    ("cut", "M-5,-5l10,10m0,-10l-10,10"),
    ("lamps", "M0,6l5.5,-10h-11z"),
];

pub fn svg(report: &Report) -> String {
    let sides = || report.rows().flat_map(|(_, row)| sides(row)).map(|(_, side)| side);
    let time = Axis::around(sides().map(|side| side.cost.gpu_ms.median), ACROSS);
    let error = Axis::around(sides().map(|side| side.accuracy.error_percent), UP);
    let panels = report.scenes.iter().enumerate().map(|(at, scene)| {
        let (x, y) = ((at % 2) as f64 * PANEL[0], HEADER + (at / 2) as f64 * PANEL[1]);
        format!("<g transform=\"translate({x},{y})\">\n{}</g>\n", panel(scene, &time, &error))
    });
    let width = 2.0 * PANEL[0];
    let height = HEADER + report.scenes.len().div_ceil(2) as f64 * PANEL[1];
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" font-size=\"12\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{}{}</svg>\n",
        header(report),
        panels.collect::<String>()
    )
}

/// Each with its colour.
fn sides(row: &Row) -> impl Iterator<Item = (&'static str, &Side)> {
    let bevy = row.bevy.iter().map(|(&tuning, bevy)| (COLORS[1 + tuning as usize], &bevy.side));
    [(COLORS[0], &row.sciara)].into_iter().chain(bevy)
}

fn header(report: &Report) -> String {
    let mut out = text([ACROSS[0], 22.0], "font-size=\"14\"", &report.conditions());
    let names = ["Sciara", Tuning::Default.name(), Tuning::Best.name()];
    for (at, (name, color)) in names.into_iter().zip(COLORS).enumerate() {
        if report.rows().flat_map(|(_, row)| sides(row)).any(|(used, _)| used == color) {
            let style = format!("fill=\"{color}\" font-weight=\"bold\"");
            out += &text([ACROSS[0] + [0.0, 80.0, 240.0][at], 46.0], &style, name);
        }
    }
    for (at, (motion, _)) in MARKERS.into_iter().enumerate() {
        let x = ACROSS[0] + 80.0 * at as f64;
        out += &marker([x + 6.0, 64.0], motion, "#555");
        out += &text([x + 17.0, 68.0], "", motion);
    }
    out
}

fn panel(scene: &SceneReport, time: &Axis, error: &Axis) -> String {
    let ([left, right], [bottom, top]) = (ACROSS, UP);
    let centred = "text-anchor=\"middle\"";
    let mut out = text([left, top - 8.0], "font-weight=\"bold\"", &scene.scene);
    for (x, label) in time.ticks() {
        out += &format!("<path d=\"M{x:.1},{top}V{bottom}\" stroke=\"#ddd\"/>\n");
        out += &text([x, bottom + 16.0], centred, &label);
    }
    for (y, label) in error.ticks() {
        out += &format!("<path d=\"M{left},{y:.1}H{right}\" stroke=\"#ddd\"/>\n");
        out += &text([left - 6.0, y + 4.0], "text-anchor=\"end\"", &label);
    }
    out += &text([(left + right) / 2.0, bottom + 34.0], centred, "median GPU time, ms");
    let upright = format!("{centred} transform=\"rotate(-90)\"");
    out += &text([-(top + bottom) / 2.0, 20.0], &upright, "error, %");
    for row in &scene.motions {
        for (color, Side { cost, accuracy }) in sides(row) {
            let at = [time.place(cost.gpu_ms.median), error.place(accuracy.error_percent)];
            out += &marker(at, row.motion, color);
        }
    }
    out
}

/// A logarithmic axis, whose ends and ticks are 1, 2 or 5 times a power of ten.
struct Axis {
    /// The ends, counted along that series from 1.
    steps: [i32; 2],
    pixels: [f64; 2],
}

impl Axis {
    fn around(values: impl Iterator<Item = f64>, pixels: [f64; 2]) -> Self {
        let below = |value: f64| {
            let decade = 3 * value.log10().floor() as i32;
            decade + (1..3).filter(|step| round_number(decade + step) <= value).count() as i32
        };
        let steps: Vec<_> = values.filter(|value| value.is_normal()).map(below).collect();
        let [low, high] = [steps.iter().min(), steps.iter().max()].map(|end| *end.unwrap_or(&0));
        Self { steps: [low, high + 1], pixels }
    }

    /// Zero is drawn at the low end.
    fn place(&self, value: f64) -> f64 {
        let [low, high] = self.steps.map(round_number);
        let share = (value.max(low) / low).ln() / (high / low).ln();
        self.pixels[0] + share * (self.pixels[1] - self.pixels[0])
    }

    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let [low, high] = self.steps;
        let crowded = high - low > 10;
        (low..=high).filter(move |step| !crowded || step % 3 == 0).map(|step| {
            let (value, decimals) = (round_number(step), (-step.div_euclid(3)).max(0) as usize);
            (self.place(value), format!("{value:.decimals$}"))
        })
    }
}

fn round_number(step: i32) -> f64 {
    [1.0, 2.0, 5.0][step.rem_euclid(3) as usize] * 10f64.powi(step.div_euclid(3))
}

fn marker([x, y]: [f64; 2], motion: &str, color: &str) -> String {
    let path = MARKERS.iter().find(|(name, _)| *name == motion).unwrap_or(&MARKERS[0]).1;
    format!(
        "<path transform=\"translate({x:.1},{y:.1})\" d=\"{path}\" fill=\"none\" \
         stroke=\"{color}\" stroke-width=\"1.8\"/>\n"
    )
}

fn text([x, y]: [f64; 2], attributes: &str, words: &str) -> String {
    let words = words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let words = words.replace(char::is_control, " ");
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {attributes}>{words}</text>\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_escaped_and_zero_has_a_place() {
        let svg = svg(&Report::example(&[("<a&b>", 0.0, 0.0)]));
        assert!(svg.contains(">&lt;a&amp;b&gt;</text>"));
        assert!(!svg.contains("NaN") && !svg.contains("inf"));
    }

    #[test]
    fn an_axis_spans_its_values_in_round_numbers() {
        let axis = Axis::around([0.13, 7.0].into_iter(), [0.0, 100.0]);
        let labels: Vec<_> = axis.ticks().map(|(_, label)| label).collect();
        assert_eq!(labels, ["0.1", "0.2", "0.5", "1", "2", "5", "10"]);
        assert!((axis.place(1.0) - 50.0).abs() < 1e-9);
    }

    #[test]
    fn every_motion_has_a_marker() {
        assert_eq!(MARKERS.map(|(name, _)| name), sciara_scene::Motion::ALL.map(|(_, name)| name));
    }
}
