//! Checks a host's WGSL, and gives its names a prefix so that it can share a kernel with anything.

use std::error::Error as _;

use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{Module, SourceLocation};

use crate::Error;

pub const API_WGSL: &str = include_str!("api.wgsl");

/// A function that a host may define.
pub struct Hook {
    pub name: &'static str,
    pub result: &'static str,
    /// What it returns for a vertex `v` of a caster that lacks it.
    pub default: &'static str,
    /// The constant that tells kernels whether any effect has it.
    pub flag: &'static str,
}

pub const HOOKS: [Hook; 2] = [
    Hook { name: "move_vertex", result: "vec3f", default: "v.position", flag: "EFFECTS_MOVE" },
    Hook { name: "is_solid", result: "bool", default: "true", flag: "EFFECTS_CARVE" },
];

pub struct Snippet {
    pub wgsl: String,
    /// Which of [`HOOKS`] it has.
    pub hooks: [bool; 2],
}

impl Snippet {
    pub fn new(text: &str, prefix: &str) -> Result<Self, Error> {
        let text = text.trim_start_matches('\u{feff}');
        let source = format!("{text}\n{API_WGSL}");
        let mut module = parse(&source, text)?;
        let find = |name| module.functions.iter().find(|(_, it)| it.name.as_deref() == Some(name));
        let lines = HOOKS.map(|Hook { name, .. }| {
            find(name).map(|(it, _)| module.functions.get_span(it).location(&source).line_number)
        });
        let refusal = |line, message: &str| Err(Error::Wgsl { line, message: message.into() });
        if lines == [None; 2] {
            return refusal(1, "it must define `move_vertex`, `is_solid` or both");
        }
        let is_bound =
            |(_, it): &(_, &naga::GlobalVariable)| it.space != naga::AddressSpace::Private;
        let bound = module.global_variables.iter().find(is_bound);
        let bound = bound.map(|(it, _)| module.global_variables.get_span(it));
        let overridden =
            module.overrides.iter().next().map(|(it, _)| module.overrides.get_span(it));
        if let Some(span) = bound.or(overridden) {
            let message =
                "it can have no bindings or overrides; pass values with `set_effect_values`";
            return refusal(span.location(&source).line_number, message);
        }
        let unnameable =
            module.functions.iter().map(|(_, it)| &it.local_variables).find_map(|all| {
                all.iter()
                    .find(|(_, it)| is_built_in(&module, it.ty))
                    .map(|(it, _)| all.get_span(it))
            });
        if let Some(span) = unnameable {
            // naga would write the variable's type, which WGSL has no name for.
            let message = "keep the result of `modf` or `frexp` in a `let`, not a `var`";
            return refusal(span.location(&source).line_number, message);
        }
        module.entry_points.clear();
        validate(&module, &source, text)?;
        for (Hook { name, result, .. }, line) in HOOKS.into_iter().zip(lines) {
            let Some(line) = line else { continue };
            // Like the rasteriser's divergent threads, a vertex shader can use no other thread.
            let caller = format!(
                "{source}@vertex fn sciara_check() -> @builtin(position) vec4f {{
                    let it: {result} = {name}(SciaraVertex());
                    return vec4f();
                }}"
            );
            if parse(&caller, text).and_then(|it| validate(&it, &caller, text)).is_err() {
                let shape = format!("`fn {name}(vertex: SciaraVertex) -> {result}`");
                return refusal(
                    line,
                    &format!("it must be {shape}, with no `discard`, derivatives or barriers"),
                );
            }
        }

        add_prefix(&mut module, prefix);
        let info = validate(&module, &source, text)?;
        let wgsl =
            naga::back::wgsl::write_string(&module, &info, naga::back::wgsl::WriterFlags::empty())
                .map_err(|error| Error::Wgsl { line: 1, message: error.to_string() })?;
        // naga rounds the largest float up, and browsers refuse that.
        let wgsl = wgsl.replace(&format!("{}f", f32::MAX), "0x1.fffffep127f");
        // Whatever else naga miswrites is an error here, and not in the host's next frame.
        parse(&wgsl, "").and_then(|written| validate(&written, &wgsl, ""))?;
        Ok(Self { wgsl, hooks: lines.map(|line| line.is_some()) })
    }
}

fn is_built_in(module: &Module, ty: naga::Handle<naga::Type>) -> bool {
    module.special_types.predeclared_types.values().any(|&it| it == ty)
}

fn add_prefix(module: &mut Module, prefix: &str) {
    let prefixed = |name: &Option<String>| name.as_ref().map(|name| format!("{prefix}{name}"));
    module.functions.iter_mut().for_each(|(_, it)| it.name = prefixed(&it.name));
    module.constants.iter_mut().for_each(|(_, it)| it.name = prefixed(&it.name));
    module.global_variables.iter_mut().for_each(|(_, it)| it.name = prefixed(&it.name));
    let named =
        module.types.iter().filter(|&(ty, it)| it.name.is_some() && !is_built_in(module, ty));
    for (handle, ty) in Vec::from_iter(named.map(|(handle, ty)| (handle, ty.clone()))) {
        module.types.replace(handle, naga::Type { name: prefixed(&ty.name), ..ty });
    }
}

/// `source` starts with the host's `text`.
fn parse(source: &str, text: &str) -> Result<Module, Error> {
    naga::front::wgsl::parse_str(source).map_err(|error| {
        let places = error.labels().map(|(span, _)| span.location(source));
        located(places, text, error.message().into())
    })
}

fn validate(module: &Module, source: &str, text: &str) -> Result<naga::valid::ModuleInfo, Error> {
    Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(module).map_err(
        |error| {
            let causes = std::iter::successors(error.source(), |&cause| cause.source());
            let message = causes.last().map_or_else(|| error.to_string(), ToString::to_string);
            // The innermost is last.
            let spans = Vec::from_iter(error.spans().map(|(span, _)| span.location(source)));
            located(spans.into_iter().rev(), text, message)
        },
    )
}

/// At the first of `places` that is in the host's text, or else at its end.
fn located(mut places: impl Iterator<Item = SourceLocation>, text: &str, message: String) -> Error {
    let own = places.find(|place| (place.offset as usize) < text.len());
    Error::Wgsl {
        line: own.map_or(text.lines().count().max(1) as u32, |it| it.line_number),
        message,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_float_is_written_exactly() {
        let text = "fn is_solid(at: SciaraVertex) -> bool { return at.custom.x < 3.402823466e38; }";
        assert!(Snippet::new(text, "a").unwrap().wgsl.contains("0x1.fffffep127f"));
    }
}
