//! What is said to the page engine, and by it. The types mirror `engine/src/contract.ts`, which explains them.

use crate::{Error, Id, Need, Preferences, Result, VocabularyQuery};
use footlight_protocol::locator::Step;
use footlight_protocol::view::{FilePayload, SelectOption};
use footlight_protocol::{Point, Rect};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub(crate) type ElementId = u64;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum State {
    Visible,
    Hidden,
    Enabled,
    Disabled,
    Editable,
    Checked,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum WaitState {
    Attached,
    Detached,
    Visible,
    Hidden,
    Enabled,
    Disabled,
    Editable,
    Stable,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ReadKind {
    TextContent,
    InnerText,
    #[serde(rename = "innerHTML")]
    InnerHtml,
    InputValue,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Gesture {
    Mouse,
    Tap,
    Hover,
}

/// A matcher with its arguments, which only the engine reads.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Expectation {
    pub matcher: String,
    pub not: bool,
    #[serde(flatten)]
    pub arguments: serde_json::Map<String, Value>,
}

impl Expectation {
    /// Whether it is about all the matches.
    pub fn takes_all(&self) -> bool {
        match self.matcher.as_str() {
            "toHaveCount" => true,
            "toHaveValues" | "toMatchAriaSnapshot" => false,
            _ => self.arguments.get("expected").is_some_and(Value::is_array),
        }
    }

    /// Whether it asks for a state not to hold, by `.not` or by an option such as `{ visible: false }`.
    pub fn is_negative(&self) -> bool {
        self.not != (self.arguments.get("state") == Some(&Value::Bool(false)))
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OptionQuery {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value_or_label: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<i64>,
    /// The id of a handle when it comes in, and of an element when it goes to the engine.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub element: Option<Id>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct WebStorageOp {
    pub area: String,
    pub action: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
}

#[derive(Debug, Clone, Deserialize)]
pub struct SelectList {
    pub(crate) element: ElementId,
    pub rect: Rect,
    pub name: String,
    pub options: Vec<SelectOption>,
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PointerOp {
    pub gesture: Gesture,
    pub enabled: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<Point>,
    pub force: bool,
    pub scroll: bool,
    pub trial: bool,
    pub guard: bool,
    pub retries: u32,
    pub framed: bool,
    pub unprovoked_ms: u64,
    pub clicks: u32,
    pub hold_ms: f64,
    pub drags: bool,
}

#[derive(Debug, Clone, Serialize)]
#[serde(tag = "name", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(crate) enum Op {
    Count {
        seek: bool,
    },
    Elements,
    ReadAll {
        what: ReadKind,
    },
    Rects {
        limit: usize,
    },
    Peek,
    FrameOwner {
        wait: bool,
    },
    Read {
        what: ReadKind,
    },
    Attribute {
        attribute: String,
    },
    BoundingBox,
    Is {
        state: State,
    },
    Checkable,
    WaitFor {
        state: WaitState,
    },
    Expect {
        expectation: Expectation,
    },
    AriaSnapshot {
        #[serde(flatten)]
        options: crate::SnapshotOptions,
        /// Goes before each ref: nothing in the main frame, `f1` and so on in the others.
        ref_prefix: String,
    },
    Normalize {
        test_id_attribute: String,
    },
    Pointer(PointerOp),
    MapFromFrame {
        points: Vec<Point>,
        hit: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        guard: Option<Gesture>,
    },
    ReleaseGuard,
    Fill {
        value: String,
        force: bool,
    },
    Focus {
        caret_to_start: bool,
    },
    Blur,
    SelectText {
        force: bool,
    },
    SelectOption {
        options: Vec<OptionQuery>,
        force: bool,
    },
    FileInput {
        count: usize,
        directory: bool,
    },
    SetFiles {
        files: Vec<FilePayload>,
    },
    ScrollIntoView {
        visible: bool,
    },
    Title,
    Content {
        include_shadow: bool,
    },
    SetContent {
        html: String,
    },
    Metrics,
    WebStorage(WebStorageOp),
    PrepareScreenshot {
        hide_caret: bool,
        disable_animations: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        style: Option<String>,
        masks: Vec<ElementId>,
        mask_color: String,
        cover_secrets: bool,
    },
    RestoreAfterScreenshot,
    SelectAt {
        #[serde(skip_serializing_if = "Option::is_none")]
        point: Option<Point>,
    },
    SelectedText,
    HasSecretField,
    ElementAt {
        point: Point,
    },
    Summary,
    Candidates {
        preferences: Preferences,
    },
    Diagnose {
        need: Need,
        preferences: Preferences,
    },
    Vocabulary {
        #[serde(flatten)]
        query: VocabularyQuery,
        test_id_attribute: String,
        limit: usize,
    },
    Tree {
        limit: usize,
    },
    Changes {
        preferences: Preferences,
        limit: usize,
    },
    Outline {
        limit: usize,
    },
    Search {
        query: String,
        limit: usize,
    },
    Fit {
        words: String,
        purpose: crate::Purpose,
        #[serde(skip_serializing_if = "Option::is_none")]
        option: Option<String>,
        limit: usize,
    },
    Consequence {
        submits: bool,
    },
    Quiet {
        quiet_ms: u64,
        limit_ms: u64,
    },
    IsFlutter,
    AgentElements {
        groups: Vec<Vec<crate::Condition>>,
        limit: usize,
        seek: bool,
        test_id_attribute: String,
    },
    AgentElement {
        test_id_attribute: String,
    },
    WheelPoint {
        sideways: bool,
    },
    FramesDrawn,
    FrameTimes {
        window_ms: u32,
    },
}

impl Op {
    /// Whether it is about all the matches, so that strict mode has no say.
    pub fn takes_all(&self) -> bool {
        match self {
            Self::Count { .. } | Self::Elements | Self::ReadAll { .. } | Self::Rects { .. } => true,
            Self::Diagnose { .. } | Self::Vocabulary { .. } => true,
            Self::Expect { expectation } => expectation.takes_all(),
            _ => false,
        }
    }

    /// Whether it only looks, and on most pages needs no frame to go by for that.
    pub fn is_quick_read(&self) -> bool {
        use Op::*;
        matches!(self, Count { .. } | ReadAll { .. } | Rects { .. } | Peek | Title | Expect { .. })
            || matches!(self, Read { .. } | Attribute { .. } | BoundingBox | Is { .. } | Checkable)
    }

    /// Whether the page's own handlers hear of it.
    pub fn fires_events(&self) -> bool {
        matches!(
            self,
            Self::Fill { .. } | Self::Focus { .. } | Self::Blur | Self::SelectText { .. } | Self::SelectOption { .. }
        )
    }

    /// Whether its answer may depend on the element being visible.
    pub fn minds_visibility(&self) -> bool {
        self.yields_to_handlers() || matches!(self, Self::Is { state: State::Visible | State::Hidden })
    }

    /// Whether Playwright runs the page's locator handlers before it.
    pub fn yields_to_handlers(&self) -> bool {
        match self {
            Self::Pointer(PointerOp { force, .. })
            | Self::Fill { force, .. }
            | Self::SelectText { force }
            | Self::SelectOption { force, .. } => !force,
            Self::WaitFor { .. } | Self::Expect { .. } | Self::ScrollIntoView { .. } => true,
            _ => false,
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Request<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub root: Option<ElementId>,
    pub steps: &'a [Step],
    pub strict: bool,
    pub op: &'a Op,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seen: Option<&'a str>,
    pub wait_ms: u64,
    pub hidden_frame: bool,
}

impl<'a> Request<'a> {
    /// On one element, or on the document.
    pub fn once(root: Option<ElementId>, op: &'a Op) -> Self {
        Self { root, steps: &[], strict: false, op, seen: None, wait_ms: 0, hidden_frame: false }
    }
}

#[derive(Debug, Clone, Deserialize)]
pub(crate) struct Resolved {
    pub id: ElementId,
    pub preview: String,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Match {
    pub preview: String,
    pub locator: Vec<Step>,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "status", rename_all = "camelCase")]
pub(crate) enum Reply {
    Done {
        #[serde(default)]
        value: Value,
        element: Option<Resolved>,
    },
    Waiting {
        key: String,
        reason: Option<String>,
        element: Option<Resolved>,
        #[serde(default, deserialize_with = "footlight_protocol::call_log::present")]
        received: Option<Value>,
    },
    Ambiguous {
        count: usize,
        matches: Vec<Match>,
    },
    Failed {
        kind: FailureKind,
        message: String,
    },
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum FailureKind {
    Selector,
    Detached,
    Other,
}

impl FailureKind {
    pub fn into_error(self, message: String) -> Error {
        match self {
            _ if message.contains("Maximum call stack size exceeded") => Error::TooDeep,
            Self::Selector => Error::InvalidSelector(message),
            Self::Detached => Error::ElementDetached,
            Self::Other => Error::Element(message),
        }
    }
}

pub(crate) fn typed<T: DeserializeOwned>(value: Value) -> Result<T> {
    serde_json::from_value(value).map_err(unreadable)
}

pub(crate) fn unreadable(error: serde_json::Error) -> Error {
    Error::Protocol { method: "page engine".into(), message: error.to_string() }
}
