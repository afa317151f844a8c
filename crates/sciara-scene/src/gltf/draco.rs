//! `KHR_draco_mesh_compression`.

use draco_core::{DataType, DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};

use super::container::File;
use super::{Fallible, accessor, schema};

/// Room for every attribute that a real vertex has.
const BYTES_PER_VERTEX: u64 = 256;

/// A decoded primitive.
pub struct Draco<'a> {
    mesh: Mesh,
    packed: &'a schema::Draco,
}

impl<'a> Draco<'a> {
    /// The stream is held to about the counts that its accessors claim, which are within the
    /// limits. Not exactly: some exporters write the counts from before the encoder split seams.
    pub fn decode(
        file: &File,
        packed: &'a schema::Draco,
        vertices: usize,
        triangles: usize,
    ) -> Fallible<Self> {
        let most_vertices = (vertices as u64).max(3 * triangles as u64);
        let limits = DecodeLimits::default()
            .with_max_faces(2 * triangles as u64)
            .with_max_decoded_bytes(most_vertices * BYTES_PER_VERTEX);
        let mut stream = DecoderBuffer::new(file.view(packed.buffer_view)?).with_limits(limits);
        let mut mesh = Mesh::new();
        let broken = |cause: String| {
            let view = packed.buffer_view;
            format!("the Draco data in buffer view {view} is broken ({cause}); export it again")
        };
        MeshDecoder::new().decode(&mut stream, &mut mesh).map_err(|it| broken(it.to_string()))?;
        if mesh.num_points() as u64 > most_vertices {
            return Err(broken(format!("it has {} vertices, not {vertices}", mesh.num_points())));
        }
        Ok(Self { mesh, packed })
    }

    pub fn vertices(&self) -> usize {
        self.mesh.num_points()
    }

    pub fn indices(&self) -> Vec<u32> {
        self.mesh.faces().iter().flatten().map(|corner| corner.0).collect()
    }

    /// One value for each vertex; `None` for an attribute that is stored outside the stream.
    pub fn attribute<const N: usize>(
        &self,
        name: &str,
        format: &schema::Accessor,
    ) -> Option<Fallible<Vec<[f32; N]>>> {
        let id = *self.packed.attributes.get(name)?;
        let Some(stored) = self.mesh.attribute_by_unique_id(id) else {
            return Some(Err(format!("its Draco data has no {name}; export the file again")));
        };
        let normalized = format.normalized && stored.data_type() != DataType::Float32;
        let component = |value: &[f32; N], at: usize| match at < stored.num_components().into() {
            true => {
                accessor::dequantise(value[at].into(), format.component_type, normalized) as f32
            }
            false => 1.0,
        };
        let values = stored.read_f32s(self.vertices(), N);
        let value = |value| std::array::from_fn(|at| component(value, at));
        Some(Ok(values.as_chunks().0.iter().map(value).collect()))
    }
}
