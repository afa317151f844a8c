//! The options that every command takes.

use std::path::PathBuf;

use glam::DVec3;

/// Numbers past this are refused: it is the library's limit on coordinates.
const LARGEST: f64 = 1e9;

#[derive(clap::Args)]
#[command(next_help_heading = "Scene and view")]
pub struct Options {
    /// A .gltf or .glb file, or a built-in scene: city, city-large, crowd, forest, karts, lamps,
    /// pillars, crowd:COUNT, lamps:COUNT, or town:FOLDER, which is built from the model kits in FOLDER
    #[arg(default_value = "city", help_heading = "Arguments")]
    pub scene: PathBuf,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = sciara_render::parse_size)]
    pub size: [u32; 2],
    /// The camera's position; Y is up [default: the file's camera, else one that frames the scene]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = vector)]
    pub eye: Option<DVec3>,
    /// The point that the camera faces [default: the scene's centre]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = vector)]
    pub look_at: Option<DVec3>,
    /// The vertical field of view [default: the file's camera's, else 50]
    #[arg(long, value_name = "DEG", allow_hyphen_values = true, value_parser = |text: &str| number(text, 0.001, 179.0))]
    pub fov: Option<f64>,
    /// Which of the file's cameras to use, from 0
    #[arg(long, value_name = "N", conflicts_with_all = ["eye", "look_at"])]
    pub camera: Option<usize>,
    /// The direction towards the sun, in place of the file's lights
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = direction)]
    pub sun: Option<DVec3>,
    /// The sun's diameter; 0 gives hard shadows [default: 0.53, or in the drive its mood's]
    #[arg(long, value_name = "DEG", allow_hyphen_values = true, value_parser = |text: &str| number(text, 0.0, 45.0))]
    pub sun_angle: Option<f64>,
    /// Which of the file's lights is shown as visibility and compared, from 0 [default: its first sun, else 0]
    #[arg(long, value_name = "N")]
    pub light: Option<usize>,
    /// The radius of point and spot lights, which softens their shadows [default: 0 in a file]
    #[arg(long, value_name = "M", allow_hyphen_values = true, value_parser = |text: &str| number(text, 0.0, LARGEST))]
    pub light_radius: Option<f64>,
    /// The time in the scene's animation, which repeats
    #[arg(long, value_name = "S", default_value = "0", allow_hyphen_values = true, value_parser = |text: &str| number(text, -LARGEST, LARGEST))]
    pub time: f64,
    /// The one of the file's animations to play, by name or from 0 [default: the first, and later
    /// ones that move other nodes]
    #[arg(long, value_name = "NAME")]
    pub animation: Option<String>,
    /// Named settings: auto, fixed, follow, follow-low, cascades, sdsm, pcss, vsm, esm, evsm2, evsm4,
    /// msm, hybrid or rays. `compare` takes several, or `all` [default: auto]
    #[arg(long, value_name = "NAME", help_heading = "Shadows")]
    pub preset: Vec<String>,
    /// Settings from a file, such as one that `sciara preset` printed
    #[arg(long, value_name = "FILE.toml", help_heading = "Shadows")]
    pub settings: Option<PathBuf>,
    /// Print one JSON object on standard output, and nothing else there
    #[arg(long, help_heading = "Options")]
    pub json: bool,
}

fn number(text: &str, least: f64, most: f64) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("'{text}' is not a number from {least} to {most}"))
}

fn vector(text: &str) -> Result<DVec3, String> {
    let numbers: Result<Vec<_>, _> =
        text.split(',').map(|part| number(part, -LARGEST, LARGEST)).collect();
    let three =
        <[f64; 3]>::try_from(numbers?).map_err(|_| "give three numbers, such as 1,2.5,-3")?;
    Ok(three.into())
}

fn direction(text: &str) -> Result<DVec3, String> {
    let zero = "the sun's direction is zero; point it towards the sun, such as 1,2,1";
    Some(vector(text)?).filter(|&towards| towards != DVec3::ZERO).ok_or(zero.into())
}
