//! Why a locator fails, and what would work. The engine judges each document; this looks across frames.

use super::cause::{BARE_FACT, CERTAIN, Cause};
use super::{FixRule, Inquiry};
use crate::picker::looking;
use crate::{Result, Session};
use footlight_driver::{
    Demand, Diagnosis, Error, Finding, Fix, Frame, Locator, MAX_FRAMES, Need, Preferences, Progress,
};
use footlight_protocol::code::{self, Language};
use footlight_protocol::inspect::{Explanation, Link, Source, Suggestion};
use footlight_protocol::locator::{Step, unfold};
use futures_util::future::join_all;

const MAX_SUGGESTIONS: usize = 4;
/// A near miss in another frame is two mistakes, so it ranks under an equal one here.
const OTHER_FRAME_DISCOUNT: f64 = 0.9;

struct Search<'a> {
    top: &'a Frame,
    steps: Vec<Step>,
    demand: Demand,
    preferences: Preferences,
    progress: Progress,
}

/// A fix whose locator is whole, with the sentences that lead to it.
struct Lead {
    fix: Fix,
    reasons: Vec<String>,
}

impl Session {
    /// The count at each link, and what is wrong with the locator or its element.
    pub(super) async fn diagnose_locator(
        &self,
        inquiry: &Inquiry,
        locator: &Locator,
    ) -> Result<(Explanation, Option<Cause>)> {
        let search = Search {
            top: locator.frame(),
            steps: unfold(locator.steps()),
            demand: inquiry.demand(),
            preferences: self.preferences(locator.page()),
            progress: looking(),
        };
        Ok(search.progress.bound(search.explain(inquiry.rule)).await?)
    }
}

/// How well a near match explains that the locator has this many matches.
fn weight_of(fix: &Fix, count: usize) -> f64 {
    match (count, fix.is_slip) {
        (0, true) => CERTAIN,
        (0, false) => BARE_FACT + 0.3 * fix.score,
        _ => BARE_FACT,
    }
}

fn at(frame: &Frame, steps: &[Step]) -> Locator {
    Locator::new(frame.clone(), None, steps.to_vec(), false)
}

/// Splits into the way to the last frame, and the steps inside it.
fn split_at_last_frame(steps: &[Step]) -> (&[Step], &[Step]) {
    steps.split_at(steps.iter().rposition(Step::crosses_frames).map_or(0, |last| last + 1))
}

impl Search<'_> {
    async fn count(&self, frame: &Frame, steps: &[Step]) -> footlight_driver::Result<usize> {
        match at(frame, steps).count(&self.progress).await {
            // Such as a frame step on an element that is no frame.
            Err(Error::Element(_)) => Ok(0),
            count => count,
        }
    }

    async fn explain(&self, rule: FixRule) -> footlight_driver::Result<(Explanation, Option<Cause>)> {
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
        if self.demand.wants_absence || (self.demand.takes_all && explanation.count > 0) {
            return Ok((explanation, None));
        }

        let (mut cause, mut leads) = self.look_here(cut).await?;
        if explanation.count == 0 {
            let frames = self.top.page().frames();
            let frames = frames.iter().filter(|frame| frame.has_document()).take(MAX_FRAMES);
            // A frame that goes away meanwhile has nothing to offer.
            leads.extend(join_all(frames.map(|frame| self.look_in(frame))).await.into_iter().flatten().flatten());
        }
        leads.sort_by(|one, other| other.fix.score.total_cmp(&one.fix.score));
        let mut has_lead = false;
        for Lead { fix, reasons } in leads {
            let steps = &fix.locator;
            let is_new = *steps != self.steps && cause.fixes.iter().all(|known| known.steps != *steps);
            if !is_new || cause.fixes.len() == MAX_SUGGESTIONS {
                continue;
            }
            let count = self.count(self.top, steps).await.unwrap_or(0);
            if count == 0 || (count > 1 && !self.demand.takes_all) {
                continue;
            }
            // What a fix has found is worth saying even if the fix is not offered.
            if !std::mem::replace(&mut has_lead, true) {
                cause.sentences = reasons;
                cause.weight = cause.weight.max(weight_of(&fix, explanation.count));
                // This is the element that was meant, so any other would be the wrong one.
                if fix.is_slip && !fix.works && explanation.count == 0 {
                    break;
                }
            }
            if fix.works && rule.allows(&fix, explanation.count) {
                let code = code::locator(steps, Language::JavaScript);
                cause.fixes.push(Suggestion { entry: code.clone(), code, steps: fix.locator, opens: false });
            }
        }
        Ok((explanation, Some(cause).filter(|cause| !cause.sentences.is_empty())))
    }

    /// Asks the document that the locator is written for.
    async fn look_here(&self, cut: Option<usize>) -> footlight_driver::Result<(Cause, Vec<Lead>)> {
        let (head, tail) = self.steps.split_at(cut.unwrap_or(self.steps.len()));
        let of_frame = Need::None.into();
        let demand = if cut.is_some() { &of_frame } else { &self.demand };
        let (source, diagnosis) = match at(self.top, head).diagnose(demand, &self.preferences, &self.progress).await {
            Ok(found) => (found.reference(found.value.element).map(Source::Element), found.value),
            Err(Error::Element(reason)) => {
                (None, Diagnosis { finding: Finding::Unfit, reasons: vec![reason], ..Diagnosis::default() })
            }
            Err(error) => return Err(error),
        };
        let Diagnosis { finding, mut reasons, absence, fixes, .. } = diagnosis;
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
        let weight = match finding {
            Finding::Ambiguous | Finding::Unfit => CERTAIN + 0.02,
            Finding::NotReady => 0.69,
            Finding::Absent | Finding::Nothing => BARE_FACT,
        };
        let in_brief = absence.or_else(|| reasons.first().cloned());
        Ok((Cause { weight, sentences: reasons, source, fixes: Vec::new(), in_brief }, leads))
    }

    /// Tries the locator's last steps in another frame.
    async fn look_in(&self, frame: &Frame) -> footlight_driver::Result<Vec<Lead>> {
        let (own_way, inside) = split_at_last_frame(&self.steps);
        let is_own =
            at(self.top, &self.steps).innermost_frame().await.ok().flatten().is_some_and(|own| own.id() == frame.id());
        // Ways start at the main frame, so a locator that starts from another cannot use one.
        if is_own || self.top.parent().is_some() || !frame.responds().await {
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
        let there = at(frame, inside);
        let Diagnosis { reasons, fixes, .. } =
            there.diagnose(&self.demand, &self.preferences, &self.progress).await?.value;
        let works = count > 0 && there.meets(&self.demand, &self.progress).await?;
        let unchanged = (count == 1 || works).then(|| Fix {
            is_slip: true,
            works,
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
