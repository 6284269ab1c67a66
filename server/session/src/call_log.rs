//! The session's call log: each entry, the calls inside it, and what they printed.

use crate::journal::{Cursor, Journal, clipped};
use crate::{Result, milliseconds};
use footlight_driver::{Picture, lasting_id, next_id};
use footlight_protocol::call_log::Caller;
use footlight_protocol::call_log::{LogEntry, LoggedCall, Outcome, OutputLine, Status};
use footlight_protocol::message::JOURNAL_LENGTH;
use footlight_protocol::{ErrorCode, Failure, Id};
use serde_json::Value;
use std::time::Instant;

/// The `tracing` target of the event that each entry ends with.
pub const EXECUTIONS: &str = "execution";
const CALLS_PER_ENTRY: usize = 200;
const LINES_PER_ENTRY: usize = 200;

#[derive(Clone)]
pub struct CallLog {
    pub(crate) entries: Journal<LogEntry>,
    pub(crate) pictures: Journal<Picture>,
    pub(crate) recording: crate::past::Recording,
}

impl Default for CallLog {
    fn default() -> Self {
        Self {
            entries: Journal::new(JOURNAL_LENGTH),
            pictures: Journal::new(JOURNAL_LENGTH),
            recording: Default::default(),
        }
    }
}

impl CallLog {
    pub fn follow(&self) -> Cursor<LogEntry> {
        self.entries.follow()
    }

    pub fn entries(&self) -> Vec<LogEntry> {
        self.entries.items()
    }

    pub fn entry(&self, id: Id) -> Option<LogEntry> {
        self.entries.get(id)
    }

    /// Puts back an entry of an earlier run.
    pub(crate) fn restore(&self, mut entry: LogEntry) {
        if entry.status == Status::InProgress {
            entry.status = Status::Error;
            entry.error = Some(Failure::new(ErrorCode::Cancelled, "Footlight ended while this was running."));
        }
        let value = entry.outcome.as_ref().and_then(|outcome| outcome.value.as_ref());
        self.entries.push(entry.id, entry.code.len() + value.map_or(0, weight), entry);
    }

    /// Keeps it, with its secrets covered, among those that `/pictures` serves.
    pub fn keep_picture(&self, picture: Picture) -> Option<Id> {
        let id = picture.id;
        if self.pictures.get(id).is_none() {
            let picture = picture.covered()?;
            self.pictures.push(id, picture.jpeg.len(), picture);
        }
        Some(id)
    }

    /// Its entry counts as changed, so that it is stored with that.
    pub(crate) fn keep_drawn_picture(&self, picture: Picture) {
        let id = picture.id;
        self.pictures.push(id, picture.jpeg.len(), picture);
        let shows = |call: &LoggedCall| [call.before, call.after].iter().flatten().any(|it| it.picture == id);
        for entry in self.entries.find_all(|entry| entry.calls.iter().any(shows)) {
            self.entries.edit(entry.id, 0, |_| {});
        }
    }

    /// The timeline outlives the clearing of the entries in a run, which has a step at a time in them.
    pub fn clear_timeline(&self) {
        self.recording.clear();
    }

    pub fn picture(&self, id: Id) -> Option<Picture> {
        self.pictures.get(id)
    }

    /// Puts variables in the code for good, before a secret is forgotten.
    pub fn rewrite_code(&self, mask: &crate::Mask) {
        for entry in self.entries() {
            let masked = mask.redact(entry).into_inner();
            self.entries.edit(masked.id, 0, |entry| *entry = masked);
        }
    }

    /// Removes all but the entries that are still running.
    pub fn clear(&self) {
        self.entries.retain(|entry| entry.status == Status::InProgress);
        self.pictures.retain(|_| false);
    }

    pub fn begin(&self, caller: Caller, code: &str) -> Id {
        let id = lasting_id();
        let entry = LogEntry {
            id,
            operation: caller,
            code: code.to_owned(),
            status: Status::InProgress,
            duration_ms: None,
            outcome: None,
            error: None,
            calls: Vec::new(),
            dropped_calls: 0,
            output: Vec::new(),
        };
        self.entries.push(id, code.len(), entry);
        id
    }

    pub fn end(&self, id: Id, result: &Result<Outcome>, duration_ms: u64) {
        let bytes = result.as_ref().map_or_else(|error| error.message.len(), |it| it.value.as_ref().map_or(0, weight));
        self.entries.edit(id, bytes, |entry| {
            entry.status = if result.is_ok() { Status::Done } else { Status::Error };
            entry.duration_ms = Some(duration_ms);
            // The code is left out, since it may hold a password that is not yet known for one.
            let (operation, outcome) = (entry.operation.to_string(), result.as_ref().map_or("error", |_| "ok"));
            let error = result.as_ref().err().map(|failure| failure.code.to_string());
            tracing::info!(target: EXECUTIONS, id, operation, outcome, error, duration_ms, calls = entry.calls.len());
            entry.outcome = result.as_ref().ok().cloned();
            entry.error = result.as_ref().err().cloned();
        });
    }

