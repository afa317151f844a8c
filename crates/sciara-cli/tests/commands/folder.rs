//! A temporary folder that holds a tiny scene, and runs the binary in it.

use std::collections::BTreeMap;
use std::f64::consts::FRAC_1_SQRT_2;
use std::path::PathBuf;
use std::process::Command;

use image::{DynamicImage, ImageBuffer, Luma};
use serde_json::{Value, json};

/// The scene through its own camera: from straight above, 12 m by 8 m, with x = 0 in the middle.
/// The ground spans x = −4..4 and the roof x = −1..1, 2 m up. Its sun puts the shadow at x = 1..3.
pub const YARD: &str = "yard.gltf --size 96x64";
pub const YARD_TRIANGLES: u64 = 4;

/// Pixels on the middle row.
pub const BACKGROUND: (u32, u32) = (4, 32);
pub const LEFT_OF_ROOF: (u32, u32) = (32, 32);
pub const ROOF: (u32, u32) = (48, 32);
pub const RIGHT_OF_ROOF: (u32, u32) = (64, 32);

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        let corners = [[-1f32, 0.0, 1.0], [1.0, 0.0, 1.0], [-1.0, 0.0, -1.0], [1.0, 0.0, -1.0]];
        folder.write("yard.bin", corners.map(|at| at.map(f32::to_le_bytes).concat()).concat());
        folder.write("yard.gltf", format!("{:#}", yard()));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    /// Each entry's name and, if it is a file, its bytes.
    pub fn contents(&self, subfolder: &str) -> BTreeMap<String, Option<Vec<u8>>> {
        let read = |entry: std::fs::DirEntry| {
            (entry.file_name().into_string().unwrap(), std::fs::read(entry.path()).ok())
        };
        std::fs::read_dir(self.path(subfolder)).unwrap().map(Result::unwrap).map(read).collect()
    }

    pub fn picture(&self, name: &str) -> DynamicImage {
        image::open(self.path(name)).unwrap()
    }

    #[track_caller]
    pub fn grey16(&self, name: &str) -> ImageBuffer<Luma<u16>, Vec<u16>> {
        self.picture(name).as_luma16().expect("16-bit grey").clone()
    }

    /// The binary with these space-separated arguments.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sciara"));
        // As in a container, where a driver's search for a display must not add messages.
        command.env_remove("XDG_RUNTIME_DIR");
        command.current_dir(&self.0).args(arguments.split_whitespace());
        command
    }

    /// The standard output of a run that must succeed.
    #[track_caller]
    pub fn run(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// The same with `--json`. Anything besides one JSON value fails to parse.
    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json"))).unwrap()
    }
}

#[track_caller]
pub fn number(report: &Value, pointer: &str) -> f64 {
    let Some(number) = report.pointer(pointer).and_then(Value::as_f64) else {
        panic!("no number at {pointer} in {report:#}");
    };
    number
}

pub fn yard() -> Value {
    let face_down = [-FRAC_1_SQRT_2, 0.0, 0.0, FRAC_1_SQRT_2];
    // Takes +Z to (−1, 1, 0), normalised.
    let slant = [-0.5, -0.5, 0.0, FRAC_1_SQRT_2];
    json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0, 1, 2, 3]}],
        "nodes": [
            {"mesh": 0, "scale": [4, 1, 4]},
            {"mesh": 0, "translation": [0, 2, 0]},
            {"camera": 0, "translation": [0, 6, 0], "rotation": face_down},
            {"rotation": slant, "extensions": {"KHR_lights_punctual": {"light": 0}}},
        ],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4}],
        "bufferViews": [{"buffer": 0, "byteLength": 48}],
        "buffers": [{"uri": "yard.bin", "byteLength": 48}],
        "cameras": [
            {"type": "orthographic", "orthographic": {"xmag": 6, "ymag": 4, "znear": 0, "zfar": 9}},
        ],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "directional"}]}},
    })
}
