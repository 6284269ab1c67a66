//! Runs snippets. The only crate that knows oxc and QuickJS.
//!
//! Both run in a worker process, one per session, so that no snippet can take the server down.

mod assist;
mod console;
mod host;
mod wire;
mod worker;

pub use console::Console;
pub use worker::{WORKER_COMMAND, run_worker};
