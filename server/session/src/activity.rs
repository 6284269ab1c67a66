//! What the session's pages have said and fetched.

use crate::journal::{Journal, clipped};
use footlight_driver::{Event, next_id};
use footlight_protocol::inspect::{PageMessage, PageRequest};
use footlight_protocol::message::JOURNAL_LENGTH;

pub struct Activity {
    pub messages: Journal<PageMessage>,
    pub requests: Journal<PageRequest>,
}

impl Default for Activity {
    fn default() -> Self {
        Self { messages: Journal::new(JOURNAL_LENGTH), requests: Journal::new(JOURNAL_LENGTH) }
    }
}

impl Activity {
    pub fn clear(&self) {
        self.messages.retain(|_| false);
        self.requests.retain(|_| false);
    }

    fn say(&self, level: &str, text: &str) {
        let message = PageMessage { id: next_id(), level: level.to_owned(), text: clipped(text) };
        self.messages.push(message.id, message.text.len(), message);
    }

    pub(crate) fn track(&self, event: &Event) {
        match event {
            Event::Console { kind, text, .. } => self.say(kind, text),
            Event::PageError { stack, message, .. } => {
                self.say("pageerror", if stack.is_empty() { message } else { stack })
            }
            Event::Request { request, method, url, resource_type, .. } => {
                let (id, method, url, resource_type) = (*request, method.clone(), clipped(url), resource_type.clone());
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
