//! What the last frames cost, as stacked bars.

use eframe::egui::{self, Color32, Rect, RichText, Sense, Ui, pos2, vec2};
use sciara::Stage;

use crate::screen::{HISTORY, Reading, Screen};

const PAGE_TEXELS: f64 = 128.0 * 128.0;
const MEBIBYTE: f64 = (1 << 20) as f64;
const COLORS: [u32; 9] =
    [0xffb84d, 0x6cb6ff, 0x7ddc8c, 0xd79bff, 0xff7d6e, 0x5fe0d8, 0xf4ee7a, 0xff9bd0, 0xb8bec9];

pub fn show(screen: &Screen, ui: &mut Ui) {
    ui.label(RichText::new(screen.gpu.name()).small().weak());
    if screen.history.iter().all(|reading| reading.stats.stage_ms.is_empty()) {
        ui.label("This GPU has reported no times.");
    } else {
        let stages: Vec<_> = Stage::ALL.iter().map(|stage| stage.name()).collect();
        let times = |it: &Reading| it.stats.stage_ms.iter().map(|&(_, ms)| ms).collect();
        graph(ui, screen, ("GPU time", " ms", 2), &stages, times);
    }
    let memory = |it: &Reading| {
        [it.shadow_bytes, it.geometry_bytes].map(|bytes| bytes as f64 / MEBIBYTE).into()
    };
    graph(ui, screen, ("Memory", " MiB", 1), &["shadows", "geometry"], memory);
    graph(ui, screen, ("Pages redrawn", "", 1), &[], |it| {
        vec![it.stats.texels as f64 / PAGE_TEXELS]
    });
}

fn color(index: usize) -> Color32 {
    let [_, red, green, blue] = COLORS[index % COLORS.len()].to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

/// Its figures are those of the last frame.
fn graph(
    ui: &mut Ui,
    screen: &Screen,
    (title, unit, decimals): (&str, &str, usize),
    parts: &[&str],
    values: impl Fn(&Reading) -> Vec<f64>,
) {
    let frames: Vec<_> = screen.history.iter().rev().map(values).collect();
    let totals: Vec<f64> = frames.iter().map(|parts| parts.iter().sum()).collect();
    let Some((last, total)) = frames.first().zip(totals.first()) else { return };
    ui.horizontal(|ui| {
        ui.label(title);
        ui.strong(format!("{total:.decimals$}{unit}"));
    });

    // A first frame costs many times what the rest do, so the tallest few are cut off.
    let mut sorted = totals;
    sorted.sort_by(f64::total_cmp);
    let top = (1.3 * sorted[(sorted.len() - 1) * 9 / 10]).max(1e-3);
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 38.0), Sense::hover());
    let (painter, step) = (ui.painter_at(rect), rect.width() / HISTORY as f32);
    painter.rect_filled(rect, 3.0, Color32::from_white_alpha(8));
    for (age, parts) in frames.iter().enumerate() {
        let mut corner = pos2(rect.right() - step * age as f32, rect.bottom());
        for (index, value) in parts.iter().enumerate() {
            let size = vec2(step, (value / top).min(1.0) as f32 * rect.height());
            painter.rect_filled(Rect::from_min_size(corner - size, size), 0.0, color(index));
            corner.y -= size.y;
        }
    }
    egui::Grid::new(title).min_col_width(84.0).min_row_height(12.0).spacing([4.0, 1.0]).show(
        ui,
        |ui| {
            for (index, (name, value)) in parts.iter().zip(last).enumerate() {
                ui.label(
                    RichText::new(format!("{name} {value:.decimals$}")).small().color(color(index)),
                );
                if index % 3 == 2 {
                    ui.end_row();
                }
            }
        },
    );
}
