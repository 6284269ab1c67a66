//! What has happened out of sight since the last look: downloads, errors, and requests that failed or go on.

use super::outline::quoted;
use crate::tools::{Toolbox, is_for_data, name_of};
use footlight_driver::{Id, Page, next_id};
use footlight_protocol::inspect::{PageMessage, PageRequest};
use footlight_session::clipped_to;
use std::collections::HashSet;

/// Of each kind.
const LINES_SHOWN: usize = 3;
/// The browser's echoes of a failed request, which has a line of its own.
const ECHOES: [&str; 2] = ["Failed to load resource", "has been blocked by CORS policy"];
const MAX_ON_LOAD: usize = 200;

/// What has been told already.
pub struct Told {
    /// Of what is older, only that of the tab's present document is news.
    since: Id,
    failures: HashSet<Id>,
    /// The requests before this have had their chance to be told of as under way.
    last_look: Id,
    /// What has gone wrong as a document loaded. Most of it does so on every page, and is only counted the next time.
    on_load: HashSet<String>,
}

impl Default for Told {
    fn default() -> Self {
        let now = next_id();
        Self { since: now, failures: HashSet::new(), last_look: now, on_load: HashSet::new() }
    }
}

#[derive(Default)]
pub struct News {
    pub lines: Vec<String>,
    pub page_errors: Vec<String>,
}

fn first_line(message: &PageMessage) -> &str {
    message.text.lines().next().unwrap_or_default()
}

fn rest_line(count: usize, tool: &str) -> Option<String> {
    (count > LINES_SHOWN).then(|| format!("And {} more: see {tool}.", count - LINES_SHOWN))
}

impl Toolbox {
    /// The request for the tab's present document.
    pub(super) fn document_request(&self, page: &Page) -> Option<PageRequest> {
        let is_document = |it: &PageRequest| it.is_navigation && it.status.is_some() && !it.was_cancelled();
        let last = self.session.activity().requests.find_all(|it| it.tab == page.id() && is_document(it)).pop();
        last.filter(|_| page.address().starts_with("http"))
    }

    pub(crate) async fn news(&mut self, page: &Page) -> News {
        let document = self.document_request(page).map(|request| request.id);
        let since = self.told.since.min(document.unwrap_or(Id::MAX));
        let activity = self.session.activity();
        let (mut requests, mut errors) = (self.requests_of(page), self.messages_of(page));
        requests.retain(|it| it.id >= since);
        errors.retain(|it| it.id >= since && it.is_error());
        let last_look = std::mem::replace(&mut self.told.last_look, next_id());
        let is_under_way = |it: &&PageRequest| it.id > last_look && it.status.is_none() && it.duration_ms.is_none();
        let mut under_way: Vec<_> =
            requests.iter().filter(is_under_way).filter(|it| is_for_data(it)).cloned().collect();

        // The document's own status is told with its URL.
        requests.retain(|it| it.has_failed() && Some(it.id) != document && self.told.failures.insert(it.id));
        errors.retain(|it| !ECHOES.iter().any(|echo| it.text.contains(echo)) && self.told.failures.insert(it.id));
        self.told.failures.retain(|id| activity.requests.has(*id) || activity.messages.has(*id));
        let page_errors =
            errors.iter().filter(|it| it.level == "pageerror").map(|it| first_line(it).to_owned()).collect();
        let count = requests.len() + errors.len();
        if let Some(document) = document.filter(|document| *document > last_look) {
            let on_load = &mut self.told.on_load;
            if on_load.len() > MAX_ON_LOAD {
                on_load.clear();
            }
            let key = |it: &PageRequest| format!("{} {} {:?}", it.method, it.url, it.status);
            requests.retain(|it| it.id < document || on_load.insert(key(it)));
            errors.retain(|it| it.id < document || on_load.insert(first_line(it).to_owned()));
            under_way.retain(|it| on_load.insert(key(it)));
        }
        let repeats = count - requests.len() - errors.len();
        // The app's own calls come before those of trackers, and before pictures.
        let site = url::Url::parse(&page.url()).ok().map(|url| url.origin().ascii_serialization()).unwrap_or_default();
        requests.sort_by_key(|it| (!is_for_data(it), !it.url.starts_with(&site)));

        let mut lines = Vec::new();
        for download in page.context().downloads_of(page.id(), last_look).iter().take(LINES_SHOWN) {
            lines.push(format!("A download has started: {}", quoted(&clipped_to(&download.name, 100))));
        }
        for request in requests.iter().take(LINES_SHOWN) {
            let (problem, said) = self.session.request_problem(request).await;
            let said =
                said.filter(|_| is_for_data(request)).map(|text| format!(": {}", quoted(&text))).unwrap_or_default();
            lines.push(format!(
                "Request {} failed: {} {}{said}",
                request.id,
                name_of(request, page),
                problem.replace("</", "<\\/")
            ));
        }
        lines.extend(rest_line(requests.len(), "browser_network"));
        for error in errors.iter().take(LINES_SHOWN) {
            let kind = if error.level == "pageerror" { "page" } else { "console" };
            lines.push(format!("New {kind} error: {}", quoted(&clipped_to(first_line(error), 160))));
        }
        lines.extend(rest_line(errors.len(), "browser_console"));
        for request in under_way.iter().take(LINES_SHOWN) {
            lines.push(format!("Request {} has no answer yet: {}", request.id, name_of(request, page)));
        }
        lines.extend(
            (repeats > 0).then(|| format!("Failed requests and errors that an earlier page had too: {repeats}.")),
        );
        News { lines, page_errors }
    }
}
