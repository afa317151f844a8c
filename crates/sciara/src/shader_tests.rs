//! Holds the WGSL to the Rust that feeds it, with no GPU.

use std::mem::offset_of;

use naga::{Expression, Literal, Module, TypeInner};

use crate::cache::pool::{self, AllocationHeader};
use crate::cache::{atlas, ring, turns};
use crate::casters::{self, GpuCaster, effect, pose, sections, translucent, trees};
use crate::debug::{self, GpuOverlay};
use crate::filter::{moments, soft};
use crate::gpu::{self, Kernel, QueueHeader};
use crate::layout::frame::{self, GpuFrame, GpuLevel, GpuSun};
use crate::layout::lamps::{self, GpuLamp};
use crate::layout::maps::{self, GpuMap, GpuMaps, sdsm};
use crate::layout::pages::{self, GpuLevelPlan};
use crate::lookup::{Extras, Lookup};
use crate::refine::{self, Refinement, rays};
use crate::{Bias, DebugView, Filter, Settings, cache, cull, draw, mask, packed};

fn presets() -> impl Iterator<Item = Settings> {
    Settings::PRESETS.iter().map(|name| Settings::preset(name).unwrap())
}

const PLAIN: Extras = Extras { lamps: false, tints: false };
const LAMPS: Extras = Extras { lamps: true, tints: false };
const ALL: Extras = Extras { lamps: true, tints: true };

fn lookup(settings: &Settings, extras: Extras, features: wgpu::Features) -> Lookup {
    let recipe = settings.filter.recipe(features).unwrap();
    Lookup::new(settings, &recipe, extras, effect::Effects::default().wgsl())
}

fn kernel_sources() -> Vec<String> {
    let mut kernels = vec![pages::CHAIN, pages::RANK, sdsm::FIT, turns::DEAL, ring::SCROLL];
    kernels.extend([
        pool::KEEP,
        pool::ASSIGN,
        pool::COLLECT,
        atlas::RELIGHT,
        atlas::OWE,
        atlas::ROLL,
    ]);
    kernels.extend([draw::CLEAR, draw::ROUND, draw::store::COPY, draw::store::PAINT]);
    kernels.extend([soft::BOUNDS, soft::DILATE, moments::STIR, packed::PAGES]);
    kernels.extend([soft::atlas::SQUARES, soft::atlas::DILATE]);
    let for_lights =
        [cache::INVALIDATE, cull::CASTERS, cull::CLUSTERS, draw::SMALL, draw::BIN, draw::GATHER];
    kernels.extend(for_lights.into_iter().flat_map(|pair| pair.0));
    let pairs = [pages::FOCUS, pages::MARK, sdsm::RANGE, sdsm::BOXES, debug::PAGES, debug::MAPS];
    let masks = [mask::MASK, mask::lamps::NEAR, mask::lamps::MASK];
    kernels.extend(pairs.into_iter().chain(masks).flat_map(|pair| pair.0));

    kernels.extend([crate::shadows::canvas::CANVAS, pose::batch::CAPTURE, pose::batch::REFIT]);
    kernels.extend([pose::batch::SPANS, pose::batch::TREE]);

    let window = frame::window_wgsl(frame::WINDOW_PAGES);
    let hooks = [&window, effect::Effects::default().wgsl(), "const SECTIONED = true;"].concat();
    let prelude = |kernel: &Kernel| {
        if kernel.sources.contains(&casters::SHAPE_WGSL) { &hooks } else { &window }
    };
    let blurs = presets().filter_map(|settings| {
        let recipe = settings.filter.recipe(Default::default()).unwrap();
        Some(
            moments::BLUR
                .source(&recipe.moments()?.prelude_for(1, &[&window, moments::SUN_DEPTH_WGSL])),
        )
    });
    let flags = ["CONTACT", "BLENDS", "HAS_MASKS", "HAS_LAMPS", "ON_MAPS"]
        .map(|it| format!("const {it} = true;"));
    let flags = flags.concat() + &Refinement::new(&Settings::default(), true).wgsl();
    let refine = refine::stage::REFINE.source(&[rays::SOFTWARE_WGSL, &hooks, &flags].concat());
    kernels
        .iter()
        .map(|kernel| kernel.source(prelude(kernel)))
        .chain(blurs)
        .chain([refine, rays::BLEND.source(&(window.clone() + &flags))])
        .collect()
}

