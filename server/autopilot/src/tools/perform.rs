//! Carries out a tool's call: logged, timed, and followed until the page is idle.

use super::{Reply, Toolbox};
use crate::observation::outline::quoted;
use footlight_driver::{ChooserHold, Error, Event, Frame, Handle, Id, Locator, Page, Progress, TimerWatch, next_id};
use footlight_protocol::ErrorCode;
use footlight_protocol::call_log::Caller;
use footlight_protocol::locator::Step;
use footlight_protocol::test::StepText;
use footlight_session::{Action, Actor, CallRecorder, Effect, OpenEntry, Result, SideEffect, Wording, clipped_to};
use futures_util::future::BoxFuture;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

pub const NAVIGATION_TIMEOUT: Duration = Duration::from_secs(30);

/// Says, once the page has calmed down, whether a call has had its effect.
pub(super) type Check = BoxFuture<'static, Result>;

/// A call that is under way. While a dialog blocks it, it waits here for the answer.
pub(super) struct Pending {
    /// Behind a lock only because a future cannot be shared between threads, and a toolbox must be.
    work: parking_lot::Mutex<BoxFuture<'static, Result>>,
    /// Ends it. Its time is kept out here, since that stands still while the user is asked something.
    time_out: oneshot::Sender<Duration>,
    page: Page,
    /// Whatever it opens has a later id.
    began: Id,
    locator: Vec<Step>,
    method: &'static str,
    log: LoggedStep,
    check: parking_lot::Mutex<Option<Check>>,
    timers: Option<TimerWatch>,
    _choosers: Option<ChooserHold>,
}

/// Dropping it ends the entry as stopped.
struct LoggedStep {
    entry: Option<OpenEntry>,
    call: CallRecorder,
}

impl LoggedStep {
    fn end(mut self, result: Result) {
        self.call.end(result.is_ok());
        if let Some(entry) = self.entry.take() {
            entry.end(result.map(|()| None));
        }
    }
}

impl Drop for LoggedStep {
    fn drop(&mut self) {
        if self.entry.is_some() {
            self.call.end(false);
        }
    }
}

/// What a call is: its words and code, and for the explanation of a failure, its locator and Playwright's name for it.
pub(super) struct Call {
    pub wording: Wording,
    pub locator: Vec<Step>,
    pub method: &'static str,
    /// The text that it types, with its field.
    pub typing: Option<(Locator, String)>,
    /// That of its element.
    pub frame: Option<Frame>,
    pub check: Option<Check>,
}

impl Call {
    pub fn on_page(wording: Wording, method: &'static str) -> Self {
        Self { wording, locator: Vec::new(), method, typing: None, frame: None, check: None }
    }
}

impl Toolbox {
    pub(super) async fn perform<F>(
        &mut self,
        page: &Page,
        Call { wording, locator, method, typing, frame, check }: Call,
        work: impl FnOnce(Arc<Progress>) -> F + Send + 'static,
    ) -> Result<Reply>
    where
        F: Future<Output = Result> + Send + 'static,
    {
        self.take_manual_steps();
        self.collect_events();
        self.chooser = None;
        let choosers = self.looking().bound(page.hold_file_choosers()).await?;
        let frame = frame.unwrap_or_else(|| page.main_frame());
        let timers =
            if is_navigation(method) { None } else { self.watch_timers(&frame, typing.is_some() || method == "press") };
        if let Some(guard) = &self.guard {
            guard.take_refusal();
        }
        let variable = self.script.variable(page);
        let (description, code) = (wording.description(), wording.code(&variable));
        let entry = self.session.log().open(self.caller, &code);
        let call = entry.begin_call(wording.call.clone());
        // Whether the text is a password is known only once it has been typed.
        let shown = if typing.is_some() {
            StepText { description: "Type into a field".to_owned(), code: String::new() }
        } else {
            StepText { description, code }
        };
        self.user.show_step(|step| step.text = shown);
        self.script.add(self.step, &variable, wording);

        let action = Action {
            api: method.to_owned(),
            effect: Effect::Input,
            actor: Actor::Agent,
            is_by_person: false,
            page: Some(page.clone()),
            steps: locator.clone(),
            started_at: footlight_session::now(),
            typing,
            timeout: Duration::ZERO,
            keeps_own_time: true,
            cancel: CancellationToken::new(),
            listeners: vec![call.clone().listener()],
        };
        let (time_out, timed_out) = oneshot::channel::<Duration>();
        let timed = |progress| async move {
            tokio::select! {
                biased;
                result = work(progress) => result,
                Ok(limit) = timed_out => Err(Error::Timeout(limit.as_millis()).into()),
            }
        };
        let session = self.session.clone();
        let work =
            parking_lot::Mutex::new(Box::pin(async move { session.perform(action, timed).await }) as BoxFuture<_>);
        let log = LoggedStep { entry: Some(entry), call };
        self.is_on_element = !locator.is_empty();
        self.pending = Some(Pending {
            work,
            time_out,
            page: page.clone(),
            began: next_id(),
            locator,
            method,
            log,
            check: check.into(),
            timers,
            _choosers: choosers,
        });
        self.has_acted = true;
        self.is_unfinished = true;
        self.has_logged = true;
        self.finish_pending().await
    }

