//! The comparison as one HTML page, which needs no other file and runs no script.

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use image::DynamicImage;
use image::codecs::jpeg::JpegEncoder;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::report::{Report, Row, ms};
use crate::output::mebibytes;

const KINDS: [&str; 3] = ["Picture", "Visibility", "Error: red is too lit, blue too dark"];

/// The pictures so far, as data URLs.
#[derive(Default)]
pub struct Page {
    truth: String,
    presets: Vec<Vec<String>>,
}

impl Page {
    pub fn set_truth(&mut self, picture: impl Into<DynamicImage>) -> Result<()> {
        data_url(&picture.into()).map(|url| self.truth = url)
    }

    /// In the order of `KINDS`.
    pub fn add_preset(&mut self, pictures: &[DynamicImage; 3]) -> Result<()> {
        self.presets.push(pictures.iter().map(data_url).collect::<Result<_>>()?);
        Ok(())
    }

    pub fn html(&self, scene: &str, report: &Report) -> String {
        let Report { adapter, size: [width, height], scene_triangles, .. } = report;
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { "Shadows of " (scene) }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body {
                    h1 { "Shadows of " (scene) }
                    p {
                        (width) " × " (height) ", " (scene_triangles) " triangles, on " (adapter) ". "
                        "Error is the mean difference from ray-traced visibility over "
                        (report.judged_pixels) " pixels, " (format!("{:.0}", report.in_shadow_percent))
                        "% of which are in shadow. Times are all that shadows add on the GPU. "
                        "Click a picture to enlarge it."
                    }
                    (table(&report.presets))
                    h2 { "Ray traced" }
                    div.pictures { (figure(&self.truth, KINDS[1])) }
                    @for (row, urls) in report.presets.iter().zip(&self.presets) {
                        h2 #(row.preset) { (row.preset) small { (format!("{:.2}% error", row.error_percent)) } }
                        div.pictures { @for (url, kind) in urls.iter().zip(KINDS) { (figure(url, kind)) } }
                    }
                }
            }
        };
        page.into_string()
    }
}

fn table(rows: &[Row]) -> Markup {
    let headings = [
        "Preset",
        "Error %",
        "Too lit",
        "Too dark",
        "Over 0.25 wrong",
        "Uncached ms",
        "Cached ms",
        "MiB",
    ];
    html! {
        table {
            tr { @for heading in headings { th { (heading) } } }
            @for row in rows {
                tr {
                    td { a href={ "#" (row.preset) } { (row.preset) } }
                    @for percent in [row.error_percent, row.too_lit_percent, row.too_dark_percent, row.badly_wrong_percent] {
                        td { (format!("{percent:.2}")) }
                    }
                    td { (ms(&row.uncached)) }
                    td { (ms(&row.cached)) }
                    td { (format!("{:.1}", mebibytes(row.shadow_bytes))) }
                }
            }
        }
    }
}

fn figure(url: &str, caption: &str) -> Markup {
    html! { figure tabindex="0" { img src=(url) alt=(caption); figcaption { (caption) } } }
}

fn data_url(picture: &DynamicImage) -> Result<String> {
    let mut jpeg = Vec::new();
    JpegEncoder::new_with_quality(&mut jpeg, 85).encode_image(&picture.to_rgb8())?;
    Ok(format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(jpeg)))
}
