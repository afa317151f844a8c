//! One frame of the viewer: input, the scene, its picture, and the panels over that.

use std::sync::Arc;
use std::sync::mpsc::Receiver;

use anyhow::{Context, Result};
use eframe::egui::{self, Rect, Sense, Ui};
use eframe::egui_wgpu::{WgpuConfiguration, WgpuSetupCreateNew};
use sciara::Settings;
use sciara_render::{Gpu, Renderer};

use crate::errands::{Errands, News};
use crate::overlay::{self, Notices};
use crate::screen::Screen;
use crate::settings::Form;
use crate::stage::Gesture;
use crate::{Choices, Stage, keys, panel, platform};

/// A slower frame slows the scene down, so that it can still be steered.
const LONGEST_STEP_SECONDS: f32 = 0.1;
/// On a denser screen the picture starts with fewer pixels than the window.
const MOST_PIXELS_PER_POINT: f32 = 2.0;

pub struct App {
    pub stage: Stage,
    pub choices: Choices,
    pub screen: Screen,
    pub form: Form,
    /// Why the settings in the form are not in force.
    pub refusal: Option<String>,
    pub errands: Errands,
    pub notices: Notices,
    /// Where the sides meet, as a share of the width.
    pub split: f32,
    /// The picture's pixels across one of the window's.
    pub scale: f32,
    news: Receiver<News>,
    /// The last that were drawn.
    working: Choices,
    title: String,
}

/// A device with all that the library would like.
pub fn gpu_options() -> WgpuConfiguration {
    let setup = WgpuSetupCreateNew {
        device_descriptor: Arc::new(Gpu::wanted),
        ..WgpuSetupCreateNew::without_display_handle()
    };
    WgpuConfiguration { wgpu_setup: setup.into(), ..Default::default() }
}

impl App {
    pub fn new(context: &eframe::CreationContext, stage: Stage, choices: Choices) -> Result<Self> {
        let egui = context.wgpu_render_state.as_ref().context("there is no GPU")?;
        let gpu = Gpu::adopt(egui.device.clone(), egui.queue.clone());
        let renderer = Renderer::new(&gpu, stage.scene(), choices.sides().0)?;
        let (errands, news) = Errands::new(&gpu, &context.egui_ctx);
        panel::set_style(&context.egui_ctx);
        let density = context.egui_ctx.native_pixels_per_point().unwrap_or(1.0);
        Ok(Self {
            stage,
            screen: Screen::new(gpu, egui, renderer),
            form: Form::new(&choices.settings),
            refusal: None,
            errands,
            notices: Notices::default(),
            split: 0.5,
            scale: (MOST_PIXELS_PER_POINT / density).min(1.0),
            news,
            working: choices.clone(),
            choices,
            title: String::new(),
        })
    }

    /// Puts these settings in force, unless the library refuses them. The form is left as it is.
    pub fn try_settings(&mut self, settings: Settings) {
        let refusal = self.screen.left.shadows.set_settings(settings.clone()).err();
        self.refusal = refusal.map(|error| error.to_string());
        if self.refusal.is_none() {
            self.choices.settings = settings;
            self.screen.forget();
        }
    }

    /// The same for settings that do not come from the form.
    pub fn set_settings(&mut self, settings: Settings) {
        self.try_settings(settings);
        self.form = Form::new(&self.choices.settings);
        if let Some(refusal) = self.refusal.take() {
            self.notices.complain(refusal);
        }
    }

    /// A frame, this many `seconds` after the last. It shows all that it can before it returns an error.
    pub fn show(&mut self, ui: &mut Ui, seconds: f64) -> Result<()> {
        self.take_news(ui);
        keys::press(self, ui);
        let rect = ui.max_rect();
        let gesture = Gesture::on(&ui.allocate_rect(rect, Sense::drag()));
        self.stage.advance(seconds, &gesture, self.choices.is_low_power);

        let size = self.picture_size(rect, ui.pixels_per_point());
        let shot = self.stage.shot(size)?;
        let camera = shot.camera;
        let drawn = self.screen.draw(self.stage.scene(), shot, &self.choices);
        match drawn {
            Ok(_) => self.working.clone_from(&self.choices),
            Err(_) if self.working == self.choices => {}
            Err(_) => {
                self.choices = self.working.clone();
                self.form = Form::new(&self.choices.settings);
                ui.request_repaint();
            }
        }
        if matches!(drawn, Ok(true)) {
            ui.request_repaint();
        }

        overlay::picture(self, ui, rect);
        if !self.choices.is_bare {
            overlay::volume_handles(self, ui, rect, &camera);
            overlay::footer(self, ui);
            panel::show(self, ui);
        }
        self.notices.show(ui);
        let title = format!("{} ({}) - Sciara", self.stage.name, self.choices.names().0);
        if title != self.title {
            platform::set_title(ui, &title);
            self.title = title;
        }
        drawn.map(drop)
    }

    fn picture_size(&self, rect: Rect, pixels_per_point: f32) -> [u32; 2] {
        let size = rect.size() * pixels_per_point * self.scale;
        let limit = self.screen.gpu.device.limits().max_texture_dimension_2d as f32;
        let size = size * (limit / size.max_elem()).min(1.0);
        [size.x, size.y].map(|side| (side.round() as u32).max(1))
    }

    fn take_news(&mut self, context: &egui::Context) {
        if let Some(file) = context.input(|input| input.raw.dropped_files.first().cloned()) {
            self.errands.open(platform::dropped(file));
        }
        while let Ok(news) = self.news.try_recv() {
            match news {
                News::Progress(what, share) => self.notices.progress(what, share),
                News::Opened(opened, warnings) => {
                    let renderer;
                    (self.stage, renderer) = *opened;
                    self.screen.replace(renderer);
                    self.notices = Notices::default();
                    if !warnings.is_empty() {
                        self.notices.complain(warnings.join("\n"));
                    }
                }
                News::Settings(settings) => {
                    self.notices = Notices::default();
                    self.set_settings(settings);
                }
                News::Said(text) => self.notices.say(text),
                News::Failed(error) => self.notices.complain(format!("{error:#}")),
            }
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let seconds = ui.input(|input| input.stable_dt).min(LONGEST_STEP_SECONDS);
        if let Err(error) = self.show(ui, seconds.into()) {
            self.notices.fail(format!("{error:#}"));
        }
    }
}
