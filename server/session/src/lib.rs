//! One browser context with its policy, call log and live view. Every caller reaches the page through a session.

mod action;
mod activity;
mod browser_keeper;
mod call_log;
mod call_observer;
mod clipboard;
mod contexts;
mod crash_recovery;
mod downloads;
mod explain;
mod highlights;
pub mod html;
mod input;
mod journal;
mod lease;
mod logins;
mod panels;
mod past;
mod picker;
mod policy;
mod prompts;
mod recorder;
mod secrets;
mod select_keys;
mod session;
mod snapshot;
mod store;
mod suspects;
mod tabs;
mod text;
mod view;

pub use action::{Action, ActionListener, Effect};
pub use activity::{Activity, PastAction, now};
pub use browser_keeper::BrowserKeeper;
pub use call_log::{CallLog, CallRecorder, EXECUTIONS, OpenEntry};
pub use contexts::ContextSource;
pub use explain::{CallState, FixRule, Inquiry, PastRequest};
pub use footlight_protocol::locator_methods::LocatorRequirement;
pub use footlight_trace::MAX_ZIP_SIZE;
pub use journal::{Cursor, Journal};
pub use lease::{Lease, Loan, Owner};

pub use policy::{Fence, Policy};
pub use prompts::{Actor, Question};
pub use recorder::{
    Given, Recorded, Recorder, Scene, SideEffect, SideEffects, StepEffect, Subject, Variables, Wording, on_tab,
    one_or_list, relative_address,
};
pub use secrets::{
    Mask, PASSWORD_WORDS, Redacted, RedactedJson, Secrets, bracket_depth, environment, masked_line, names_secret,
    string_ranges, without_comments, without_credentials,
};
pub use session::{Session, SessionOptions};
pub use snapshot::BrowserState;
pub use store::{DataFolder, SessionFolder, write_atomically};
pub use tabs::typed_address;
pub use text::{clipped_to, cut_to, decode_text, one_line, read_text};

pub fn milliseconds(time: std::time::Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
}

pub type Result<T = ()> = std::result::Result<T, footlight_protocol::Failure>;
