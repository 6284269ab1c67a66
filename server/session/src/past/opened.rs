//! A session that shows a trace: choosing a test, explaining its failures, and its requests and messages.

use super::SharedTrace;
use crate::activity::{PastAction, Visit};
use crate::secrets::shown_text;
use crate::{CallState, FixRule, Inquiry, LocatorRequirement, Result, Session};
use footlight_driver::{Locator, next_id};
use footlight_protocol::call_log::Caller;
use footlight_protocol::inspect::{Explanation, PageMessage, PageRequest};
use footlight_protocol::timeline::{Phase, TraceView, TracedFailure, TracedTest};
use footlight_protocol::{ErrorCode, FailedLocator, Failure, code, invalid};
use footlight_trace::{Attempt, Call, TestFailure, Trace, attempts_in, first_difference};
use parking_lot::Mutex;
use std::path::Path;
use std::sync::Arc;

const NO_SNAPSHOTS: &str = "This trace has no snapshots of the page. Turn on `snapshots: true`, in the config's `trace` or in `tracing.start()`.";
const CUT_OFF: &str = "This trace is cut off or damaged, as a killed job leaves one. It is shown as far as it goes.";

pub(super) struct Opened {
    pub trace: SharedTrace,
    attempts: Vec<Attempt>,
    view: TraceView,
    /// It is new whenever the view is.
    revision: u64,
}

/// Reading takes a while, and the server has other sessions to serve.
async fn off_thread<T: Send + 'static>(
    path: &Path,
    read: impl FnOnce(&Path) -> footlight_trace::Result<T> + Send + 'static,
) -> Result<T> {
    let own = path.to_owned();
    let read = tokio::task::spawn_blocking(move || read(&own)).await.map_err(|error| invalid(error.to_string()))?;
    read.map_err(|error| error.about(path.display()))
}

impl Session {
    pub fn has_trace(&self) -> bool {
        self.0.past.opened.lock().is_some()
    }

    pub fn trace_view(&self) -> Option<TraceView> {
        Some(self.0.past.opened.lock().as_ref()?.view.clone())
    }

    pub(crate) fn trace_revision(&self) -> Option<u64> {
        Some(self.0.past.opened.lock().as_ref()?.revision)
    }

    /// Those in a zip or a folder, failures first.
    pub async fn find_traces(path: &Path) -> Result<Vec<Attempt>> {
        off_thread(path, attempts_in).await
    }

    /// Opens one of them, on its failing call or else on its last.
    pub async fn open_trace(&self, attempts: Vec<Attempt>, chosen: usize) -> Result {
        let first = self.load_trace(attempts, chosen).await?.into_iter().next();
        let failure = match first {
            Some(failure) => Some(self.explain_traced(&failure).await),
            None => None,
        };
        if failure.as_ref().is_none_or(|failure| failure.action.is_none()) {
            let last = self.trace().lock().calls.iter().rfind(|call| !call.is_step).map(|call| call.id);
            match last {
                Some(last) => drop(self.show_snapshot(last, Phase::After).await),
                None => self.show_live_page().await,
            }
        }
        if let Some(opened) = &mut *self.0.past.opened.lock() {
            opened.view.failure = failure;
            opened.revision = next_id();
        }
        self.refresh_view();
        Ok(())
    }

    pub async fn choose_trace(&self, index: usize) -> Result {
        let attempts = self.0.past.opened.lock().as_ref().map(|opened| opened.attempts.clone());
        self.open_trace(attempts.ok_or_else(|| invalid("This session has no trace open."))?, index).await
    }

