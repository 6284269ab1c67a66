//! What the page shows, or has shown, that bears on a failing call.

use super::Inquiry;
use super::cause::{Cause, in_words};
use super::history::History;
use crate::picker::looking;
use crate::{LocatorRequirement, Session, clipped_to};
use footlight_driver::{Clue, ClueKind, Locator, Page};
use footlight_protocol::code::{self, Language};
use footlight_protocol::inspect::{ElementRef, Source, Suggestion};
use footlight_protocol::locator::Step;
use futures_util::future::join_all;

const MAX_TABS: usize = 8;

pub struct Found {
    pub clue: Clue,
    element: Option<ElementRef>,
    /// When it happened, in milliseconds since 1970.
    pub time: Option<f64>,
    /// It has come since the last action, though it is not known when.
    pub is_new: bool,
}

impl Session {
    /// In the locator's own document, and in the tab's if that is another.
    pub(super) async fn find_clues(&self, inquiry: &Inquiry) -> Vec<Found> {
        let (progress, demand, preferences) = (looking(), inquiry.demand(), self.preferences(&inquiry.page));
        let in_page = Locator::new(inquiry.page.main_frame(), None, Vec::new(), false);
        let own = inquiry.locator.as_ref().unwrap_or(&in_page);
        let way = &own.steps()[..own.steps().iter().rposition(Step::crosses_frames).map_or(0, |last| last + 1)];
        let is_in_frame = !way.is_empty() || own.frame().parent().is_some();

        let mut found = Vec::new();
        for locator in [Some(own), is_in_frame.then_some(&in_page)].into_iter().flatten() {
            let Ok(clues) = progress.bound(locator.clues(&demand, &preferences, &progress)).await else { continue };
            let answered = crate::activity::now();
            for mut clue in clues.value.iter().cloned() {
                clue.opener = clue.opener.map(|steps| [way, &steps].concat());
                found.push(Found {
                    is_new: false,
                    element: clues.reference(clue.element),
                    time: clue.age_ms.map(|age| answered - age),
                    clue,
                });
            }
        }
        found
    }
}

pub fn cause_of(Found { clue, element, time, is_new }: Found, history: &History) -> Option<Cause> {
    let with_document = history.visits.iter().rfind(|visit| visit.is_new_document).map_or(0.0, |visit| visit.timestamp);
    let is_recent = is_new || history.is_recent(time.unwrap_or(with_document));
    // A document that answers a form says how that went. Any other has the banners that it always has.
    let is_answer = history.document().is_some_and(|it| it.method != "GET" || it.redirected_from.is_some());
    let is_news = is_new || time.map_or(is_answer, |time| !history.is_part_of_load(time));
    let weight = match clue.kind {
        ClueKind::MissingOption | ClueKind::OddText => 0.955,
        ClueKind::RefusedForm if is_recent => 0.92,
        ClueKind::RefusedForm => 0.55,
        ClueKind::HeaderInCount => 0.83,
        // Under the error or the request that may have made it go.
        ClueKind::Gone => 0.71,
        ClueKind::Closed => 0.78,
        ClueKind::ErrorMessage if is_recent && is_news => 0.8,
        ClueKind::ErrorMessage if is_news || (is_recent && time.is_some()) => 0.65,
        ClueKind::VirtualList => 0.68,
        ClueKind::MaybeClosed => 0.61,
        ClueKind::MorePages => 0.6,
        ClueKind::Message if is_recent && is_news => 0.52,
        ClueKind::Busy => 0.49,
        ClueKind::Blank => 0.46,
        ClueKind::ErrorMessage | ClueKind::Message | ClueKind::LoginForm => return None,
    };
    let sentence = match (clue.kind, time) {
        (ClueKind::Gone, Some(time)) => {
            format!("{} It went{}, {} ago.", clue.text, history.when(time), in_words(history.now - time))
                .replace("went,", "went")
        }
        (ClueKind::ErrorMessage | ClueKind::Message, Some(time)) if history.action_before(time).is_some() => {
            format!("{} It appeared{}.", clue.text, history.when(time))
        }
        _ => clue.text,
    };
    let fixes = clue.opener.map(|steps| {
        let code = format!("await {}.click();", code::locator(&steps, Language::JavaScript));
        Suggestion { entry: code.clone(), code, steps, opens: true }
    });
    Some(Cause {
        fixes: fixes.into_iter().collect(),
        ..Cause::new(weight, sentence).shown_by(element.map(Source::Element))
    })
}

pub async fn in_other_tabs(inquiry: &Inquiry, count: usize) -> Option<Cause> {
    let (page, demand) = (&inquiry.page, inquiry.demand());
    let is_sought = count == 0 || inquiry.expectation.is_some();
    let locator = inquiry.locator.as_ref().filter(|_| is_sought && inquiry.requirement != LocatorRequirement::Absence);
    let has_it = async |tab: Page| {
        let is_there = match (locator, &inquiry.awaited) {
            (Some(locator), _) if tab.dialog().is_none() && tab.responds().await => {
                let (there, progress) =
                    (Locator::new(tab.main_frame(), None, locator.steps().to_vec(), false), looking());
                progress.bound(there.meets(&demand, &progress)).await.ok()?
            }
            (None, Some(awaited)) => super::patterns::is_awaited_url(awaited, &tab.address()),
            _ => false,
        };
        is_there.then_some(tab)
    };
    // The tabs of the user's own browser are none of our business, unless they belong with this one.
    let is_related = |tab: &Page| tab.opener() == Some(page.id()) || page.opener() == Some(tab.id());
    let mut others = page.context().pages();
    others.retain(|tab| tab.id() != page.id() && (is_related(tab) || !page.context().is_profile()));
    let tab = join_all(others.into_iter().rev().take(MAX_TABS).map(has_it)).await.into_iter().flatten().next()?;

    let url = crate::secrets::shown_text(&clipped_to(&tab.address(), 100));
    let cause = if tab.opener() == Some(page.id()) {
        let remedy = "Get that with page.waitForEvent('popup'), and make the call on it.";
        Cause::new(0.91, format!("It is in another tab: the popup at {url}, which this page opened. {remedy}"))
    } else {
        Cause::new(if tab.id() > page.id() { 0.79 } else { 0.63 }, format!("It is in another tab, at {url}."))
    };
    Some(cause.shown_by(Source::Tab(tab.id())))
}
