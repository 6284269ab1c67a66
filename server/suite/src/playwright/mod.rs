//! The user's own Playwright, run with our hook in it. `hook/` is the other side.

mod command;
mod findings;
mod hook;
mod installation;
mod links;
pub mod messages;
mod prepared;
mod process;

pub use command::{Event, HookedCommand};
pub use findings::{Findings, inquiry_of, locator_of, note_call, page_of};
pub use hook::HookSettings;
pub use installation::{MARKDOWN_MARK, find_config, test_command};
pub use links::{Link, Responder};
pub use messages::ProjectSettings;
pub use prepared::PreparedProject;
