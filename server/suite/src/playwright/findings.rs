//! What Footlight finds on the page of a test that is held: the explanation of its failure, and a screenshot.

use super::messages::{Call, Hold, PageRef, StackFrame};
use footlight_driver::{Locator, Page, Progress, ScreenshotOptions};
use footlight_protocol::FailedLocator;
use footlight_protocol::call_log::Caller;
use footlight_protocol::locator::Step;
use footlight_protocol::{ErrorCode, Failure, code, selector};
use footlight_session::{CallState, FixRule, Inquiry, LocatorRequirement, PastAction, Session};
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

/// Tells the session of an input of the test's, which it has not seen.
pub fn note_call(session: &Session, page: &Page, method: &str, selector: Option<&str>, started_at: f64) {
    let steps = selector.map(selector::parse).unwrap_or_default();
    let method = if steps.is_empty() && !method.contains('.') { format!("page.{method}") } else { method.to_owned() };
    session.activity().note_action(PastAction::of_call(page.id(), started_at, &method, &steps));
}

pub async fn inquiry_of(session: &Session, page: &Page, call: &Call, state: CallState) -> Inquiry {
    let mut inquiry = Inquiry {
        expectation: call.expectation.clone(),
        options: call.options.clone(),
        awaited: call.awaited.clone(),
        started_at: call.started_at,
        ..Inquiry::of_page(page.clone(), state)
    };
    let on_page = call.expectation.as_ref().filter(|_| call.selector.is_none()).map(|_| Vec::new());
    if let Some(steps) = locator_of(session, Some(page), call).await.or(on_page) {
        let expectation = call.expectation.as_ref();
        inquiry.requirement = match expectation {
            _ if call.wants_absence => LocatorRequirement::Absence,
            Some(expectation) if expectation.takes_all() => LocatorRequirement::Many,
            _ => LocatorRequirement::of_method(&call.method),
        };
        inquiry.rule =
            if call.is_assertion { FixRule::of_check(&steps, expectation, Caller::TestRun) } else { FixRule::Any };
        inquiry.locator = Some(Locator::new(page.main_frame(), None, steps, false));
    }
    inquiry
}

/// The hold's error, with its explanation.
pub(super) async fn explained(session: &Session, page: Option<&Page>, hold: &Hold) -> Option<Failure> {
    let mut failure = hold.error.clone()?;
    let Some(page) = page.filter(|page| page.dialog().is_none()) else { return Some(failure) };
    let has_waited = matches!(failure.code, ErrorCode::Timeout | ErrorCode::AssertionFailed) && !hold.is_live;
    let mut inquiry = match &hold.call {
        Some(call) => {
            inquiry_of(session, page, call, if has_waited { CallState::TimedOut } else { CallState::Failed }).await
        }
        None => Inquiry::of_page(page.clone(), CallState::Failed),
    };
    inquiry.error = Some(failure.message.clone());
    if let Some(past) = &hold.past {
        inquiry.requests.clone_from(&past.requests);
        for call in &past.calls {
            note_call(session, page, &call.method, call.selector.as_deref(), call.started_at);
        }
    }
    failure.details.locator = inquiry
        .locator
        .as_ref()
        .filter(|it| !it.steps().is_empty())
        .map(|it| FailedLocator::Code(code::describe(it.steps())));
    let Ok(mut explanation) = session.explain(&inquiry).await else { return Some(failure) };
    if let Some(call) = &hold.call {
        for fix in &mut explanation.suggestions {
            fix.entry = if fix.opens {
                format!("{}\n{}", fix.code, call.code.print(None))
            } else {
                call.code.print(Some(&fix.steps))
            };
        }
    }
    failure.details.explanation = Some(explanation).filter(|it| !it.links.is_empty() || !it.reasons.is_empty());
    Some(failure)
}
