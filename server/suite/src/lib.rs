//! Tests: their Markdown files, the timeline in which a session works on one, and runs of many.

pub mod commands;
pub mod debug;
mod export;
mod files;
mod flags;
mod markdown;
mod playwright;
mod replay;
pub mod run;
mod source;
mod test_settings;
mod workbench;

pub use export::export_file;
pub use flags::Flags;
pub use playwright::find_config;
pub use workbench::{McpAnswer, SessionRecord, Workbench, mcp_tools};

use footlight_protocol::invalid;

/// `1 step`, `2 steps`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
