//! What has happened in a tab before a call failed. It is plain data, which the other parts judge.

use super::Inquiry;
use super::cause::in_words;
use crate::Session;
use crate::activity::{PastAction, Visit, now};
use footlight_protocol::inspect::{PageMessage, PageRequest};
use footlight_protocol::{Id, code};
use futures_util::future::join_all;
use serde::Deserialize;
use std::collections::{HashMap, HashSet};
use std::time::Duration;
use ts_rs::TS;

const BODIES_READ: usize = 8;
const BODY_TIMEOUT: Duration = Duration::from_millis(200);
/// Between our clock and that of an event from the browser, in milliseconds.
const CLOCK_SLACK: f64 = 5.0;

/// A request as another program has heard it.
#[derive(Debug, Clone, Deserialize, TS)]
#[ts(optional_fields)]
pub struct PastRequest {
    /// Its `id` counts only among these, and its `tab` not at all.
    pub request: PageRequest,
    /// The start of the response's text.
    pub body: Option<String>,
}

/// Times are in milliseconds since 1970, and lists oldest first.
#[derive(Default)]
pub struct History {
    pub now: f64,
    pub call_started: f64,
    pub url: String,
    /// Those of the failing call.
    pub words: HashSet<String>,
    pub actions: Vec<PastAction>,
    pub visits: Vec<Visit>,
    pub requests: Vec<PageRequest>,
    pub bodies: HashMap<Id, String>,
    pub errors: Vec<PageMessage>,
    /// Whether the requests are in the session's list, where a reason can point to them.
    pub has_own_requests: bool,
}

/// In lower case, and cut to a length at which most endings are gone.
pub fn stems(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|it: char| !it.is_alphabetic()).filter(|word| word.len() > 3);
    words.map(|word| word.to_lowercase().trim_end_matches('s').chars().take(6).collect())
}

impl History {
    pub fn last_action(&self) -> Option<&PastAction> {
        self.actions.last()
    }

    pub fn action_before(&self, time: f64) -> Option<&PastAction> {
        self.actions.iter().rfind(|action| action.timestamp <= time + CLOCK_SLACK)
    }

    /// Whether it came with the last action, or with the failing call.
    pub fn is_recent(&self, time: f64) -> bool {
        let last = self.last_action().map_or(0.0, |action| action.timestamp);
        time + CLOCK_SLACK >= last.min(self.call_started)
    }

    /// Whether it came with the loading of a document, when much happens that no test cares for.
    pub fn is_part_of_load(&self, time: f64) -> bool {
        let acted = self.action_before(time).map_or(0.0, |action| action.timestamp);
        acted == 0.0 || self.visits.iter().any(|it| it.is_new_document && (acted..=time).contains(&it.timestamp))
    }

    /// The request for the document that the tab has now.
    pub fn document(&self) -> Option<&PageRequest> {
        let loaded = self.visits.iter().rfind(|visit| visit.is_new_document).map_or(self.now, |visit| visit.timestamp);
        let has_answer = |request: &PageRequest| request.status.is_some() || request.has_failed();
        let last = self.requests.iter().rfind(|it| it.is_navigation && it.timestamp <= loaded && has_answer(it))?;
        // A document that came with no request, such as a blank one, leaves that of an earlier one last.
        let later = self.visits.iter().filter(|it| it.is_new_document && it.timestamp >= last.timestamp);
        (later.count() <= 1).then_some(last)
    }

    pub fn is_in_document(&self, time: f64) -> bool {
        let loaded = self.visits.iter().rfind(|visit| visit.is_new_document).map(|visit| visit.timestamp);
        time + CLOCK_SLACK >= self.document().map(|request| request.timestamp).or(loaded).unwrap_or(0.0)
    }

    /// Whether the same has come at one of these other times after another action, so that the app lives with it.
    pub fn is_chronic(&self, time: f64, mut others: impl Iterator<Item = f64>) -> bool {
        let words_at = |time| self.action_before(time).map(|action| &action.words);
        others.any(|other| other < time && words_at(other) != words_at(time))
    }

    /// Such as ` 120 ms after page.goto()`, or nothing.
    pub fn when(&self, time: f64) -> String {
        let after = |action: &PastAction| format!(" {} after {}", in_words(time - action.timestamp), action.words);
        self.action_before(time).map(after).unwrap_or_default()
    }
}

