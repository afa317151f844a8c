//! Work that outlasts a frame: opening and saving files.

use std::io::Cursor;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};

use anyhow::{Context as _, Result};
use eframe::egui::{self, ColorImage};
use image::RgbImage;
use sciara::Settings;
use sciara_render::{Gpu, Lighting, Renderer, Shot};
use sciara_scene::drive::Day;
use sciara_scene::{Sun, builtin, gltf};

use crate::{Stage, platform, settings};

/// A scene or settings to open.
pub struct File {
    /// A path, or the name of a built-in scene.
    pub name: PathBuf,
    /// In a browser, which gives no path.
    pub bytes: Option<Vec<u8>>,
}

impl File {
    pub fn named(name: impl Into<PathBuf>) -> Self {
        Self { name: name.into(), bytes: None }
    }

    fn title(&self) -> String {
        self.name.file_name().unwrap_or_default().to_string_lossy().into()
    }

    /// The scene, and a sentence for each thing that is left out of it.
    pub fn stage(&self, aspect: f64) -> Result<(Stage, Vec<String>)> {
        let lighting = Lighting::default();
        let gltf::Loaded { scene, mut warnings } = match &self.bytes {
            Some(bytes) => gltf::load_bytes(&self.name, bytes)?,
            None if self.name.as_os_str() == Stage::DRIVE => {
                return Ok((Stage::drive(Day::default(), 0.0, lighting), Vec::new()));
            }
            None => builtin::open(&self.name)?,
        };
        let scene = scene.played_to(0.0);
        let camera = scene.camera(0, None, aspect, scene.bounds());
        let mut shot = Shot::new(&scene, camera, Sun::default(), [1; 2]);
        warnings.extend(lighting.apply(&scene.lights, &mut shot)?);
        Ok((Stage::model(self.title(), scene, 0.0, camera, lighting), warnings))
    }

    fn settings(self) -> Result<Settings> {
        let bytes = self.bytes.map_or_else(|| std::fs::read(&self.name), Ok)?;
        settings::from_toml(&String::from_utf8(bytes)?)
    }
}

/// What an errand reports.
pub enum News {
    /// What it is doing, and the share that is done.
    Progress(String, f32),
    Opened(Box<(Stage, Renderer)>, Vec<String>),
    Settings(Settings),
    Said(String),
    Failed(anyhow::Error),
}

#[derive(Clone)]
pub struct Errands {
    gpu: Gpu,
    context: egui::Context,
    sender: Sender<News>,
}

impl Errands {
    pub fn new(gpu: &Gpu, context: &egui::Context) -> (Self, Receiver<News>) {
        let (sender, receiver) = channel();
        (Self { gpu: gpu.clone(), context: context.clone(), sender }, receiver)
    }

    pub fn tell(&self, news: News) {
        // The window may have closed.
        _ = self.sender.send(news);
        self.context.request_repaint();
    }

    /// Opens a scene or settings, if a file comes.
    pub fn open(
        &self,
        file: impl Future<Output = Result<Option<File>>> + platform::Spawnable + 'static,
    ) {
        let errands = self.clone();
        platform::spawn(async move {
            let news = match file.await {
                Ok(None) => return,
                Ok(Some(file)) => errands.read(file).await,
                Err(error) => Err(error),
            };
            errands.tell(news.unwrap_or_else(News::Failed));
        });
    }

    pub fn ask_to_open(&self) {
        let dialog =
            rfd::AsyncFileDialog::new().add_filter("Scenes and settings", &["glb", "gltf", "toml"]);
        self.open(platform::picked(dialog.pick_file()));
    }

    async fn read(&self, file: File) -> Result<News> {
        let title = file.title();
        if file.name.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml")) {
            let settings =
                file.settings().with_context(|| format!("cannot read the settings in {title}"));
            return settings.map(News::Settings);
        }
        self.tell(News::Progress(format!("Reading {title}"), 0.15));
        platform::let_paint().await;
        let (stage, warnings) = file.stage(self.context.content_rect().aspect_ratio().into())?;
        let triangles = stage.scene().triangle_count();
        anyhow::ensure!(triangles > 0, "{title} has no triangles to show");
        self.tell(News::Progress(format!("Preparing {triangles} triangles"), 0.6));
        platform::let_paint().await;
        let renderer = Renderer::new(&self.gpu, stage.scene(), Settings::default())
            .with_context(|| format!("cannot show {title}"))?;
        Ok(News::Opened(Box::new((stage, renderer)), warnings))
    }

    /// Saves what the window shows next.
    pub fn save_screenshot(&self) {
        let errands = self.clone();
        self.context.request_screenshot(move |screenshot| {
            let mut png = Cursor::new(Vec::new());
            let written = picture(&screenshot).write_to(&mut png, image::ImageFormat::Png);
            errands.save("png", written.map(|()| png.into_inner()).map_err(Into::into));
        });
    }

    pub fn save(&self, extension: &str, bytes: Result<Vec<u8>>) {
        let saved = bytes.and_then(|bytes| platform::save(extension, &bytes));
        self.tell(saved.map_or_else(News::Failed, |place| News::Said(format!("Saved {place}"))));
    }
}

pub fn picture(screenshot: &ColorImage) -> RgbImage {
    RgbImage::from_fn(screenshot.width() as u32, screenshot.height() as u32, |x, y| {
        let color = screenshot[(x as usize, y as usize)];
        image::Rgb([color.r(), color.g(), color.b()])
    })
}
