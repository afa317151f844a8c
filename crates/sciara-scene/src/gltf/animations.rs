//! Reads animations of nodes. Those of anything else, such as colours, are left out.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use super::container::File;
use super::{Fallible, accessor, item, schema};
use crate::animation::clip::{Channel, Clip, Property, Track};

pub fn read(file: &File) -> Fallible<Vec<Clip>> {
    let named = |(index, animation)| {
        clip(file, animation).map_err(|cause| format!("animation {index}: {cause}"))
    };
    file.root.animations.iter().enumerate().map(named).collect()
}

fn clip(file: &File, animation: &schema::Animation) -> Fallible<Clip> {
    let (mut tracks, mut channels) = (HashMap::new(), Vec::new());
    for channel in &animation.channels {
        let Some((node, property)) = target(&channel.target) else { continue };
        item(&file.root.nodes, node, "node")?;
        let track = match tracks.entry((channel.sampler, property)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let sampler = item(&animation.samplers, channel.sampler, "sampler")?;
                new.insert(track(file, sampler, property)?.map(Arc::new))
            }
        };
        channels.extend(track.clone().map(|track| Channel { node, property, track }));
    }
    Ok(Clip { name: animation.name.clone(), channels })
}

fn target(target: &schema::Target) -> Option<(usize, Property)> {
    let (node, path) = match &target.extensions.pointer {
        Some(it) => {
            let (node, path) = it.pointer.strip_prefix("/nodes/")?.split_once('/')?;
            (node.parse().ok()?, path)
        }
        None => (target.node?, target.path.as_str()),
    };
    let property = match path {
        "translation" => Property::Translation,
        "rotation" => Property::Rotation,
        "scale" => Property::Scale,
        "weights" => Property::Weights,
        _ => return None,
    };
    Some((node, property))
}

/// `None` if it has no keys.
fn track(
    file: &File,
    &schema::AnimationSampler { input, output, interpolation }: &schema::AnimationSampler,
    property: Property,
) -> Fallible<Option<Track>> {
    let seconds = accessor::floats::<1>(file, input)?.into_flattened();
    if !seconds.is_sorted() {
        return Err(format!("the times in accessor {input} go backwards; export the file again"));
    }
    let values = seconds.len() * interpolation.values_per_key();
    if values == 0 {
        return Ok(None);
    }
    let (numbers, width) = match property {
        Property::Translation | Property::Scale => {
            (accessor::floats::<3>(file, output)?.into_flattened(), 3)
        }
        Property::Rotation => (accessor::floats::<4>(file, output)?.into_flattened(), 4),
        Property::Weights => {
            let weights = accessor::floats::<1>(file, output)?.into_flattened();
            let width = weights.len() / values;
            (weights, width)
        }
    };
    if numbers.len() < values * width {
        let keys = seconds.len();
        return Err(format!("accessor {output} is too short for {keys} keys; export it again"));
    }
    Ok(Some(Track { interpolation, seconds, numbers, width }))
}
