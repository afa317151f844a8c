//! Positions from a host's buffer.

use sciara::Pose;
use wgpu::BufferUsages as Usages;

use super::*;
use crate::host::Host;
use crate::refusals::assert_names;

const LOOSE: [[f32; 3]; 2] = [[-30.0; 3], [30.0; 3]];

/// After a header, and between other attributes.
fn interleaved(mesh: &Mesh) -> Vec<[f32; 5]> {
    let vertices = mesh.positions.iter().map(|&[x, y, z]| [x, y, z, f32::NAN, 1e9]);
    [[7.0; 5]].into_iter().chain(vertices).collect()
}

#[test]
fn a_posed_caster_matches_on_every_frame_with_no_call_and_rests_when_its_pose_does() {
    // It starts far out of view, and the second and third poses throw their shadows into it.
    let rest = warped(&bar(), |at| at + Vec3::new(-18.0, 0.0, -9.0));
    let poses = [
        warped(&bar(), |at| at + Vec3::new(0.2 * at.y * at.y, 0.0, 0.0)),
        warped(&bar(), |at| at + Vec3::new(-5.0, 7.0, -6.0)),
        warped(&bar(), |at| at * Vec3::new(1.0 + at.y.sin(), 1.0, 1.0)),
    ];
    let mut double = Double::new(poses.clone());
    let caster = double.stand_in(&data(&rest));
    let buffer = GPU.filled(&interleaved(&rest), Usages::STORAGE | Usages::COPY_DST);
    let pose = Pose { buffer: &buffer, offset: 20, stride: 20, bounds: LOOSE };
    double.renderer.shadows.set_pose(caster, Some(&pose)).unwrap();
    let take = |double: &mut Double, at: usize| {
        GPU.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(&interleaved(&poses[at])));
        double.assert_matches(at);
    };
    (0..3).for_each(|at| take(&mut double, at));
    assert_eq!(double.redrawn(), 0);
    double.at_night([-3.0, 5.0, -3.0]);
    [0, 2].into_iter().for_each(|at| take(&mut double, at));
    assert_eq!(double.redrawn(), 0);
}

#[test]
fn poses_share_meshes_and_buffers_and_come_and_go() {
    let mut host = Host::new();
    let slab = block([-2.0, 3.0, -2.0], [2.0, 3.1, 2.0]);
    let at = |x: f32| warped(&slab, |at| at * Vec3::new(0.2, 1.0, 1.0) + Vec3::X * x).positions;
    let gone = vec![[f32::NAN; 3]; slab.positions.len()];
    let (shared, own) = ([at(-4.0), at(4.0), gone].concat(), at(6.0));
    let [shared, own] = [shared, own].map(|it| GPU.filled(&it, Usages::STORAGE));
    let pose = |buffer, index| Pose {
        buffer,
        offset: index * shared.size() / 3,
        stride: 12,
        bounds: LOOSE,
    };
    let casters = [pose(&shared, 0), pose(&shared, 1), pose(&own, 0)].map(|pose| {
        let caster =
            host.shadows.add_caster(host.mesh, DMat4::IDENTITY.to_cols_array_2d()).unwrap();
        host.shadows.set_pose(caster, Some(&pose)).map(|()| caster).unwrap()
    });
    host.shadows.remove_caster(host.slab).unwrap();
    let xs = [-4.0, 0.0, 4.0, 6.0];
    for preset in ["auto", "cascades"] {
        host.shadows.set_settings(Settings::preset(preset).unwrap()).unwrap();
        host.shadows.set_pose(casters[1], Some(&pose(&shared, 1))).unwrap();
        assert_eq!(host.along_x(None, xs), [0.0, 1.0, 0.0, 0.0]);
        host.shadows.set_pose(casters[1], Some(&pose(&shared, 2))).unwrap();
        drop(host.record(None));
        assert_eq!(host.along_x(None, xs), [0.0, 1.0, 1.0, 0.0]);
        host.shadows.set_pose(casters[1], None).unwrap();
        assert_eq!(host.along_x(None, xs), [0.0, 0.0, 1.0, 0.0]);
    }
    let bytes = [(); 9].map(|()| {
        host.shadows.set_pose(casters[0], None).unwrap();
        host.shadows.set_pose(casters[0], Some(&pose(&shared, 0))).unwrap();
        assert_eq!(host.along_x(None, [-4.0]), [0.0]);
        host.shadows.geometry_bytes()
    });
    assert_eq!(bytes, [bytes[0]; 9]);
}

#[test]
fn a_bad_pose_is_refused() {
    let Host { shadows, slab, .. } = &mut Host::new();
    let [buffer, unbindable] =
        [Usages::STORAGE, Usages::VERTEX].map(|usage| GPU.buffer(288, usage));
    let good = Pose { buffer: &buffer, offset: 0, stride: 12, bounds: LOOSE };
    for (pose, cause) in [
        (Pose { buffer: &unbindable, ..good }, "STORAGE"),
        (Pose { offset: 2, ..good }, "offset is 2"),
        (Pose { offset: u64::MAX - 3, ..good }, "for 24 vertices"),
        (Pose { stride: 8, ..good }, "stride is 8"),
        (Pose { stride: 16, ..good }, "at least 380"),
        (Pose { bounds: [LOOSE[1], LOOSE[0]], ..good }, "bounds"),
        (Pose { bounds: [[f32::NAN; 3]; 2], ..good }, "bounds"),
    ] {
        assert_names(shadows.set_pose(*slab, Some(&pose)), cause);
    }
    shadows.set_pose(*slab, Some(&good)).unwrap();
}
