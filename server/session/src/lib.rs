//! One browser context with its policy, call log and live view. Every caller reaches the page through a session.

mod browser_keeper;
mod call_log;
mod input;
mod policy;
mod prompts;
mod session;
mod tabs;
mod view;

pub use browser_keeper::BrowserKeeper;
pub use call_log::{CallLog, CallRecorder, LogCursor};
pub use policy::Policy;
pub use prompts::{Actor, Question};
pub use session::{Session, SessionOptions};
pub use tabs::typed_address;

pub type Result<T = ()> = std::result::Result<T, footlight_protocol::Failure>;