fn parse(source: &str) -> Module {
    validated(source).0
}

fn validated(source: &str) -> (Module, naga::valid::ModuleInfo) {
    let module = naga::front::wgsl::parse_str(source)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    let mut validator = naga::valid::Validator::new(
        naga::valid::ValidationFlags::all(),
        naga::valid::Capabilities::empty(),
    );
    let info = validator.validate(&module);
    (module, info.unwrap_or_else(|error| panic!("{}", error.emit_to_string(source))))
}

fn modules() -> Vec<Module> {
    let host = lookup(&Settings::default(), LAMPS, Default::default()).wgsl(0, 0);
    kernel_sources().iter().chain([&host]).map(|source| parse(source)).collect()
}

/// Every kernel, and every lookup with a fragment shader that calls it.
fn every_source() -> impl Iterator<Item = String> {
    let hosts = presets().flat_map(|it| {
        [PLAIN, ALL].map(|extras| lookup(&it, extras, Default::default()).wgsl(0, 0))
    });
    let hosts = hosts.chain([PLAIN, LAMPS].map(|extras| {
        let lookup = lookup(&Settings::default(), extras, Default::default()).wgsl(0, 0);
        packed::rewritten(&lookup) + "fn sciara_packed(word: u32) -> vec4u { return vec4u(word); }"
    }));
    let caller = "@fragment fn main(@builtin(position) at: vec4f) -> @location(0) f32 {
        return sciara_smooth_visibility(u32(at.w), at.xyz, at.zyx, at, at.xy) * sciara_pixel_visibility(u32(at.w), at.xy);
    }";
    kernel_sources().into_iter().chain(hosts.map(|lookup| lookup + caller))
}

#[cfg(feature = "test-translation")]
#[test]
fn every_shader_translates_to_metal_and_hlsl() {
    use naga::back::{hlsl, msl};
    for source in every_source() {
        let (module, info) = validated(&source);
        let options = msl::Options { lang_version: (2, 3), ..Default::default() };
        let (_, metal) = msl::write_string(&module, &info, &options, &Default::default()).unwrap();
        let (options, for_pipeline) = Default::default();
        let mut writer = hlsl::Writer::new(String::new(), &options, &for_pipeline);
        let hlsl = writer.write(&module, &info, None).unwrap();
        assert!(!module.entry_points.is_empty());
        metal.entry_point_names.into_iter().for_each(|name| _ = name.unwrap());
        hlsl.entry_point_names.into_iter().for_each(|name| _ = name.unwrap());
    }
}

/// naga does not enforce uniformity, so `make check-viewer` hands these to Chromium.
#[test]
#[ignore = "writes into out/shaders"]
fn every_shader_is_valid_and_is_written_out_for_a_browser() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../out/shaders");
    _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder).unwrap();
    for (number, source) in every_source().enumerate() {
        parse(&source);
        std::fs::write(folder.join(format!("{number}.wgsl")), source).unwrap();
    }
}

#[test]
fn every_name_that_a_host_sees_is_prefixed() {
    let manual_on_pages =
        Settings::default().with_filter(Filter::Hard).with_bias(Bias::Manual(Default::default()));
    for settings in presets().chain([manual_on_pages]) {
        let filterable = wgpu::Features::FLOAT32_FILTERABLE;
        for (extras, features) in
            [(PLAIN, filterable), (LAMPS, filterable), (ALL, Default::default())]
        {
            let lookup = lookup(&settings, extras, features);
            let module = parse(&lookup.wgsl(3, 0));
            let names = (module.types.iter().map(|(_, ty)| &ty.name))
                .chain(module.constants.iter().map(|(_, constant)| &constant.name))
                .chain(module.global_variables.iter().map(|(_, global)| &global.name))
                .chain(module.functions.iter().map(|(_, function)| &function.name));
            let stray: Vec<_> =
                names.flatten().filter(|name| !name.to_lowercase().starts_with("sciara")).collect();
            assert!(stray.is_empty(), "{stray:?}");
            let bound = module.global_variables.iter().filter(|(_, it)| it.binding.is_some());
            assert_eq!(bound.count(), lookup.layout_entries(0).len());
        }
    }
}

