//! The agent methods of `/ws`.

use crate::{Id, Rect};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::collections::BTreeMap;

/// A request's `method` and `params`. Any of them may also have `sessionId` and `timeoutMs`.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(tag = "method", content = "params", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[rustfmt::skip]
pub enum AgentRequest {
    ListElements(ElementFilter),
    GetElementDetails { element_id: String },
    GetTreeSnapshot { include_children: Option<bool> },
    GetScreenSummary {},

    Tap { selector: String },
    TapElement { element_id: String },
    DoubleTap { selector: String },
    LongPress { selector: String, duration_ms: Option<u32> },
    EnterText { selector: String, text: String, clear_first: Option<bool> },
    Submit { selector: Option<String> },
    Scroll { direction: Direction, amount: Option<f64>, container_selector: Option<String> },
    Drag { from_selector: String, to_selector: String },
    Navigate { url: String },
    NavigateBack {},
    AnswerDialog { accept: bool, text: Option<String> },

    WaitForElement { selector: String },
    WaitForNoElement { selector: String },
    WaitForText { text: String },
    WaitForRoute { route_name: String },

    GetErrors { since_timestamp: Option<f64> },
    SubscribeErrors {},
    UnsubscribeErrors {},
    GetLogs { level: Option<LogLevel>, since_timestamp: Option<f64> },
    GetPerformanceMetrics { window_ms: Option<u32> },
    CaptureScreenshot { full_page: Option<bool>, rect: Option<Rect> },

    ResetAppState {},
    SetConfig(Map<String, Value>),
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
pub struct ElementFilter {
    pub role: Option<String>,
    pub r#type: Option<String>,
    pub text: Option<String>,
    pub key: Option<String>,
    pub selector: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Up,
    #[default]
    Down,
    Left,
    Right,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LogLevel {
    Debug,
    #[serde(alias = "log")]
    Info,
    #[serde(alias = "warn")]
    Warning,
    Error,
}

/// An element as an agent is told of it, but for its id.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ElementFacts {
    pub role: String,
    pub label: String,
    pub text: String,
    pub key: Option<String>,
    pub r#type: String,
    pub attrs: BTreeMap<String, String>,
    /// In the page's viewport.
    pub bounds: Option<Rect>,
    pub enabled: bool,
    pub visible: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct PageError {
    #[serde(skip)]
    pub id: Id,
    /// Milliseconds since 1970.
    pub timestamp: f64,
    pub r#type: &'static str,
    pub message: String,
    pub stack: String,
}
