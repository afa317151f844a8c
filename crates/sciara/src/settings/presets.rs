//! Named settings.

use crate::error::require;
use crate::{
    Bias, Cascades, Comparison, Error, Faces, Filter, FixedBox, Follow, Layout, ManualBias,
    Pattern, Pcf, Refine, Sdsm, Settings,
};

type Preset = (&'static str, fn() -> Settings);

const PRESETS: [Preset; 14] = [
    ("auto", Settings::default),
    ("fixed", fixed),
    ("follow", || follow(Follow::default())),
    ("follow-low", || follow(Follow::low())),
    ("cascades", || Cascades::default().into()),
    ("sdsm", || Sdsm::default().into()),
    ("pcss", || cascades(Filter::Pcss(Default::default()))),
    ("vsm", || cascades(Filter::Vsm(Default::default()))),
    ("esm", || cascades(Filter::Esm(Default::default()))),
    ("evsm2", || cascades(Filter::Evsm2(Default::default()))),
    ("evsm4", || cascades(Filter::Evsm4(Default::default()))),
    ("msm", || cascades(Filter::Msm(Default::default()))),
    ("hybrid", || Settings::default().with_refine(Refine::Rays(Default::default()))),
    ("rays", || Layout::None.into()),
];

impl Settings {
    /// The names that [`Settings::preset`] knows.
    pub const PRESETS: &[&str] = &{
        let (mut names, mut at) = ([""; PRESETS.len()], 0);
        while at < names.len() {
            names[at] = PRESETS[at].0;
            at += 1;
        }
        names
    };

    /// The preset of this name.
    pub fn preset(name: &str) -> Result<Self, Error> {
        let found = PRESETS.iter().find(|preset| preset.0 == name);
        let allowed = format_args!("one of: {}", Self::PRESETS.join(", "));
        require(found.is_some(), "the preset", name, allowed)?;
        Ok(found.map_or_default(|preset| preset.1()))
    }
}

fn fixed() -> Settings {
    let bias = ManualBias {
        slope_scaled: 0.0015,
        normal_offset: 0.0,
        caster_constant: 4.0,
        ..ManualBias::default()
    };
    Settings::from(FixedBox::default())
        .with_filter(Filter::Pcf(Pcf { comparison: Comparison::Nearest, ..Pcf::default() }))
        .with_bias(Bias::Manual(bias))
        .with_faces(Faces::Front)
}

fn follow(layout: Follow) -> Settings {
    let pcf = Pcf { pattern: Pattern::Corners, comparison: Comparison::Hardware, ..Pcf::default() };
    let bias = ManualBias {
        constant: 0.0006,
        caster_constant: 2.0,
        caster_slope: 2.5,
        ..ManualBias::default()
    };
    Settings::from(layout).with_filter(Filter::Pcf(pcf)).with_bias(Bias::Manual(bias))
}

fn cascades(filter: Filter) -> Settings {
    Settings::from(Cascades::default()).with_filter(filter)
}
