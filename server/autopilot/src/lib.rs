//! Works toward a goal in the browser: observe, decide, act, verify. The only crate that knows model providers.

mod agent;
mod app;
mod autopilot;
mod conversation;
mod desk;
mod guard;
mod handover;
mod observation;
mod pilot;
mod planner;
mod report;
mod settings;
pub mod tools;
mod trial;
mod word_steps;

pub use agent::{Agent, Selector, ToolAnswer, Turn};
pub use app::{AppHints, Flow};
pub use autopilot::{Autopilot, Performed};
pub use conversation::TestSoFar;
pub use guard::OriginPattern;
pub use planner::{ModelChoice, note_passwords, site_named_in};
pub use settings::{MOST_STEPS, Settings};
pub use tools::OutsideServer;
pub use trial::try_model;
pub use word_steps::follow_words;

use footlight_protocol::invalid;
