//! The session's call log. Watchers read what changed since they last looked, so a slow one costs nothing.

use crate::Result;
use footlight_driver::{Observer, next_id};
use footlight_protocol::Id;
use footlight_protocol::call_log::{LogEntry, LoggedCall, Outcome, OutputLine, Status};
use footlight_protocol::message::CALL_LOG_LENGTH;
use parking_lot::Mutex;
use serde_json::Value;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;
use tokio::sync::watch;

const CALLS_PER_ENTRY: usize = 200;
const LINES_PER_ENTRY: usize = 200;
const LINE_LENGTH: usize = 10_000;
/// Old entries go sooner when their values add up to more than this.
const VALUE_BYTES: usize = 32 << 20;

#[derive(Clone, Default)]
pub struct CallLog(Arc<Shared>);

#[derive(Default)]
struct Shared {
    book: Mutex<Book>,
    changed: watch::Sender<()>,
}

#[derive(Default)]
struct Book {
    rows: VecDeque<Row>,
    revision: u64,
    cleared_at: u64,
    bytes: usize,
}

struct Row {
    entry: LogEntry,
    revision: u64,
    bytes: usize,
}

/// A watcher's place in the log.
pub struct LogCursor {
    log: CallLog,
    changed: watch::Receiver<()>,
    revision: Option<u64>,
}

impl LogCursor {
    /// Waits for changes. Gives the changed entries, and whether they replace all earlier ones.
    pub async fn next(&mut self) -> (Vec<LogEntry>, bool) {
        if self.revision.is_some() {
            let _ = self.changed.changed().await;
        }
        let book = self.log.0.book.lock();
        let seen = self.revision.replace(book.revision).filter(|seen| *seen >= book.cleared_at);
        let changed = book.rows.iter().filter(|row| seen.is_none_or(|seen| row.revision > seen));
        (changed.map(|row| row.entry.clone()).collect(), seen.is_none())
    }
}

impl CallLog {
    pub fn follow(&self) -> LogCursor {
        LogCursor { log: self.clone(), changed: self.0.changed.subscribe(), revision: None }
    }

    fn edit(&self, change: impl FnOnce(&mut Book)) {
        let mut book = self.0.book.lock();
        book.revision += 1;
        change(&mut book);
        while book.rows.len() > CALL_LOG_LENGTH || (book.bytes > VALUE_BYTES && book.rows.len() > 1) {
            book.bytes -= book.rows.pop_front().map_or(0, |row| row.bytes);
        }
        self.0.changed.send_replace(());
    }

    fn edit_entry(&self, id: Id, added_bytes: usize, change: impl FnOnce(&mut LogEntry)) {
        self.edit(|book| {
            if let Some(row) = book.rows.iter_mut().rfind(|row| row.entry.id == id) {
                change(&mut row.entry);
                row.revision = book.revision;
                row.bytes += added_bytes;
                book.bytes += added_bytes;
            }
        });
    }

    /// Removes all but the entries that are still running.
    pub fn clear(&self) {
        self.edit(|book| {
            book.rows.retain(|row| row.entry.status == Status::InProgress);
            book.bytes = book.rows.iter().map(|row| row.bytes).sum();
            book.cleared_at = book.revision;
        });
    }

    pub fn begin(&self, operation: &str, code: &str) -> Id {
        let id = next_id();
        let entry = LogEntry {
            id,
            operation: operation.to_owned(),
            code: code.to_owned(),
            status: Status::InProgress,
            duration_ms: None,
            outcome: None,
            error: None,
            calls: Vec::new(),
            dropped_calls: 0,
            output: Vec::new(),
        };
        self.edit(|book| {
            book.bytes += code.len();
            book.rows.push_back(Row { entry, revision: book.revision, bytes: code.len() });
        });
        id
    }

    pub fn end(&self, id: Id, result: &Result<Outcome>, duration_ms: u64) {
        let bytes = result.as_ref().map_or_else(|error| error.message.len(), |it| it.value.as_ref().map_or(0, weight));
        self.edit_entry(id, bytes, |entry| {
            entry.status = if result.is_ok() { Status::Done } else { Status::Error };
            entry.duration_ms = Some(duration_ms);
            (entry.outcome, entry.error) = (result.as_ref().ok().cloned(), result.as_ref().err().cloned());
        });
    }

    /// The newest entry, which is where late output and the calls of listeners go.
    fn latest(&self) -> Id {
        let book = self.0.book.lock();
        let running = book.rows.iter().find(|row| row.entry.status == Status::InProgress);
        running.or(book.rows.back()).map_or(0, |row| row.entry.id)
    }

    pub fn print(&self, level: &str, text: &str) {
        let text = &text[..text.floor_char_boundary(LINE_LENGTH)];
        self.edit_entry(self.latest(), 0, |entry| {
            if entry.output.len() == LINES_PER_ENTRY {
                entry.output.remove(0);
            }
            entry.output.push(OutputLine { level: level.to_owned(), text: text.to_owned() });
        });
    }

    pub fn begin_call(&self, title: String) -> CallRecorder {
        let recorder =
            CallRecorder { log: self.clone(), entry: self.latest(), call: next_id(), started: Instant::now() };
        self.edit_entry(recorder.entry, 0, |entry| {
            if entry.calls.len() == CALLS_PER_ENTRY {
                entry.calls.remove(0);
                entry.dropped_calls += 1;
            }
            let status = Status::InProgress;
            entry.calls.push(LoggedCall { id: recorder.call, title, status, duration_ms: None, log: Vec::new() });
        });
        recorder
    }
}

/// Writes one call's progress into its entry.
#[derive(Clone)]
pub struct CallRecorder {
    log: CallLog,
    entry: Id,
    call: Id,
    started: Instant,
}

impl CallRecorder {
    fn edit(&self, change: impl FnOnce(&mut LoggedCall)) {
        self.log.edit_entry(self.entry, 0, |entry| {
            if let Some(call) = entry.calls.iter_mut().rfind(|call| call.id == self.call) {
                change(call);
            }
        });
    }

    pub fn end(&self, succeeded: bool) {
        self.edit(|call| {
            call.status = if succeeded { Status::Done } else { Status::Error };
            call.duration_ms = self.started.elapsed().as_millis().try_into().ok();
        });
    }
}

impl Observer for CallRecorder {
    fn logged(&self, lines: &[String]) {
        self.edit(|call| call.log = lines.to_vec());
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
