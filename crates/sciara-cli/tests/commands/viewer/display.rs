//! A virtual X display of a test's own.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use image::{GrayImage, Luma};

use super::Running;
use crate::folder::Folder;

pub struct Display {
    name: String,
    _server: Running,
    /// It holds the screen's memory.
    folder: tempfile::TempDir,
}

impl Display {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let arguments =
            "-displayfd 1 -nolisten tcp -noreset -screen 0 1280x720x24 -fbdir".split(' ');
        let server = Command::new("Xvfb")
            .args(arguments)
            .arg(folder.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let (mut server, mut number) = (Running(server.expect("Xvfb is missing")), String::new());
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let number: u32 = number.trim().parse().expect("Xvfb did not start");
        Self { name: format!(":{number}"), _server: server, folder }
    }

    /// `sciara view` with these arguments, on this display.
    pub fn view(&self, folder: &Folder, arguments: &str) -> Command {
        let mut command = folder.command(&format!("view {arguments}"));
        command.env("DISPLAY", &self.name).env_remove("WAYLAND_DISPLAY").env_remove("RUST_LOG");
        command.env("WINIT_X11_SCALE_FACTOR", "1");
        command
    }

    /// The JSON report of a run that closes by itself, and must print no warning.
    #[track_caller]
    pub fn report(&self, folder: &Folder, arguments: &str) -> serde_json::Value {
        let output = self.view(folder, &format!("{arguments} --json")).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// Runs `xdotool` on the viewer's window, and returns what it prints.
    pub fn send(&self, commands: &str) -> String {
        let mut tool = Command::new("xdotool");
        tool.env("DISPLAY", &self.name)
            .args(["search", "--name", "Sciara"])
            .args(commands.split(' '));
        String::from_utf8(tool.output().expect("xdotool is missing").stdout).unwrap()
    }

    /// The screen's green, from the XWD file that the server keeps it in.
    pub fn screen(&self) -> GrayImage {
        let bytes = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let word = |at: usize| u32::from_be_bytes(bytes.as_chunks().0[at]);
        let (start, row_bytes) = (word(0) + 12 * word(19), word(12));
        GrayImage::from_fn(word(4), word(5), |x, y| {
            Luma([bytes[(start + y * row_bytes + 4 * x + 1) as usize]])
        })
    }
}