#[test]
fn a_host_gets_only_the_code_and_bindings_that_its_preset_uses() {
    let of = |name| lookup(&Settings::preset(name).unwrap(), PLAIN, Default::default());
    let (auto, follow) = (of("auto"), of("follow"));
    assert!(5 * follow.wgsl(0, 0).len() < 3 * auto.wgsl(0, 0).len());
    assert!(!follow.wgsl(0, 0).contains("var<storage>") && !auto.wgsl(0, 0).contains("sampler"));
    assert!(follow.key() == of("follow-low").key() && follow.key() != auto.key());
}

/// The figures are those of `docs/integration.md`.
#[test]
fn a_host_spends_no_more_than_the_binding_budget() {
    use wgpu::{BindingType, BufferBindingType};
    let spent = |settings: &Settings, extras| {
        let mut counts = [0; 4];
        for entry in lookup(settings, extras, wgpu::Features::FLOAT32_FILTERABLE).layout_entries(0)
        {
            counts[match entry.ty {
                BindingType::Buffer { ty: BufferBindingType::Uniform, .. } => 0,
                BindingType::Buffer { .. } => 1,
                BindingType::Texture { .. } => 2,
                _ => 3,
            }] += 1;
        }
        counts
    };
    let most = [0, 1, 2, 3].map(|kind| presets().map(|it| spent(&it, ALL)[kind]).max().unwrap());
    assert_eq!(spent(&Settings::default(), PLAIN), [2, 2, 1, 0]);
    assert_eq!(spent(&Settings::default(), LAMPS), [2, 3, 4, 0]);
    assert_eq!(most, [2, 3, 6, 2]);
}

