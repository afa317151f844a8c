//! Turns accessors into numbers, whatever their component type, stride or sparseness.

use super::container::File;
use super::{Fallible, item, limits, schema};

const KINDS: [(&str, usize); 5] =
    [("SCALAR", 1), ("VEC2", 2), ("VEC3", 3), ("VEC4", 4), ("MAT4", 16)];

/// How many elements an accessor claims.
pub fn count(root: &schema::Root, index: usize) -> Fallible<usize> {
    Ok(item(&root.accessors, index, "accessor")?.count)
}

/// Elements of `N` floats, which may not be finite. A fourth may be missing, and is then 1, as for
/// a colour's alpha.
pub fn unchecked<const N: usize>(file: &File, index: usize) -> Fallible<Vec<[f32; N]>> {
    let kind = item(&file.root.accessors, index, "accessor")?.kind.as_str();
    if components(kind) != Some(N) && (N, kind) != (4, "VEC3") {
        let wanted = KINDS.iter().find(|known| known.1 == N).map_or("", |known| known.0);
        return Err(format!("accessor {index} is {kind}, not {wanted}; export the file again"));
    }
    read(file, index, |element| {
        std::array::from_fn(|component| element.get(component).map_or(1.0, |value| value as f32))
    })
}

/// The same, all finite.
pub fn floats<const N: usize>(file: &File, index: usize) -> Fallible<Vec<[f32; N]>> {
    let values = unchecked(file, index)?;
    check_finite(values.as_flattened(), index)?;
    Ok(values)
}

pub fn check_finite(values: &[f32], accessor: usize) -> Fallible<()> {
    if values.iter().all(|value| value.is_finite()) {
        return Ok(());
    }
    Err(format!("accessor {accessor} holds a NaN or an infinity; export the file again"))
}

/// What a stored number stands for.
pub fn dequantise(value: f64, component_type: u32, normalized: bool) -> f64 {
    let full_scale = match (component_type, normalized) {
        (5120, true) => 127.0,
        (5121, true) => 255.0,
        (5122, true) => 32767.0,
        (5123, true) => 65535.0,
        (5125, true) => u32::MAX.into(),
        _ => return value,
    };
    (value / full_scale).max(-1.0)
}

fn components(kind: &str) -> Option<usize> {
    KINDS.iter().find(|known| known.0 == kind).map(|known| known.1)
}

pub fn indices(file: &File, index: usize) -> Fallible<Vec<u32>> {
    let accessor = item(&file.root.accessors, index, "accessor")?;
    let unsigned = matches!(accessor.component_type, 5121 | 5123 | 5125) && !accessor.normalized;
    if !unsigned || accessor.kind != "SCALAR" {
        return Err(format!(
            "accessor {index} cannot hold indices, which are single unsigned integers; \
             export the file again"
        ));
    }
    read(file, index, |element| element.get(0).unwrap_or_default() as u32)
}

#[derive(Clone, Copy)]
struct Format {
    component_type: u32,
    component_bytes: usize,
    components: usize,
    normalized: bool,
}

impl Format {
    fn new(component_type: u32, kind: &str, normalized: bool) -> Fallible<Self> {
        let component_bytes = match component_type {
            5120 | 5121 => 1,
            5122 | 5123 => 2,
            5125 | 5126 => 4,
            other => return Err(format!("component type {other} is not one of glTF's")),
        };
        let components =
            components(kind).ok_or_else(|| format!("type {kind} is of no use here"))?;
        Ok(Self { component_type, component_bytes, components, normalized })
    }

    fn bytes(self) -> usize {
        self.component_bytes * self.components
    }
}

struct Element<'a> {
    bytes: &'a [u8],
    format: Format,
}

impl Element<'_> {
    fn get(&self, component: usize) -> Option<f64> {
        let b = self.bytes.chunks_exact(self.format.component_bytes).nth(component)?;
        let value = match self.format.component_type {
            5120 => (b[0] as i8).into(),
            5121 => b[0].into(),
            5122 => i16::from_le_bytes([b[0], b[1]]).into(),
            5123 => u16::from_le_bytes([b[0], b[1]]).into(),
            5125 => u32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
            _ => f32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
        };
        Some(dequantise(value, self.format.component_type, self.format.normalized))
    }
}

fn read<T: Clone>(file: &File, index: usize, convert: impl Fn(Element) -> T) -> Fallible<Vec<T>> {
    let accessor = item(&file.root.accessors, index, "accessor")?;
    let decode = || {
        let format = Format::new(accessor.component_type, &accessor.kind, accessor.normalized)?;
        let mut values: Vec<T> = match accessor.buffer_view {
            Some(view) => elements(file, view, accessor.byte_offset, accessor.count, format)?
                .map(&convert)
                .collect(),
            None => {
                limits::IMPLIED_ELEMENTS.check(accessor.count as u64)?;
                vec![convert(Element { bytes: &[0; 64][..format.bytes()], format }); accessor.count]
            }
        };
        if let Some(sparse) = &accessor.sparse {
            let [places, changes] = [
                (&sparse.indices, Format::new(sparse.indices.component_type, "SCALAR", false)?),
                (&sparse.values, format),
            ]
            .map(|(part, format)| {
                elements(file, part.buffer_view, part.byte_offset, sparse.count, format)
            });
            for (place, change) in places?.zip(changes?) {
                let place = place.get(0).unwrap_or_default() as usize;
                item(&values, place, "sparse element")?;
                values[place] = convert(change);
            }
        }
        Ok(values)
    };
    decode().map_err(|cause: String| format!("accessor {index}: {cause}"))
}

fn elements(
    file: &File,
    view: usize,
    offset: usize,
    count: usize,
    format: Format,
) -> Fallible<impl Iterator<Item = Element<'_>>> {
    let bytes = file.view(view)?.get(offset..).unwrap_or_default();
    let stride = file.root.buffer_views[view].byte_stride.unwrap_or(0).max(format.bytes());
    let room = bytes.len().checked_sub(format.bytes()).map_or(0, |spare| spare / stride + 1);
    if count > room {
        return Err(format!(
            "it has {count} elements but buffer view {view} holds {room}; export the file again"
        ));
    }
    let element = move |bytes| Element { bytes, format };
    Ok(bytes.chunks(stride).take(count).map(move |chunk| element(&chunk[..format.bytes()])))
}
