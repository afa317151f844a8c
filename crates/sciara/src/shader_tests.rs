//! Holds the WGSL to the Rust that feeds it, with no GPU.

use std::mem::offset_of;

use naga::{Expression, Literal, Module, TypeInner};

use crate::cache::{self, AllocationHeader};
use crate::casters::{self, GpuCaster};
use crate::gpu::{Kernel, QueueHeader};
use crate::layout::frame::{self, GpuFrame, GpuLevelPlan, GpuPlan, GpuSun};
use crate::pool_size::PoolSize;
use crate::{cull, draw, filter, layout, lookup, mask};

fn kernels() -> Vec<Kernel> {
    let mut kernels = vec![
        layout::CHAIN,
        layout::RANK,
        cache::KEEP,
        cache::ASSIGN,
        cache::INVALIDATE,
        cache::COLLECT,
    ];
    kernels.extend([
        cull::CASTERS,
        cull::CLUSTERS,
        draw::CLEAR,
        draw::SMALL,
        draw::ROUND,
        draw::BIN,
        draw::GATHER,
    ]);
    kernels.extend([filter::BOUNDS, filter::DILATE, mask::MASK]);
    kernels.extend(layout::FOCUS.into_iter().chain(layout::MARK));
    kernels
}

fn parse(source: &str) -> Module {
    let module = naga::front::wgsl::parse_str(source)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    let mut validator = naga::valid::Validator::new(
        naga::valid::ValidationFlags::all(),
        naga::valid::Capabilities::empty(),
    );
    validator.validate(&module).unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    module
}

fn modules() -> Vec<Module> {
    kernels().iter().map(|kernel| parse(&kernel.sources.concat())).collect()
}

#[test]
fn every_name_that_a_host_sees_is_prefixed() {
    let module = parse(&lookup::wgsl(3, 0));
    let names = (module.types.iter().map(|(_, ty)| &ty.name))
        .chain(module.constants.iter().map(|(_, constant)| &constant.name))
        .chain(module.global_variables.iter().map(|(_, global)| &global.name))
        .chain(module.functions.iter().map(|(_, function)| &function.name));
    let stray: Vec<_> =
        names.flatten().filter(|name| !name.to_lowercase().starts_with("sciara")).collect();
    assert!(stray.is_empty(), "{stray:?}");
    assert_eq!(module.global_variables.len(), lookup::layout_entries(0).len());
}

#[test]
fn constants_agree() {
    let modules = modules();
    let value = |name: &str| {
        let find = |module: &Module| {
            let (_, constant) = module
                .constants
                .iter()
                .find(|(_, constant)| constant.name.as_deref() == Some(name))?;
            match module.global_expressions[constant.init] {
                Expression::Literal(Literal::U32(value)) => Some(value as usize),
                Expression::Literal(Literal::I32(value)) => Some(value as usize),
                Expression::Literal(Literal::F32(value)) => Some(value as usize),
                _ => None,
            }
        };
        modules.iter().find_map(find)
    };
    for (name, expected) in [
        ("SCIARA_MAX_SUNS", frame::MAX_SUNS),
        ("SCIARA_LEVELS_PER_SUN", frame::LEVELS_PER_SUN),
        ("SCIARA_FINER_LEVELS", frame::FINER_LEVELS as usize),
        ("SCIARA_WINDOW_PAGES", frame::WINDOW_PAGES as usize),
        ("SCIARA_PAGE_TEXELS", frame::PAGE_TEXELS as usize),
        ("SCIARA_TILE_TEXELS", frame::TILE_TEXELS as usize),
        ("SCIARA_SLOT_WORDS", frame::SLOT_WORDS as usize),
        ("SCIARA_WIDEST", frame::WIDEST_PENUMBRA as usize),
        ("PRIORITIES", frame::PRIORITIES),
        ("REST_EDITS", casters::REST_EDITS as usize),
        ("LAYERS", cache::LAYERS as usize),
        ("MOST_BACKINGS", PoolSize::MOST_BACKINGS as usize),
        ("LIST_WORDS", draw::LIST_WORDS as usize),
        ("MASK_BLOCK", mask::MASK_BLOCK as usize),
        ("MARK_BLOCK", layout::MARK_BLOCK as usize),
        ("CLUSTER_TRIANGLES", casters::CLUSTER_TRIANGLES),
        ("JOB_CLUSTERS", casters::JOB_CLUSTERS as usize),
        ("MOST_SINGLE_CLUSTERS", cull::MOST_SINGLE_CLUSTERS as usize),
    ] {
        assert_eq!(value(name), Some(expected), "{name}");
    }
}

#[test]
fn struct_layouts_agree() {
    let modules = modules();
    let layout = |name: &str| {
        let mut types = modules.iter().flat_map(|module| module.types.iter());
        match &types.find(|(_, ty)| ty.name.as_deref() == Some(name)).expect(name).1.inner {
            TypeInner::Struct { members, span } => (members.clone(), *span as usize),
            _ => panic!("{name} is not a struct"),
        }
    };
    let offset = |name: &str, field: &str| {
        layout(name)
            .0
            .iter()
            .find(|member| member.name.as_deref() == Some(field))
            .expect(field)
            .offset as usize
    };
    macro_rules! fields {
        ($rust:ty, $wgsl:literal: $($field:ident)*) => {
            $(assert_eq!(offset($wgsl, stringify!($field)), offset_of!($rust, $field), stringify!($field));)*
        };
    }
    fields!(GpuSun, "SciaraSun": towards spread exit top exit_per_unit first_exponent first_level top_level end_level);
    fields!(GpuFrame, "SciaraFrame": local_from_clip clip_from_local pixel_steps texel_from_local local_from_shading texel_per_distance);
    fields!(GpuFrame, "SciaraFrame": cell caster_count fraction slot_count forward texels_per_depth corner size depth_step edit backing_count stamp most_new_pages perspective draw_rounds suns);
    fields!(GpuLevelPlan, "LevelPlan": level_from_local base_page epoch centre focus_step focus_range depth_served volume);
    fields!(GpuCaster, "Caster": rows cell version mesh alpha_image cutoff layer);
    fields!(QueueHeader, "Queue": groups count tally overflowed);
    fields!(QueueHeader, "QueueWriter": groups count tally overflowed);
    fields!(AllocationHeader, "Allocation": needed refused resident added);
    assert_eq!(offset("Queue", "items"), size_of::<QueueHeader>());
    for (name, size) in [
        ("SciaraFrame", size_of::<GpuFrame>()),
        ("SciaraLevel", frame::LEVEL_BYTES),
        ("Plan", size_of::<GpuPlan>()),
        ("Caster", size_of::<GpuCaster>()),
        ("Slot", cache::SLOT_BYTES as usize),
        ("StalePage", cache::STALE_PAGE_BYTES as usize),
        ("Drawn", cache::DRAWN_BYTES as usize),
        ("StaleLevels", cache::STALE_LEVELS_BYTES as usize),
    ] {
        assert_eq!(layout(name).1, size, "{name}");
    }
}
