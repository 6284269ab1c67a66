//! The agent methods of `/ws`, each with its params and its result. Any may also have `sessionId` and `timeoutMs`.

use crate::methods::{Empty, methods};
use crate::{Id, Rect};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::collections::BTreeMap;
use ts_rs::TS;

methods! { AgentRequest:
    ListElements(ElementFilter) -> ElementList;
    GetElementDetails { element_id: String } -> ElementDetails;
    GetTreeSnapshot { include_children: Option<bool> } -> TreeSnapshot;
    GetScreenSummary {} -> ScreenSummary;

    Tap { selector: String } -> ActionResult;
    TapElement { element_id: String } -> ActionResult;
    DoubleTap { selector: String } -> ActionResult;
    LongPress { selector: String, duration_ms: Option<u32> } -> ActionResult;
    EnterText { selector: String, text: String, clear_first: Option<bool> } -> ActionResult;
    Submit { selector: Option<String> } -> ActionResult;
    Scroll { direction: Direction, amount: Option<f64>, container_selector: Option<String> } -> ActionResult;
    Drag { from_selector: String, to_selector: String } -> ActionResult;
    Navigate { url: String } -> ActionResult;
    NavigateBack {} -> ActionResult;
    AnswerDialog { accept: bool, text: Option<String> } -> ActionResult;
    ResetAppState {} -> ActionResult;

    WaitForElement { selector: String } -> ActionResult;
    WaitForNoElement { selector: String } -> ActionResult;
    WaitForText { text: String } -> ActionResult;
    WaitForRoute { route_name: String } -> ActionResult;

    GetErrors { since_timestamp: Option<f64> } -> ErrorList;
    SubscribeErrors {} -> Empty;
    UnsubscribeErrors {} -> Empty;
    GetLogs { level: Option<LogLevel>, since_timestamp: Option<f64> } -> LogList;
    GetPerformanceMetrics { window_ms: Option<u32> } -> PerformanceMetrics;
    CaptureScreenshot { full_page: Option<bool>, rect: Option<Rect> } -> Screenshot;
    /// Context options under Playwright's names, and `timeoutMs`.
    SetConfig(Map<String, Value>) -> Acknowledged;
}

/// All of these must hold.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct ElementFilter {
    pub role: Option<String>,
    pub r#type: Option<String>,
    pub text: Option<String>,
    pub key: Option<String>,
    pub selector: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Up,
    #[default]
    Down,
    Left,
    Right,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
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
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct ElementFacts {
    pub role: String,
    pub label: String,
    /// That of a field is its value.
    pub text: String,
    /// The test id.
    pub key: Option<String>,
    pub r#type: String,
    pub attrs: BTreeMap<String, String>,
    /// In the page's viewport.
    pub bounds: Option<Rect>,
    pub enabled: bool,
    pub visible: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct PageError {
    #[serde(skip)]
    pub id: Id,
    /// Milliseconds since 1970.
    pub timestamp: f64,
    pub r#type: PageErrorType,
    pub message: String,
    pub stack: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum PageErrorType {
    Exception,
    Console,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct PageElement {
    /// Names this element for as long as it lives.
    pub id: String,
    #[serde(flatten)]
    pub facts: ElementFacts,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct ElementList {
    pub elements: Vec<PageElement>,
    pub truncated: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct ElementDetails {
    #[serde(flatten)]
    pub element: PageElement,
    /// As Playwright code.
    pub locator: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ElementNode {
    #[serde(flatten)]
    pub element: PageElement,
    pub child_count: usize,
    pub children: Vec<ElementNode>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct DocumentNode {
    pub id: (),
    pub role: String,
    pub r#type: String,
    /// The page's title.
    pub label: String,
    pub child_count: usize,
    pub children: Vec<ElementNode>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct TreeSnapshot {
    pub root: DocumentNode,
    pub truncated: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct ElementBrief {
    pub id: String,
    pub role: String,
    pub label: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Flow {
    pub name: String,
    /// In words, as a goal has them.
    pub steps: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ScreenSummary {
    pub screen_title: String,
    pub url: String,
    pub primary_actions: Vec<String>,
    pub elements: Vec<ElementBrief>,
    pub truncated: bool,
    pub flows: Vec<Flow>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum AgentStatus {
    Ok,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Acknowledged {
    pub status: AgentStatus,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ActionResult {
    pub status: AgentStatus,
    pub matched_element_id: Option<String>,
    /// The Playwright that it amounted to.
    pub code: String,
    /// One that the action has opened. The page is blocked until `answerDialog`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub dialog: Option<OpenDialog>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct OpenDialog {
    pub id: Id,
    pub r#type: String,
    pub message: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct ErrorList {
    pub errors: Vec<PageError>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct LogLine {
    pub timestamp: f64,
    pub level: LogLevel,
    pub message: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct LogList {
    pub logs: Vec<LogLine>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PerformanceMetrics {
    pub mean_frame_time_ms: f64,
    pub p99_frame_time_ms: f64,
    pub janky_frames: usize,
    pub fps: f64,
    pub frames: usize,
    /// How long the figures cover.
    pub window_ms: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Screenshot {
    pub format: String,
    pub base64: String,
}
