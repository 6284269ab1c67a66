//! Why a locator fails, and what would work. The engine judges each document; this looks across frames.

use crate::picker::looking;
use crate::{Result, Session};
use footlight_driver::{Diagnosis, Error, Fix, Frame, Locator, MAX_FRAMES, Need, Preferences, Progress};
use footlight_protocol::code::{self, Language};
use footlight_protocol::inspect::{Explanation, Link, Suggestion};
use footlight_protocol::locator::{Step, unfold};
use footlight_protocol::locator_methods::LocatorRequirement;

const MAX_SUGGESTIONS: usize = 4;
/// A near miss in another frame is two mistakes, so it ranks under an equal one here.
const OTHER_FRAME_DISCOUNT: f64 = 0.9;

/// Which fixes may be offered. Each kind is among those of the one before it.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub enum FixRule {
    Any,
    /// Those for the scope and the record that the locator meant.
    SameTarget,
    /// The locator of an assertion that has found its one element is not at fault.
    SameTargetUnlessFound,
    /// The words of the locator are what the call expects of the page.
    SameWords,
}

impl FixRule {
    /// `count` is that of the locator that failed.
    fn allows(self, fix: &Fix, count: usize) -> bool {
        match self {
            Self::Any => true,
            Self::SameTarget => fix.keeps_target,
            Self::SameTargetUnlessFound => fix.keeps_target && count != 1,
            Self::SameWords => fix.keeps_target && (count > 1 || (count == 0 && fix.keeps_words)),
        }
    }
}

struct Inquiry<'a> {
    top: &'a Frame,
    steps: Vec<Step>,
    preferences: Preferences,
    progress: Progress,
}

/// A fix whose locator is whole, with the sentences that lead to it.
struct Lead {
    fix: Fix,
    reasons: Vec<String>,
}

impl Session {
    pub async fn explain(
        &self,
        locator: &Locator,
        requirement: LocatorRequirement,
        rule: FixRule,
    ) -> Result<Explanation> {
        let preferences = self.preferences(locator.page());
        let inquiry =
            Inquiry { top: locator.frame(), steps: unfold(locator.steps()), preferences, progress: looking() };
        Ok(inquiry.progress.bound(inquiry.explain(requirement, rule)).await?)
    }
}

fn at(frame: &Frame, steps: &[Step]) -> Locator {
    Locator::new(frame.clone(), None, steps.to_vec(), false)
}

/// Splits into the way to the last frame, and the steps inside it.
fn split_at_last_frame(steps: &[Step]) -> (&[Step], &[Step]) {
    steps.split_at(steps.iter().rposition(Step::crosses_frames).map_or(0, |last| last + 1))
}

