//! Multisampling, where one pixel holds several surfaces.

use super::*;

/// The standard places of four samples, in eighths of a pixel.
const SAMPLES: [[u32; 2]; 4] = [[3, 1], [7, 3], [1, 5], [5, 7]];

#[test]
fn a_dark_ball_and_thin_rods_before_lit_ground_have_no_rims() {
    let mut things = Shapes::default();
    things.ball([0.0, 2.0, 4.0], [0.5; 3], 48);
    for (x, radius) in [(-1.2, 0.01), (-0.9, 0.0025), (0.9, 0.005)] {
        things.rod([[x, 1.4, 4.0], [x + 0.2, 2.6, 4.1]], [radius; 2], 8);
    }
    // Its shadow covers them, and falls short of the ground behind them.
    let roof = block([-2.5, 5.0, 2.0], [2.5, 5.1, 5.0]);
    let rig = Rig::new([ground(40.0), things.finish(), roof]).sun(Sun::at_degrees(80.0, 170.0));
    let rig = rig.and_lamp([0.0, 14.0, 2.0]);
    let (mut painter, tracer) = (Painter::new(&rig, 4, "plain"), Tracer::new(&rig.scene));
    for (light, rig) in rig.under_each_light() {
        // What a pixel's samples see, once they are moved by some 256ths of it.
        let samples = |pixel: [u32; 2], nudge: [i32; 2]| {
            SAMPLES.map(|sample| {
                let fine = [0, 1].map(|axis| {
                    (256 * pixel[axis] + 32 * sample[axis]).wrapping_add_signed(nudge[axis])
                });
                tracer
                    .seen(&rig.shot.camera, SIZE.map(|side| 256 * side), fine)
                    .map(|it| it.position)
            })
        };
        let mut edges = 0;
        for (pixel, lit) in pixels(SIZE).zip(painter.alone(&rig, light)) {
            let is_on_things = |at: &&DVec3| (1.0..3.0).contains(&at.y);
            if !(1..4)
                .contains(&samples(pixel, [0; 2]).iter().flatten().filter(is_on_things).count())
            {
                continue;
            }
            let trace =
                |at: Option<DVec3>| tracer.visibility(at.unwrap(), rig.shot.shown(), 16, [0.5; 2]);
            // A rasteriser rounds corners to 256ths of a pixel, which can take an edge over a sample.
            let right = [[0, 0], [-2, 0], [1, 0], [0, -2], [0, 1]]
                .map(|nudge| samples(pixel, nudge).map(trace).iter().sum::<f32>() / 4.0);
            assert!(
                right.iter().any(|right| (lit - right).abs() < 0.1),
                "light {light}, {pixel:?}: {lit} for {right:?}"
            );
            edges += u32::from(right[0].fract() != 0.0);
        }
        assert!(edges > 500, "light {light}: only {edges} pixels are partly lit");
    }
}
