//! What the command line asks of tests. It wins over a project's Playwright config.

use footlight_driver::AppCredentials;
use serde_json::{Map, Value};
use std::path::PathBuf;
use std::time::Duration;

#[derive(Clone, Default)]
pub struct Flags {
    /// Options of a context, as a config's `use` has them.
    pub context: Map<String, Value>,
    /// Of each action, navigation and assertion. Zero is no limit.
    pub timeout: Option<Duration>,
    pub credentials: Option<AppCredentials>,
    pub executable: Option<PathBuf>,
    pub headless: Option<bool>,
    pub cdp: Option<String>,
    /// That of `footlight.toml`, which a config's wins over.
    pub fallback_base_url: Option<String>,
}

impl Flags {
    pub(crate) fn base_url(&self) -> Option<&str> {
        self.context.get("baseURL").and_then(Value::as_str).or(self.fallback_base_url.as_deref())
    }
}
