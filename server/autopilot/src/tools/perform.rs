//! Carries out one driver call: logged, timed, and followed until the page has calmed down.

use super::{Reply, Toolbox};
use crate::observation::outline::quoted;
use footlight_driver::{Error, Event, Id, Page, Progress, next_id};
use footlight_protocol::ErrorCode;
use footlight_protocol::call_log::Outcome;
use footlight_protocol::locator::Step;
use footlight_protocol::test::StepText;
use footlight_session::{Actor, CallLog, CallRecorder, Result, Wording, clipped_to, milliseconds};
use futures_util::future::BoxFuture;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub const NAVIGATION_TIME: Duration = Duration::from_secs(30);
const MOST_PAGE_ERRORS: usize = 100;

/// Whose calls they are, and how long the page is given to calm down after each.
#[derive(Clone, Copy)]
pub struct Manner {
    /// As the call log names them.
    pub operation: &'static str,
    quiet_time: Duration,
    /// A page that never calms down is left after this.
    calming_time: Duration,
}

impl Manner {
    pub const AUTOPILOT: Self = Self {
        operation: "autopilot",
        quiet_time: Duration::from_millis(60),
        calming_time: Duration::from_millis(1500),
    };
    pub const MCP: Self = Self { operation: "mcp", ..Self::AUTOPILOT };
    /// A script has methods with which to wait, and no look at the page follows each of its calls.
    pub const SCRIPT: Self =
        Self { operation: "agent", quiet_time: Duration::from_millis(20), calming_time: Duration::from_millis(300) };

    pub fn is_script(self) -> bool {
        self.operation == Self::SCRIPT.operation
    }
}

/// A call that is under way. While a dialog blocks it, it waits here for the answer.
pub(super) struct Pending {
    /// Behind a lock only because a future cannot be shared between threads, and a toolbox must be.
    work: parking_lot::Mutex<BoxFuture<'static, Result>>,
    progress: Arc<Progress>,
    page: Page,
    /// Whatever it opens has a later id.
    began: Id,
    locator: Vec<Step>,
    method: &'static str,
    entry: LogEntry,
}

/// Dropping it ends the entry, as stopped unless it has been given a result.
struct LogEntry {
    log: CallLog,
    id: Id,
    call: CallRecorder,
    started: Instant,
    result: Result,
}

impl Drop for LogEntry {
    fn drop(&mut self) {
        let duration_ms = milliseconds(self.started.elapsed());
        self.call.end(self.result.is_ok());
        self.log.end(self.id, &self.result.clone().map(|()| Outcome::action(duration_ms)), duration_ms);
    }
}

/// What a call is: its words and code, and for the explanation of a failure, its locator and Playwright's name for it.
pub(super) struct Call {
    pub wording: Wording,
    pub locator: Vec<Step>,
    pub method: &'static str,
}

impl Call {
    pub fn on_page(wording: Wording, method: &'static str) -> Self {
        Self { wording, locator: Vec::new(), method }
    }
}

impl Toolbox {
    pub(super) async fn perform<F>(
        &mut self,
        page: &Page,
        Call { wording, locator, method }: Call,
        work: impl FnOnce(Arc<Progress>) -> F,
    ) -> Result<Reply>
    where
        F: Future<Output = Result> + Send + 'static,
    {
        self.take_manual_steps();
        self.hear_events();
        self.guard.iter().for_each(|guard| drop(guard.take_refusal()));
        self.session.set_actor(Actor::Agent);
        self.session.show(page.id());
        let (variable, log) = (self.script.variable(page), self.session.log().clone());
        let (description, code) = (wording.description(), wording.code(&variable));
        let id = log.begin(self.manner.operation, &code);
        let call = log.begin_call_in(id, wording.call.clone());
        // Whether the text is a password is known only once it has been typed.
        let shown = if matches!(method, "fill" | "pressSequentially") {
            StepText { description: "Type into a field".to_owned(), code: String::new() }
        } else {
            StepText { description, code }
        };
        self.desk.show_step(|step| step.text = shown);
        self.script.add(self.step, &variable, wording);
        let progress =
            Arc::new(Progress::with_timeout(Duration::ZERO).observed_by(call.clone().observer(Some(page.clone()))));
        let entry = LogEntry { log, id, call, started: Instant::now(), result: Err(Error::Cancelled.into()) };
        self.pending = Some(Pending {
            work: parking_lot::Mutex::new(Box::pin(work(progress.clone()))),
            progress,
            page: page.clone(),
            began: next_id(),
            locator,
            method,
            entry,
        });
        (self.has_acted, self.is_unfinished, self.has_logged) = (true, true, true);
        self.finish_pending().await
    }

