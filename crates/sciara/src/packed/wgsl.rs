//! Rewrites the lookup's WGSL, so that it reads every binding through `sciara_packed`.
//!
//! WGSL cannot view one buffer as several types. So each chain of fields and indices that starts at a
//! binding becomes an address, and a call to a function that puts its type together from words.

use std::collections::{BTreeMap, HashMap};

use naga::{AddressSpace, ArraySize, Handle, Module, ScalarKind, Type, TypeInner};

use super::{HEADER_WORDS, WORD_BYTES};

const TEXELS_WGSL: &str = include_str!("texels.wgsl");

/// `source` has its bindings from 0 on.
pub fn rewritten(source: &str) -> String {
    let module = naga::front::wgsl::parse_str(source).expect("the tests parse every lookup");
    let mut bound = Vec::from_iter(module.global_variables.iter().filter_map(|(_, global)| {
        Some((global.binding.as_ref()?.binding, global.name.as_deref()?, global))
    }));
    bound.sort_by_key(|&(number, ..)| number);

    let (mut bindings, mut next_word) = (HashMap::new(), HEADER_WORDS);
    for (number, name, global) in bound {
        let mut start = format!("sciara_packed({number}u).x");
        if global.space == AddressSpace::Uniform {
            start = format!("{next_word}u");
            next_word +=
                u64::from(module.types[global.ty].inner.size(module.to_ctx())) / WORD_BYTES;
        }
        bindings.insert(name, Binding { number, ty: global.ty, start });
    }
    let lines = source.lines().filter(|line| !line.starts_with("@group"));
    let code = Vec::from_iter(lines.filter_map(|line| line.split("//").next())).join("\n");
    let mut rewriter = Rewriter { module: &module, bindings: &bindings, loaders: BTreeMap::new() };
    let code = rewriter.rewrite(&code);
    [code, TEXELS_WGSL.into()].into_iter().chain(rewriter.loaders.into_values()).collect()
}

struct Binding {
    number: u32,
    ty: Handle<Type>,
    /// The WGSL for its first word.
    start: String,
}

struct Rewriter<'a> {
    module: &'a Module,
    bindings: &'a HashMap<&'a str, Binding>,
    /// The function that loads each type.
    loaders: BTreeMap<usize, String>,
}

