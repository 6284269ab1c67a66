//! Looks into the page in the live view: what is at a point, its locators, and the accessibility tree.

use crate::{Result, Session};
use footlight_driver::{Element, Error, Locator, Page, Preferences, Progress};
use footlight_protocol::Point;
use footlight_protocol::code::{self, Language};
use footlight_protocol::inspect::{Candidate, ElementSummary, Picked, Preview, Spot, Strategy, Tree};
use std::time::Duration;

/// Looking must end soon even on a page that does not answer.
const LOOK_TIME: Duration = Duration::from_secs(5);
const OUTLINES: usize = 200;
const TREE_NODES: usize = 3000;

pub(crate) fn looking() -> Progress {
    Progress::with_timeout(LOOK_TIME)
}

async fn find(page: &Page, spot: Spot) -> footlight_driver::Result<Option<Element>> {
    match spot {
        Spot::Point { x, y } => page.element_at(Point { x, y }).await,
        Spot::Element { element } => Ok(page.element(element)),
    }
}

/// An element that has gone is an empty answer, not a failure.
fn or_nothing<T: Default>(result: footlight_driver::Result<T>) -> Result<T> {
    match result {
        Err(Error::ElementDetached | Error::DocumentGone | Error::FrameDetached) => Ok(T::default()),
        result => Ok(result?),
    }
}

impl Session {
    pub async fn set_locator_order(&self, first: &[Strategy]) {
        *self.0.locator_order.lock() = Strategy::order(first);
        if let Some(page) = self.shown_page().filter(|page| page.context().is_recording()) {
            let _ = looking().bound(page.context().start_recording(&self.preferences(&page))).await;
        }
        self.refresh_view();
    }

    pub fn preferences(&self, page: &Page) -> Preferences {
        Preferences {
            order: self.0.locator_order.lock().clone(),
            test_id_attribute: page.context().options().test_id_attribute,
        }
    }

    pub async fn describe(&self, spot: Spot) -> Result<Option<ElementSummary>> {
        let page = self.page_in_view().await?;
        let work = async {
            let Some(element) = find(&page, spot).await? else { return Ok(None) };
            element.summary().await.map(Some)
        };
        or_nothing(looking().bound(work).await)
    }

    pub async fn pick(&self, spot: Spot) -> Result<Picked> {
        let page = self.page_in_view().await?;
        let work = async {
            let Some(element) = find(&page, spot).await? else { return Ok(Picked::default()) };
            let (locators, mut assertions) = element.candidates(&self.preferences(&page)).await?;
            let best = locators.first().map(Vec::as_slice).unwrap_or_default();
            for it in &mut assertions {
                it.code = code::assertion(best, &it.matcher, it.not, &it.arguments, Language::JavaScript);
            }
            let candidate = |steps: Vec<_>| Candidate { code: code::locator(&steps, Language::JavaScript), steps };
            Ok(Picked {
                element: Some(element.summary().await?),
                candidates: locators.into_iter().map(candidate).collect(),
                assertions,
            })
        };
        or_nothing(looking().bound(work).await)
    }

    /// The boxes are left out for a tab that is not the one in the picture.
    pub async fn preview(&self, locator: &Locator) -> Result<Preview> {
        let progress = looking();
        let is_shown = self.shown_page().is_some_and(|page| page.id() == locator.page().id());
        let (count, boxes) = progress.bound(locator.boxes(if is_shown { OUTLINES } else { 0 }, &progress)).await?;
        Ok(Preview { count: Some(count), boxes })
    }

    pub async fn element_internals(
        &self,
        element: footlight_protocol::inspect::ElementRef,
    ) -> Result<Option<footlight_protocol::panels::ElementInternals>> {
        let Some(element) = self.page_in_view().await?.element(element) else { return Ok(None) };
        let mut internals = or_nothing(looking().bound(element.internals()).await.map(Some))?;
        if let Some(internals) = &mut internals {
            internals.html = crate::secrets::shown_text(&internals.html);
            for attribute in &mut internals.attributes {
                attribute.value = crate::secrets::shown_value(&attribute.name, &attribute.value);
            }
        }
        Ok(internals)
    }

    pub async fn tree(&self, search: &str) -> Result<Tree> {
        let words: Vec<_> = search.to_lowercase().split_whitespace().map(str::to_owned).collect();
        let page = self.page_in_view().await?;
        or_nothing(looking().bound(page.tree(TREE_NODES, &words)).await)
    }
}
