//! Works toward a goal in the browser: observe, decide, act, verify. The only crate that knows model providers.

mod app;
mod autopilot;
mod conversation;
mod guard;
mod handover;
mod observation;
mod pilot;
mod planner;
mod report;
mod selector;
mod settings;
mod shared_tools;
pub mod tools;
mod trial;
mod user_interaction;
mod word_steps;

pub use app::AppHints;
pub use autopilot::{Autopilot, Performed};
pub use conversation::TestSoFar;
pub use footlight_protocol::agent::Flow;
pub use guard::OriginPattern;
pub use planner::{ModelChoice, note_passwords, site_named_in};
pub use selector::{MAX_ELEMENTS, Selector};
pub use settings::{MAX_STEPS, Settings};
pub use shared_tools::{SharedTools, ToolAnswer, Turn};
pub use tools::OutsideServer;
pub use trial::try_model;
pub use word_steps::follow_words;

use footlight_protocol::invalid;
