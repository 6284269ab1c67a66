//! The JavaScript that runs in pages, built from `engine/` by the build script.

use crate::{Error, Result};
use std::collections::HashMap;
use std::sync::LazyLock;

/// In a debug build, a bundle from the folder in `FOOTLIGHT_BUNDLES`, so that TypeScript can change with no Rust build.
pub fn development_bundle(name: &str) -> Option<&'static str> {
    let folder = std::env::var_os("FOOTLIGHT_BUNDLES").filter(|_| cfg!(debug_assertions))?;
    Some(std::fs::read_to_string(std::path::Path::new(&folder).join(name)).ok()?.leak())
}

pub(crate) static ENGINE: LazyLock<&str> =
    LazyLock::new(|| development_bundle("engine.js").unwrap_or(include_str!(concat!(env!("OUT_DIR"), "/engine.js"))));

/// The larger part of the engine, which only inspecting, recording and agents need. It goes in after `ENGINE`.
pub(crate) static TOOLKIT: LazyLock<&str> =
    LazyLock::new(|| development_bundle("toolkit.js").unwrap_or(include_str!(concat!(env!("OUT_DIR"), "/toolkit.js"))));

/// Runs in the isolated world of every document, and reports what is typed into password fields.
pub(crate) static WATCHER: LazyLock<&str> =
    LazyLock::new(|| development_bundle("watcher.js").unwrap_or(include_str!(concat!(env!("OUT_DIR"), "/watcher.js"))));

static PAGE_SCRIPTS: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    let built = include_str!(concat!(env!("OUT_DIR"), "/page-scripts.json"));
    serde_json::from_str(development_bundle("page-scripts.json").unwrap_or(built)).unwrap_or_default()
});

/// An expression whose value is the default export of `engine/src/page-scripts/NAME.ts`.
pub(crate) fn page_script(name: &str) -> Result<&'static str> {
    let script = PAGE_SCRIPTS.get(name).map(String::as_str);
    script.ok_or_else(|| Error::invalid(format!("there is no page script named {name}")))
}
