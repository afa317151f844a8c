//! The viewer in a window.

use std::io::Write;
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use eframe::egui::{self, DroppedFileHandle, ViewportBuilder, ViewportCommand};
use image::RgbImage;

use crate::app::{App, gpu_options};
use crate::errands::{File, picture};
use crate::{Choices, Stage};

/// How a run of so many frames ended.
pub struct Outcome {
    /// The whole window.
    pub screenshot: RgbImage,
    /// The GPU's name.
    pub adapter: String,
    /// The mean difference in visibility between the sides of a split.
    pub difference: Option<f64>,
}

/// Opens a window of this `size`, until it is closed. With a number of `frames`, it draws those at
/// 60 a second of the scene's time, and closes by itself.
pub fn run(
    stage: Stage,
    choices: Choices,
    size: [u32; 2],
    frames: Option<u32>,
) -> Result<Option<Outcome>> {
    let ([width, height], most) = (size, wgpu::Limits::default().max_texture_dimension_2d);
    ensure!(
        width.max(height) <= most,
        "the window is {width}x{height}; each side must be at most {most}"
    );
    let size = egui::Vec2::from(size.map(|side| side as f32));
    let viewport = ViewportBuilder::default().with_title("Sciara").with_inner_size(size);
    let options = eframe::NativeOptions {
        viewport: viewport.with_clamp_size_to_monitor_size(frames.is_none()),
        wgpu_options: gpu_options(),
        dithering: false,
        ..Default::default()
    };
    let (sender, outcome) = channel();
    let create = |context: &eframe::CreationContext| -> Result<Box<dyn eframe::App>, _> {
        let app = App::new(context, stage, choices)?;
        Ok(match frames {
            Some(left) => Box::new(Countdown { app, left, size, sender }),
            None => Box::new(app),
        })
    };
    match eframe::run_native("Sciara", options, Box::new(create)) {
        Ok(()) if frames.is_none() => Ok(None),
        Ok(()) => {
            outcome.try_recv().context("the window was closed before its last frame")?.map(Some)
        }
        Err(eframe::Error::WinitEventLoop(_)) => bail!(
            "there is no display to open a window on; run it on a desktop (on Linux, with DISPLAY \
             set), or use `sciara render`, which needs none"
        ),
        Err(eframe::Error::AppCreation(error)) => Err(anyhow!(error)),
        Err(eframe::Error::Wgpu(eframe::egui_wgpu::WgpuError::RequestAdapterError(_))) => {
            Err(sciara_render::Error::NoAdapter.into())
        }
        Err(error) => bail!("cannot open a window: {error}; `sciara render` needs none"),
    }
}

struct Countdown {
    app: App,
    left: u32,
    /// In pixels.
    size: egui::Vec2,
    sender: Sender<Result<Outcome>>,
}

impl eframe::App for Countdown {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        context.request_repaint();
        if context.cumulative_pass_nr() == 0 {
            context.send_viewport_cmd(ViewportCommand::InnerSize(
                self.size / context.pixels_per_point(),
            ));
        }
        // The first frame is at the time that was asked for.
        let is_new = context.current_pass_index() == 0;
        let seconds =
            f64::from(is_new && self.left > 0 && context.cumulative_frame_nr() > 0) / 60.0;
        if let Err(error) = self.app.show(ui, seconds) {
            _ = self.sender.send(Err(error));
            context.send_viewport_cmd(ViewportCommand::Close);
        }
        if is_new && self.left == 1 {
            let screen = &self.app.screen;
            // So that the difference is this frame's.
            if let Err(error) = screen.gpu.wait() {
                _ = self.sender.send(Err(error.into()));
            }
            let (adapter, difference) = (screen.gpu.name(), screen.difference());
            let (sender, closer) = (self.sender.clone(), context.clone());
            context.request_screenshot(move |screenshot: Arc<_>| {
                _ = sender.send(Ok(Outcome {
                    screenshot: picture(&screenshot),
                    adapter,
                    difference,
                }));
                closer.send_viewport_cmd(ViewportCommand::Close);
            });
        }
        self.left = self.left.saturating_sub(is_new.into());
    }
}

pub use Send as Spawnable;

pub fn spawn(errand: impl Future<Output = ()> + Send + 'static) {
    std::thread::spawn(|| pollster::block_on(errand));
}

/// An errand has a thread to itself, so the window paints anyway.
pub async fn let_paint() {}

pub async fn dropped(file: DroppedFileHandle) -> Result<Option<File>> {
    Ok(Some(File::named(file.path())))
}

pub async fn picked(dialog: impl Future<Output = Option<rfd::FileHandle>>) -> Result<Option<File>> {
    // A dialog that cannot open answers as if it had been cancelled, but sooner than anyone could.
    let (start, file) = (Instant::now(), dialog.await);
    ensure!(
        file.is_some() || start.elapsed() > Duration::from_millis(300),
        "there is no file dialog; drop a file on the window, or install zenity"
    );
    Ok(file.map(|file| File::named(file.path())))
}

/// Writes a new file in the current folder, and returns its path.
pub fn save(extension: &str, bytes: &[u8]) -> Result<String> {
    let folder = std::env::current_dir()?;
    let mut paths = (1u32..).map(|number| folder.join(format!("sciara-{number}.{extension}")));
    let path = paths.find(|path| !path.exists()).unwrap_or_default();
    let written = std::fs::File::create_new(&path).and_then(|mut file| file.write_all(bytes));
    written.with_context(|| format!("cannot write {}", path.display()))?;
    Ok(path.display().to_string())
}

pub fn set_title(context: &egui::Context, title: &str) {
    context.send_viewport_cmd(ViewportCommand::Title(title.into()));
}
