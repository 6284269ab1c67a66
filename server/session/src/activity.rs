//! What the session's pages have said and fetched, where they have been, and what was done to them.

use crate::journal::{Journal, clipped};
use crate::secrets::{shown_text, shown_value};
use crate::{Action, ActionListener, Effect, Secrets, Session};
use footlight_driver::{Event, Handle, Id, Location, RequestSource, next_id};
use footlight_protocol::agent::{PageError, PageErrorType};
use footlight_protocol::inspect::{PageMessage, PageRequest};
use footlight_protocol::locator::Step;
use footlight_protocol::message::JOURNAL_LENGTH;
use footlight_protocol::panels::ActivityList;
use footlight_protocol::{Failure, code};
use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use tokio::sync::watch;

const OBJECTS_KEPT: usize = 5000;
const MOVES_KEPT: usize = 50;

/// In milliseconds since 1970.
pub fn now() -> f64 {
    std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as f64 / 1000.0
}

#[derive(Debug, Clone)]
pub struct PastAction {
    pub timestamp: f64,
    pub tab: Id,
    /// To follow "after". It has none of the text that was typed.
    pub words: String,
}

impl PastAction {
    pub fn of_call(tab: Id, timestamp: f64, method: &str, steps: &[Step]) -> Self {
        let words = match steps {
            [] => format!("{method}()"),
            _ => format!("{}.{}()", code::describe(steps), method.rsplit('.').next().unwrap_or_default()),
        };
        Self { timestamp, tab, words }
    }
}

/// A URL that a tab has come to.
#[derive(Debug, Clone)]
pub struct Visit {
    pub timestamp: f64,
    pub tab: Id,
    pub url: String,
    pub is_new_document: bool,
}

impl Visit {
    pub(crate) fn made_by(request: &PageRequest, tab: Id) -> Option<Self> {
        let has_document = request.status.is_some_and(|status| !matches!(status, 204 | 301..=303 | 307 | 308));
        let visit = || Self { timestamp: request.timestamp, tab, url: request.url.clone(), is_new_document: true };
        (request.is_navigation && has_document).then(visit)
    }
}

pub struct Activity {
    pub messages: Journal<PageMessage>,
    pub requests: Journal<PageRequest>,
    /// Those that the agent protocol tells of, which outlive the clearing of the console.
    pub errors: Journal<PageError>,
    pub(crate) objects: Journal<Handle>,
    pub(crate) visits: Journal<Visit>,
    pub(crate) actions: Journal<PastAction>,
    changes: watch::Sender<()>,
    last_timestamp: Mutex<f64>,
}

impl Default for Activity {
    fn default() -> Self {
        Self {
            messages: Journal::sparing(JOURNAL_LENGTH, PageMessage::is_error),
            requests: Journal::sparing(JOURNAL_LENGTH, PageRequest::has_failed),
            errors: Journal::new(JOURNAL_LENGTH),
            objects: Journal::new(OBJECTS_KEPT),
            visits: Journal::new(MOVES_KEPT),
            actions: Journal::new(MOVES_KEPT),
            changes: watch::Sender::default(),
            last_timestamp: Mutex::default(),
        }
    }
}

fn source_of(Location { url, line, .. }: &Location) -> Option<String> {
    (!url.is_empty()).then(|| format!("{}:{}", shown_text(&crate::cut_to(url, 500)), line + 1))
}

impl Activity {
    pub fn clear(&self, only: Option<ActivityList>) {
        if only != Some(ActivityList::Requests) {
            self.messages.retain(|_| false);
            self.objects.retain(|_| false);
        }
        if only != Some(ActivityList::Messages) {
            self.requests.retain(|_| false);
        }
    }

    /// Tells when a document of the tab in view changes.
    pub fn watch_changes(&self) -> watch::Receiver<()> {
        self.changes.subscribe()
    }

    pub fn note_action(&self, action: PastAction) {
        self.actions.push(0, 0, action);
    }

    /// The time since which the tab is known to have been only on URLs that are `wanted`.
    pub fn stayed_since(&self, tab: Id, is_wanted: impl Fn(&str) -> bool) -> f64 {
        let all = self.visits.items();
        let own: Vec<_> = all.iter().filter(|visit| visit.tab == tab).collect();
        match own.iter().rposition(|visit| !is_wanted(&visit.url)) {
            Some(last) => own.get(last + 1).map_or(f64::MAX, |next| next.timestamp),
            None if all.len() < MOVES_KEPT => 0.0,
            // Older visits are forgotten.
            None => all.first().map_or(0.0, |oldest| oldest.timestamp),
        }
    }

    /// With those in the tab that opened it, until it had one of its own.
    pub(crate) fn actions_in(&self, tab: Id, opener: Option<Id>) -> Vec<PastAction> {
        let own = self.actions.find_all(|action| action.tab == tab);
        if own.is_empty() { self.actions.find_all(|action| Some(action.tab) == opener) } else { own }
    }

    /// No two are the same, so that "since the last one" misses nothing.
    fn timestamp(&self) -> f64 {
        let mut last = self.last_timestamp.lock();
        *last = now().max(*last + 0.001);
        *last
    }

    /// `told` is its time by the browser's clock, which only matters for one from before we attached.
    fn say(&self, message: PageMessage, told: f64, is_guest: bool) {
        let timestamp = if is_guest { told } else { self.timestamp() };
        let message = PageMessage { id: next_id(), timestamp, ..message };
        self.messages.push(message.id, message.text.len(), message);
    }

