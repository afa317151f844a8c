//! Terraced houses and office towers. A front faces +Z and stands on z = 0, centred on x = 0.

use fastrand::Rng;
use glam::{Affine3A, Vec3};

use super::kit::{Parts, pick};
use super::street::railing;

pub const HOUSE_WIDTH: f32 = 9.0;
const HOUSE_DEPTH: f32 = 9.0;
const STOREY: f32 = 3.1;
const WALLS: [u32; 8] =
    [0xe3c9a0, 0xc9785a, 0xe8dfce, 0xa9bcb4, 0xdcae6a, 0xb5634e, 0xb9c3d0, 0xe0b8a4];
const ACCENTS: [u32; 5] = [0x2f5d62, 0xa63d33, 0x37507a, 0x4d6b3c, 0xd29b32];
const TRIM: u32 = 0xefe9dd;
const GLASS: u32 = 0x41586b;

pub fn house(random: &mut Rng, style: usize) -> Parts {
    let mut parts = Parts::new();
    let (wall, accent) = (WALLS[style % WALLS.len()], *pick(random, &ACCENTS));
    let storeys = random.u32(2..=4);
    let (half, eaves) = (HOUSE_WIDTH / 2.0, storeys as f32 * STOREY + 0.6);
    let ridge = eaves + 2.2 + random.f32();
    let (balconies, shutters, awning) = (random.bool(), random.bool(), random.bool());

    // The gable's outline lies across the house, so it is built a quarter turn round.
    let matte = &mut parts.matte;
    matte.frame(Affine3A::from_rotation_y(90f32.to_radians())).color(wall);
    let (back, middle) = (HOUSE_DEPTH, HOUSE_DEPTH / 2.0);
    matte.prism(
        &[[0.0, 0.0], [back, 0.0], [back, eaves], [middle, ridge], [0.0, eaves]],
        -half,
        half,
    );
    matte.color(*pick(random, &[0x9a4f3a, 0x5b5f68, 0x86503f]));
    let drip = eaves - 0.55 * (ridge - eaves) / middle;
    let front_slope = [[-0.55, drip], [middle, ridge], [middle, ridge + 0.2], [-0.55, drip + 0.2]];
    let mut back_slope = front_slope.map(|[x, y]| [back - x, y]);
    back_slope.reverse();
    matte.prism(&front_slope, -half, half).prism(&back_slope, -half, half);
    matte.frame(Affine3A::IDENTITY);

    matte.color(0x8d5b49).block([2.4, eaves, -3.6], [3.3, ridge + 0.9, -2.9]);
    matte.color(0x3c3f44).rod([[-2.0, ridge, -4.5], [-2.0, ridge + 2.4, -4.5]], [0.02; 2], 4);
    for bar in 0..4 {
        let (y, reach) = (ridge + 1.5 + 0.25 * bar as f32, 0.6 - 0.1 * bar as f32);
        matte.rod([[-2.0 - reach, y, -4.5], [-2.0 + reach, y, -4.5]], [0.012; 2], 3);
    }
    matte.rod([[half - 0.2, 0.0, 0.1], [half - 0.2, drip, 0.1]], [0.05; 2], 6);
    matte.color(TRIM).block([-half, STOREY + 0.1, 0.0], [half, STOREY + 0.3, 0.14]);
    matte.color(0x8f8a80).block([-half, 0.0, 0.0], [half, 0.5, 0.06]);
    matte.color(accent).block([-0.6, 0.0, 0.0], [0.6, 2.4, 0.1]);
    matte.color(TRIM).block([-0.9, 2.45, 0.0], [0.9, 2.6, 0.5]);

    for storey in 0..storeys {
        let floor = storey as f32 * STOREY + 0.2;
        for x in [-2.9, 0.0, 2.9].into_iter().filter(|&x| storey > 0 || x != 0.0) {
            window(&mut parts, Vec3::new(x, floor + 0.85, 0.0), shutters.then_some(accent));
        }
        if balconies && storey > 0 {
            let matte = parts.matte.color(TRIM).block([-1.5, floor, 0.0], [1.5, floor + 0.14, 1.1]);
            let corners = [[-1.45, 0.0], [-1.45, 1.05], [1.45, 1.05], [1.45, 0.0]];
            for side in corners.array_windows() {
                railing(matte, side.map(|[x, z]| Vec3::new(x, floor + 0.14, z)));
            }
        }
    }
    if awning {
        for stripe in 0..14 {
            let x = -4.1 + 0.4 * (stripe % 7) as f32 + 5.4 * (stripe / 7) as f32;
            let cloth = [[x, 2.45, 1.4], [x + 0.4, 2.45, 1.4], [x + 0.4, 3.1, 0.0], [x, 3.1, 0.0]];
            parts.matte.color(if stripe % 7 % 2 == 0 { accent } else { TRIM }).polygon(&cloth);
        }
    }
    parts
}

/// A framed window above the middle of its sill.
fn window(parts: &mut Parts, sill: Vec3, shutters: Option<u32>) {
    let at = Affine3A::from_translation(sill);
    let pane = parts.glossy.frame(at).color(GLASS);
    pane.block([-0.55, 0.0, 0.0], [0.55, 1.6, 0.02]).frame(Affine3A::IDENTITY);
    let matte = parts.matte.frame(at).color(TRIM);
    matte.block([-0.75, -0.1, 0.0], [0.75, 0.0, 0.22]).block([-0.7, 1.6, 0.0], [0.7, 1.76, 0.16]);
    for x in [-0.6, 0.0, 0.6] {
        matte.block([x - 0.04, 0.0, 0.0], [x + 0.04, 1.6, 0.08]);
    }
    matte.block([-0.56, 1.05, 0.0], [0.56, 1.11, 0.06]);
    if let Some(color) = shutters {
        matte.color(color).block([-1.15, 0.0, 0.0], [-0.66, 1.6, 0.06]);
        matte.block([0.66, 0.0, 0.0], [1.15, 1.6, 0.06]);
    }
    matte.frame(Affine3A::IDENTITY);
}

/// A glass tower with floor slabs and fins, centred on the origin.
pub fn tower(random: &mut Rng) -> Parts {
    let mut parts = Parts::new();
    let (frame, glass) =
        *pick(random, &[(0xd8d4ca, 0x5b7f99), (0x9a8f84, 0x4a6a72), (0xc2b49c, 0x60768f)]);
    let (mut half, mut floor) = (13.0f32, 0.0);
    for _ in 0..random.u32(2..=3) {
        let storeys = random.u32(5..=9);
        let roof = floor + storeys as f32 * 3.6;
        parts.glossy.color(glass).block([-half, floor, -half], [half, roof, half]);
        let (matte, edge) = (parts.matte.color(frame), half + 0.45);
        for storey in 1..=storeys {
            let y = floor + storey as f32 * 3.6;
            matte.block([-edge, y - 0.55, -edge], [edge, y + 0.1, edge]);
        }
        for side in 0..4 {
            matte.frame(Affine3A::from_rotation_y(side as f32 * 90f32.to_radians()));
            for x in (0..half as u32).map(|fin| 2.0 * fin as f32 - half) {
                matte.block([x - 0.12, floor, half], [x + 0.12, roof, half + 0.7]);
            }
        }
        matte.frame(Affine3A::IDENTITY);
        (half, floor) = (half - 3.0, roof);
    }
    parts.matte.color(0x77797d).block([-3.0, floor, -2.0], [2.0, floor + 3.0, 2.0]);
    parts.matte.rod([[0.0, floor, 0.0], [0.0, floor + 14.0, 0.0]], [0.3, 0.06], 8);
    parts
}
