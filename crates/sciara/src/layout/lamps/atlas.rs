//! Shares one square texture out among the faces.
//!
//! Sizes are rungs of a ladder, each about √2 times the last. When the faces do not fit, all step
//! down by the same amount. Both a face's rung and that amount resist change, so nothing flickers.

use guillotiere::{Allocation, AtlasAllocator, size2};

use crate::layout::frame::TILE_TEXELS;

pub const LEAST_TEXELS: u32 = 16;
/// The share of the atlas that faces may fill. The rest absorbs gaps.
const FULLEST: f64 = 0.85;
/// A face keeps its rung until it should be this many away.
const STICKINESS: f64 = 0.9;
const SQUEEZE_STEP: f64 = 0.125;
const RUNGS: u32 = 15;
/// The most that a face gains from room that is spare. The squeeze takes those rungs back first.
const SPARE_RUNGS: f64 = 4.0;

fn texels_of(rung: u32) -> u32 {
    (2 + rung % 2) << (3 + rung / 2)
}

fn rung_for(texels: f64) -> f64 {
    2.0 * (texels / f64::from(LEAST_TEXELS)).log2()
}

/// The highest rung that is no wider.
fn rung_within(texels: u32) -> u32 {
    (0..RUNGS).rfind(|&rung| texels_of(rung) <= texels).unwrap_or(0)
}

/// What one face asks for.
#[derive(Clone, Copy)]
pub struct Request {
    pub texels: f64,
    /// What it could use, if the atlas has room after every face has had the first.
    pub welcome_texels: f64,
    pub most_texels: u32,
}

/// A square of the atlas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub corner: [u32; 2],
    pub texels: u32,
    /// Whether the atlas had no room for all that was asked.
    pub coarser: bool,
}

/// A face's rung and its place, if it has one.
type Held = Option<(u32, Allocation)>;

/// A request, in rungs.
#[derive(Clone, Copy)]
struct Wish {
    wanted: f64,
    /// The highest that it may have while room is short.
    top: f64,
    /// What it takes while room is spare.
    welcome: f64,
}

impl Wish {
    fn new(request: &Request, side: u32) -> Self {
        let wanted = rung_for(request.texels).min(f64::from(RUNGS));
        // Many faces that are wider than a third would pack badly.
        let [top, highest] =
            [side / 3, side].map(|texels| f64::from(rung_within(request.most_texels.min(texels))));
        let welcome = rung_for(request.welcome_texels).clamp(wanted, wanted + SPARE_RUNGS);
        Self { wanted, top, welcome: welcome.min(highest) }
    }
}

pub struct Atlas {
    side: u32,
    /// In tiles.
    packer: AtlasAllocator,
    held: Vec<Held>,
    /// The rungs that every face steps down by.
    squeeze: f64,
}

impl Atlas {
    pub fn new(side: u32) -> Self {
        let tiles = (side / TILE_TEXELS) as i32;
        Self {
            side,
            packer: AtlasAllocator::new(size2(tiles, tiles)),
            held: Vec::new(),
            squeeze: 0.0,
        }
    }

    /// How many faces always fit.
    pub fn most_faces(side: u32) -> u32 {
        (FULLEST * f64::from(side / LEAST_TEXELS).powi(2)) as u32
    }

    /// A place for each of `requests`, which keep their indices from call to call. Faces stay at
    /// least `floor_texels` wide for as long as that fits.
    pub fn share(&mut self, requests: &[Option<Request>], floor_texels: f64) -> Vec<Option<Place>> {
        self.held.resize(requests.len(), None);
        let wish = |request: &Option<Request>| Some(Wish::new(request.as_ref()?, self.side));
        let wishes: Vec<_> = requests.iter().map(wish).collect();
        let floor = rung_for(floor_texels).ceil();
        let room = FULLEST * f64::from(self.side).powi(2);
        // Taken now, since a packing that fails forgets them.
        let old: Vec<_> = self.held.iter().map(|held| held.map(|held| held.0)).collect();
        let (side, rungs_at) = (self.side, |squeeze| rungs(&wishes, &old, floor, squeeze));
        let fits_easily = |rungs: Vec<Option<u32>>| {
            let are_small = rungs.iter().flatten().all(|&rung| texels_of(rung) <= side / 3);
            area(&rungs) < 0.8 * room && (are_small || Self::new(side).repack(&rungs))
        };
        while self.squeeze > 0.0 && fits_easily(rungs_at(self.squeeze - SQUEEZE_STEP)) {
            self.squeeze -= SQUEEZE_STEP;
        }
        loop {
            let rungs = rungs_at(self.squeeze);
            let smallest = rungs.iter().flatten().all(|&rung| rung == 0);
            if (area(&rungs) <= room && (self.pack(&rungs) || self.repack(&rungs))) || smallest {
                break;
            }
            self.squeeze += SQUEEZE_STEP;
        }
        let place = |(held, wish): (&Held, &Option<Wish>)| {
            let ((rung, allocation), Wish { wanted, top, .. }) = held.zip(*wish)?;
            let corner =
                allocation.rectangle.min.to_array().map(|tiles| tiles as u32 * TILE_TEXELS);
            let coarser = self.squeeze > SPARE_RUNGS && f64::from(rung) < wanted.min(top).round();
            Some(Place { corner, texels: texels_of(rung), coarser })
        };
        self.held.iter().zip(&wishes).map(place).collect()
    }

