//! What the session's pages have said and fetched.

use crate::Secrets;
use crate::journal::{Journal, clipped};
use footlight_driver::{Event, RequestSource, next_id};
use footlight_protocol::agent::PageError;
use footlight_protocol::agent::PageErrorType;
use footlight_protocol::inspect::{PageMessage, PageRequest};
use footlight_protocol::message::JOURNAL_LENGTH;
use parking_lot::Mutex;

pub struct Activity {
    pub messages: Journal<PageMessage>,
    pub requests: Journal<PageRequest>,
    /// Apart from the messages, so that a flood of those does not crowd them out.
    pub errors: Journal<PageError>,
    last_timestamp: Mutex<f64>,
}

impl Default for Activity {
    fn default() -> Self {
        Self {
            messages: Journal::new(JOURNAL_LENGTH),
            requests: Journal::new(JOURNAL_LENGTH),
            errors: Journal::new(JOURNAL_LENGTH),
            last_timestamp: Mutex::default(),
        }
    }
}

impl Activity {
    pub fn clear(&self) {
        self.messages.retain(|_| false);
        self.requests.retain(|_| false);
    }

    /// No two are the same, so that "since the last one" misses nothing.
    fn timestamp(&self) -> f64 {
        let now = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as f64 / 1000.0;
        let mut last = self.last_timestamp.lock();
        *last = now.max(*last + 0.001);
        *last
    }

    fn say(&self, level: &str, text: &str) {
        let message =
            PageMessage { id: next_id(), level: level.to_owned(), text: clipped(text), timestamp: self.timestamp() };
        self.messages.push(message.id, message.text.len(), message);
    }

    fn fail(&self, r#type: PageErrorType, message: &str, stack: &str) {
        let (id, timestamp) = (next_id(), self.timestamp());
        let error = PageError { id, timestamp, r#type, message: clipped(message), stack: clipped(stack) };
        self.errors.push(id, error.message.len() + error.stack.len(), error);
    }

    pub(crate) fn track(&self, event: &Event, secrets: &Secrets) {
        match event {
            Event::Console { page: Some(_), kind, text, .. } => {
                let text = &secrets.without_partial_values(&clipped(text));
                self.say(kind, text);
                if matches!(kind.as_str(), "error" | "assert") {
                    self.fail(PageErrorType::Console, text, "");
                }
            }
            Event::PageError { stack, message, .. } => {
                let [message, stack] = &[message, stack].map(|text| secrets.without_partial_values(&clipped(text)));
                self.say("pageerror", if stack.is_empty() { message } else { stack });
                self.fail(PageErrorType::Exception, message, stack);
            }
            Event::Request { source: RequestSource::Frame { .. }, request, method, url, resource_type, .. } => {
                let url = clipped(url);
                let (site, rest) = url.split_at(url.match_indices('/').nth(2).map_or(0, |(at, _)| at));
                let url = format!("{site}{}", secrets.without_partial_values(rest));
                let (id, method, resource_type) = (*request, method.clone(), resource_type.clone());
                let row =
                    PageRequest { id, method, url, resource_type, status: None, failure: None, duration_ms: None };
                self.requests.push(id, row.url.len(), row);
            }
            Event::Response { request, facts, .. } => {
                self.requests.edit(*request, 0, |row| row.status = Some(facts.status))
            }
            Event::RequestFinished { request, response_end } => {
                self.requests.edit(*request, 0, |row| row.duration_ms = Some(response_end.round() as u64));
            }
            Event::RequestFailed { request, error_text } => {
                self.requests.edit(*request, 0, |row| row.failure = Some(error_text.clone()))
            }
            _ => {}
        }
    }
}
