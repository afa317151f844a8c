//! `sciara view` and the browser build, used by real input. `make check-viewer` runs those that
//! need a display or a browser.

mod browser;
mod chromium;
mod display;
mod window;

use std::fmt::Debug;
use std::process::Child;
use std::time::{Duration, Instant};

use image::GrayImage;

use crate::folder::Folder;

/// Only a viewer that has hung takes this long.
const PATIENCE: Duration = Duration::from_secs(400);

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// Looks until what it sees `is_right`, and returns that.
#[track_caller]
fn eventually<T: Debug>(
    what: &str,
    mut look: impl FnMut() -> T,
    is_right: impl Fn(&T) -> bool,
) -> T {
    let start = Instant::now();
    loop {
        let seen = look();
        if is_right(&seen) {
            return seen;
        }
        assert!(start.elapsed() < PATIENCE, "{what}: the last look gave {seen:?}");
        std::thread::sleep(Duration::from_millis(200));
    }
}

/// What `sciara render` gives as visibility.
fn rendered(folder: &Folder, arguments: &str) -> GrayImage {
    folder.run(&format!("render {arguments} --show visibility -o rendered.png"));
    folder.picture("rendered.png").to_luma8()
}

/// The mean, from 0 to 1, over the first picture's pixels. The second may be larger.
fn difference(first: &GrayImage, second: &GrayImage) -> f64 {
    let at = |(x, y, pixel): (_, _, &image::Luma<u8>)| {
        f64::from(second.get_pixel_checked(x, y).map_or(255, |other| other[0].abs_diff(pixel[0])))
    };
    first.enumerate_pixels().map(at).sum::<f64>() / 255.0 / first.len() as f64
}
