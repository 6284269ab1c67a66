//! What the user allows the autopilot, and with which model.

use crate::{AppHints, ModelChoice, OriginPattern, OutsideServer};
use std::sync::Arc;
use std::time::Duration;

pub const MAX_STEPS: usize = 60;

#[derive(Clone)]
pub struct Settings {
    pub model: Option<ModelChoice>,
    pub max_steps: usize,
    /// Time that it spends paused, or waiting for an answer, does not count.
    pub time_limit: Duration,
    /// How long a model may stay silent.
    pub model_timeout: Duration,
    pub observation_tokens: usize,
    pub sends_screenshots: bool,
    /// Where Footlight was started, which is the app also to a session that opens on a blank page.
    pub start_url: Option<String>,
    pub allowed_origins: Vec<OriginPattern>,
    pub blocked_origins: Vec<OriginPattern>,
    pub allows_destructive: bool,
    /// Where Footlight's own console is served.
    pub console: Option<std::net::SocketAddr>,
    /// Of each action and assertion.
    pub timeout: Duration,
    pub app: Arc<AppHints>,
    /// Whose tools a model gets in place of ours.
    pub outside_server: Option<OutsideServer>,
    /// Those of its tools that run code, and that the user has allowed.
    pub outside_code_tools: Vec<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            model: None,
            max_steps: 20,
            time_limit: Duration::from_secs(300),
            model_timeout: Duration::from_secs(120),
            observation_tokens: 2000,
            sends_screenshots: true,
            start_url: None,
            allowed_origins: Vec::new(),
            blocked_origins: Vec::new(),
            allows_destructive: false,
            console: None,
            timeout: Duration::from_secs(5),
            app: Arc::default(),
            outside_server: None,
            outside_code_tools: Vec::new(),
        }
    }
}
