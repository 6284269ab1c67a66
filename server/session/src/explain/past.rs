//! What a snapshot does not show by itself, and earlier ones tell: what is new in it, what has gone, and other tabs.

use super::Inquiry;
use super::cause::Cause;
use super::clues::Found;
use super::history::History;
use crate::past::Shown;
use crate::picker::looking;
use crate::{LocatorRequirement, Session};
use footlight_driver::{ClueKind, Locator, Page};
use footlight_protocol::timeline::Phase;
use footlight_trace::{Call, Scene};

/// Each takes the drawing of a page.
const MAX_LOOKS_BACK: usize = 6;

impl Session {
    /// The calls before the moment in its tab, latest first.
    fn calls_before(&self, shown: &Shown) -> Vec<Call> {
        let is_before =
            |call: &&Call| !call.is_step && call.tab == Some(shown.tab) && call.start < shown.moment.timestamp;
        self.trace().lock().calls.iter().rev().filter(is_before).cloned().collect()
    }

    /// A snapshot was built just now, so the times that it has for its messages are of no use.
    pub(super) async fn date_clues(&self, clues: &mut Vec<Found>, inquiry: &Inquiry, shown: &Shown, history: &History) {
        clues.retain(|found| !matches!(found.clue.kind, ClueKind::Gone | ClueKind::RefusedForm));
        for found in clues.iter_mut() {
            found.time = None;
        }
        let is_message = |found: &Found| matches!(found.clue.kind, ClueKind::ErrorMessage | ClueKind::Message);
        let Some(action) = self.calls_before(shown).into_iter().find(|call| call.is_input() && call.error.is_none())
        else {
            return;
        };
        if !clues.iter().any(is_message) || history.is_part_of_load(history.now) {
            return;
        }
        let Ok(Some(scene)) = self.scene(&self.trace(), &action, Phase::Before) else { return };
        let look = async |page: Page| self.find_clues(&Inquiry::of_page(page, inquiry.state)).await;
        let Ok(earlier) = self.look_at(&scene, look).await else { return };
        for found in clues.iter_mut().filter(|found| is_message(found)) {
            found.is_new = earlier.iter().all(|old| old.clue.text != found.clue.text);
        }
    }

    async fn is_met_in(&self, scene: &Scene, inquiry: &Inquiry, locator: &Locator) -> bool {
        let look = async |page: Page| {
            let (there, progress) = (Locator::new(page.main_frame(), None, locator.steps().to_vec(), false), looking());
            progress.bound(there.meets(&inquiry.demand(), &progress)).await.unwrap_or(false)
        };
        self.look_at(scene, look).await.unwrap_or(false)
    }

    pub(super) async fn find_elsewhere(&self, inquiry: &Inquiry, shown: &Shown) -> Option<Cause> {
        let locator = inquiry.locator.as_ref().filter(|_| inquiry.requirement != LocatorRequirement::Absence)?;
        let trace = self.trace();
        let tabs = trace.lock().snapshots.other_tabs(shown.tab, shown.moment.timestamp);
        for scene in tabs.iter().take(MAX_LOOKS_BACK) {
            if self.is_met_in(scene, inquiry, locator).await {
                let url = crate::secrets::shown_text(&crate::clipped_to(&scene.document.url, 100));
                return Some(Cause::new(0.79, format!("It is in another tab, at {url}.")));
            }
        }

        let mut later = self.scene(&trace, &shown.call, shown.moment.phase).ok()??.document;
        let (mut looks, mut next) = (0, shown.call.clone());
        for (age, call) in self.calls_before(shown).into_iter().enumerate() {
            for phase in [Phase::After, Phase::Before] {
                let Ok(Some(scene)) = self.scene(&trace, &call, phase) else { continue };
                if scene.document == later || (call.id == shown.call.id && phase == Phase::After) {
                    continue;
                }
                if looks == MAX_LOOKS_BACK || scene.document.url != later.url {
                    return None;
                }
                if self.is_met_in(&scene, inquiry, locator).await {
                    let sentence = match phase {
                        Phase::Before => format!("It was there, and has gone: it went during {}.", call.title),
                        Phase::After => format!("It was there after {}, and had gone by {}.", call.title, next.title),
                    };
                    return Some(Cause::new(
                        if age <= 2 { super::cause::ELSEWHERE } else { 0.7 },
                        self.secrets().mask().code(&sentence),
                    ));
                }
                looks += 1;
                later = scene.document;
            }
            next = call;
        }
        None
    }
}
