//! What the engine can tell of a call that fails: about its locator, and about the page around it.

use crate::engine::{ElementId, Expectation, Op, OptionQuery};
use crate::{Locator, Need, Preferences, Progress, Result};
use footlight_protocol::inspect::ElementRef;
use footlight_protocol::locator::Step;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// All that a call asks of its locator.
#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Demand {
    pub need: Need,
    /// Any number of matches but none will do, unless the expectation says how many.
    pub takes_all: bool,
    /// The locator should match nothing that is visible, or the expectation is a negative one.
    pub wants_absence: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expectation: Option<Expectation>,
    /// Those of `selectOption`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub options: Option<Vec<OptionQuery>>,
}

/// What a wait that has no locator is for.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Awaited {
    pub kind: AwaitedKind,
    /// A glob, a URL, or the source of a regular expression. A predicate has none.
    pub pattern: Option<String>,
    pub is_regex: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum AwaitedKind {
    Request,
    Response,
    Url,
}

impl From<Need> for Demand {
    fn from(need: Need) -> Self {
        Self { need, takes_all: false, wants_absence: false, expectation: None, options: None }
    }
}

#[derive(Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Diagnosis {
    pub finding: Finding,
    /// Whole sentences for a QA engineer, the likeliest cause first. None if the locator meets the need.
    pub reasons: Vec<String>,
    /// With no match: the one sentence that says so, and guesses nothing.
    pub absence: Option<String>,
    /// The one that the reasons are about.
    pub element: Option<ElementId>,
    /// Best first. None is for another record, such as another row of a table.
    pub fixes: Vec<Fix>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Finding {
    /// Nothing stands in the call's way.
    #[default]
    Nothing,
    Absent,
    /// Several match, and the call needs one.
    Ambiguous,
    /// The call cannot work on this kind of element.
    Unfit,
    /// The element is hidden, disabled, read-only, covered or moving.
    NotReady,
}

#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Fix {
    pub locator: Vec<Step>,
    /// How sure it is, from 0 to 1. It compares across frames.
    pub score: f64,
    /// The sentence that goes with this fix, if it is not the same for all.
    pub reason: Option<String>,
    /// It is for the thing that the locator meant, within its scopes, filters and states. False when in doubt.
    pub keeps_target: bool,
    /// It asks for every name and text that the locator did, and no more loosely.
    pub keeps_words: bool,
    /// The locator surely meant this: it differs by a misspelling, or by how it asks for the same words.
    pub is_slip: bool,
    /// The whole call would go through on it now.
    pub works: bool,
    pub is_secret_field: bool,
}

/// Something in the page that may be why a call fails.
#[derive(Debug, Clone, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Clue {
    pub kind: ClueKind,
    /// Whole sentences, which do not say when.
    pub text: String,
    pub element: Option<ElementId>,
    /// How long ago it appeared, went or was refused. Absent for what came with the document, or has no time.
    pub age_ms: Option<f64>,
    /// For `Closed`: what to click first, if a click on it surely opens the place.
    pub opener: Option<Vec<Step>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum ClueKind {
    /// What the call wants was in this document, and has been removed, hidden or overwritten.
    Gone,
    /// The browser has refused to submit a form, for a field that is still invalid.
    RefusedForm,
    /// An alert or a field's validation message, which tells of a fault.
    ErrorMessage,
    /// Any other toast, status, alert or dialog.
    Message,
    LoginForm,
    /// A spinner, a skeleton or `aria-busy`.
    Busy,
    Blank,
    /// What the call wants is inside a menu, tab, dialog or section that is closed.
    Closed,
    /// It is not in the document, but is of a kind that something which is closed would draw.
    MaybeClosed,
    /// A list that it would be in draws only some of its rows.
    VirtualList,
    MorePages,
    MissingOption,
    /// The count is off by the header rows, or the like, that match too.
    HeaderInCount,
    /// The text is there, but split across elements or with invisible marks in it.
    OddText,
}

/// With the number of the document that it is about, by which its elements are named.
pub struct InDocument<T> {
    pub value: T,
    document: crate::Id,
}

impl<T> InDocument<T> {
    pub fn reference(&self, element: Option<ElementId>) -> Option<ElementRef> {
        element.map(|element| ElementRef { document: self.document, element })
    }
}

impl Locator {
    async fn inquire<T: serde::de::DeserializeOwned>(&self, op: &Op, progress: &Progress) -> Result<InDocument<T>> {
        let (document, value) = self.read_now(op, progress).await?;
        Ok(InDocument { value, document })
    }

    pub async fn diagnose(
        &self,
        demand: &Demand,
        preferences: &Preferences,
        progress: &Progress,
    ) -> Result<InDocument<Diagnosis>> {
        self.inquire(&Op::Diagnose { demand: demand.clone(), preferences: preferences.clone() }, progress).await
    }

    pub async fn clues(
        &self,
        demand: &Demand,
        preferences: &Preferences,
        progress: &Progress,
    ) -> Result<InDocument<Vec<Clue>>> {
        self.inquire(&Op::Clues { demand: demand.clone(), preferences: preferences.clone() }, progress).await
    }

    pub async fn meets(&self, demand: &Demand, progress: &Progress) -> Result<bool> {
        Ok(self.inquire(&Op::Meets { demand: demand.clone() }, progress).await?.value)
    }
}