#[test]
fn a_moment_lookup_is_the_same_code_at_any_blur_width() {
    let [narrow, wide] = [1, 33].map(|blur_width| {
        let map = crate::MomentMap { blur_width, ..Default::default() };
        let filter = Filter::Msm(crate::Msm { map, ..Default::default() });
        lookup(&Settings::preset("msm").unwrap().with_filter(filter), LAMPS, Default::default())
            .key()
    });
    assert_eq!(narrow, wide);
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
        ("SCIARA_WINDOW_PAGES", frame::WINDOW_PAGES as usize),
        ("SCIARA_PAGE_TEXELS", frame::PAGE_TEXELS as usize),
        ("SCIARA_TILE_TEXELS", frame::TILE_TEXELS as usize),
        ("SCIARA_SLOT_WORDS", frame::SLOT_WORDS as usize),
        ("SCIARA_WIDEST", pages::WIDEST_PENUMBRA as usize),
        ("SCIARA_COARSEST", lamps::COARSEST_LEVEL as usize),
        ("PRIORITIES", pages::PRIORITIES),
        ("REST_EDITS", casters::REST_EDITS as usize),
        ("LAYERS", cache::LAYERS as usize),
        ("LIST_WORDS", draw::LIST_WORDS as usize),
        ("MASK_BLOCK", mask::MASK_BLOCK as usize),
        ("NEAR_BLOCK", mask::lamps::NEAR_BLOCK as usize),
        ("SCIARA_LIST_TILE", mask::lamps::LIST_TILE as usize),
        ("SCIARA_MAX_LAMPS", lamps::MAX_LAMPS),
        ("MARK_BLOCK", pages::MARK_BLOCK as usize),
        ("MOST_LAMP_JOBS", cull::MOST_LAMP_JOBS as usize),
        ("SEEN_BLOCK", sdsm::SEEN_BLOCK as usize),
        ("BLUR_BLOCK", moments::BLUR_BLOCK as usize),
        ("SCIARA_MAX_MAPS", maps::MAX_MAPS),
        ("SHOW_MAP", DebugView::Map as usize),
        ("SHOW_LEVELS", DebugView::Levels as usize),
        ("SHOW_PAGES", DebugView::Pages as usize),
        ("SHOW_REDRAWN", DebugView::Redrawn as usize),
        ("SHOW_TEXELS", DebugView::Texels as usize),
        ("SHOW_VOLUME", DebugView::Volume as usize),
        ("CLUSTER_TRIANGLES", casters::CLUSTER_TRIANGLES),
        ("WORDS_PER_ROW", gpu::WORDS_PER_ROW),
        ("SECTIONS", sections::ADDRESS as usize),
        ("EFFECT_VALUE_WORDS", effect::VALUE_WORDS),
        ("LAST_VERTEX", casters::LAST_VERTEX as usize),
        ("HAS_CUSTOM", casters::HAS_CUSTOM.into()),
        ("FULL_DETAIL", casters::FULL_DETAIL.into()),
        ("POSED", casters::POSED.into()),
        ("SIDE_SHIFT", casters::SIDE_SHIFT.into()),
        ("TRANSLUCENT", casters::TRANSLUCENT.into()),
        ("CUTS", translucent::CUTS as usize),
        ("TREES", trees::ADDRESS as usize),
        ("GRID_REACH", trees::mesh::GRID_REACH as usize),
        ("CASTER_WORDS", size_of::<GpuCaster>() / 16),
        ("SPAN", pose::batch::SPAN as usize),
        ("TILE", refine::stage::TILE as usize),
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
    fields!(GpuSun, "SciaraSun": towards spread exit top exit_per_unit first_exponent first_level top_level end_level strength);
    fields!(GpuFrame, "SciaraFrame": local_from_clip clip_from_local pixel_steps texel_from_local local_from_shading texel_per_distance);
    fields!(GpuFrame, "SciaraFrame": cell caster_count fraction slot_count forward texels_per_depth corner size depth_step edit backing_count stamp most_new_pages perspective draw_rounds suns);
    fields!(GpuFrame, "SciaraFrame": casting_side tuning receiver_constant receiver_slope normal_offset caster_constant caster_slope lamp_count finer_levels rays_per_pixel has_rays caster_masks);
    fields!(GpuLevel, "SciaraLevel": level_from_local first_page epoch focus_height);
    fields!(GpuMap, "SciaraMap": map_from_local corner heights end_depth fade_per_depth fade_per_texel lowest first_texel refresh);
    fields!(GpuMaps, "SciaraMaps": size stored_size margin samples_across per_sun dithers);
    fields!(GpuOverlay, "Overlay": casters_low show casters_high light corner size);
    assert_eq!(offset("SciaraMaps", "maps"), size_of::<GpuMaps>());
    fields!(GpuLevelPlan, "LevelPlan": level_from_local base_page epoch centre focus_step focus_range depth_served volume);
    fields!(GpuCaster, "Caster": rows cell version mesh alpha_image effect);
    assert_eq!(offset("Caster", "layer_and_mask"), offset_of!(GpuCaster, flags));
    fields!(GpuLamp, "SciaraLamp": cell range fraction radius forward slope right reach faces margin face_count strength caster_mask version parts least_cosine aspect clearance);
    fields!(QueueHeader, "Queue": groups count tally overflowed);
    fields!(QueueHeader, "QueueWriter": groups count tally overflowed);
    fields!(AllocationHeader, "Allocation": needed refused resident added);
    assert_eq!(offset("Queue", "items"), size_of::<QueueHeader>());
    for (name, size) in [
        ("SciaraFrame", size_of::<GpuFrame>()),
        ("SciaraLevel", size_of::<GpuLevel>()),
        ("SciaraMap", size_of::<GpuMap>()),
        ("Seen", sdsm::SEEN_BYTES as usize),
        ("Fit", sdsm::FIT_BYTES as usize),
        ("SciaraLamp", size_of::<GpuLamp>()),
        ("StaleLamps", atlas::STALE_LAMPS_BYTES as usize),
        ("Held", ring::HELD_BYTES as usize),
        ("LevelPlan", size_of::<GpuLevelPlan>()),
        ("Caster", size_of::<GpuCaster>()),
        ("Slot", pool::SLOT_BYTES as usize),
        ("StalePage", cache::STALE_PAGE_BYTES as usize),
        ("Extent", pose::batch::EXTENT_BYTES as usize),
        ("Drawn", cache::DRAWN_BYTES as usize),
        ("StaleLevels", cache::STALE_LEVELS_BYTES as usize),
    ] {
        assert_eq!(layout(name).1, size, "{name}");
    }
}