    /// Makes it the timeline, and gives its failures.
    pub async fn load_trace(&self, attempts: Vec<Attempt>, chosen: usize) -> Result<Vec<TestFailure>> {
        let attempt = attempts.get(chosen).ok_or_else(|| invalid("There is no such test."))?;
        let twin = attempt.passing_twin(&attempts).map(|twin| twin.path.clone());
        let read = move |path: &Path| {
            let trace = Trace::open(path)?;
            let passed = twin.and_then(|twin| Trace::open(&twin).ok());
            let difference =
                passed.and_then(|passed| first_difference(&trace, &passed, crate::explain::has_noise_word));
            Ok((trace, difference))
        };
        let (mut trace, difference) = off_thread(&attempt.path, read).await?;
        let snapshots = trace.snapshots.frames.values().filter_map(|all| all.first());
        let first_snapshot = snapshots.map(|first| first.timestamp).fold(f64::INFINITY, f64::min);
        for call in &mut trace.calls {
            self.secrets().suspect_sent_by(&call.title);
            call.picture = (!call.is_step && call.end >= first_snapshot).then(footlight_driver::lasting_id);
        }
        for (label, value) in trace.typed_passwords() {
            self.secrets().hide_credentials(&[(label, value)]);
        }

        let test = |it: &Attempt| TracedTest {
            title: it.title.clone(),
            has_failed: it.has_failed,
            retry: it.retry,
            problem: it.problem.clone(),
        };
        let notice =
            if trace.is_cut_off { Some(CUT_OFF) } else { trace.snapshots.frames.is_empty().then_some(NO_SNAPSHOTS) };
        let view = TraceView {
            tests: attempts.iter().map(test).collect(),
            chosen,
            notice: notice.map(str::to_owned),
            difference: difference.map(|text| shown_text(&text)),
            failure: None,
        };
        let failures = trace.failures.clone();
        *self.0.past.opened.lock() =
            Some(Opened { trace: Arc::new(Mutex::new(trace)), attempts, view, revision: next_id() });
        Ok(failures)
    }

    pub fn traced_call(&self, id: u64) -> Option<Call> {
        self.trace().lock().calls.iter().find(|call| call.id == id).cloned()
    }

    /// It leaves the failing moment shown.
    pub async fn explain_traced(&self, failure: &TestFailure) -> TracedFailure {
        let call = failure.call.and_then(|id| self.traced_call(id));
        let is_assertion =
            call.as_ref().is_none_or(|call| call.is_step || call.method == "expect" || call.expectation().is_some());
        let code = match failure.message.as_str() {
            message if message.contains("strict mode violation") => ErrorCode::StrictModeViolation,
            message if !is_assertion && message.contains("imeout") => ErrorCode::Timeout,
            _ if is_assertion && call.is_some() => ErrorCode::AssertionFailed,
            _ => ErrorCode::ScriptError,
        };
        let mut error = Failure::new(code, shown_text(&failure.message));
        // An error outside any call is explained from the page as the test left it.
        let last = || self.trace().lock().calls.iter().rfind(|call| !call.is_step && !call.stack.is_empty()).cloned();
        if let Some(moment) = call.clone().or_else(last) {
            let own = call.as_ref().filter(|call| !call.is_step);
            error.details.explanation = self.explain_at(&moment, own).await;
            let steps = own.map(Call::steps).filter(|steps| !steps.is_empty());
            error.details.locator = steps.map(|steps| FailedLocator::Code(code::describe(&steps)));
        }
        TracedFailure {
            action: failure.call,
            place: self.place_of(&failure.stack).unwrap_or_default(),
            code: call.filter(|call| !call.is_step).map(|call| format!("await {};", call.title)).unwrap_or_default(),
            error,
        }
    }

