//! What is said to the page engine, and by it. It runs in an isolated world of one document, and knows nothing
//! of other frames.

use crate::{Error, Id, Need, Preferences, Result, VocabularyQuery};
use footlight_protocol::locator::Step;
use footlight_protocol::view::{FilePayload, SelectOption};
use footlight_protocol::{Point, Rect};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

pub(crate) type ElementId = u64;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum State {
    Visible,
    Hidden,
    Enabled,
    Disabled,
    Editable,
    Checked,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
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

#[derive(Debug, Clone, Copy, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum ReadKind {
    TextContent,
    InnerText,
    #[serde(rename = "innerHTML")]
    InnerHtml,
    InputValue,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) enum PointerGesture {
    Mouse,
    Tap,
    Hover,
}

/// One locator or page matcher, with its arguments and options.
#[derive(Debug, Clone, Default, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Expectation {
    /// Such as `toHaveText`. The runtime judges `toHaveJSProperty` and `toHaveURL` itself.
    pub matcher: String,
    pub not: bool,
    /// A number for `toHaveCount`. For `toMatchAriaSnapshot`, the YAML parsed with the failsafe schema.
    #[serde(
        default,
        skip_serializing_if = "Option::is_none",
        deserialize_with = "footlight_protocol::call_log::present"
    )]
    pub expected: Option<Value>,
    /// The attribute or CSS property.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub property: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ignore_case: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub use_inner_text: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ratio: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pseudo: Option<String>,
    /// As in `{ visible: false }` or `{ checked: false }`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub indeterminate: Option<bool>,
}

impl Expectation {
    /// Whether it is about all the matches.
    pub fn takes_all(&self) -> bool {
        match self.matcher.as_str() {
            "toHaveCount" => true,
            "toHaveValues" | "toMatchAriaSnapshot" => false,
            _ => self.expected.as_ref().is_some_and(Value::is_array),
        }
    }

    /// Whether it asks for a state not to hold, by `.not` or by an option such as `{ visible: false }`.
    pub fn is_negative(&self) -> bool {
        self.not != (self.state == Some(false))
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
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

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct WebStorageOp {
    pub area: StorageArea,
    pub action: StorageAction,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
}

impl WebStorageOp {
    pub fn changes(&self) -> bool {
        matches!(self.action, StorageAction::Set | StorageAction::Remove | StorageAction::Clear)
    }
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum StorageArea {
    Local,
    Session,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum StorageAction {
    Items,
    Get,
    Set,
    Remove,
    Clear,
}

#[derive(Debug, Clone, Deserialize, TS)]
pub struct SelectList {
    pub(crate) element: ElementId,
    pub rect: Rect,
    pub name: String,
    pub options: Vec<SelectOption>,
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub(crate) struct PointerOp {
    pub gesture: PointerGesture,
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

#[derive(Debug, Clone, Serialize, TS)]
#[serde(tag = "name", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[ts(optional_fields)]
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
        guard: Option<PointerGesture>,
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

/// How the driver must treat an operation.
#[derive(Clone, Copy, Default)]
pub(crate) struct OpTraits {
    /// It is about all the matches, so strict mode has no say.
    pub takes_all: bool,
    /// It only looks, and on most pages needs no frame to go by for that.
    pub is_quick_read: bool,
    /// The page's own handlers hear of it.
    pub fires_events: bool,
    /// Its answer may depend on the element being visible.
    pub minds_visibility: bool,
    /// Playwright runs the page's locator handlers before it.
    pub yields_to_handlers: bool,
}

impl Op {
    pub fn traits(&self) -> OpTraits {
        use Op::*;
        let plain = OpTraits::default();
        let read = OpTraits { is_quick_read: true, ..plain };
        let waiting = |waits: bool| OpTraits { minds_visibility: waits, yields_to_handlers: waits, ..plain };
        match self {
            Count { .. } | ReadAll { .. } | Rects { .. } => OpTraits { takes_all: true, ..read },
            Elements | Diagnose { .. } | Vocabulary { .. } => OpTraits { takes_all: true, ..plain },
            Peek | Title | Read { .. } | Attribute { .. } | BoundingBox | Checkable => read,
            Is { state } => OpTraits { minds_visibility: matches!(state, State::Visible | State::Hidden), ..read },
            Expect { expectation } => {
                OpTraits { takes_all: expectation.takes_all(), is_quick_read: true, ..waiting(true) }
            }
            WaitFor { .. } | ScrollIntoView { .. } => waiting(true),
            Pointer(PointerOp { force, .. }) => waiting(!force),
            Fill { force, .. } | SelectText { force } | SelectOption { force, .. } => {
                OpTraits { fires_events: true, ..waiting(!force) }
            }
            Focus { .. } | Blur => OpTraits { fires_events: true, ..plain },
            FrameOwner { .. }
            | AriaSnapshot { .. }
            | Normalize { .. }
            | MapFromFrame { .. }
            | ReleaseGuard
            | FileInput { .. }
            | SetFiles { .. }
            | Content { .. }
            | SetContent { .. }
            | Metrics
            | WebStorage(_)
            | PrepareScreenshot { .. }
            | RestoreAfterScreenshot
            | SelectAt { .. }
            | SelectedText
            | HasSecretField
            | ElementAt { .. }
            | Summary
            | Candidates { .. }
            | Tree { .. }
            | Changes { .. }
            | Outline { .. }
            | Search { .. }
            | Fit { .. }
            | Consequence { .. }
            | Quiet { .. }
            | IsFlutter
            | AgentElements { .. }
            | AgentElement { .. }
            | WheelPoint { .. }
            | FramesDrawn
            | FrameTimes { .. } => plain,
        }
    }
}

#[derive(Clone, Copy, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub(crate) struct Request<'a> {
    /// Set as it is sent.
    pub id: Id,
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
        Self { id: 0, root, steps: &[], strict: false, op, seen: None, wait_ms: 0, hidden_frame: false }
    }
}

#[derive(Debug, Clone, Deserialize, TS)]
pub(crate) struct Resolved {
    pub id: ElementId,
    pub preview: String,
}

#[derive(Debug, Deserialize, TS)]
pub(crate) struct Match {
    pub preview: String,
    pub locator: Vec<Step>,
}

#[derive(Debug, Deserialize, TS)]
#[serde(tag = "status", rename_all = "camelCase")]
#[ts(optional_fields)]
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

#[derive(Debug, Deserialize, TS)]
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
