//! Decodes each image that is used, once: PNG, JPEG, WebP, and Basis Universal in KTX2.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};
use std::error::Error;
use std::io::Cursor;

use basisu::{DecodeFlags, TargetFormat, Transcoder};
use image::{DynamicImage, ImageReader, RgbImage, RgbaImage};
use image_webp::WebPDecoder;
use rayon::prelude::*;

use super::container::File;
use super::{Fallible, limits, materials, meshes, schema};
use crate::Scene;

/// Each image by its number in the file, or why it is left out.
pub struct Images<T>(Vec<(usize, Fallible<T>)>);

impl<'a> Images<Cow<'a, [u8]>> {
    /// The images of the `used` meshes, still encoded. Their headers are held to the limits.
    pub fn find(file: &'a File, used: &BTreeSet<usize>) -> Fallible<Self> {
        let mut wanted = BTreeSet::new();
        for (primitive, _) in used.iter().flat_map(|&at| meshes::surfaces(&file.root.meshes[at])) {
            let (mut material, _) = materials::read(&file.root, primitive.material)?;
            wanted.extend(material.textures_mut().into_iter().flatten().map(|it| it.image));
        }
        let (mut images, mut texels) = (Vec::new(), 0);
        for index in wanted {
            let sized = fetch(file, &file.root.images[index])
                .and_then(|bytes| Ok((size(&bytes).map_err(|error| error.to_string())?, bytes)));
            if let Ok((size, _)) = sized {
                let [width, height] = size.map(u64::from);
                let fits = limits::IMAGE_SIDE.check(width.max(height));
                fits.map_err(|cause| format!("image {index}: {cause}"))?;
                texels += width * height;
                limits::TEXELS.check(texels)?;
            }
            images.push((index, sized.map(|(_, bytes)| bytes)));
        }
        Ok(Self(images))
    }

    pub fn decode(self) -> Images<RgbaImage> {
        let decode = |bytes: Cow<[u8]>| decode(&bytes).map_err(|error| error.to_string());
        let each = self.0.into_par_iter().with_max_len(1);
        Images(each.map(|(index, bytes)| (index, bytes.and_then(decode))).collect())
    }
}

impl Images<RgbaImage> {
    /// Points the scene's materials at them, and returns a warning for each that is left out.
    pub fn add_to(self, scene: &mut Scene) -> Vec<String> {
        let (mut places, mut warnings) = (HashMap::new(), Vec::new());
        for (index, image) in self.0 {
            match image {
                Ok(image) => {
                    places.insert(index, scene.images.len());
                    scene.images.push(image);
                }
                Err(cause) => warnings.push(format!("image {index} is left out: {cause}")),
            }
        }
        for slot in scene.meshes.iter_mut().flat_map(|mesh| mesh.material.textures_mut()) {
            *slot =
                slot.and_then(|it| Some(crate::Texture { image: *places.get(&it.image)?, ..it }));
        }
        warnings
    }
}

fn fetch<'a>(file: &'a File, image: &schema::Image) -> Fallible<Cow<'a, [u8]>> {
    match (&image.uri, image.buffer_view) {
        (_, Some(view)) => file.view(view).map(Cow::from),
        (Some(uri), None) => file.fetch(uri).map(Cow::from),
        (None, None) => Err("it has no data".into()),
    }
}

/// By the contents, since files mislabel their images.
enum Format {
    Ktx2,
    WebP,
    Other,
}

fn format(bytes: &[u8]) -> Format {
    match bytes {
        [0xab, b'K', b'T', b'X', b' ', b'2', ..] => Format::Ktx2,
        [b'R', b'I', b'F', b'F', ..] => Format::WebP,
        _ => Format::Other,
    }
}

fn size(bytes: &[u8]) -> Result<[u32; 2], Box<dyn Error>> {
    let size = match format(bytes) {
        Format::Ktx2 => [ktx2_word(bytes, 20)?, ktx2_word(bytes, 24)?],
        Format::WebP => WebPDecoder::new(Cursor::new(bytes))?.dimensions().into(),
        Format::Other => reader(bytes)?.into_dimensions()?.into(),
    };
    if size.contains(&0) { Err("it is empty".into()) } else { Ok(size) }
}

fn decode(bytes: &[u8]) -> Result<RgbaImage, Box<dyn Error>> {
    let [width, height] = size(bytes)?;
    let image = match format(bytes) {
        Format::Ktx2 => RgbaImage::from_raw(width, height, transcode(bytes, width, height)?),
        Format::WebP => {
            let mut decoder = WebPDecoder::new(Cursor::new(bytes))?;
            let mut texels = vec![0; decoder.output_buffer_size().ok_or("it is too large")?];
            decoder.read_image(&mut texels)?;
            if decoder.has_alpha() {
                RgbaImage::from_raw(width, height, texels)
            } else {
                RgbImage::from_raw(width, height, texels).map(|it| DynamicImage::from(it).into())
            }
        }
        Format::Other => {
            let mut reader = reader(bytes)?;
            // Its own limit is below ours, which the header has passed.
            reader.no_limits();
            Some(reader.decode()?.into_rgba8())
        }
    };
    Ok(image.ok_or("it has too few texels")?)
}

fn reader(bytes: &[u8]) -> std::io::Result<ImageReader<Cursor<&[u8]>>> {
    ImageReader::new(Cursor::new(bytes)).with_guessed_format()
}

/// The finest level, as RGBA.
fn transcode(bytes: &[u8], width: u32, height: u32) -> Fallible<Vec<u8>> {
    // The transcoder allocates what the level claims to inflate to. A block of 4 × 4 is 16 bytes.
    let inflated = u64::from(ktx2_word(bytes, 96)?) | u64::from(ktx2_word(bytes, 100)?) << 32;
    if inflated > 16 * u64::from(width.div_ceil(4)) * u64::from(height.div_ceil(4)) {
        return Err(format!("it claims {inflated} bytes for {width} × {height} texels"));
    }
    let texels = Transcoder::new(bytes)
        .and_then(|it| it.transcode(0, TargetFormat::Rgba32, DecodeFlags::NONE));
    texels.map_err(|error| format!("it is not sound Basis Universal data ({error:?})"))
}

fn ktx2_word(bytes: &[u8], offset: usize) -> Fallible<u32> {
    let four = bytes.get(offset..).and_then(<[u8]>::first_chunk).ok_or("it is truncated")?;
    Ok(u32::from_le_bytes(*four))
}
