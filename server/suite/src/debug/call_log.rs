//! Puts the calls of one hooked process in the session's call log, with an entry for each stretch of a test.

use crate::playwright::messages::Call;
use crate::playwright::{inquiry_of, note_call, page_of};
use footlight_driver::Id;
use footlight_protocol::Failure;
use footlight_protocol::call_log::Caller;
use footlight_protocol::call_log::{Outcome, Status};
use footlight_session::CallState;
use footlight_session::{CallRecorder, Session, milliseconds};
use std::collections::HashMap;
use std::time::Instant;
use tokio_util::sync::DropGuard;

const MAX_LOG_LINES: usize = 30;

#[derive(Default)]
pub struct TestLog {
    entry: Option<Entry>,
    calls: HashMap<u64, CallRecorder>,
    /// Each with what ends the explaining of its wait.
    running: HashMap<u64, (Call, Option<DropGuard>)>,
}

struct Entry {
    id: Id,
    test: String,
    started: Instant,
}

fn title_of(code: &str) -> String {
    code.trim_start_matches("await ").trim_end_matches(';').to_owned()
}

impl TestLog {
    pub fn begin_call(&mut self, session: &Session, test: &str, call: &Call, place: Option<String>) {
        if self.entry.as_ref().is_some_and(|entry| entry.test != test) {
            self.end_entry(session, None);
        }
        let entry = self.entry.get_or_insert_with(|| Entry {
            id: session.log().begin(Caller::TestRun, &format!("// {test}")),
            test: test.to_owned(),
            started: Instant::now(),
        });
        let recorder = session.log().begin_call_in(entry.id, title_of(&call.code.print(None)));
        recorder.edit(|logged| {
            logged.place = place;
            logged.steps.clone_from(&call.steps);
        });
        let (watched, waiting) = (session.clone(), call.clone());
        let inquiry = async move {
            let page = page_of(&watched, waiting.page.as_ref())?;
            Some(inquiry_of(&watched, &page, &waiting, CallState::Waiting).await)
        };
        let waits_on_page = call.selector.is_some() || call.awaited.is_some() || call.is_input;
        let explaining = waits_on_page.then(|| recorder.explain_while_waiting(session, inquiry));
        self.running.insert(call.id, (call.clone(), explaining));
        self.calls.insert(call.id, recorder);
    }

    pub fn add_line(&self, call: u64, line: &str) {
        if let Some(recorder) = self.calls.get(&call) {
            recorder.edit(|logged| {
                if logged.log.len() == MAX_LOG_LINES {
                    logged.log.remove(0);
                }
                logged.log.push(line.to_owned());
            });
        }
    }

    pub fn mark_failed(&mut self, call: u64) {
        if let Some((_, explaining)) = self.running.get_mut(&call) {
            *explaining = None;
        }
        if let Some(recorder) = self.calls.get(&call) {
            recorder.end(false);
        }
    }

    pub fn retry_as(&self, call: u64, code: &str) {
        if let Some(recorder) = self.calls.get(&call) {
            recorder.edit(|logged| {
                logged.title = title_of(code);
                logged.status = Status::InProgress;
                logged.log.clear();
            });
        }
    }

    pub fn end_call(&mut self, session: &Session, call: u64, failed: bool) {
        if let Some((call, _)) = self.running.remove(&call).filter(|(call, _)| call.is_input && !failed)
            && let Some(page) = page_of(session, call.page.as_ref())
        {
            note_call(session, &page, &call.method, call.selector.as_deref(), call.started_at);
        }
        if let Some(recorder) = self.calls.remove(&call) {
            recorder.end(!failed);
        }
    }

    /// Shows the entry as ended, though calls are still added to it. The console is free only while none is running.
    pub fn mark_ended(&self, session: &Session, failure: Option<&Failure>) {
        if let Some(entry) = &self.entry {
            let duration_ms = milliseconds(entry.started.elapsed());
            let result = failure.cloned().map_or(Ok(Outcome::action(duration_ms)), Err);
            session.log().end(entry.id, &result, duration_ms);
        }
    }

    pub fn end_entry(&mut self, session: &Session, failure: Option<&Failure>) {
        self.mark_ended(session, failure);
        self.entry = None;
    }

    /// Its process has gone.
    pub fn close(mut self, session: &Session) {
        self.calls.drain().for_each(|(_, recorder)| recorder.end(false));
        self.end_entry(session, None);
    }
}
