//! The JavaScript that runs in pages, built from `engine/` by the build script.

use crate::{Error, Result};
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::LazyLock;

/// The text of a bundle. A debug build reads it from disk, so that TypeScript can change with no Rust build.
#[macro_export]
macro_rules! bundle {
    ($name:literal) => {{
        #[cfg(debug_assertions)]
        let text = $crate::read_bundle(env!("BUNDLES"), $name);
        #[cfg(not(debug_assertions))]
        let text = include_str!(concat!(env!("BUNDLES"), "/", $name));
        text
    }};
}

/// `FOOTLIGHT_BUNDLES` wins over the folder of the build, so that one binary can serve several checkouts.
#[doc(hidden)]
pub fn read_bundle(built_in: &str, name: &str) -> &'static str {
    let path = PathBuf::from(std::env::var_os("FOOTLIGHT_BUNDLES").unwrap_or(built_in.into())).join(name);
    match std::fs::read_to_string(&path) {
        Ok(text) => text.leak(),
        Err(error) => panic!("{}: {error}. scripts/dev builds it.", path.display()),
    }
}

pub(crate) static ENGINE: LazyLock<&str> = LazyLock::new(|| bundle!("engine.js"));

/// The larger part of the engine, which only inspecting, recording and agents need. It goes in after `ENGINE`.
pub(crate) static TOOLKIT: LazyLock<&str> = LazyLock::new(|| bundle!("toolkit.js"));

/// Runs in the isolated world of every document, and reports what is typed into password fields.
pub(crate) static WATCHER: LazyLock<&str> = LazyLock::new(|| bundle!("watcher.js"));

static PAGE_SCRIPTS: LazyLock<HashMap<String, String>> =
    LazyLock::new(|| serde_json::from_str(bundle!("page-scripts.json")).unwrap_or_default());

/// An expression whose value is the default export of `engine/src/page-scripts/NAME.ts`.
pub(crate) fn page_script(name: &str) -> Result<&'static str> {
    let script = PAGE_SCRIPTS.get(name).map(String::as_str);
    script.ok_or_else(|| Error::invalid(format!("there is no page script named {name}")))
}
