//! The same kinds, under `rays`.

use sciara::{Effect, Pose, SectionPlane};
use wgpu::BufferUsages as Usages;

use super::*;

const LEAN: Effect = Effect {
    wgsl: "fn move_vertex(vertex: SciaraVertex) -> vec3f { return vertex.position + vec3f(0.3 * vertex.position.y, 0.0, 0.0); }
        fn is_solid(point: SciaraVertex) -> bool { return point.position.y < 2.5001; }",
    reach: 1.0,
};

#[test]
fn rays_follow_poses_effects_and_section_planes() {
    let rod = |height: f32| {
        let mut rod = Shapes::default();
        for y in (0..(8.0 * height) as u8).map(|at| f32::from(at) / 8.0) {
            rod.rod([[0.0, y, 0.0], [0.0, y + 0.125, 0.0]], [0.4; 2], 12);
        }
        rod.finish()
    };
    let bent = warped(&rod(3.0), |at| at + Vec3::new(0.2 * at.y * at.y, 0.0, 0.0));
    let thrown = warped(&rod(3.0), |at| at + Vec3::new(-5.0, 7.0, -6.0));
    let leaning = |height| warped(&rod(height), |at| at + Vec3::X * 0.3 * at.y);
    let mut double = Double::new([bent.clone(), thrown.clone(), leaning(2.5), leaning(1.5)]);
    double.rig.shot.size = [320, 180];
    double.renderer.shadows.set_settings(Settings::preset("rays").unwrap()).unwrap();
    let caster = double.stand_in(&data(&rod(3.0)));

    let buffer = GPU.filled(&bent.positions, Usages::STORAGE);
    let pose = Pose { buffer: &buffer, offset: 0, stride: 12, bounds: [[-30.0; 3], [30.0; 3]] };
    double.renderer.shadows.set_pose(caster, Some(&pose)).unwrap();
    double.assert_matches(0);
    GPU.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(&thrown.positions));
    double.assert_matches(1);

    let shadows = &mut double.renderer.shadows;
    let lean = shadows.add_effect(&LEAN).unwrap();
    shadows.set_pose(caster, None).unwrap();
    shadows.set_effect(caster, Some((lean, [0.0; 4]))).unwrap();
    double.assert_matches(2);
    let plane = SectionPlane::new([0.0, 1.5001, 0.0], [0.0, 1.0, 0.0]);
    double.renderer.shadows.set_section_planes(&[plane]).unwrap();
    double.assert_matches(3);
    // The host's own rays have the effect too.
    double.rig.shot.shares_depth = false;
    double.assert_matches(3);
}
