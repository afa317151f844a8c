//! What an app with Sciara's plugin says of itself.

use anyhow::{Result, ensure};
use bevy::diagnostic::DiagnosticsStore;
use bevy::prelude::*;
use bevy_sciara::{SciaraDiagnostics, SciaraStatus};

/// Its triangles, texels and bytes, which are two frames late. `None` if the app has no plugin.
pub fn work(world: &World) -> Result<Option<[u64; 3]>> {
    let Some(status) = world.get_resource::<SciaraStatus>() else { return Ok(None) };
    let notices = status.notices();
    ensure!(notices.is_empty(), "{}", notices.join("; "));
    let store = world.resource::<DiagnosticsStore>();
    let [triangles, texels, mebibytes] =
        [SciaraDiagnostics::TRIANGLES, SciaraDiagnostics::TEXELS, SciaraDiagnostics::SHADOW_MIB]
            .map(|path| store.get(&path).and_then(|it| it.value()).unwrap_or_default());
    Ok(Some([triangles, texels, mebibytes * f64::from(1 << 20)].map(|count| count as u64)))
}