    async fn explain_at(&self, moment: &Call, call: Option<&Call>) -> Option<Explanation> {
        let _ = self.show_snapshot(moment.id, Phase::After).await;
        let shown = self.shown_moment().filter(|shown| shown.call.id == moment.id)?;
        let mut inquiry = Inquiry::of_page(self.page(shown.page).ok()?, CallState::Failed);
        let Some(call) = call else { return self.explain(&inquiry).await.ok() };
        let (steps, expectation) = (call.steps(), call.expectation());
        inquiry.awaited = call.awaited();
        inquiry.error.clone_from(&call.error);
        if !steps.is_empty() && shown.moment.has_snapshot {
            let method = call.method_name();
            inquiry.requirement = match &expectation {
                _ if call.wants_absence() => LocatorRequirement::Absence,
                Some(expectation) if expectation.takes_all() => LocatorRequirement::Many,
                _ => LocatorRequirement::of_method(&method),
            };
            let is_check = expectation.is_some() || call.method == "expect" || method == "waitFor";
            inquiry.rule =
                if is_check { FixRule::of_check(&steps, expectation.as_ref(), Caller::TestRun) } else { FixRule::Any };
            inquiry.locator = Some(Locator::new(inquiry.page.main_frame(), None, steps.clone(), false));
            inquiry.options = call.options();
            inquiry.expectation = expectation;
        }
        let mut explanation = self.explain(&inquiry).await.ok()?;
        let with_locator = |fix: &[_]| call.title.replacen(&code::describe(&steps), &code::describe(fix), 1);
        for fix in &mut explanation.suggestions {
            fix.entry = match fix.opens {
                true => format!("{}\nawait {};", fix.code, call.title),
                false => format!("await {};", with_locator(&fix.steps)),
            };
        }
        Some(explanation)
    }

    /// With a trace open, the session's requests and messages are those of the trace up to this time.
    pub(super) fn load_activity(&self, time: f64) {
        let Some(trace) = self.0.past.opened.lock().as_ref().map(|opened| opened.trace.clone()) else { return };
        let (trace, activity) = (trace.lock(), self.activity());
        let request =
            |request: PageRequest| PageRequest { url: shown_text(&crate::journal::clipped(&request.url)), ..request };
        let requests: Vec<_> = trace.requests.iter().filter_map(|it| it.request.as_at(time)).map(request).collect();
        let message =
            |it: &PageMessage| PageMessage { text: shown_text(&crate::journal::clipped(&it.text)), ..it.clone() };
        activity
            .messages
            .replace(trace.messages.iter().filter(|it| it.timestamp <= time).map(|it| (it.id, message(it))));

        // A change of the URL within a document shows only in the snapshots.
        let mut visits: Vec<_> = requests.iter().filter_map(|request| Visit::made_by(request, request.tab)).collect();
        for all in trace.snapshots.frames.values() {
            let moves = all
                .iter()
                .zip(all.iter().skip(1))
                .filter(|(last, it)| it.is_main && it.url != last.url && it.timestamp <= time + 1.0);
            for (last, it) in moves {
                let is_known = |visit: &Visit| {
                    visit.tab == it.tab && visit.timestamp >= last.timestamp - 1.0 && visit.url == it.url
                };
                if !visits.iter().any(is_known) {
                    visits.push(Visit {
                        timestamp: it.timestamp,
                        tab: it.tab,
                        url: shown_text(&it.url),
                        is_new_document: false,
                    });
                }
            }
        }
        visits.sort_by(|one, other| one.timestamp.total_cmp(&other.timestamp));
        activity.visits.replace(visits.into_iter().map(|visit| (0, visit)));
        activity.requests.replace(requests.into_iter().map(|request| (request.id, request)));

        let action = |call: &Call| {
            let (steps, method) = (call.steps(), call.method_name());
            let method = if steps.is_empty() && !method.contains('.') { format!("page.{method}") } else { method };
            let mut action = PastAction::of_call(call.tab.unwrap_or_default(), call.start, &method, &steps);
            if steps.is_empty() && call.params.as_object().is_some_and(|params| params.is_empty()) {
                action.words.clone_from(&call.title);
            }
            (0, action)
        };
        activity.actions.replace(
            trace.calls.iter().filter(|it| it.is_input() && it.error.is_none() && it.start < time).map(action),
        );
    }
}
