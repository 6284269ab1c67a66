//! Tests: their Markdown files, the timeline in which a session works on one, and runs of many.

pub mod commands;
pub mod debug;
mod export;
mod files;
mod flags;
mod markdown;
mod playwright;
pub mod run;
mod source;
mod stepper;
mod test_settings;
pub mod traces;
mod workbench;

pub use export::export_file;
pub use flags::Flags;
pub use playwright::find_config;
pub use workbench::{SessionRecord, Workbench};

use footlight_protocol::invalid;

/// `1 step`, `2 steps`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
pub use playwright::messages::hook_types;