    /// Moves only the faces whose rung has changed. Returns whether they all fit.
    fn pack(&mut self, rungs: &[Option<u32>]) -> bool {
        for (held, &rung) in self.held.iter_mut().zip(rungs) {
            if let Some((_, old)) = held.take_if(|held| Some(held.0) != rung) {
                self.packer.deallocate(old.id);
            }
        }
        let unplaced = |(face, rung): (usize, &Option<u32>)| {
            Some((rung.filter(|_| self.held[face].is_none())?, face))
        };
        let mut faces: Vec<_> = rungs.iter().enumerate().filter_map(unplaced).collect();
        faces.sort_by_key(|&(rung, _)| std::cmp::Reverse(rung));
        faces.into_iter().all(|(rung, face)| {
            let tiles = (texels_of(rung) / TILE_TEXELS) as i32;
            self.held[face] = self.packer.allocate(size2(tiles, tiles)).map(|place| (rung, place));
            self.held[face].is_some()
        })
    }

    fn repack(&mut self, rungs: &[Option<u32>]) -> bool {
        self.packer.clear();
        self.held = vec![None; rungs.len()];
        self.pack(rungs)
    }
}

/// Each face's rung under a squeeze, given its `old` one.
fn rungs(
    wishes: &[Option<Wish>],
    old: &[Option<u32>],
    floor: f64,
    squeeze: f64,
) -> Vec<Option<u32>> {
    let shortage = (squeeze - SPARE_RUNGS).max(0.0);
    let floor = floor - (shortage - f64::from(RUNGS)).max(0.0);
    let rung = |(wish, old): (&Option<Wish>, &Option<u32>)| {
        let Wish { wanted, top, welcome } = (*wish)?;
        let wanted = (wanted - shortage).max(floor).clamp(0.0, top).max(welcome - squeeze);
        let kept = old.filter(|&rung| (f64::from(rung) - wanted).abs() < STICKINESS);
        Some(kept.unwrap_or(wanted.round() as u32))
    };
    wishes.iter().zip(old).map(rung).collect()
}

fn area(rungs: &[Option<u32>]) -> f64 {
    rungs.iter().flatten().map(|&rung| f64::from(texels_of(rung).pow(2))).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn asking(texels: f64) -> Option<Request> {
        Some(Request { texels, welcome_texels: texels, most_texels: u32::MAX })
    }

    #[test]
    fn every_face_gets_a_place_of_its_own_however_many_there_are() {
        let (random, mut atlas) = (&mut fastrand::Rng::with_seed(1), Atlas::new(1024));
        let mut requests = vec![None; Atlas::most_faces(1024) as usize];
        for count in [1, 30, 500, requests.len(), 7] {
            for (face, request) in requests.iter_mut().enumerate() {
                *request = asking(2000.0 * random.f64().powi(3)).filter(|_| face < count);
            }
            let mut tiles = std::collections::HashSet::new();
            for Place { corner: [x, y], texels, .. } in
                atlas.share(&requests, 48.0)[..count].iter().map(|it| it.unwrap())
            {
                let mut own = (x..x + texels)
                    .step_by(8)
                    .flat_map(|x| (y..y + texels).step_by(8).map(move |y| [x, y]));
                assert!(x.max(y) + texels <= 1024 && own.all(|tile| tiles.insert(tile)));
            }
        }
    }

    #[test]
    fn noise_in_the_requests_moves_no_face_to_and_fro_even_over_budget() {
        let (random, mut atlas) = (&mut fastrand::Rng::with_seed(2), Atlas::new(1024));
        let wanted: Vec<_> = (0..100).map(|_| 50.0 + 400.0 * random.f64()).collect();
        let mut share = || {
            let requests: Vec<_> =
                wanted.iter().map(|texels| asking(texels * (1.0 + 0.05 * random.f64()))).collect();
            atlas
                .share(&requests, 16.0)
                .iter()
                .map(|place| place.map(|it| (it.corner, it.texels)))
                .collect::<Vec<_>>()
        };
        let frames: Vec<_> = (0..200).map(|_| share()).collect();
        let moves =
            |face: usize| frames.array_windows().filter(|[a, b]| a[face] != b[face]).count();
        let moves: Vec<_> = (0..wanted.len()).map(moves).collect();
        assert!(moves.iter().all(|&count| count <= 1), "{moves:?}");
    }

    #[test]
    fn a_few_faces_share_the_spare_room_and_then_hold_still() {
        let eager = Some(Request { texels: 600.0, welcome_texels: 1e4, most_texels: u32::MAX });
        let mut atlas = Atlas::new(3712);
        for (count, texels) in [(1, 2048), (2, 1536), (6, 1024), (1, 2048)] {
            let requests = Vec::from_iter((0..6).map(|face| eager.filter(|_| face < count)));
            let [first, second] = [(); 2].map(|()| atlas.share(&requests, 16.0));
            assert_eq!(first, second);
            assert!(
                first.iter().flatten().all(|it| it.texels >= texels && !it.coarser),
                "{first:?}"
            );
        }
    }

    #[test]
    fn faces_are_coarser_only_while_the_atlas_is_full() {
        let mut atlas = Atlas::new(1024);
        let mut first = |count: usize| {
            let requests: Vec<_> =
                (0..64).map(|face| asking(256.0).filter(|_| face < count)).collect();
            atlas.share(&requests, 16.0)[0].map(|place| (place.texels, place.coarser))
        };
        assert_eq!(
            [4, 64, 4].map(&mut first),
            [Some((256, false)), Some((96, true)), Some((256, false))]
        );
    }
}
