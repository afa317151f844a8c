//! The device's ray queries, which few adapters have.

use glam::DMat4;
use sciara::{Hardware, Rays, Refine};
use sciara_render::Gpu;

use super::*;

#[test]
#[ignore = "needs an adapter with ray queries; `make test-features` runs it"]
fn ray_queries_give_the_shadows_that_the_stores_trees_do() {
    let mut rig = clutter();
    rig.scene.add(
        glass(Vec3::new(0.9, 0.2, 0.1)).sheet([1.0, -3.0], [3.0, -1.0], 1.0).finish(),
        DMat4::IDENTITY,
    );
    rig.shot.instances = rig.scene.instances.clone();
    let gpu = Gpu::new().unwrap();
    for name in ["rays", "hybrid"] {
        let mut renderers = [Hardware::Required, Hardware::Never].map(|hardware| {
            let refine = Refine::Rays(Rays { hardware, ..Rays::default() });
            Renderer::new(&gpu, &rig.scene, preset(name).with_refine(refine)).unwrap()
        });
        let mut moving = rig.clone();
        moving.shot.instances[1].world_from_mesh =
            moved(-1.0, 1.0, 3.0) * DMat4::from_scale([-2.0, 0.0, 1.0].into());
        let far = moving.clone().carried(1.0, DVec3::splat(6.4e6));
        let lamplit =
            at_night(rig.clone(), [Lamp { radius: 0.1, ..Lamp::at([-3.0, 5.0, -3.0].into()) }]);
        for (case, rig) in [&rig, &rig, &moving, &far, &lamplit].into_iter().enumerate() {
            let [queried, walked] =
                renderers.each_mut().map(|it| it.visibility(&rig.shot).unwrap());
            assert!(mean_difference(&queried, &walked) < 2e-5, "{name}, {case}");
            rig.assert_matches(&queried, (name, case));
        }
    }
}
