//! One browser context with its policy, call log and live view. Every caller reaches the page through a session.

mod activity;
mod browser_keeper;
mod call_log;
mod explain;
mod input;
mod journal;
mod look_back;
mod picker;
mod policy;
mod prompts;
mod session;
mod tabs;
mod view;

pub use activity::Activity;
pub use browser_keeper::BrowserKeeper;
pub use call_log::{CallLog, CallRecorder};
pub use explain::Wish;
pub use journal::{Cursor, Journal};
pub use policy::Policy;
pub use prompts::{Actor, Question};
pub use session::{Session, SessionOptions};
pub use tabs::typed_address;

pub type Result<T = ()> = std::result::Result<T, footlight_protocol::Failure>;
