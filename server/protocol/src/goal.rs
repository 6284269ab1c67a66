//! The autopilot, as its tab shows it.

use crate::call_log::Status;
use crate::test::StepText;
use crate::{Id, Rect};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct GoalView {
    pub goal: String,
    /// Tells one run of a goal from the next.
    #[serde(default)]
    pub run: Option<Id>,
    pub status: GoalStatus,
    pub steps: Vec<GoalStep>,
    /// While the planner is deciding, what it has said so far.
    pub thinking: Option<String>,
    pub question: Option<Question>,
    pub summary: String,
    /// The element that the current step acts on, in the viewport.
    pub target: Option<Rect>,
    pub tokens: Tokens,
    /// Served at `/reports/ID`.
    pub report: Option<Id>,
    /// `PROVIDER:NAME`. With none, the built-in planner is used.
    pub model: Option<String>,
    pub model_url: Option<String>,
    /// Empty unless a test is being designed by conversation.
    pub conversation: Vec<Remark>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum GoalStatus {
    #[default]
    Idle,
    Running,
    Paused,
    Done,
    Failed,
    Stopped,
}

impl GoalStatus {
    pub fn is_under_way(self) -> bool {
        matches!(self, Self::Running | Self::Paused)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct GoalStep {
    pub id: Id,
    /// It has no code if it only looked at the page.
    #[serde(flatten)]
    pub text: StepText,
    /// What the model said as it chose this step.
    pub words: String,
    pub status: Status,
    pub error: Option<String>,
    /// Served at `/pictures/ID`.
    pub picture: Option<Id>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Question {
    pub id: Id,
    pub kind: QuestionKind,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum QuestionKind {
    Approval,
    Text,
    /// Text that is to be kept as a secret.
    Secret,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Tokens {
    pub input: u64,
    pub output: u64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Remark {
    pub is_from_user: bool,
    pub text: String,
}

/// The result of `runGoal`. Its steps are those that worked.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct GoalResult {
    pub status: GoalStatus,
    pub summary: String,
    pub steps: Vec<StepText>,
    /// `built-in planner`, or the model.
    pub planner: String,
    pub tokens: Tokens,
    /// The path of its report.
    pub report: Option<String>,
}