    /// As `begin`, for an entry that keeps its own time.
    pub fn open(&self, caller: Caller, code: &str) -> OpenEntry {
        OpenEntry {
            log: self.clone(),
            id: self.begin(caller, code),
            started: Instant::now(),
            result: Err(footlight_driver::Error::Cancelled.into()),
        }
    }

    pub fn is_busy(&self) -> bool {
        self.entries.get(self.current()).is_some_and(|entry| entry.status == Status::InProgress)
    }

    /// The entry that is running. With none, late output and the calls of listeners go to the newest.
    fn current(&self) -> Id {
        self.entries.start_of_last(|entry| entry.status == Status::InProgress).unwrap_or_default()
    }

    pub fn print(&self, level: &str, text: &str) {
        self.entries.edit(self.current(), 0, |entry| {
            if entry.output.len() == LINES_PER_ENTRY {
                entry.output.remove(0);
            }
            entry.output.push(OutputLine { level: level.to_owned(), text: clipped(text) });
        });
    }

    /// An entry for something that has ended already, with the text that it gave, if any.
    pub fn note_since(
        &self,
        started: Instant,
        caller: Caller,
        code: &str,
        result: std::result::Result<Option<&str>, &Failure>,
    ) {
        let duration_ms = milliseconds(started.elapsed());
        let outcome = |text: Option<&str>| {
            text.map_or(Outcome::action(duration_ms), |text| Outcome::of_text(text.to_owned(), duration_ms))
        };
        self.end(self.begin(caller, code), &result.map(outcome).map_err(Clone::clone), duration_ms);
    }

    /// An entry for something that could not even start.
    pub fn note_failure(&self, caller: Caller, code: &str, failure: &Failure) {
        self.note_since(Instant::now(), caller, code, Err(failure));
    }

    pub fn begin_call(&self, title: String) -> CallRecorder {
        self.begin_call_in(self.current(), title)
    }

    pub fn begin_call_in(&self, entry: Id, title: String) -> CallRecorder {
        let recorder = CallRecorder {
            log: self.clone(),
            entry,
            call: next_id(),
            title: title.as_str().into(),
            started: Instant::now(),
        };
        self.entries.edit(recorder.entry, 0, |entry| {
            if entry.calls.len() == CALLS_PER_ENTRY {
                entry.calls.remove(0);
                entry.dropped_calls += 1;
            }
            let (id, status) = (recorder.call, Status::InProgress);
            entry.calls.push(LoggedCall {
                id,
                title,
                status,
                duration_ms: None,
                log: Vec::new(),
                before: None,
                after: None,
                place: None,
                steps: Vec::new(),
                explanation: None,
            });
        });
        recorder
    }
}

/// Dropping it ends the entry, as stopped unless it has been given a result.
pub struct OpenEntry {
    log: CallLog,
    id: Id,
    started: Instant,
    result: Result<Outcome>,
}

impl OpenEntry {
    pub fn begin_call(&self, title: String) -> CallRecorder {
        self.log.begin_call_in(self.id, title)
    }

    /// With the text that it gave, if any.
    pub fn end(mut self, result: Result<Option<String>>) {
        self.result = result.map(|text| text.map_or(Outcome::action(0), |text| Outcome::of_text(text, 0)));
    }
}

impl Drop for OpenEntry {
    fn drop(&mut self) {
        let duration_ms = milliseconds(self.started.elapsed());
        if let Ok(outcome) = &mut self.result {
            outcome.duration_ms = duration_ms;
        }
        self.log.end(self.id, &self.result, duration_ms);
    }
}

/// Writes one call's progress into its entry.
#[derive(Clone)]
pub struct CallRecorder {
    pub(crate) log: CallLog,
    entry: Id,
    call: Id,
    pub(crate) title: std::sync::Arc<str>,
    started: Instant,
}

impl CallRecorder {
    pub(crate) fn id(&self) -> Id {
        self.call
    }

    pub fn edit(&self, change: impl FnOnce(&mut LoggedCall)) {
        self.log.entries.edit(self.entry, 0, |entry| {
            if let Some(call) = entry.calls.iter_mut().rfind(|call| call.id == self.call) {
                change(call);
            }
        });
    }

    pub fn end(&self, succeeded: bool) {
        self.edit(|call| {
            self.log.recording.edit(call.id, |kept| {
                kept.end = crate::now();
                kept.log.clone_from(&call.log);
                if !succeeded {
                    kept.error.get_or_insert_with(|| "It did not hold.".to_owned());
                }
            });
            call.status = if succeeded { Status::Done } else { Status::Error };
            call.explanation = None;
            call.duration_ms = self.started.elapsed().as_millis().try_into().ok();
        });
    }
}

/// Roughly the memory that a value takes.
fn weight(value: &Value) -> usize {
    size_of::<Value>()
        + match value {
            Value::String(text) => text.len(),
            Value::Array(items) => items.iter().map(weight).sum(),
            Value::Object(fields) => fields.iter().map(|(name, value)| name.len() + weight(value)).sum(),
            _ => 0,
        }
}
