//! A caster that the host draws. Its depths become a posed grid, so it serves every light and layout.

use glam::DMat4;

use crate::error::{between, require};
use crate::gpu::{BindGroups, Buffer, Kernel, Layers, Pipelines, Recording};
use crate::{CasterId, Error, MeshData, MeshId, Pose, Shadows, Stage};

pub const CANVAS: Kernel =
    Kernel { label: "sciara canvas", sources: &[include_str!("canvas.wgsl")] };

/// A caster for geometry that the library cannot hold, such as terrain that is made on the GPU.
///
/// You draw it into a depth texture, through an orthographic view of your choice, and the surface
/// that that view sees casts for every light. Look down on terrain. For anything with overhangs,
/// look along the sun.
pub struct Canvas {
    caster: CasterId,
    mesh: MeshId,
    device: wgpu::Device,
    depths: wgpu::TextureView,
    positions: Buffer,
    kept: (Pipelines, BindGroups),
}

impl Canvas {
    /// That of its pass's only attachment, which is cleared to 1. Compare with `Less`.
    pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

    /// One of this many texels across and down, from 2 to 1,024. Each costs two triangles.
    pub fn new(shadows: &mut Shadows, size: [u32; 2]) -> Result<Self, Error> {
        size.iter().try_for_each(|&side| between("a side of the canvas", side, 2..=1024))?;
        let [width, height] = size;
        // Too small to cast: a view that was recorded before the canvas was made sees it unposed.
        let point = |at: u32| [at % width, at / width, 0].map(|it| it as f32 * 1e-12);
        let squares = (0..width * (height - 1)).filter(|at| (at + 1) % width != 0);
        // Their fronts are towards the near side, where clip space's z is least.
        let corners = |at| [at, at + 1, at + width, at + 1, at + width + 1, at + width];
        let points = Vec::from_iter((0..width * height).map(point));
        let indices = Vec::from_iter(squares.flat_map(corners));

        let device = shadows.context.device.clone();
        let positions = Buffer::new(&device, "sciara canvas", size_of_val(&points[..]) as u64);
        let pose = Pose {
            buffer: &positions,
            offset: 0,
            stride: 12,
            bounds: [[-1.0, -1.0, 0.0], [1.0, 1.0, 2.0]],
        };
        let mesh = shadows.add_mesh(&MeshData::new(&points, &indices).with_details(&[]))?;
        let caster = shadows.add_caster(mesh, DMat4::IDENTITY.to_cols_array_2d());
        let caster = caster.or_else(|error| shadows.remove_mesh(mesh).and(Err(error)))?;
        if let Err(error) = shadows.set_pose(caster, Some(&pose)) {
            return shadows.remove_caster(caster).and(shadows.remove_mesh(mesh)).and(Err(error));
        }
        shadows.set_visible(caster, false)?;
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
        let depths =
            Layers::new(&device, "sciara canvas", [width, height, 1], 1, Self::DEPTH_FORMAT, usage);
        Ok(Self {
            caster,
            mesh,
            device,
            depths: depths.layer(0),
            positions,
            kept: Default::default(),
        })
    }

    /// For its mask, or to hide it until it is next drawn.
    pub fn caster(&self) -> CasterId {
        self.caster
    }

    /// Opens a pass in which you `draw` through `clip_from_world`, whose depths run from 0 at the
    /// near side to 1. Record it before [`Shadows::render`]. What you drew casts until you draw
    /// again, and drawing the same again redraws no shadows.
    pub fn draw(
        &mut self,
        shadows: &mut Shadows,
        (queue, encoder): (&wgpu::Queue, &mut wgpu::CommandEncoder),
        clip_from_world: [[f64; 4]; 4],
        draw: impl FnOnce(&mut wgpu::RenderPass),
    ) -> Result<(), Error> {
        let matrix = DMat4::from_cols_array_2d(&clip_from_world);
        let valid = matrix.row(3) == glam::DVec4::W && matrix.determinant().is_normal();
        require(
            valid,
            "the canvas's clip_from_world",
            clip_from_world,
            "an orthographic projection, as columns",
        )?;
        shadows.set_transform(self.caster, matrix.inverse().to_cols_array_2d())?;
        shadows.set_visible(self.caster, true)?;

        let depth_ops =
            Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Store });
        let attachment = wgpu::RenderPassDepthStencilAttachment {
            view: &self.depths,
            depth_ops,
            stencil_ops: None,
        };
        draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(CANVAS.label),
            depth_stencil_attachment: Some(attachment),
            ..Default::default()
        }));
        let ((pipelines, bind_groups), size) = (&mut self.kept, self.depths.texture().size());
        let groups = [size.width.div_ceil(8), size.height.div_ceil(8), 1];
        Recording::new((&self.device, queue, encoder), pipelines, None)
            .recorder(bind_groups, "")
            .pass(Stage::Casters)
            .run(&CANVAS, groups, &[&self.depths, &self.positions]);
        Ok(())
    }

    /// Stops it casting, and frees its memory. Dropping it does neither.
    pub fn remove(self, shadows: &mut Shadows) -> Result<(), Error> {
        shadows.remove_caster(self.caster)?;
        shadows.remove_mesh(self.mesh)
    }
}
