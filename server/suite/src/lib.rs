//! Tests: their Markdown files, the timeline in which a session works on one, and runs of many.

pub mod commands;
mod export;
mod files;
mod markdown;
mod replay;
pub mod run;
mod workbench;

pub use export::export_file;
pub use workbench::{McpAnswer, SessionRecord, Workbench, mcp_tools};

use footlight_protocol::invalid;

/// `1 step`, `2 steps`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