    /// Goes on with the call that is under way, until it ends or a dialog opens.
    pub(super) async fn finish_pending(&mut self) -> Result<Reply> {
        let Some(mut pending) = self.pending.take() else { return Ok(Reply::default()) };
        let is_slow = is_navigation(pending.method) && self.caller != Caller::Agent;
        let limit = if is_slow { self.settings.timeout.max(NAVIGATION_TIMEOUT) } else { self.settings.timeout };
        let result = tokio::select! {
            biased;
            result = pending.work.get_mut() => Some(result),
            Ok(()) = pending.page.blocked_by_dialog() => {
                let reply = dialog_notice(&pending.page);
                self.pending = Some(pending);
                return Ok(reply);
            }
            () = self.user.working_time(limit) => None,
        };
        let Pending { work, time_out, page, began, locator, method, log, check, timers, _choosers } = pending;
        let result = match result {
            Some(result) => result,
            None => {
                let _ = time_out.send(limit);
                work.into_inner().await
            }
        };
        let expects_download = std::mem::take(&mut self.expects_download);
        if result.is_ok() {
            self.calm(&page).await;
            self.await_download(&page, began, expects_download).await;
            if let Some(timers) = timers {
                self.await_timers(&page, &timers).await;
            }
            // The next call belongs in a tab that this one has opened, however slow its server is.
            tokio::select! {
                () = page.tabs_opened(began) => {}
                _ = page.blocked_by_dialog() => {}
                () = self.user.working_time(if limit.is_zero() { NAVIGATION_TIMEOUT } else { limit }) => {}
            }
        }
        let result = match (self.guard.as_ref().and_then(|guard| guard.take_refusal()), result) {
            (Some(refusal), _) => Err(refusal),
            (None, Err(failure)) => {
                if failure.code == ErrorCode::Timeout && self.caller != Caller::Agent {
                    self.session.unstick(page.clone());
                }
                Err(self.explained(failure, &page, &locator, method).await)
            }
            (None, Ok(())) => self.run_check(&page, check.into_inner()).await,
        };
        self.is_unfinished = false;
        log.end(result.clone());
        match result {
            Ok(()) => Ok(dialog_notice(&page)),
            Err(failure) => {
                self.script.take_back();
                Err(failure)
            }
        }
    }

    /// A page that has answered with a dialog cannot be looked at, and has heard the call.
    async fn run_check(&self, page: &Page, check: Option<Check>) -> Result {
        let (Some(check), progress) = (check, self.looking()) else { return Ok(()) };
        tokio::select! {
            result = progress.bound(check) => result,
            Ok(()) = page.blocked_by_dialog() => Ok(()),
        }
    }

    /// Adds what the last call has set off to its code, and follows a popup that it has opened.
    pub(crate) fn collect_events(&mut self) -> Option<Page> {
        let mut opened = None;
        while let Ok((_, event)) = self.events.try_recv() {
            if let Event::FileChooser { element, .. } = &event {
                self.note_chooser(element);
            }
            let Some(effect) = self.side_effects.collect(&self.session, &event, self.is_on_element) else { continue };
            let mut variables = std::mem::take(&mut self.script.variables);
            if let Some(call) = self.script.last_call() {
                if let SideEffect::Tab { page, has_opener: true } = effect {
                    opened = self.session.page(page).ok().inspect(|page| self.session.select(page));
                }
                call.add(effect, &mut variables);
            }
            self.script.variables = variables;
        }
        opened
    }

    /// The call that opened it waits for it, and `browser_upload` may answer it until the next call.
    fn note_chooser(&mut self, input: &Handle) {
        let variable = self.script.variables.fresh("chooser");
        if let (Some(call), Ok(input)) = (self.script.last_call(), Locator::of_handle(input.clone())) {
            call.events.push(("filechooser", variable.clone()));
            self.chooser = Some((variable, input));
        }
    }

    /// For the person's steps, should the browser be handed over.
    pub(crate) fn share_variables(&self) {
        self.user.handover.variables.lock().clone_from(&self.script.variables);
    }

    /// Adds to the script what the person has done. They wait while a call is under way, which may be taken back.
    pub(crate) fn take_manual_steps(&mut self) {
        if self.pending.is_some() || self.user.handover.steps.lock().is_empty() {
            return;
        }
        self.forget_events();
        self.script.variables.merge(&self.user.handover.variables.lock());
        for (id, text) in std::mem::take(&mut *self.user.handover.steps.lock()) {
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
        self.collect_events();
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
        if let Some(Pending { work, log, .. }) = self.pending.take() {
            log.end(Ok(()));
            self.is_unfinished = false;
            tokio::spawn(self.session.stop_signal().run_until_cancelled_owned(work.into_inner()));
        }
    }
}

fn is_navigation(method: &str) -> bool {
    matches!(method, "goto" | "goBack" | "reload")
}

fn dialog_notice(page: &Page) -> Reply {
    let notice = |dialog: footlight_driver::Dialog| {
        format!("A JavaScript {} dialog has opened: {}", dialog.kind, quoted(&clipped_to(&dialog.message, 300)))
    };
    Reply::of(page.dialog().map(notice).unwrap_or_default())
}