    fn fail(&self, r#type: PageErrorType, message: &str, stack: &str) {
        let (id, timestamp) = (next_id(), self.timestamp());
        let error = PageError { id, timestamp, r#type, message: clipped(message), stack: clipped(stack) };
        self.errors.push(id, error.message.len() + error.stack.len(), error);
    }

    fn console_message(&self, text: &str, arguments: &[Handle], secrets: &Secrets) -> PageMessage {
        let previews: Vec<_> = arguments.iter().map(|argument| clipped(&argument.preview(shown_value))).collect();
        let text = match previews.split_first() {
            None => text.to_owned(),
            Some((format, rest)) if !rest.is_empty() && arguments[0].is_text() => {
                crate::panels::formatted(format, rest)
            }
            Some(_) => previews.join(" "),
        };
        let mut objects: Vec<_> =
            arguments.iter().filter(|it| it.is_object()).map(|it| self.keep_value(String::new(), it)).collect();
        for object in &mut objects {
            object.preview = secrets.without_partial_values(&crate::clipped_to(&object.preview, 100));
        }
        PageMessage {
            text: secrets.without_partial_values(&shown_text(&clipped(&text))),
            objects,
            ..PageMessage::default()
        }
    }

    fn end_request(&self, id: Id, failure: Option<String>) {
        self.requests.edit(id, 0, |row| {
            // The browser's own figure for a cached file is its age.
            row.duration_ms = Some((now() - row.timestamp).round() as u64);
            row.failure = failure;
        });
    }

    pub(crate) fn track(&self, event: &Event, session: &Session) {
        let (secrets, is_guest) = (session.secrets(), session.options().is_guest);
        let tab_of_main = |frame: Id| {
            session
                .frame(frame)
                .ok()
                .filter(|it| it.parent().is_none() && !it.page().context().is_past())
                .map(|it| it.page().id())
        };
        match event {
            Event::Console { page: Some(tab), kind, text, args, location, timestamp, .. } => {
                let message = self.console_message(text, args, secrets);
                let message = PageMessage { level: kind.clone(), tab: *tab, source: source_of(location), ..message };
                if message.is_error() {
                    self.fail(PageErrorType::Console, &message.text, "");
                }
                self.say(message, *timestamp, is_guest);
            }
            Event::PageError { page, stack, message, location, timestamp, .. } => {
                let [message, stack] =
                    &[message, stack].map(|text| secrets.without_partial_values(&shown_text(&clipped(text))));
                let said = PageMessage {
                    level: "pageerror".to_owned(),
                    text: if stack.is_empty() { message } else { stack }.clone(),
                    tab: *page,
                    source: source_of(location),
                    ..PageMessage::default()
                };
                self.say(said, *timestamp, is_guest);
                self.fail(PageErrorType::Exception, message, stack);
            }
            Event::Request {
                source: RequestSource::Frame { page, frame },
                request,
                method,
                url,
                resource_type,
                is_navigation,
                redirected_from,
                ..
            } => {
                let url = shown_text(&clipped(url));
                let (site, rest) = url.split_at(url.match_indices('/').nth(2).map_or(0, |(at, _)| at));
                let row = PageRequest {
                    id: *request,
                    method: method.clone(),
                    url: format!("{site}{}", secrets.without_partial_values(rest)),
                    resource_type: resource_type.clone(),
                    timestamp: now(),
                    tab: *page,
                    is_navigation: *is_navigation && tab_of_main(*frame).is_some(),
                    redirected_from: *redirected_from,
                    ..PageRequest::default()
                };
                self.requests.push(row.id, row.url.len(), row);
            }
            Event::Response { request, facts, .. } => self.requests.edit(*request, 0, |row| {
                let challenge = facts.headers.iter().find(|it| it.name.eq_ignore_ascii_case("www-authenticate"));
                row.status = Some(facts.status);
                row.challenge = challenge.filter(|_| facts.status == 401).map(|it| crate::clipped_to(&it.value, 80));
            }),
            Event::RequestFinished { request, .. } => self.end_request(*request, None),
            Event::RequestFailed { request, error_text } => self.end_request(*request, Some(error_text.clone())),
            Event::FrameNavigated { frame, url, new_document, .. } => {
                if let Some(tab) = tab_of_main(*frame) {
                    let url = shown_text(&clipped(url));
                    self.visits.push(0, 0, Visit { timestamp: now(), tab, url, is_new_document: *new_document });
                }
            }
            Event::PageChanged { page } if session.shown_page().is_some_and(|shown| shown.id() == *page) => {
                self.changes.send_replace(());
            }
            _ => {}
        }
    }
}

/// Keeps each action that went through, as what later events came after.
pub(crate) struct ActionHistory;

impl ActionListener for ActionHistory {
    fn after<'a>(
        &'a self,
        session: &'a Session,
        action: &'a Action,
        failure: Option<&'a Failure>,
    ) -> BoxFuture<'a, ()> {
        if let Some(page) = action.page.as_ref().filter(|_| action.effect == Effect::Input && failure.is_none()) {
            session.activity().note_action(PastAction::of_call(
                page.id(),
                action.started_at,
                &action.api,
                &action.steps,
            ));
        }
        Box::pin(std::future::ready(()))
    }
}
