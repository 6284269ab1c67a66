//! What decides the next tool call: a model, or the built-in planner.

mod built_in;
mod chat_api;
mod choice;
mod clauses;
mod finder;
mod gesture_grammar;
mod grammar;
mod log_in;
mod model;
mod passwords;
mod provider;
mod setback;

pub use built_in::BuiltIn;
pub use choice::ModelChoice;
pub use grammar::{is_address, parse, site_named_in};
pub use model::{Look, ModelPlanner};
pub use passwords::{asks_for_secret, note_passwords};
pub use provider::Connection;

use crate::tools::Tool;

pub enum Planner {
    BuiltIn(BuiltIn),
    Model(Box<ModelPlanner>),
}

pub struct Decision {
    pub words: String,
    pub calls: Vec<Call>,
    /// What was wrong with the reply as a whole.
    pub fault: Option<String>,
}

pub struct Call {
    pub name: String,
    /// Or why it cannot be run.
    pub tool: Result<Tool, String>,
}
