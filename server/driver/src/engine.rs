//! What is said to the page engine, and by it. It runs in an isolated world of one document, and knows nothing
//! of other frames.

use crate::Demand;
use crate::{Error, Id, Preferences, Result, VocabularyQuery};
use footlight_protocol::locator::Step;
use footlight_protocol::view::{FilePayload, SelectOption};
use footlight_protocol::{Point, Rect};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;
use ts_rs::TS;

/// Names one element of a document for as long as it lives, and never another.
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

/// The events that a guard watches: those of a click, a tap, or a move alone.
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
    /// A number for `toHaveCount`. For `toMatchAriaSnapshot`, the YAML parsed with the failsafe schema. Absent for
    /// `toHaveAttribute(name)`.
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
    /// `before` or `after`.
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
    /// Whether the element must be enabled, besides visible and stable.
    pub enabled: bool,
    /// From the top left of the padding box.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<Point>,
    /// Skips the state checks and the hit test, and sets no guard.
    pub force: bool,
    pub scroll: bool,
    /// The guard swallows the gesture even when it hits.
    pub trial: bool,
    /// Whether to set a guard. Without one, the hit test alone decides.
    pub guard: bool,
    /// How often the driver has started again, as for a cover in a parent frame. It varies the scroll alignment.
    pub retries: u32,
    /// The document is in an iframe, where input is routed by the last frame drawn, so a scroll must be drawn first.
    pub framed: bool,
    /// How long ago the driver last sent the page input or ran code in it.
    pub unprovoked_ms: u64,
    pub clicks: u32,
    /// How long the button stays down.
    pub hold_ms: f64,
    /// It is either half of a drag.
    pub drags: bool,
}

