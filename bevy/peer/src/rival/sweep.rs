//! Searches Bevy's settings for its lowest error, one knob at a time.

use anyhow::Result;

use super::settings::{Filter, Settings};

/// The knobs interact, so each is turned again once the others have moved.
const ROUNDS: usize = 2;

/// The settings near `defaults` for which `error` is least. Each is measured once.
pub fn lowest_error(
    defaults: Settings,
    largest_map: u32,
    mut error: impl FnMut(Settings) -> Result<f64>,
) -> Result<Settings> {
    let mut tried = vec![defaults];
    let (mut best, mut least) = (defaults, error(defaults)?);
    for knob in KNOBS.iter().cycle().take(ROUNDS * KNOBS.len()) {
        for settings in knob(best, defaults) {
            if settings.map_size <= largest_map && !tried.contains(&settings) {
                tried.push(settings);
                let error = error(settings)?;
                if error < least {
                    (best, least) = (settings, error);
                }
            }
        }
    }
    Ok(best)
}

/// From the best settings so far and the defaults, to the settings worth trying.
type Knob = fn(Settings, Settings) -> Vec<Settings>;

const KNOBS: [Knob; 6] = [
    |best, _| [2048, 4096, 8192].map(|map_size| Settings { map_size, ..best }).into(),
    |best, _| [0.1, 0.3, 0.6, 1.0, 1.8].map(|normal_bias| Settings { normal_bias, ..best }).into(),
    |best, _| {
        let soft = [1.0, 3.0, 10.0].map(|size| Filter::Pcss { size });
        let filters = [Filter::Hardware2x2, Filter::Gaussian, Filter::Temporal].into_iter();
        filters.chain(soft).map(|filter| Settings { filter, ..best }).collect()
    },
    |best, Settings { depth_bias, .. }| {
        [0.25, 1.0, 2.5, 6.0].map(|by| Settings { depth_bias: by * depth_bias, ..best }).into()
    },
    |best, Settings { reach, .. }| {
        [0.6, 1.0, 1.6, 2.5].map(|by| Settings { reach: by * reach, ..best }).into()
    },
    |best, Settings { first_share, .. }| {
        [0.5, 1.0, 2.0, 4.0].map(|by| Settings { first_share: by * first_share, ..best }).into()
    },
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_least_error_that_the_device_allows() {
        let error = |at: Settings| {
            Ok(f64::from((at.normal_bias - 0.6).abs()) + 1000.0 / f64::from(at.map_size))
        };
        let defaults = Settings::reaching(100.0);
        let best = lowest_error(defaults, 4096, error).unwrap();
        assert_eq!(best, Settings { map_size: 4096, normal_bias: 0.6, ..defaults });
    }
}
