//! Carries a view's shadows into Bevy's bind group.
//!
//! No plugin can add a binding to that. But one of its storage buffers holds the view's clusters, and
//! comes from a public component. A carrier is a stand-in for that component, with a far larger
//! buffer: Bevy's clusters are copied to its start, and the packed shadows follow.

use bevy::pbr::{ExtractedPointLight, GlobalClusterableObjectMeta, ViewClusterBindings};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use wgpu::{BindingResource, BufferBinding};

use crate::gpu::{Kernel, buffer_holding, most_bytes};

/// Bevy's own limit.
pub const MOST_CLUSTERS: u64 = 4096;
const CLUSTER_BYTES: u64 = 32;
/// Where the shadows start.
pub const OFFSET: u64 = MOST_CLUSTERS * CLUSTER_BYTES;

/// Bevy's flags for a lamp, and one that it does not use.
const HAS_SHADOWS: u32 = 1 << 0;
const IS_VOLUMETRIC: u32 = 1 << 2;
pub const HAS_NO_MAP: u32 = 1 << 30;

/// `Mark` in `carrier.wgsl`.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Mark {
    light: u32,
    flags: u32,
    soft_shadow_size: f32,
}

impl Mark {
    pub fn new(place: usize, lamp: &ExtractedPointLight, id: sciara::LightId) -> Self {
        let flags = HAS_SHADOWS
            | (IS_VOLUMETRIC * u32::from(lamp.volumetric))
            | (HAS_NO_MAP * u32::from(!lamp.shadow_maps_enabled));
        Self { light: place as u32, flags, soft_shadow_size: crate::handover::mark_of(id) }
    }
}

pub fn kernel(device: &RenderDevice) -> Kernel {
    Kernel::new(device.wgpu_device(), "sciara carrier", include_str!("carrier.wgsl"))
}

pub struct Carrier(pub ViewClusterBindings);

impl Carrier {
    /// An empty one.
    pub fn new() -> Self {
        Self(ViewClusterBindings::new(wgpu::BufferBindingType::Storage { read_only: true }))
    }

    /// Makes room for Bevy's `clusters` and for this many bytes of shadows, and returns the buffer.
    pub fn fit(
        &mut self,
        (device, queue): (&RenderDevice, &RenderQueue),
        clusters: &ViewClusterBindings,
        bytes: u64,
    ) -> Result<wgpu::Buffer, sciara::Error> {
        let ([cluster_bytes, index_bytes], [room, index_room]) = (sizes(clusters), sizes(&self.0));
        let most_bytes = most_bytes(device.wgpu_device());
        let needed = OFFSET + bytes;
        for (what, needed, limit, cure) in [
            (
                "clusters",
                cluster_bytes / CLUSTER_BYTES,
                MOST_CLUSTERS,
                "change the `ClusterConfig`",
            ),
            ("bytes of shadows", needed, most_bytes, "lower `pool_pages` or `lamp_budget_mib`"),
        ] {
            if needed > limit {
                return Err(sciara::Error::Limit { what, needed, limit, cure });
            }
        }
        if !(needed..2 * needed).contains(&room) || index_room < index_bytes {
            *self = Self::new();
            // With some to spare, for a window that is being dragged larger.
            self.0.reserve_clusters(
                ((needed + needed / 16).min(most_bytes) / CLUSTER_BYTES) as usize,
            );
            self.0.reserve_indices((2 * index_bytes).min(most_bytes) as usize / size_of::<u32>());
            self.0.write_buffers(device, queue);
        }
        let [buffer, _] = buffers(&self.0).expect("they have just been written");
        Ok(buffer.buffer.clone())
    }

    pub fn record(
        &self,
        (device, encoder, kernel): (&RenderDevice, &mut wgpu::CommandEncoder, &Kernel),
        clusters: &ViewClusterBindings,
        (lights, marks): (&GlobalClusterableObjectMeta, &[Mark]),
    ) {
        let (Some([clusters, indices]), Some([carried_clusters, carried_indices]), Some(lights)) =
            (buffers(clusters), buffers(&self.0), lights.gpu_clustered_lights.binding())
        else {
            return;
        };
        let marks = buffer_holding(device.wgpu_device(), &[marks, &[Mark::default()]].concat());
        let lists =
            [clusters, indices, carried_clusters, carried_indices].map(BindingResource::Buffer);
        kernel.run(encoder, [256, 1], lists.into_iter().chain([marks.as_entire_binding(), lights]));
    }

    pub fn bytes(&self) -> u64 {
        sizes(&self.0).iter().sum()
    }
}

/// That of the clusters, and that of their lists of lights.
fn buffers(bindings: &ViewClusterBindings) -> Option<[BufferBinding<'_>; 2]> {
    match (
        bindings.offsets_and_counts_binding()?,
        bindings.clusterable_object_index_lists_binding()?,
    ) {
        (BindingResource::Buffer(clusters), BindingResource::Buffer(indices)) => {
            Some([clusters, indices])
        }
        _ => None,
    }
}

fn sizes(bindings: &ViewClusterBindings) -> [u64; 2] {
    buffers(bindings).map_or([0; 2], |both| both.map(|it| it.buffer.size()))
}
