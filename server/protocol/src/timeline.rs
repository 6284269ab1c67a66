//! The actions of a trace or of the session, and the moment of them that the live view shows.

use crate::call_log::Status;
use crate::inspect::Explanation;
use crate::{Failure, Id};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Phase {
    Before,
    #[default]
    After,
}

/// The result of `getTimeline`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Timeline {
    /// Oldest first.
    pub actions: Vec<TimelineAction>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<TraceView>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct TimelineAction {
    pub id: Id,
    pub title: String,
    pub status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    /// A `test.step`, a hook or a fixture, with the calls inside it at a greater depth.
    pub is_step: bool,
    pub depth: usize,
    pub duration_ms: u64,
    /// Of the page after it, at `/pictures/ID`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<Id>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct TraceView {
    /// Those in its folder, failures first.
    pub tests: Vec<TracedTest>,
    /// The index of the one that is open.
    pub chosen: usize,
    /// What it lacks, and why.
    pub notice: Option<String>,
    /// Where it first differs from a retry that passed.
    pub difference: Option<String>,
    pub failure: Option<TracedFailure>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct TracedTest {
    pub title: String,
    pub has_failed: bool,
    pub retry: u32,
    /// Why it cannot be opened.
    pub problem: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct TracedFailure {
    pub action: Option<Id>,
    pub place: String,
    /// The call as JavaScript, or nothing.
    pub code: String,
    pub error: Failure,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Moment {
    pub action: Id,
    pub phase: Phase,
    pub title: String,
    pub place: Option<String>,
    /// In milliseconds since 1970.
    pub timestamp: f64,
    /// Without one, the page is blank.
    pub has_snapshot: bool,
    /// The lines around its place, each after its number.
    pub source: Vec<(usize, String)>,
}

/// The result of `getLocatorHistory`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct LocatorHistory {
    pub counts: Vec<CountAt>,
}

/// How many a locator matched after an action.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
pub struct CountAt {
    pub action: Id,
    pub count: usize,
}

/// What `footlight explain --json` prints.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct TraceReport {
    pub failures: Vec<ExplainedFailure>,
    /// About traces that lack something, or could not be read.
    pub notices: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct ExplainedFailure {
    pub test: String,
    pub retry: u32,
    pub place: String,
    pub message: String,
    pub explanation: Explanation,
    /// Where it first differs from a retry that passed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difference: Option<String>,
}
