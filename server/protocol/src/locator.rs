//! A locator as data.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(untagged, expecting = "expected string or RegExp")]
pub enum TextMatch {
    Text { text: String, exact: bool },
    Pattern { regex: String, flags: String },
}

impl TextMatch {
    pub fn is_exact(&self) -> bool {
        matches!(self, Self::Text { exact: true, .. })
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct RoleQuery {
    pub role: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<TextMatch>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<TextMatch>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checked: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub disabled: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selected: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expanded: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub include_hidden: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pressed: Option<bool>,
}

/// One link of a locator.
///
/// - `selector` is anything that `locator(string)` takes, `>>` included.
/// - `chain` is `a.locator(b)`. `within` applies to all the steps before it, as in `a.within(b)`.
/// - `ref` is `getByRef`. The driver picks the frame from a prefix such as `f1`.
/// - `enterFrame` goes into the iframe matched so far, and `anyFrame` is `frameLocator()` with no selector. The driver
///   resolves both, so the page engine never sees one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Step {
    Selector { selector: String },
    Role(RoleQuery),
    Text { r#match: TextMatch },
    Label { r#match: TextMatch },
    Placeholder { r#match: TextMatch },
    AltText { r#match: TextMatch },
    Title { r#match: TextMatch },
    TestId { attribute: String, r#match: TextMatch },
    HasText { r#match: TextMatch },
    HasNotText { r#match: TextMatch },
    Has { locator: Vec<Step> },
    HasNot { locator: Vec<Step> },
    And { locator: Vec<Step> },
    Or { locator: Vec<Step> },
    Chain { locator: Vec<Step> },
    Within { locator: Vec<Step> },
    Nth { index: i64 },
    Visible { visible: bool },
    Ref { r#ref: String },
    EnterFrame,
    AnyFrame,
}

impl Step {
    pub fn selector(selector: impl Into<String>) -> Self {
        Self::Selector { selector: selector.into() }
    }

    pub fn crosses_frames(&self) -> bool {
        matches!(self, Self::EnterFrame | Self::AnyFrame)
    }

    /// The locator that this step takes as its argument.
    pub fn inner_mut(&mut self) -> Option<&mut Vec<Step>> {
        match self {
            Self::Has { locator }
            | Self::HasNot { locator }
            | Self::And { locator }
            | Self::Or { locator }
            | Self::Chain { locator }
            | Self::Within { locator } => Some(locator),
            _ => None,
        }
    }
}

/// The same locator with a step for each `>>` part, and `a.within(b)` turned into `b.locator(a)`.
pub fn unfold(steps: &[Step]) -> Vec<Step> {
    let mut unfolded = Vec::new();
    for step in steps {
        match step {
            Step::Selector { selector } => {
                let parts = split_selector(selector);
                // A capture refers to its own string, and an empty part is the engine's to report.
                let captures = |part: &&str| part.strip_prefix('*').is_some_and(|rest| engine_name(rest).is_some());
                if parts.iter().any(|part| part.is_empty() || captures(part)) {
                    unfolded.push(step.clone());
                } else {
                    unfolded.extend(parts.into_iter().map(step_for_part));
                }
            }
            Step::Within { locator } => {
                let inner = std::mem::replace(&mut unfolded, unfold(locator));
                unfolded.push(Step::Chain { locator: inner });
            }
            _ => unfolded.push(step.clone()),
        }
    }
    unfolded
}

/// The locator as a context with `locateOnlyVisible` reads it. A filter on visibility that it has already wins.
pub fn only_visible(steps: &[Step]) -> Vec<Step> {
    let mut steps = counting_only_visible(steps);
    filter_end(&mut steps);
    steps
}

fn counting_only_visible(steps: &[Step]) -> Vec<Step> {
    let mut filtered = Vec::new();
    for mut step in unfold(steps) {
        if matches!(step, Step::Nth { .. }) {
            filter_end(&mut filtered);
        } else if let Some(inner) = step.inner_mut() {
            *inner = counting_only_visible(inner);
        }
        filtered.push(step);
    }
    filtered
}

fn filter_end(steps: &mut Vec<Step>) {
    let last = steps.iter().rfind(|step| !matches!(step, Step::Nth { .. }));
    if last.is_some_and(|step| !matches!(step, Step::Visible { .. })) {
        steps.push(Step::Visible { visible: true });
    }
}

fn engine_name(part: &str) -> Option<&str> {
    let name = part.split_once('=')?.0.trim();
    (!name.is_empty() && name.chars().all(|each| each.is_ascii_alphanumeric() || "_-:".contains(each))).then_some(name)
}

fn step_for_part(part: &str) -> Step {
    let step = match part.split_once('=') {
        Some(("nth", index)) => index.parse().ok().map(|index| Step::Nth { index }),
        Some(("visible", visible)) => visible.parse().ok().map(|visible| Step::Visible { visible }),
        Some(("internal:control", "enter-frame")) => Some(Step::EnterFrame),
        Some(("aria-ref", name)) => Some(Step::Ref { r#ref: name.to_owned() }),
        _ => None,
    };
    step.unwrap_or_else(|| Step::selector(part))
}

/// Splits at each `>>` that is outside quotes.
fn split_selector(selector: &str) -> Vec<&str> {
    let bytes = selector.as_bytes();
    let (mut parts, mut start, mut at, mut quote) = (Vec::new(), 0, 0, None);
    while let Some(&byte) = bytes.get(at) {
        match (byte, quote) {
            (b'\\', _) => at += 1,
            (_, Some(open)) if byte == open => quote = None,
            (b'"' | b'\'' | b'`', None) if !is_bare_text(&selector[start..at]) => quote = Some(byte),
            (b'>', None) if bytes.get(at + 1) == Some(&b'>') => {
                parts.push(selector[start..at].trim());
                at += 1;
                start = at + 1;
            }
            _ => {}
        }
        at += 1;
    }
    parts.push(selector[start..].trim());
    parts
}

/// In `text=it's`, the apostrophe opens no quote.
fn is_bare_text(part: &str) -> bool {
    engine_name(part) == Some("text") && part.split_once('=').is_some_and(|(_, body)| !body.is_empty())
}
