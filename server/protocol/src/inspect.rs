//! Picking, explaining and looking into a page.

use crate::locator::Step;
use crate::{Id, Rect};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A way to name an element. The picker ranks its candidates by an order of these.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Strategy {
    Role,
    Label,
    Placeholder,
    Text,
    TestId,
}

impl Strategy {
    /// The given ones first, then the rest in their usual order.
    pub fn order(first: &[Self]) -> Vec<Self> {
        let mut order = Vec::new();
        for strategy in first.iter().chain(&[Self::Role, Self::Label, Self::Placeholder, Self::Text, Self::TestId]) {
            if !order.contains(strategy) {
                order.push(*strategy);
            }
        }
        order
    }
}

/// Names one element for as long as it lives, and never another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct ElementRef {
    pub document: Id,
    pub element: u64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct ElementSummary {
    pub r#ref: ElementRef,
    pub role: String,
    pub name: String,
    /// In the page's viewport.
    pub rect: Option<Rect>,
}

/// An element, by where it is or by its reference.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(untagged, expecting = "expected x and y, or an element")]
pub enum Spot {
    Point { x: f64, y: f64 },
    Element { element: ElementRef },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Candidate {
    pub code: String,
    pub steps: Vec<Step>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Assertion {
    /// On the first candidate.
    #[serde(default)]
    pub code: String,
    /// Under its JavaScript name, such as `toHaveValue`.
    pub matcher: String,
    pub not: bool,
    pub arguments: Vec<String>,
}

/// The result of `suggestLocators`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Picked {
    pub element: Option<ElementSummary>,
    pub candidates: Vec<Candidate>,
    pub assertions: Vec<Assertion>,
}

/// The result of `previewLocator`. It has no count if the text holds no locator.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Preview {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<usize>,
    #[serde(default)]
    pub boxes: Vec<Rect>,
}

/// The result of `explainLocator`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Explanation {
    pub count: usize,
    pub links: Vec<Link>,
    /// The likeliest cause first.
    pub reasons: Vec<String>,
    #[serde(default)]
    pub evidence: Vec<Evidence>,
    pub suggestions: Vec<Suggestion>,
}

/// What one of an explanation's reasons rests on.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
pub struct Evidence {
    /// Its index.
    pub reason: usize,
    #[serde(flatten)]
    pub source: Source,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Source {
    Request(Id),
    Message(Id),
    Element(ElementRef),
    Tab(Id),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Link {
    /// The locator as far as this link.
    pub code: String,
    /// This link alone.
    pub step: String,
    pub count: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Suggestion {
    pub code: String,
    pub steps: Vec<Step>,
    /// The whole entry, with this in place of the locator that failed.
    pub entry: String,
    /// It is a click to make first, and the call keeps its locator.
    #[serde(default)]
    pub opens: bool,
}

impl Suggestion {
    pub fn in_words(&self) -> String {
        format!("{} {}", if self.opens { "Do this first:" } else { "This matches one element:" }, self.code)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Tree {
    pub nodes: Vec<TreeNode>,
    pub truncated: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct TreeNode {
    /// Absent for a run of text.
    pub element: Option<ElementRef>,
    pub depth: usize,
    pub role: String,
    pub name: String,
    pub states: Vec<String>,
}

/// A line of the page's console, or an uncaught error, whose level is `pageerror`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct PageMessage {
    pub id: Id,
    pub level: String,
    pub text: String,
    /// Milliseconds since 1970.
    #[serde(default)]
    pub timestamp: f64,
    pub tab: Id,
    /// The URL of the script, a colon and the line.
    pub source: Option<String>,
    /// The arguments that can be opened.
    pub objects: Vec<crate::panels::PageValue>,
}

impl PageMessage {
    pub fn is_error(&self) -> bool {
        matches!(self.level.as_str(), "pageerror" | "error" | "assert")
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PageRequest {
    pub id: Id,
    pub method: String,
    pub url: String,
    pub resource_type: String,
    pub status: Option<u16>,
    pub failure: Option<String>,
    /// Set once it has ended, well or not.
    pub duration_ms: Option<u64>,
    /// When it was sent, in milliseconds since 1970.
    pub timestamp: f64,
    pub tab: Id,
    /// It is for the tab's own document.
    pub is_navigation: bool,
    pub redirected_from: Option<Id>,
    /// Its response's `WWW-Authenticate`.
    pub challenge: Option<String>,
}

impl PageRequest {
    /// The page has given it up itself, or has left.
    pub fn was_cancelled(&self) -> bool {
        self.failure.as_deref() == Some("net::ERR_ABORTED")
    }

    /// As far as it had come by this time, if it had been sent.
    pub fn as_at(&self, time: f64) -> Option<Self> {
        let has_ended = self.duration_ms.is_none_or(|duration| self.timestamp + duration as f64 <= time + 1.0);
        let pending = || Self { status: None, failure: None, duration_ms: None, challenge: None, ..self.clone() };
        (self.timestamp <= time).then(|| if has_ended { self.clone() } else { pending() })
    }

    pub fn has_failed(&self) -> bool {
        self.status >= Some(400) || (self.failure.is_some() && !self.was_cancelled())
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Completions {
    /// The UTF-16 offset where the text to replace starts. It ends at the cursor.
    pub from: usize,
    pub options: Vec<Completion>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Completion {
    pub label: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    pub kind: CompletionKind,
    /// Inserted in place of the label; `$0` marks the cursor.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub insert: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum CompletionKind {
    Method,
    Property,
    Variable,
    Option,
    Value,
}
