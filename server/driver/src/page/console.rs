//! What a page says: console messages, uncaught errors and calls of our binding.

use super::Page;
use crate::cdp::Session;
use crate::world::{ExceptionDetails, RemoteObject, World};
use crate::{Event, Frame, Handle, Id, Location};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ConsoleCalled {
    r#type: String,
    args: Vec<RemoteObject>,
    execution_context_id: i64,
    timestamp: f64,
    stack_trace: Option<StackTrace>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct StackTrace {
    call_frames: Vec<CallFrame>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CallFrame {
    url: String,
    line_number: i64,
    column_number: i64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Thrown {
    exception_details: ExceptionDetails,
    timestamp: f64,
}

#[derive(Deserialize)]
pub(super) struct EntryAdded {
    entry: BrowserMessage,
}

#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
struct BrowserMessage {
    source: String,
    level: String,
    text: String,
    url: String,
    line_number: i64,
    timestamp: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct BindingCalled {
    name: String,
    payload: String,
    execution_context_id: i64,
}

impl ConsoleCalled {
    pub fn into_event(self, world: &World, frame: Option<&Frame>, page: Option<Id>, worker: Option<Id>) -> Event {
        let text = self.args.iter().map(RemoteObject::to_text).collect::<Vec<_>>().join(" ");
        let args = self.args.into_iter().map(|object| Handle::new(world.clone(), frame.cloned(), object)).collect();
        let caller = self.stack_trace.and_then(|stack| stack.call_frames.into_iter().next());
        let location = caller.map(|it| Location { url: it.url, line: it.line_number, column: it.column_number });
        let (kind, location, timestamp) = (self.r#type, location.unwrap_or_default(), self.timestamp);
        Event::Console { page, worker, kind, text, args, location, timestamp }
    }
}

impl Page {
    /// One of the page's own worlds, with the frame or the worker that it belongs to.
    fn find_world(&self, session: &Session, id: i64) -> Option<(World, Option<Frame>, Option<Id>)> {
        let state = self.state();
        let is_it = |world: &Option<World>| world.clone().filter(|world| world.is(session, id));
        let mut frames = state.frames.iter();
        let in_frame =
            frames.find_map(|it| Some((is_it(&it.main_world)?, Some(Frame::new(self.clone(), it.id)), None)));
        in_frame
            .or_else(|| state.workers.iter().find_map(|worker| Some((is_it(&worker.world)?, None, Some(worker.id)))))
    }

    pub(super) fn on_console(&self, session: &Session, event: ConsoleCalled) {
        let Some((world, frame, worker)) = self.find_world(session, event.execution_context_id) else { return };
        self.emit(&event.into_event(&world, frame.as_ref(), Some(self.id()), worker));
    }

    /// The browser's own lines in the console, such as a failed load.
    pub(super) fn on_browser_message(&self, EntryAdded { entry }: EntryAdded) {
        if entry.source != "worker" && !entry.url.ends_with("/favicon.ico") {
            let location = Location { url: entry.url, line: entry.line_number, column: 0 };
            let (kind, text, timestamp) = (entry.level, entry.text, entry.timestamp);
            self.emit(&Event::Console {
                page: Some(self.id()),
                worker: None,
                kind,
                text,
                args: Vec::new(),
                location,
                timestamp,
            });
        }
    }

    pub(super) fn on_exception(&self, Thrown { exception_details: details, timestamp }: Thrown) {
        let description = details.description();
        let (head, stack) = match description.split_once("\n    at ") {
            Some((head, _)) => (head, description.clone()),
            None => (description.as_str(), String::new()),
        };
        let (name, message) = head.split_once(": ").unwrap_or(("", head));
        let mut properties = details.exception.iter().flat_map(|it| &it.preview).flat_map(|it| &it.properties);
        let own_name = properties.find(|property| property.name == "name").and_then(|name| name.value.clone());
        self.emit(&Event::PageError {
            page: self.id(),
            error_name: own_name.unwrap_or_else(|| name.to_owned()),
            message: message.to_owned(),
            stack,
            location: Location { url: details.url, line: details.line_number, column: details.column_number },
            timestamp,
        });
    }

    pub(super) fn on_binding(&self, session: &Session, event: BindingCalled) {
        if event.name == crate::recording::REPORT_BINDING {
            let sender = self.state().frames.iter().find_map(|frame| {
                let world =
                    frame.engine_world.as_ref().filter(|world| world.is(session, event.execution_context_id))?;
                Some((frame.id, world.serial()))
            });
            return sender.into_iter().for_each(|(frame, document)| self.on_report(frame, document, &event.payload));
        }
        if let Some((_, Some(frame), _)) = self.find_world(session, event.execution_context_id) {
            self.emit(&Event::Binding { frame: frame.id(), payload: event.payload });
        }
    }
}
