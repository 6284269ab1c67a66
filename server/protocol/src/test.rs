//! The test that a session is working on, as the Test tab shows it.

use crate::debug::{DebugView, Halt};
use crate::{Failure, Id};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A step with no code is resolved from its words.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct StepText {
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    pub code: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct TestView {
    pub name: String,
    /// Its file, from the project folder.
    pub path: Option<String>,
    pub is_saved: bool,
    pub steps: Vec<StepView>,
    pub mode: Mode,
    /// The step that a paused run goes on with, or that a recording inserts before.
    pub next: Option<Id>,
    pub can_undo: bool,
    pub can_redo: bool,
    pub secrets: Vec<SecretView>,
    /// Those of the whole session, whether or not the test declares them.
    #[serde(default)]
    pub all_secrets: Vec<SecretView>,
    /// The names of those that a step uses, and that have no value.
    #[serde(default)]
    pub missing_secrets: Vec<String>,
    /// How the last run or verification ended, in a sentence.
    pub summary: Option<String>,
    /// Whether that says that the test, as it is now, has passed from its start to its end.
    #[serde(default)]
    pub has_passed: bool,
    /// Why a run whose steps have all passed is no proof of the test.
    pub caveat: Option<String>,
    /// Why what has been recorded may not replay.
    pub warning: Option<String>,
    /// Set while the draft cannot be written to the data folder.
    pub storage_problem: Option<String>,
    pub checkpoints: Vec<String>,
    /// The checkpoint that `undoCheckpoint` would bring back.
    #[serde(default)]
    pub lost_checkpoint: Option<String>,
    pub halt: Option<Halt>,
    /// Set under `footlight debug`.
    #[serde(default)]
    pub debug: Option<DebugView>,
    #[serde(default)]
    pub plugin_formats: Vec<PluginFormat>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Mode {
    #[default]
    Idle,
    Recording,
    Running,
    Paused,
    Verifying,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct StepView {
    pub id: Id,
    #[serde(flatten)]
    pub text: StepText,
    /// Served at `/pictures/ID`.
    pub picture: Option<Id>,
    pub breakpoint: bool,
    #[serde(flatten)]
    pub run: StepRun,
}

/// What is known of a step from running or recording it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct StepRun {
    pub status: StepStatus,
    pub duration_ms: Option<u64>,
    /// Each `entry` of its explanation's suggestions is a repair of the step's code.
    pub error: Option<Failure>,
    /// Assertions that could follow it.
    pub offers: Vec<StepText>,
    pub verdict: Option<Verdict>,
    /// Set if it has passed under Verify, but has not done what it did when it was recorded.
    pub other_effect: Option<String>,
    /// The code that its words were resolved to, if it has none of its own.
    pub resolved: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum StepStatus {
    #[default]
    NotRun,
    Running,
    Passed,
    Failed,
}

/// Of the replays that reached a step, how many it passed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Verdict {
    pub passed: u32,
    pub reached: u32,
}

impl Verdict {
    pub fn is_unsteady(self) -> bool {
        self.passed > 0 && self.passed < self.reached
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SecretView {
    pub name: String,
    pub has_value: bool,
}

/// Where `before` is absent, it means the end.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "action", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum TestEdit {
    Add {
        #[serde(flatten)]
        text: StepText,
        before: Option<Id>,
    },
    Update {
        step: Id,
        description: Option<String>,
        code: Option<String>,
    },
    /// Gives a step the code of a console entry, as plain Playwright.
    Adopt {
        step: Id,
        code: String,
    },
    Move {
        step: Id,
        before: Option<Id>,
    },
    Delete {
        step: Id,
    },
    /// Adds one of the step's offers after it.
    Accept {
        step: Id,
        offer: usize,
    },
    /// Applies one of the repairs of a step that has failed.
    Repair {
        step: Id,
        suggestion: usize,
    },
    /// Verify no longer compares the step with what it did when it was recorded.
    ForgetEffect {
        step: Id,
    },
    Breakpoint {
        step: Id,
        on: bool,
    },
    Rename {
        name: String,
    },
    Undo,
    Redo,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum RunKind {
    /// From the start, in a fresh context.
    #[default]
    All,
    /// From the start, pausing before the first step.
    Debug,
    Step,
    Continue,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum ExportFormat {
    Ts,
    Js,
    Python,
    #[serde(untagged)]
    OfPlugin(String),
}

impl ExportFormat {
    pub fn named(name: &str) -> Self {
        serde_json::from_value(name.into()).unwrap_or_else(|_| Self::OfPlugin(name.to_owned()))
    }
}

/// An export format that a plugin adds.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct PluginFormat {
    pub name: String,
    pub extension: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct TestFile {
    pub path: String,
    pub name: String,
    pub steps: usize,
    /// Why it cannot be read.
    pub problem: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SessionSummary {
    pub session_id: String,
    pub name: String,
}

/// The result of `submit`. Its `code` is the line with its secrets masked, for the editor to keep.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Submitted {
    pub code: String,
    pub outcome: Option<crate::call_log::Outcome>,
    pub error: Option<Failure>,
}

/// A name for a test's file: `Log in!` gives `log-in`.
pub fn slug(name: &str) -> String {
    let words: Vec<_> = name.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "test".to_owned() } else { words.join("-").to_lowercase().chars().take(60).collect() }
}