    /// Goes on with the call that is under way, until it ends or a dialog opens.
    pub(super) async fn finish_pending(&mut self) -> Result<Reply> {
        let Some(mut pending) = self.pending.take() else { return Ok(Reply::default()) };
        let is_navigation = matches!(pending.method, "goto" | "goBack" | "reload") && !self.manner.is_script();
        let limit = if is_navigation { self.settings.timeout.max(NAVIGATION_TIME) } else { self.settings.timeout };
        let result = tokio::select! {
            biased;
            result = pending.work.get_mut() => result,
            Ok(()) = pending.page.blocked_by_dialog() => {
                let reply = dialog_notice(&pending.page);
                self.pending = Some(pending);
                return Ok(reply);
            }
            () = self.desk.working_time(limit) => Err(Error::Timeout(limit.as_millis()).into()),
        };
        let Pending { work, progress, page, began, locator, method, mut entry } = pending;
        drop(work);
        if result.is_ok() {
            self.session.note_action();
            self.calm(&page).await;
            // The next call belongs in a tab that this one has opened, however slow its server is.
            tokio::select! {
                () = page.tabs_opened(began) => {}
                _ = page.blocked_by_dialog() => {}
                () = self.desk.working_time(if limit.is_zero() { NAVIGATION_TIME } else { limit }) => {}
            }
        }
        entry.result = match (self.guard.as_ref().and_then(|guard| guard.take_refusal()), result) {
            (Some(refusal), _) => Err(refusal),
            (None, Err(failure)) => {
                if failure.code == ErrorCode::Timeout && !self.manner.is_script() {
                    self.session.unstick(page.clone());
                }
                Err(self.explained(progress.explain(method, failure), &page, &locator, method).await)
            }
            (None, Ok(())) => Ok(()),
        };
        self.is_unfinished = false;
        match entry.result.clone() {
            Ok(()) => Ok(dialog_notice(&page)),
            Err(failure) => {
                self.script.take_back();
                Err(failure)
            }
        }
    }

    pub(crate) async fn calm(&self, page: &Page) {
        page.calm_down(self.manner.quiet_time, self.manner.calming_time).await;
        while self.desk.questions_answered().await {
            page.calm_down(self.manner.quiet_time, self.manner.calming_time).await;
        }
    }

    /// Adds what the last call has set off to its code, and follows a tab that it has opened.
    pub(crate) fn hear_events(&mut self) -> Option<Page> {
        let mut opened = None;
        while let Ok((_, event)) = self.events.try_recv() {
            match event {
                Event::PageError { message, .. } if self.page_errors.len() < MOST_PAGE_ERRORS => {
                    self.page_errors.push(self.session.secrets().without_partial_values(&message))
                }
                Event::Dialog { kind, .. } => self.dialog_kind = kind,
                Event::DialogClosed { accepted, text, .. } if self.dialog_kind != "beforeunload" => {
                    let answer = (accepted, (self.dialog_kind == "prompt").then_some(text));
                    self.script.last_call().into_iter().for_each(|call| call.dialogs.push(answer.clone()));
                }
                Event::Download { .. } => {
                    let name = self.script.variables.fresh("download");
                    self.script.last_call().into_iter().for_each(|call| call.events.push(("download", name.clone())));
                }
                Event::Page { page, opener: Some(_), .. } if self.script.last_call().is_some() => {
                    let name = self.script.variables.name_tab(page);
                    self.script.last_call().into_iter().for_each(|call| call.events.push(("popup", name.clone())));
                    opened = self.session.page(page).ok().inspect(|page| self.session.select(page));
                }
                _ => {}
            }
        }
        opened
    }

    /// For the person's steps, should the browser be handed over.
    pub(crate) fn share_variables(&self) {
        self.desk.handover.variables.lock().clone_from(&self.script.variables);
    }

    /// Adds to the script what the person has done. They wait while a call is under way, which may be taken back.
    pub(crate) fn take_manual_steps(&mut self) {
        if self.pending.is_some() || self.desk.handover.steps.lock().is_empty() {
            return;
        }
        self.forget_events();
        self.script.variables.merge(&self.desk.handover.variables.lock());
        for (id, text) in std::mem::take(&mut *self.desk.handover.steps.lock()) {
            self.script.variables.avoid(&text.code);
            self.script.write(id, text);
        }
    }

    /// What has happened meanwhile was not its doing.
    pub(crate) fn forget_events(&mut self) {
        while self.events.try_recv().is_ok() {}
    }

    /// Between an outside agent's calls, the page's events must not pile up. The answer to an open dialog is awaited.
    pub(crate) fn rest(&mut self) {
        self.leave_pending();
        self.drop_unfinished();
        self.hear_events();
        if self.session.pages().iter().all(|page| page.dialog().is_none()) {
            self.events.close();
        }
    }

    pub(crate) fn wake(&mut self) {
        if self.events.is_closed() {
            self.events = self.session.events();
            self.forget_events();
        }
    }

    /// A call that was stopped on its way is no step of the test.
    pub(crate) fn drop_unfinished(&mut self) {
        if std::mem::take(&mut self.is_unfinished) {
            self.script.take_back();
        }
        self.pending = None;
    }

    /// Lets a call that a dialog blocks end by itself, whenever the dialog is answered.
    pub(crate) fn leave_pending(&mut self) {
        if let Some(Pending { work, mut entry, .. }) = self.pending.take() {
            (entry.result, self.is_unfinished) = (Ok(()), false);
            tokio::spawn(self.session.stop_signal().run_until_cancelled_owned(work.into_inner()));
        }
    }
}

fn dialog_notice(page: &Page) -> Reply {
    let notice = |dialog: footlight_driver::Dialog| {
        format!("A JavaScript {} dialog has opened: {}", dialog.kind, quoted(&clipped_to(&dialog.message, 300)))
    };
    Reply::of(page.dialog().map(notice).unwrap_or_default())
}