impl Session {
    pub(super) async fn history_of(&self, inquiry: &Inquiry) -> History {
        let activity = self.activity();
        let (tab, now, call_started) = match self.moment_in(&inquiry.page) {
            Some(shown) => (shown.tab, shown.moment.timestamp, shown.call.start),
            None => (inquiry.page.id(), now(), inquiry.started_at),
        };
        let mut actions = activity.actions_in(tab, inquiry.page.opener());
        actions.retain(|action| action.timestamp < now);
        let mut history = History {
            now,
            call_started,
            url: inquiry.page.address(),
            actions,
            visits: activity.visits.find_all(|visit| visit.tab == tab && visit.timestamp <= now + CLOCK_SLACK),
            errors: activity
                .messages
                .find_all(|message| message.tab == tab && message.is_error() && message.timestamp <= now),
            has_own_requests: inquiry.requests.is_empty(),
            ..History::default()
        };
        if let Some(locator) = &inquiry.locator {
            history.words.extend(stems(&code::describe(locator.steps())));
        }
        if let Some(expected) = inquiry.expectation.as_ref().and_then(|it| it.expected.as_ref()) {
            history.words.extend(stems(&expected.to_string()));
        }
        if !history.has_own_requests {
            // Their times tell when each document came, and ours only when we did.
            history.visits.clear();
            for PastRequest { request, body } in inquiry.requests.iter().cloned() {
                history.bodies.extend(body.map(|body| (request.id, crate::secrets::shown_text(&body))));
                history.requests.push(PageRequest { url: crate::secrets::shown_text(&request.url), ..request });
            }
            history.visits.extend(history.requests.iter().filter_map(|request| Visit::made_by(request, tab)));
            // A script has changed the URL since, most likely at the last action.
            let url = crate::secrets::shown_text(&history.url);
            if history.visits.last().is_some_and(|last| last.url != url) {
                let timestamp = history.last_action().map_or(now, |action| action.timestamp);
                history.visits.push(Visit { timestamp, tab, url, is_new_document: false });
            }
            return history;
        }

        history.requests =
            activity.requests.find_all(|it| it.tab == tab).iter().filter_map(|it| it.as_at(now)).collect();
        let mut telling: Vec<_> =
            history.requests.iter().filter(|it| super::requests::has_telling_body(it, &history)).collect();
        telling.sort_by_key(|request| request.has_failed());
        let read = async |request: &&PageRequest| {
            let body = tokio::time::timeout(BODY_TIMEOUT, self.response_body(request)).await.ok()?.ok()?;
            Some((request.id, String::from_utf8_lossy(&body).into_owned()))
        };
        let bodies = join_all(telling.iter().rev().take(BODIES_READ).map(read)).await;
        history.bodies = bodies.into_iter().flatten().collect();
        history
    }
}

#[cfg(test)]
impl History {
    /// A page of `http://app` that was opened at 1,000 and clicked at 2,000. A call has waited from 2,100 to 3,000.
    pub fn example() -> Self {
        let action = |timestamp, words: &str| PastAction { timestamp, words: words.to_owned(), tab: 1 };
        let url = "http://app/customers".to_owned();
        let document = PageRequest { is_navigation: true, ..Self::request(1001.0, "GET /customers", Some(200)) };
        Self {
            now: 3000.0,
            call_started: 2100.0,
            actions: vec![action(1000.0, "page.goto()"), action(2000.0, "the click")],
            visits: vec![Visit { timestamp: 1010.0, tab: 1, url: url.clone(), is_new_document: true }],
            requests: vec![PageRequest { resource_type: "document".to_owned(), ..document }],
            url,
            has_own_requests: true,
            ..Self::default()
        }
    }

    /// With no status, it is pending.
    pub fn request(timestamp: f64, line: &str, status: Option<u16>) -> PageRequest {
        let (method, url) = line.split_once(' ').unwrap();
        PageRequest {
            id: timestamp as Id,
            method: method.to_owned(),
            url: if url.starts_with('/') { format!("http://app{url}") } else { url.to_owned() },
            resource_type: "fetch".to_owned(),
            duration_ms: status.map(|_| 5),
            status,
            timestamp,
            ..PageRequest::default()
        }
    }
}
