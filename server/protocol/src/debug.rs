//! The user's own test run under `footlight debug`: where it is held, and how it goes on.

use crate::{Failure, Id};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Where a test is held.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Halt {
    pub id: Id,
    pub test: String,
    /// Such as `tests/login.spec.ts:12`.
    pub place: String,
    /// The call with its real values, for the editor.
    pub code: String,
    pub error: Option<Failure>,
    pub reason: HaltReason,
    /// Innermost first.
    pub stack: Vec<SourceLine>,
    pub can_retry: bool,
    pub can_skip: bool,
    /// Whether a retry can take another locator.
    pub has_locator: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum HaltReason {
    Pause,
    Breakpoint,
    Step,
    /// A call has failed, and the test does not know yet.
    Call,
    /// A call is still waiting, and the test is about to time out.
    Timeout,
    /// The test has failed, and its page is still open.
    Test,
    /// The test has passed, and its page is about to close. Nobody is shown this one.
    End,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct SourceLine {
    /// From the project folder.
    pub path: String,
    pub line: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub function: Option<String>,
}

impl std::fmt::Display for SourceLine {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}:{}", self.path, self.line)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct DebugView {
    /// The test that is running, or else the command.
    pub title: String,
    /// Of the hold, or else of the latest call.
    pub stack: Vec<SourceLine>,
    pub breakpoints: Vec<SourceLine>,
    /// Counts the changes that Footlight has made to source files.
    pub source_revision: usize,
    /// How many steps were recorded at this hold, and are not in the source yet.
    pub recorded_steps: usize,
    /// Why the test's page cannot be shown.
    pub notice: Option<String>,
    /// How the command has ended.
    pub ending: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub enum ResumeAction {
    #[default]
    Continue,
    Step,
    Retry,
    Skip,
    Stop,
    /// Holds a test that is running, on the call that it is waiting for or else before its next.
    Pause,
    /// Starts the command again, for this test alone.
    Rerun,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(default)]
pub struct Resume {
    pub action: ResumeAction,
    /// Code, whose last locator a retry uses.
    pub locator: Option<String>,
    /// Writes that locator into the source, once the call has worked.
    pub save: bool,
    /// Lets the failures of this line through from now on.
    pub always: bool,
    /// The id of the hold that is meant, so that a second click does not answer the next one.
    #[schemars(skip)]
    pub halt: Option<Id>,
}

/// A change to a source file, to be shown before it is made.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct SourceEdit {
    pub place: String,
    /// The new locator or steps in the file's language, to copy.
    pub code: String,
    /// The lines that change. They are the same if the locator is.
    pub before: String,
    pub after: String,
    /// Why it cannot be made.
    pub problem: Option<String>,
}