impl Inquiry<'_> {
    async fn count(&self, frame: &Frame, steps: &[Step]) -> footlight_driver::Result<usize> {
        match at(frame, steps).count(&self.progress).await {
            // Such as a frame step on an element that is no frame.
            Err(Error::Element(_)) => Ok(0),
            count => count,
        }
    }

    async fn explain(&self, requirement: LocatorRequirement, rule: FixRule) -> footlight_driver::Result<Explanation> {
        let mut explanation = Explanation::default();
        // The steps before this are where the fault is: all of them, or the way to a frame that is not found.
        let mut cut = None;
        let mut printed = 0;
        for end in (1..=self.steps.len()).filter(|end| !self.steps[end - 1].crosses_frames()) {
            explanation.count = self.count(self.top, &self.steps[..end]).await?;
            let code = code::locator(&self.steps[..end], Language::JavaScript);
            let step = code[printed.max("page".len()) + 1..].to_owned();
            printed = code.len();
            explanation.links.push(Link { code, step, count: explanation.count });
            if self.steps.get(end) == Some(&Step::EnterFrame) && explanation.count != 1 {
                cut = cut.or(Some(end));
            }
        }
        let need = match requirement {
            LocatorRequirement::One(need) => need,
            LocatorRequirement::Many if explanation.count == 0 => Need::None,
            _ => return Ok(explanation),
        };

        let (mut reasons, mut leads) = self.look_here(cut, need).await?;
        if explanation.count == 0 {
            for frame in self.top.page().frames().iter().filter(|frame| frame.has_document()).take(MAX_FRAMES) {
                // A frame that goes away meanwhile has nothing to offer.
                leads.extend(self.look_in(frame, need).await.unwrap_or_default());
            }
        }
        leads.sort_by(|one, other| other.fix.score.total_cmp(&one.fix.score));
        let mut has_reasons = false;
        for Lead { fix, reasons: own_reasons } in leads {
            let steps = &fix.locator;
            let is_new = *steps != self.steps && explanation.suggestions.iter().all(|known| known.steps != *steps);
            if !is_new
                || explanation.suggestions.len() == MAX_SUGGESTIONS
                || self.count(self.top, steps).await.ok() != Some(1)
            {
                continue;
            }
            // What a fix has found is worth saying even if the fix is not offered.
            if !std::mem::replace(&mut has_reasons, true) {
                reasons = own_reasons;
            }
            if rule.allows(&fix, explanation.count) {
                let code = code::locator(steps, Language::JavaScript);
                explanation.suggestions.push(Suggestion { entry: code.clone(), code, steps: fix.locator });
            }
        }
        Ok(Explanation { reasons, ..explanation })
    }

    /// Asks the document that the locator is written for.
    async fn look_here(&self, cut: Option<usize>, need: Need) -> footlight_driver::Result<(Vec<String>, Vec<Lead>)> {
        let (head, tail) = self.steps.split_at(cut.unwrap_or(self.steps.len()));
        let need = if cut.is_some() { Need::None } else { need };
        let Diagnosis { mut reasons, fixes } =
            match at(self.top, head).diagnose(need, &self.preferences, &self.progress).await {
                Err(Error::Element(reason)) => Diagnosis { reasons: vec![reason], fixes: Vec::new() },
                diagnosis => diagnosis?,
            };
        if cut.is_some() {
            reasons.insert(0, format!("{} must match one frame.", code::describe(head)));
        }
        let lead = |fix: Fix| {
            let own = fix.reason.clone().filter(|reason| !reasons.contains(reason));
            Lead {
                fix: Fix { locator: [split_at_last_frame(head).0, &fix.locator, tail].concat(), ..fix },
                reasons: own.into_iter().chain(reasons.clone()).collect(),
            }
        };
        let leads = fixes.into_iter().map(lead).collect();
        Ok((reasons, leads))
    }

    /// Tries the locator's last steps in another frame.
    async fn look_in(&self, frame: &Frame, need: Need) -> footlight_driver::Result<Vec<Lead>> {
        let (own_way, inside) = split_at_last_frame(&self.steps);
        let is_own =
            at(self.top, &self.steps).innermost_frame().await.ok().flatten().is_some_and(|own| own.id() == frame.id());
        // Ways start at the main frame, so a locator that starts from another cannot use one.
        if is_own || self.top.parent().is_some() {
            return Ok(Vec::new());
        }
        let way = frame.way(&self.preferences).await?;
        let place = match way.split_last() {
            None => "It is in the page itself, not inside a frame.".to_owned(),
            Some((_, owner)) if own_way.is_empty() => format!(
                "It is inside an iframe, {}, and a locator does not look into frames by itself.",
                code::describe(owner)
            ),
            Some((_, owner)) => format!("It is inside another iframe, {}.", code::describe(owner)),
        };
        let count = self.count(frame, inside).await?;
        let Diagnosis { reasons, fixes } = at(frame, inside).diagnose(need, &self.preferences, &self.progress).await?;
        let unchanged = (count == 1).then(|| Fix {
            locator: inside.to_vec(),
            score: 1.0,
            reason: None,
            keeps_target: true,
            keeps_words: true,
            is_secret_field: false,
        });
        let lead = |fix: Fix| Lead {
            reasons: fix
                .reason
                .clone()
                .map_or_else(|| reasons.clone(), |reason| vec![reason])
                .into_iter()
                .chain([place.clone()])
                .collect(),
            fix: Fix {
                locator: [way.as_slice(), &fix.locator].concat(),
                score: if count == 0 { fix.score * OTHER_FRAME_DISCOUNT } else { fix.score },
                // A frame that the locator names is its scope.
                keeps_target: fix.keeps_target && own_way.is_empty(),
                ..fix
            },
        };
        Ok(unchanged.into_iter().chain(fixes).map(lead).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::{Fix, FixRule};

    #[test]
    fn a_repair_never_changes_the_target_or_the_words_that_a_step_checks() {
        use FixRule::*;
        for (rule, keeps_target, keeps_words, count, is_allowed) in [
            (Any, false, false, 0, true),
            (SameTarget, false, true, 0, false),
            (SameTarget, true, false, 0, true),
            (SameTargetUnlessFound, true, true, 1, false),
            (SameTargetUnlessFound, true, false, 0, true),
            (SameWords, true, false, 0, false),
            (SameWords, true, true, 0, true),
            (SameWords, true, true, 1, false),
            (SameWords, true, false, 2, true),
            (SameWords, false, true, 2, false),
        ] {
            let fix = Fix {
                locator: Vec::new(),
                score: 1.0,
                reason: None,
                keeps_target,
                keeps_words,
                is_secret_field: false,
            };
            assert_eq!(rule.allows(&fix, count), is_allowed, "{rule:?} on {count} matches: {fix:?}");
        }
    }
}