impl Rewriter<'_> {
    fn rewrite(&mut self, mut rest: &str) -> String {
        let mut out = String::new();
        while let Some(start) = rest.find(is_in_name) {
            out += &rest[..start];
            rest = &rest[start..];
            let name = take_name(&mut rest);
            let texture = rest.strip_prefix('(').map(|mut arguments| take_name(&mut arguments));
            if let Some(binding) = self.bindings.get(name) {
                out += &self.buffer_read(binding, &mut rest);
            } else if let Some(texture) = texture.filter(|_| name.starts_with("texture")) {
                out += &self.texture_read(name, texture, &take_bracketed(&mut rest));
            } else {
                out += name;
            }
        }
        out + rest
    }

    /// Takes the fields and indices that follow a buffer's name.
    fn buffer_read(&mut self, binding: &Binding, rest: &mut &str) -> String {
        // The address is `words` of 16 bytes, and then `scalars` of 4.
        let (mut ty, mut words, mut scalars) = (binding.ty, binding.start.clone(), "0u".to_owned());
        loop {
            match (&self.module.types[ty].inner, rest.chars().next()) {
                (TypeInner::Struct { members, .. }, Some('.')) => {
                    *rest = &rest[1..];
                    let name = Some(take_name(rest));
                    let member = members.iter().find(|member| member.name.as_deref() == name);
                    let member = member.expect("naga has found every field");
                    scalars += &format!(" + {}u", member.offset / 4);
                    ty = member.ty;
                }
                (&TypeInner::Array { base, size, stride }, Some('[')) => {
                    let mut index = format!("u32({})", self.rewrite(take_bracketed(rest)[0]));
                    if size == ArraySize::Dynamic {
                        let bytes = format!("sciara_packed({}u).y", binding.number);
                        index = format!("min({index}, {bytes} / {stride}u - 1u)");
                    }
                    match stride % 16 {
                        0 => words += &format!(" + {index} * {}u", stride / 16),
                        _ => scalars += &format!(" + {index} * {}u", stride / 4),
                    }
                    ty = base;
                }
                _ => return format!("{}({words}, {scalars})", self.loader(ty)),
            }
        }
    }

    fn texture_read(&mut self, function: &str, texture: &str, arguments: &[&str]) -> String {
        let header = format!("sciara_packed({}u)", self.bindings[texture].number);
        match function {
            "textureDimensions" => format!("{header}.yz"),
            "textureNumLayers" => format!("{header}.w"),
            "textureLoad" => {
                let format = match texture.trim_end_matches("_for_lamps") {
                    "sciara_atlas" => "r32float",
                    "sciara_pyramid" => "rg32float",
                    "sciara_lamp_mask" => "rgba16uint",
                    "sciara_mask" | "sciara_refined" => "r32uint",
                    _ => unreachable!("`texels.wgsl` has no format for {texture}"),
                };
                let [texel, layer] = [1, 2].map(|at| self.rewrite(arguments[at]));
                format!("sciara_packed_{format}({header}, vec2u({texel}), u32({layer}))")
            }
            _ => unreachable!("a lookup that can be packed does not call {function}"),
        }
    }

    /// The name of a function that loads a type from a word and a count of scalars past that.
    fn loader(&mut self, ty: Handle<Type>) -> String {
        let name = format!("sciara_packed_{}", ty.index());
        let word = |past: u32| format!("sciara_packed(word + (scalars + {past}u) / 4u)");
        let vector = |size: u32, past: u32| match size {
            2 => format!("select({0}.xy, {0}.zw, (scalars + {past}u) % 4u == 2u)", word(past)),
            _ => format!("{}.{}", word(past), &"xyzw"[..size as usize]),
        };
        let scalar = |kind| match kind {
            ScalarKind::Float => "f32",
            ScalarKind::Sint => "i32",
            _ => "u32",
        };
        let cast = |to: String, bits: String| (format!("bitcast<{to}>({bits})"), to);
        let built = |of: String, parts: Vec<String>| (format!("{of}({})", parts.join(", ")), of);
        let Type { name: own_name, inner } = &self.module.types[ty];
        let (value, type_name) = match *inner {
            TypeInner::Scalar(of) => cast(scalar(of.kind).into(), word(0) + "[scalars % 4u]"),
            TypeInner::Vector { size, scalar: of } => {
                cast(format!("vec{}<{}>", size as u32, scalar(of.kind)), vector(size as u32, 0))
            }
            TypeInner::Matrix { columns, rows, .. } => {
                let (columns, rows) = (columns as u32, rows as u32);
                let bits = |column| vector(rows, column * rows.next_power_of_two());
                let column = |column| cast(format!("vec{rows}f"), bits(column)).0;
                built(format!("mat{columns}x{rows}f"), (0..columns).map(column).collect())
            }
            TypeInner::Struct { ref members, .. } => {
                let member = |member: &naga::StructMember| {
                    format!("{}(word, scalars + {}u)", self.loader(member.ty), member.offset / 4)
                };
                built(own_name.clone().unwrap_or_default(), members.iter().map(member).collect())
            }
            _ => unreachable!("no lookup reads a whole array"),
        };
        let loader =
            format!("fn {name}(word: u32, scalars: u32) -> {type_name} {{ return {value}; }}\n");
        self.loaders.insert(ty.index(), loader);
        name
    }
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn take_name<'a>(rest: &mut &'a str) -> &'a str {
    let name;
    (name, *rest) = rest.split_at(rest.find(|letter| !is_in_name(letter)).unwrap_or(rest.len()));
    name
}

/// Takes a pair of brackets, and returns what lies between their commas.
fn take_bracketed<'a>(rest: &mut &'a str) -> Vec<&'a str> {
    let (text, mut items, mut start, mut depth) = (*rest, Vec::new(), 1, 0);
    for (at, letter) in text.char_indices() {
        depth += i32::from(matches!(letter, '(' | '[')) - i32::from(matches!(letter, ')' | ']'));
        if depth == 0 || (depth == 1 && letter == ',') {
            items.push(&text[start..at]);
            start = at + 1;
        }
        if depth == 0 {
            break;
        }
    }
    *rest = &text[start..];
    items
}
