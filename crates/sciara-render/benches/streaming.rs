//! The CPU time that the drive takes from a frame at 60 Hz: moving everything, streaming blocks, and
//! telling the library. It is this thread's own time, so other work on the machine does not count.

use cpu_time::ThreadTime;
use sciara::Settings;
use sciara_render::{Error, Gpu, Renderer, Spread};
use sciara_scene::drive::Drive;

const METERS: f64 = 20_000.0;

fn main() -> Result<(), Error> {
    let mut drive = Drive::new(Drive::REACH);
    let mut renderer = Renderer::new(&Gpu::new()?, drive.scene(), Settings::default())?;
    renderer.place(&drive.scene().instances)?;
    let mut frames = Vec::new();
    while drive.meters() < METERS {
        let (start, blocks) = (ThreadTime::now(), drive.blocks_streamed());
        drive.advance(1.0 / 60.0, None);
        renderer.place(&drive.scene().instances)?;
        frames.push((start.elapsed().as_secs_f64() * 1e3, drive.blocks_streamed() > blocks));
    }
    println!(
        "{} instances, {} triangles",
        drive.scene().instances.len(),
        drive.scene().triangle_count()
    );
    for (name, wants_all) in [("frames", true), ("frames that stream a block", false)] {
        let times =
            frames.iter().filter(|&&(_, streamed)| wants_all || streamed).map(|&(ms, _)| ms);
        if let Some(Spread { median, p99 }) = Spread::of(times.clone()) {
            println!("{} {name}: median {median:.3} ms, p99 {p99:.3} ms", times.count());
        }
    }
    Ok(())
}