/// One on a single element waits for that element, unless it says otherwise. One on all the matches never waits. Points
/// and boxes are in the frame's own viewport.
#[derive(Debug, Clone, Serialize, TS)]
#[serde(tag = "name", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[ts(optional_fields)]
pub(crate) enum Op {
    /// Gives the number of matches. With `seek`, a miss scrolls a Flutter app's lazy lists on, for the next try.
    Count { seek: bool },
    /// Gives the id of each match.
    Elements,
    /// Has no target. Dispatches an event of that type on each element, and then on the window.
    Announce { elements: Vec<ElementId>, event: String },
    /// Gives the `textContent` or the `innerText` of each match.
    ReadAll { what: ReadKind },
    /// Gives `{ count, rects }`, with the boxes of the first matches that have one.
    Rects { limit: usize },
    /// Says whether the element is there, and never waits.
    Peek,
    /// As `Peek`, but may wait, and fails unless it is an `<iframe>` or a `<frame>`.
    FrameOwner { wait: bool },
    /// Gives a string or null.
    Read { what: ReadKind },
    /// Gives a string or null.
    Attribute { attribute: String },
    /// Gives a `Rect` or null.
    BoundingBox,
    /// Gives a boolean. `Visible` and `Hidden` never wait.
    Is { state: State },
    /// Gives `{ checked, radio, lags? }`, or fails if it cannot be checked. `lags`: the state follows a click late.
    Checkable,
    /// Done once the element is in that state.
    WaitFor { state: WaitState },
    /// Done once it holds, with `not` applied. Until then it waits, with `received` if there is an element.
    Expect { expectation: Expectation },
    /// Gives `{ snapshot, frames: [{ ref, element }] }`. With no steps and no root, it is of the whole page.
    AriaSnapshot {
        #[serde(flatten)]
        options: crate::SnapshotOptions,
        /// Goes before each ref: nothing in the main frame, `f1` and so on in the others.
        ref_prefix: String,
    },
    /// Gives the steps of a locator for the element, by its test id if possible.
    Normalize { test_id_attribute: String },
    /// Checks, scrolls, hit-tests and sets the guard, all in one turn. Gives a `Point`, with `steps` if a drag that
    /// ends there needs that many moves.
    Pointer(PointerOp),
    /// On an iframe element. Gives the points of its content in this viewport, through borders, padding and transforms.
    MapFromFrame {
        points: Vec<Point>,
        /// The first point must reach the iframe. If it does not, the reply is `Waiting` and names the cover.
        hit: bool,
        /// With `hit`, any event of this gesture that arrives in this document is swallowed as a miss.
        #[serde(skip_serializing_if = "Option::is_none")]
        guard: Option<PointerGesture>,
    },
    /// Has no target. Gives null, or the call-log line that says what took the gesture, which was swallowed.
    ReleaseGuard,
    /// Waits, focuses and selects. Gives true if the driver must now insert the text, or press Delete.
    Fill { value: String, force: bool },
    /// `caret_to_start` is what `press` and `type` do for an input that was not focused.
    Focus { caret_to_start: bool },
    /// Takes the focus from the element.
    Blur,
    /// Focuses the element and selects its contents.
    SelectText { force: bool },
    /// Gives the values that it chose.
    SelectOption { options: Vec<OptionQuery>, force: bool },
    /// Gives the id of the file input (through its label too), if it takes that many files, or a folder.
    FileInput { count: usize, directory: bool },
    /// Puts the files in the input, and tells the page.
    SetFiles { files: Vec<FilePayload> },
    /// Fires the events of a drop from outside the page. Gives whether the element took it.
    Drop { files: Vec<FilePayload>, data: BTreeMap<String, String>, point: Point },
    /// Waits until it is stable (and visible, if asked), then scrolls if needed. Gives a `Rect`.
    ScrollIntoView { visible: bool },
    /// Has no target. Gives a string.
    Title,
    /// Has no target. Gives the document's HTML.
    Content { include_shadow: bool },
    /// Has no target. Writes the document anew.
    SetContent { html: String },
    /// Has no target. Gives `{ scroll, viewport, page }`: a point and two sizes.
    Metrics,
    /// Has no target. Gives `[{ name, value }]` for `Items`, and a string or null for `Get`.
    WebStorage(WebStorageOp),
    /// Has no target. Readies the document until `RestoreAfterScreenshot`, and waits for fonts.
    PrepareScreenshot {
        hide_caret: bool,
        disable_animations: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        style: Option<String>,
        masks: Vec<ElementId>,
        mask_color: String,
        /// Also masks the fields and texts from which a secret can be read.
        cover_secrets: bool,
    },
    /// Has no target. Undoes `PrepareScreenshot`.
    RestoreAfterScreenshot,
    /// Has no target. Finds the drop-down `<select>` at a point, or the focused one, since its native list is not in
    /// screencast frames. Gives null, `{ frame, point? }` or `{ select: SelectList }`.
    SelectAt {
        /// In place of a `<select>`, a field with a `<datalist>`.
        suggestions: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        point: Option<Point>,
    },
    /// Has no target. Gives what Ctrl+C would copy here.
    SelectedText,
    /// Has no target. Says whether the document or an open shadow root shows a field for a secret, filled or not.
    HasSecretField,
    /// Has no target. Finds what a person means by the point: the button, not the icon inside it. Gives null, `{ frame,
    /// point }` or `{ found: Summary }`.
    ElementAt { point: Point },
    /// Gives a `Summary`.
    Summary,
    /// Gives `{ locators, assertions }`. Each locator matches it alone in this document, and each assertion holds now.
    Candidates { preferences: Preferences },
    /// Gives a `Diagnosis` of the steps, whatever they match. It may watch a few frames to see motion.
    Diagnose { demand: Demand, preferences: Preferences },
    /// Gives `Clue`s. With no steps, only those that are about the page as a whole.
    Clues { demand: Demand, preferences: Preferences },
    /// Says whether the call would go through now. It does nothing to the page, and is quick.
    Meets { demand: Demand },
    /// Has no target. Gives a `Capture`, which refers to the earlier ones if `last` is the token of the latest.
    Capture {
        #[serde(skip_serializing_if = "Option::is_none")]
        last: Option<String>,
    },
    /// Has no target. Makes this document that of a snapshot, at `url`, which is of its own origin. `markup` is JSON with
    /// no references, from a stranger. An `<iframe>` gets the URL that `frames` has for its key, or else stays blank.
    /// Once styles, fonts and frames have loaded, it gives a `FrameOwner` for each frame that has a URL.
    Restore {
        markup: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        doctype: Option<String>,
        url: String,
        frames: std::collections::BTreeMap<String, String>,
    },
    /// Gives `ElementInternals`, with no password in them.
    Internals,
    /// Gives the `Word`s on offer inside the matches, or in the document.
    Vocabulary {
        #[serde(flatten)]
        query: VocabularyQuery,
        test_id_attribute: String,
        limit: usize,
    },
    /// Has no target. Gives `{ nodes: [FrameTreeNode], truncated }` in document order, without what is hidden from
    /// assistive technology. With `words`, in lower case, only the nodes whose role and name have them all, the frames,
    /// and the ancestors of both.
    Tree { limit: usize, words: Vec<String> },
    /// Has no target. Gives the `Change`s since the start of the last gesture, or for a document that has had none, its
    /// main heading and messages. The most telling come first, and none has a password.
    Changes { preferences: Preferences, limit: usize },
    /// Has no target. Gives the document's `Fact`s, as the recorder reports them.
    Facts,
    /// Gives an `Outline` of the element, or with no target of the document.
    Outline { limit: usize },
    /// Has no target. Gives `{ lines, count }`: the `Line`s that have all the words of `query`, each with its
    /// containers and the controls beside it.
    Search { query: String, limit: usize },
    /// Has no target. Gives a `Fit` for each visible element that a person could mean, best first.
    Fit {
        /// As typed. They may hold quotes, a kind of control (`the Save button`), a place (`Delete in the row of Ada`)
        /// or a position (`the second link`). For `Select` they may be empty.
        words: String,
        purpose: crate::Purpose,
        /// For `Select`, the option that is wanted.
        #[serde(skip_serializing_if = "Option::is_none")]
        option: Option<String>,
        limit: usize,
    },
    /// Gives a `Consequence`. With `submits` (Enter in a field), it is that of the button that would be pressed.
    Consequence { submits: bool },
    /// Gives a `Field`.
    Field,
    /// Gives a `TextSpan`, or fails unless the element has the words just once.
    TextSpan { words: String },
    /// Has no target. Each element comes with the names of the pointer events that the page listens for on it.
    NoteListeners { listeners: Vec<(ElementId, String)> },
    /// Has no target. Answers once the DOM has been still for `quiet_ms`, or after `limit_ms`. Says whether it was.
    Quiet { quiet_ms: u64, limit_ms: u64 },
    /// Has no target. Gives a boolean.
    IsFlutter,
    /// Has no target. Gives a `DescribedInFrame` for whatever meets every condition of any one group, in document
    /// order. With `seek`, a miss scrolls lazy lists on.
    AgentElements { groups: Vec<Vec<crate::Condition>>, limit: usize, seek: bool, test_id_attribute: String },
    /// Gives a `DescribedInFrame`.
    AgentElement { test_id_attribute: String },
    /// Gives the `WheelSpot` of the target, or of the page if there is none.
    WheelSpot { sideways: bool },
    /// Has no target. Answers after two frames.
    FramesDrawn,
    /// Has no target. Gives the gaps between the latest frames, in milliseconds.
    FrameTimes { window_ms: u32 },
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
            Elements | Diagnose { .. } | Clues { .. } | Meets { .. } | Vocabulary { .. } => {
                OpTraits { takes_all: true, ..plain }
            }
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
            Focus { .. } | Blur => OpTraits { fires_events: true, yields_to_handlers: true, ..plain },
            FileInput { .. } => OpTraits { yields_to_handlers: true, ..plain },
            FrameOwner { .. }
            | Announce { .. }
            | AriaSnapshot { .. }
            | Normalize { .. }
            | MapFromFrame { .. }
            | ReleaseGuard
            | SetFiles { .. }
            | Drop { .. }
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
            | Internals
            | Capture { .. }
            | Restore { .. }
            | Candidates { .. }
            | Tree { .. }
            | Changes { .. }
            | Facts
            | Outline { .. }
            | Search { .. }
            | Fit { .. }
            | Consequence { .. }
            | Field
            | TextSpan { .. }
            | NoteListeners { .. }
            | Quiet { .. }
            | IsFlutter
            | AgentElements { .. }
            | AgentElement { .. }
            | WheelSpot { .. }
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
    /// Where the steps start; the document by default. With no steps it is the target itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub root: Option<ElementId>,
    pub steps: &'a [Step],
    /// Whether several matches are an error for an operation on one element. If not, it takes the first.
    pub strict: bool,
    pub op: &'a Op,
    /// The `key` of the last `Waiting` reply. While the outcome would be the same, the engine keeps trying, for up to
    /// `wait_ms`. Any other outcome is returned at once, so the call log stays live.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seen: Option<&'a str>,
    pub wait_ms: u64,
    /// An iframe above this document is not visible, so nothing in it is.
    pub hidden_frame: bool,
}

