//! The viewer in a page, which is `web/index.html`.

use anyhow::{Result, anyhow};
use eframe::egui::{self, DroppedFileHandle};
use sciara::Settings;
use sciara_scene::drive::Day;
use wasm_bindgen::prelude::*;
use web_sys::{Document, HtmlAnchorElement, Url, UrlSearchParams};

use crate::app::{App, gpu_options};
use crate::errands::File;
use crate::stage::World;
use crate::{Choices, Stage, View};

const NO_WEBGPU: &str = "Sciara needs WebGPU, which this browser does not offer here. \
    Open the page over HTTPS or on localhost, in a recent Chrome, Edge, Firefox or Safari.";

#[wasm_bindgen(start)]
fn start() {
    _ = eframe::WebLogger::init(log::LevelFilter::Warn);
    spawn(async {
        let problem = launch().await.err().map(|error| format!("{error:#}"));
        if let Some(status) = document().ok().and_then(|it| it.get_element_by_id("status")) {
            status.set_text_content(problem.as_deref());
        }
    });
}

async fn launch() -> Result<()> {
    anyhow::ensure!(wgpu::util::is_browser_webgpu_supported().await, NO_WEBGPU);
    let canvas = document()?.get_element_by_id("canvas").and_then(|it| it.dyn_into().ok());
    let canvas: web_sys::HtmlCanvasElement = canvas.ok_or(anyhow!("the page has no canvas"))?;
    let aspect = f64::from(canvas.client_width().max(1)) / f64::from(canvas.client_height().max(1));
    let (stage, choices) = from_address(aspect)?;
    let options =
        eframe::WebOptions { wgpu_options: gpu_options(), dithering: false, ..Default::default() };
    let create: eframe::AppCreator =
        Box::new(|context| Ok(Box::new(App::new(context, stage, choices)?)));
    eframe::WebRunner::new().start(canvas, options, create).await.map_err(failure)
}

/// What the address asks for, as in `?scene=pillars&preset=vsm`.
fn from_address(aspect: f64) -> Result<(Stage, Choices)> {
    let query = window()?.location().search().and_then(|it| UrlSearchParams::new_with_str(&it));
    let query = query.map_err(failure)?;
    let preset = |key| query.get(key).map(|name| Settings::preset(&name)).transpose();
    let choices = Choices {
        settings: preset("preset")?.unwrap_or_default(),
        versus: preset("versus")?,
        view: query.get("show").map(|name| View::named(&name)).transpose()?.unwrap_or_default(),
        is_low_power: query.has("low-power"),
        is_bare: query.has("bare"),
    };
    let (mut stage, _) =
        File::named(query.get("scene").unwrap_or(Stage::DRIVE.into())).stage(aspect)?;
    stage.is_paused = query.has("paused");
    if let (World::Drive(driving), Some(mood)) = (&mut stage.world, query.get("mood")) {
        driving.drive.day = Day::at(&mood).map_err(anyhow::Error::msg)?;
    }
    Ok((stage, choices))
}

fn window() -> Result<web_sys::Window> {
    web_sys::window().ok_or(anyhow!("there is no window"))
}

fn document() -> Result<Document> {
    window()?.document().ok_or(anyhow!("there is no document"))
}

fn failure(error: JsValue) -> anyhow::Error {
    anyhow!(error.as_string().unwrap_or_else(|| format!("{error:?}")))
}

/// Anything is, since there is one thread.
pub trait Spawnable {}
impl<T> Spawnable for T {}

pub fn spawn(errand: impl Future<Output = ()> + 'static) {
    wasm_bindgen_futures::spawn_local(errand);
}

/// An errand shares the page's one thread, so it waits for a frame or two before slow work.
pub async fn let_paint() {
    let Ok(window) = window() else { return };
    let mut wait =
        |done, _| _ = window.set_timeout_with_callback_and_timeout_and_arguments_0(&done, 50);
    _ = wasm_bindgen_futures::JsFuture::from(js_sys::Promise::new(&mut wait)).await;
}

pub async fn dropped(file: DroppedFileHandle) -> Result<Option<File>> {
    let bytes = file
        .bytes_async()
        .await
        .map_err(|cause| anyhow!("cannot read {}: {cause}", file.path().display()))?;
    Ok(Some(File { name: file.path().into(), bytes: Some(bytes) }))
}

pub async fn picked(dialog: impl Future<Output = Option<rfd::FileHandle>>) -> Result<Option<File>> {
    let Some(file) = dialog.await else { return Ok(None) };
    Ok(Some(File { name: file.file_name().into(), bytes: Some(file.read().await) }))
}

/// Downloads a file, and returns its name.
pub fn save(extension: &str, bytes: &[u8]) -> Result<String> {
    let (name, document) = (format!("sciara.{extension}"), document()?);
    let download = || {
        let parts = js_sys::Array::of1(&js_sys::Uint8Array::from(bytes));
        let url =
            Url::create_object_url_with_blob(&web_sys::Blob::new_with_u8_array_sequence(&parts)?)?;
        let link: HtmlAnchorElement = document.create_element("a")?.unchecked_into();
        link.set_href(&url);
        link.set_download(&name);
        link.click();
        Url::revoke_object_url(&url)
    };
    download().map_err(failure)?;
    Ok(name)
}

pub fn set_title(_: &egui::Context, title: &str) {
    _ = document().map(|document| document.set_title(title));
}
