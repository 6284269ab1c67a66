//! Works toward a goal in the browser: observe, decide, act, verify. The only crate that knows model providers.

mod autopilot;
mod conversation;
mod desk;
mod guard;
mod observation;
mod pilot;
mod planner;
mod report;
mod settings;
pub mod tools;

pub use autopilot::{Autopilot, Performed, follow_words};
pub use conversation::TestSoFar;
pub use guard::OriginPattern;
pub use planner::{ModelChoice, note_passwords, site_named_in};
pub use settings::{MOST_STEPS, Settings};

use footlight_protocol::{ErrorCode, Failure};

fn invalid(message: impl Into<String>) -> Failure {
    Failure::new(ErrorCode::InvalidRequest, message)
}
