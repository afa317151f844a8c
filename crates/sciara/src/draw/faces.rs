//! Which side of a triangle casts.

use crate::settings::choice;

choice! {
    /// Which faces cast. A triangle's front is the side from which its corners run anticlockwise.
    /// Alpha cutouts cast from both, unless [`set_faces`](crate::Shadows::set_faces) says otherwise.
    #[derive(Clone, Copy, Default)]
    pub enum Faces {
        /// All of them.
        #[default]
        Both,
        /// Those whose front is towards the light. That halves the work for closed meshes.
        Front,
        /// Those whose back is. A closed mesh then needs no bias, but light leaks at its foot.
        Back,
    }
}

impl Faces {
    /// `casting_side` in `frame.wgsl`.
    pub(crate) fn side(self) -> f32 {
        match self {
            Self::Both => 0.0,
            Self::Front => 1.0,
            Self::Back => -1.0,
        }
    }
}