impl<'a> Request<'a> {
    /// On one element, or on the document.
    pub fn once(root: Option<ElementId>, op: &'a Op) -> Self {
        Self { id: 0, root, steps: &[], strict: false, op, seen: None, wait_ms: 0, hidden_frame: false }
    }
}

#[derive(Debug, Clone, Deserialize, TS)]
#[ts(optional_fields)]
pub(crate) struct Resolved {
    pub id: ElementId,
    /// A call-log line such as `locator resolved to <button>Save</button>`. A handle has none.
    pub resolution: Option<String>,
}

#[derive(Debug, Deserialize, TS)]
pub(crate) struct Match {
    pub preview: String,
    pub locator: Vec<Step>,
}

/// How far an action has come.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Stage {
    /// It has not begun, since the element's frame is hidden.
    Frame,
    Checks,
    Scroll,
    Input,
}

#[derive(Debug, Deserialize, TS)]
#[serde(tag = "status", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[ts(optional_fields)]
pub(crate) enum Reply {
    Done {
        #[serde(default)]
        value: Value,
        element: Option<Resolved>,
    },
    Waiting {
        key: String,
        /// A call-log line such as `element is not enabled`. Absent while nothing matches.
        reason: Option<String>,
        /// As in `Resolved`.
        resolution: Option<String>,
        stage: Stage,
        #[serde(default, deserialize_with = "footlight_protocol::call_log::present")]
        received: Option<Value>,
    },
    Ambiguous {
        count: usize,
        /// The first ten, each with a locator that matches it alone.
        matches: Vec<Match>,
    },
    Failed {
        kind: FailureKind,
        message: String,
        element: Option<Resolved>,
        stage: Option<Stage>,
    },
}

#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) enum FailureKind {
    Selector,
    /// The request's `root` has left the document, and the operation needs it there.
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
