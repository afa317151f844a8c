//! `EXT_meshopt_compression`, and its successor `KHR_meshopt_compression`.

use meshoptimizer_rs::{Limits, Workspace, codec};

use super::Fallible;
use super::schema::{Meshopt, MeshoptFilter, MeshoptMode};

/// No stream expands by more than this: a block of 256 equal values still takes two bits.
const BEST_RATIO: u64 = 1024;

/// The bytes of a compressed buffer view.
pub fn decode(packed: &Meshopt, stream: &[u8]) -> Fallible<Vec<u8>> {
    let broken = |cause| format!("its meshopt data is broken ({cause}); export the file again");
    let (count, stride) = (packed.count, packed.byte_stride);
    if (count as u64).saturating_mul(stride as u64) > stream.len() as u64 * BEST_RATIO {
        return Err(broken(format!("{} bytes cannot hold {count} elements", stream.len())));
    }
    let unpack = match packed.mode {
        MeshoptMode::Attributes => codec::decode_vertex_buffer,
        MeshoptMode::Triangles => codec::decode_index_buffer,
        MeshoptMode::Indices => codec::decode_index_sequence,
    };
    let filter = match packed.filter {
        MeshoptFilter::None => |_: &mut [u8], _, _, _: &mut Workspace| Ok(()),
        MeshoptFilter::Octahedral => codec::decode_filter_oct,
        MeshoptFilter::Quaternion => codec::decode_filter_quat,
        MeshoptFilter::Exponential => codec::decode_filter_exp,
        MeshoptFilter::Color => codec::decode_filter_color,
    };
    let workspace = &mut Workspace::new(Limits::default());
    let decoded = unpack(count, stride, stream, workspace)
        .and_then(|mut bytes| filter(&mut bytes, count, stride, workspace).map(|()| bytes));
    decoded.map_err(|error| broken(error.to_string()))
}
