//! Why a picture could not be made.

/// A cause, and what to do.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// There is no GPU.
    #[error(
        "no GPU adapter was found; install a Vulkan, Metal or Direct3D 12 driver (on Debian or \
         Ubuntu, `apt install mesa-vulkan-drivers` gives a software one)"
    )]
    NoAdapter,
    /// The GPU refused or failed.
    #[error("the GPU failed: {0}; try a smaller scene or picture, or another driver")]
    Device(String),
    /// The picture is too large or empty.
    #[error("the picture's size is {}x{}; each side must be from 1 to {limit}", size[0], size[1])]
    Size {
        /// What was asked for.
        size: [u32; 2],
        /// The device's longest side.
        limit: u32,
    },
    /// The scene, its lights or the camera leave a shadow catcher nothing to show.
    #[error("the shadow catcher has nothing to show: {0}")]
    Catcher(&'static str),
    /// A light was asked for that the scene lacks.
    #[error("there is no light {shown}: the scene has {count}, counted from 0")]
    NoLight {
        /// What was asked for.
        shown: usize,
        /// How many there are.
        count: usize,
    },
    /// The library refused something.
    #[error(transparent)]
    Shadows(#[from] sciara::Error),
}
