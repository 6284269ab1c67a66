//! What Footlight finds on the page of a test that is held: the explanation of its failure, and a screenshot.

use super::messages::{Call, Hold, PageRef, StackFrame};
use footlight_driver::{Locator, Page, Progress, ScreenshotOptions};
use footlight_protocol::FailedLocator;
use footlight_protocol::locator::Step;
use footlight_protocol::{Failure, code, selector};
use footlight_session::{FixRule, LocatorRequirement, Session};
use serde_json::{Map, json};
use std::time::Duration;

/// A browser is visited only once there is something to see in it, and a page may be too busy to answer.
const PAGE_TIMEOUT: Duration = Duration::from_secs(5);
const SCREENSHOT_TIMEOUT: Duration = Duration::from_secs(3);

/// Of one attempt at a test.
#[derive(Default)]
pub struct Findings {
    pub failures: Vec<Finding>,
    /// JPEG, as base64.
    pub screenshot: Option<String>,
    pub page_errors: Vec<String>,
}

#[derive(Clone)]
pub struct Finding {
    pub failure: Failure,
    pub stack: Vec<StackFrame>,
}

impl Findings {
    pub async fn screenshot_of(page: &Page) -> Option<String> {
        let options = ScreenshotOptions {
            r#type: Some("jpeg".to_owned()),
            quality: Some(70),
            cover_secrets: true,
            ..Default::default()
        };
        let progress = Progress::with_timeout(SCREENSHOT_TIMEOUT);
        match page.dialog() {
            Some(_) => None,
            None => progress.bound(page.screenshot(None, &[], &options, &progress)).await.ok(),
        }
    }
}

pub fn page_of(session: &Session, page: Option<&PageRef>) -> Option<Page> {
    let target = page?.target.as_deref()?;
    session.pages().into_iter().find(|page| page.target_id() == target)
}

/// Waits for the page to be known, and gives its context the test's base URL and test-id attribute.
pub(super) async fn wait_for_page(session: &Session, wanted: Option<&PageRef>) -> Option<Page> {
    let wanted = wanted.filter(|page| page.target.is_some())?;
    let mut events = session.events();
    let find = async {
        loop {
            match page_of(session, Some(wanted)) {
                Some(page) => return Some(page),
                None => drop(events.recv().await?),
            }
        }
    };
    let page = tokio::time::timeout(PAGE_TIMEOUT, find).await.ok()??;
    let mut options = Map::from_iter([("baseURL".to_owned(), json!(wanted.base_url))]);
    options.extend(wanted.test_id_attribute.clone().map(|name| ("testIdAttribute".to_owned(), name.into())));
    page.context().configure(options).await.ok()?;
    Some(page)
}

/// The call's locator, starting from the page's main frame.
pub async fn locator_of(session: &Session, page: Option<&Page>, call: &Call) -> Option<Vec<Step>> {
    let steps = selector::parse(call.selector.as_deref()?);
    let Some(frame) = &call.frame else { return Some(steps) };
    let (page, preferences) = page.map(|page| (page, session.preferences(page)))?;
    let frame = page.frame_by_cdp_id(frame)?;
    let way = tokio::time::timeout(PAGE_TIMEOUT, frame.way(&preferences)).await.ok()?.ok()?;
    Some([way, steps].concat())
}

/// The hold's error, with an explanation if a locator has failed.
pub(super) async fn explained(session: &Session, page: Option<&Page>, hold: &Hold) -> Option<Failure> {
    let failure = hold.error.clone()?;
    let Some((page, call)) = page.zip(hold.call.as_ref()) else { return Some(failure) };
    let Some(steps) = locator_of(session, Some(page), call).await else { return Some(failure) };
    let requirement =
        if call.wants_absence { LocatorRequirement::Absence } else { LocatorRequirement::of_method(&call.method) };
    let rule = if call.is_assertion { FixRule::SameTarget } else { FixRule::Any };
    let failure = failure.with(|details| details.locator = Some(FailedLocator::Code(code::describe(&steps))));
    let locator = Locator::new(page.main_frame(), None, steps, false);
    let Ok(mut explanation) = session.explain(&locator, requirement, rule).await else { return Some(failure) };
    for fix in &mut explanation.suggestions {
        fix.entry = call.code.print(Some(&fix.steps));
    }
    Some(failure.with(|details| details.explanation = Some(explanation)))
}
