//! Runs snippets. The only crate that knows oxc and QuickJS.
//!
//! Snippets are compiled and run in a worker process, one per session, so that no snippet can take the server down.

mod assist;
mod console;
mod explain;
mod host;
mod outline;
mod plugins;
mod rewrite;
mod typescript;
mod wire;
mod worker;

pub use console::{Console, Entry, Timeouts, check_length};
pub use outline::Outline;
pub use plugins::{PluginCommand, Plugins, StepOutcome, StepReport};
pub use rewrite::{Problem, TestToExport, export, plain_step};
pub use typescript::{rewriter_types, runtime_types};
pub use worker::{WORKER_COMMAND, run_worker};
