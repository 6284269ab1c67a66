//! What ran in a session, and how it ended.

use crate::{Failure, Id, Point, Size};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Kind {
    Action,
    Extraction,
}

/// The result of `execute`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Outcome {
    pub kind: Kind,
    /// A JSON type, `undefined`, `locator` (its code), `image` (a data URL), or a name such as `response`.
    pub r#type: String,
    /// Absent for `undefined`, which differs from `null`.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "present")]
    pub value: Option<Value>,
    #[serde(default)]
    pub duration_ms: u64,
    /// What ran, when the entry was in another of Playwright's languages.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub javascript: Option<String>,
}

/// Reads a field that is there as `Some`, even when it is `null`.
pub fn present<'de, D: serde::Deserializer<'de>, T: Deserialize<'de>>(field: D) -> Result<Option<T>, D::Error> {
    T::deserialize(field).map(Some)
}

impl Outcome {
    /// Of something that was done, and has no value.
    pub fn action(duration_ms: u64) -> Self {
        Self { kind: Kind::Action, r#type: "undefined".to_owned(), value: None, duration_ms, javascript: None }
    }

    /// Of a command or a tool, whose answer is for reading.
    pub fn of_text(text: String, duration_ms: u64) -> Self {
        Self {
            kind: Kind::Extraction,
            r#type: "text".to_owned(),
            value: Some(text.into()),
            ..Self::action(duration_ms)
        }
    }

    /// The value as a person reads it: indented JSON, but a locator as its code.
    pub fn text(&self) -> String {
        match &self.value {
            None => "undefined".to_owned(),
            Some(Value::String(text)) if self.r#type != "string" => text.clone(),
            Some(value) => format!("{value:#}"),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Status {
    InProgress,
    Done,
    Error,
}

/// Whose work an entry is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Caller {
    #[serde(rename = "execute_code")]
    Person,
    /// A step of a Markdown test.
    #[serde(rename = "run_step")]
    Step,
    /// The user's own test, under `footlight debug`.
    #[serde(rename = "run_test")]
    TestRun,
    Command,
    Autopilot,
    /// An agent method.
    Agent,
    Mcp,
    Plugin,
    /// The reading of a session's stored files.
    OpenSession,
}

impl std::fmt::Display for Caller {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(formatter)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct LogEntry {
    pub id: Id,
    pub operation: Caller,
    pub code: String,
    pub status: Status,
    pub duration_ms: Option<u64>,
    pub outcome: Option<Outcome>,
    pub error: Option<Failure>,
    pub calls: Vec<LoggedCall>,
    /// How many earlier calls were let go to keep the entry small.
    pub dropped_calls: usize,
    pub output: Vec<OutputLine>,
}

/// One Playwright call inside an entry.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct LoggedCall {
    pub id: Id,
    pub title: String,
    pub status: Status,
    pub duration_ms: Option<u64>,
    /// What it waited for, oldest first.
    pub log: Vec<String>,
    pub before: Option<Snapshot>,
    pub after: Option<Snapshot>,
    /// For a call of the user's own test: its line, such as `tests/login.spec.ts:12`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub place: Option<String>,
    /// The titles of the `test.step` calls around it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<String>,
    /// Why it is still waiting.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub explanation: Option<crate::inspect::Explanation>,
}

/// A picture of a snapshot, served at `/pictures/ID` until newer ones crowd it out.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
pub struct Snapshot {
    pub picture: Id,
    pub size: Size,
    /// Where the click went.
    pub point: Option<Point>,
}

/// A line from the snippet's `console`, or a notice from Footlight.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct OutputLine {
    pub level: String,
    pub text: String,
}
