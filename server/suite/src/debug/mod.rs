//! `footlight debug`: the user's own test run, held in the console.

mod call_log;
mod command;
mod debugger;
mod fixes;
mod holds;
mod insertion;
mod locator_edit;
mod sources;

pub use command::debug_command;
pub use debugger::{DebugEvent, Debugger};
pub(crate) use locator_edit::{language_of, locator_edit, printed};
pub(crate) use sources::{Edit, Sources, read_for_edit};
