//! A test that is held, and the ways in which it can go on.

use super::debugger::{DebugEvent, Debugger, Rerun, State};
use super::fixes::{Fix, Retry};
use super::sources::RevisedLine;
use crate::playwright::locator_of;
use crate::playwright::messages::{Decision, Hold};
use crate::{Workbench, invalid};
use footlight_driver::{Id, Page, lasting_id};

use footlight_protocol::debug::{Halt, HaltReason, Resume, ResumeAction, SourceEdit, SourceLine};
use footlight_protocol::locator::Step;
use footlight_protocol::selector;
use footlight_session::{Owner, Result};
use std::path::Path;
use std::sync::Arc;
use tokio::sync::oneshot;

pub(super) struct Held {
    pub halt: Halt,
    pub hold: Hold,
    /// Absent for a Markdown test.
    pub link: Option<Id>,
    workbench: Arc<Workbench>,
    /// That of the call, from the main frame.
    pub locator: Option<Vec<Step>>,
    /// The steps that the workbench's test had before, or that are in the source by now.
    pub known_steps: Vec<Id>,
    /// The session's count of actions when the hold began.
    actions: u64,
    decision: oneshot::Sender<Decision>,
}

/// A hold that is given up, as when its run ends, is no longer shown.
struct Showing<'a>(&'a Debugger, Id);

impl Drop for Showing<'_> {
    fn drop(&mut self) {
        self.0.state.lock().run.held.take_if(|held| held.halt.id == self.1);
        self.0.tell(DebugEvent::Shown(&self.0.home));
        self.0.changed.send_replace(());
    }
}

impl State {
    pub fn held(&mut self) -> Result<&mut Held> {
        self.run.held.as_mut().ok_or_else(|| invalid("No run is paused."))
    }
}

impl Debugger {
    pub(crate) fn lets_through(&self, hold: &Hold) -> bool {
        hold.reason == HaltReason::Call
            && hold.stack.first().is_some_and(|frame| self.state.lock().let_through.contains(frame))
    }

    pub(crate) fn has_breakpoint(&self, file: &Path, line: usize) -> bool {
        self.state.lock().sources.has_breakpoint(file, line)
    }

    /// Holds a test of the user's own Playwright.
    pub(crate) async fn hold_call(&self, link: Id, hold: Hold, page: Option<Page>) -> Decision {
        if let Some((process, call)) = self.state.lock().run.processes.get_mut(&link).zip(hold.call.as_ref())
            && let Some(retry) = process.retries.get_mut(&call.id)
        {
            retry.save = None;
        }
        let locator = match &hold.call {
            Some(call) => locator_of(self.session(), page.as_ref(), call).await,
            None => None,
        };
        let code = hold.call.as_ref().map(|call| call.code.print(locator.as_deref())).unwrap_or_default();
        self.session().secrets().suspect_typed_by(&code);
        self.session().secrets().name_hidden_in(&code);
        self.hold(&self.home, Some(link), hold, code, locator.filter(|_| page.is_some()), page).await
    }

    /// Holds a Markdown test, which runs in a workbench of its own.
    pub(crate) async fn hold_step(
        self: &Arc<Self>,
        workbench: &Arc<Workbench>,
        hold: Hold,
        code: String,
    ) -> ResumeAction {
        workbench.attach_debugger(self);
        self.hold(workbench, None, hold, code, None, None).await.action
    }

    async fn hold(
        &self,
        workbench: &Arc<Workbench>,
        link: Option<Id>,
        hold: Hold,
        code: String,
        locator: Option<Vec<Step>>,
        page: Option<Page>,
    ) -> Decision {
        let stop = self.state.lock().run.stop.clone();
        let work = async {
            let _turn = self.turn.lock().await;
            let (sender, decision) = oneshot::channel();
            let halt = {
                let state = &mut *self.state.lock();
                if link.is_some_and(|link| !state.run.processes.contains_key(&link)) {
                    return None;
                }
                let halt = self.describe(state, link, &hold, code, locator.is_some());
                state.run.lease = None;
                state.run.followed = link;
                state.run.test.clone_from(&hold.test);
                state.run.stack.clone_from(&halt.stack);
                state.run.held = Some(Held {
                    halt: halt.clone(),
                    hold,
                    link,
                    workbench: workbench.clone(),
                    locator,
                    known_steps: workbench.test().steps.iter().map(|step| step.id).collect(),
                    actions: workbench.session().action_count(),
                    decision: sender,
                });
                halt
            };
            let _showing = Showing(self, halt.id);
            if let Some(page) = &page {
                workbench.session().select(page);
            }
            self.changed.send_replace(());
            self.tell(DebugEvent::Shown(workbench));
            self.tell(DebugEvent::Halted(&halt));
            decision.await.ok()
        };
        stop.run_until_cancelled(work).await.flatten().unwrap_or(ResumeAction::Stop.into())
    }

    /// Also ends the entries of the call log, so that the console is free.
    fn describe(&self, state: &mut State, link: Option<Id>, hold: &Hold, code: String, has_locator: bool) -> Halt {
        for (id, process) in &mut state.run.processes {
            let failure = hold.error.as_ref().filter(|_| Some(*id) == link);
            if let Some(call) = hold.call.as_ref().filter(|_| failure.is_some()) {
                process.log.mark_failed(call.id);
            }
            process.log.end_entry(self.session(), failure);
        }
        let stack = state.current(link, &hold.stack);
        let stack = state.sources.shown_stack(&stack);
        Halt {
            id: lasting_id(),
            test: state.title_of(hold.test.as_ref()),
            place: stack.first().map(SourceLine::to_string).unwrap_or_default(),
            code,
            error: hold.error.clone(),
            reason: hold.reason,
            stack,
            can_retry: hold.can_retry,
            can_skip: hold.can_skip,
            has_locator: has_locator && hold.can_retry && !hold.is_live,
        }
    }

    pub async fn resume(&self, Resume { action, locator, save, always, halt: meant }: Resume) -> Result {
        if action != ResumeAction::Retry && (locator.is_some() || save) {
            return Err(invalid("locator and save go with the action retry."));
        }
        if action == ResumeAction::Pause {
            self.state.lock().ask_to_pause();
            return Ok(());
        }
        if matches!(action, ResumeAction::Stop | ResumeAction::Rerun) {
            let State { run, has_left_tests, .. } = &mut *self.state.lock();
            let own = run.test.as_ref().map(|test| test.id.clone());
            *has_left_tests &= own.is_some();
            *has_left_tests |= run.test.as_ref().is_some_and(|test| test.others_left > 0)
                || (own.is_some() && run.objections.iter().any(|(test, _)| *test != own));
            run.rerun = (action == ResumeAction::Rerun).then(|| Rerun { test: run.test.clone() });
            run.stop.cancel();
            return Ok(());
        }
        let (halt, workbench) = self.state.lock().held().map(|held| (held.halt.clone(), held.workbench.clone()))?;
        let is_gone = || invalid("The test has resumed from that pause already.");
        match action {
            _ if meant.is_some_and(|id| id != halt.id) => return Err(is_gone()),
            ResumeAction::Retry if !halt.can_retry => {
                return Err(invalid("The test is not paused on a call that can be made again."));
            }
            ResumeAction::Skip if !halt.can_skip => {
                return Err(invalid("The test is not paused on a call that it can do without."));
            }
            _ => {}
        }
        let fix = match &locator {
            Some(code) => self.fix(code).await?,
            None => None,
        };
        if let Some(SourceEdit { place, problem: Some(problem), .. }) =
            fix.as_ref().map(|fix| &fix.shown).filter(|_| save)
        {
            return Err(invalid(format!("{problem} Change {place} yourself, or retry without saving.")));
        }
        if save && fix.is_none() {
            return Err(invalid("There is nothing to save. Give a locator that differs from the call's own."));
        }
        if workbench.session().owner() == Some(Owner::Recording) {
            workbench.stop_recording().await?;
        }
        // An entry that is still running would act in the middle of the test.
        workbench.console().wait_for_idle().await;
        let lease = workbench.session().lease(Owner::TestRun).await?;

        let (sender, saved) = oneshot::channel();
        {
            let state = &mut *self.state.lock();
            let held = state.run.held.take_if(|held| held.halt.id == halt.id).ok_or_else(is_gone)?;
            let test = held.hold.test.map(|test| test.id);
            state.run.lease = Some(lease);
            state.run.was_helped |= held.actions != workbench.session().action_count();
            state.let_through.extend(held.hold.stack.first().filter(|_| always).cloned());
            if action == ResumeAction::Skip {
                state.run.objections.push((test.clone(), format!("the call at {} was skipped.", halt.place)));
            }
            let mut decision = Decision::from(action);
            let process = held.link.and_then(|link| state.run.processes.get_mut(&link));
            // A call that is still under way goes on with the locator that it has.
            let is_made_again = action == ResumeAction::Retry && !held.hold.is_live;
            if let Some((process, call)) = process.zip(held.hold.call).filter(|_| is_made_again) {
                let steps = fix.as_ref().map(|fix| fix.steps.as_slice()).or(held.locator.as_deref());
                process.log.retry_as(call.id, &call.code.print(steps));
                process.retries.remove(&call.id);
                if let Some(Fix { steps, shown, edit, mend }) = fix {
                    let origin = mend.as_ref().and_then(|mend| held.hold.origins.get(mend.origin));
                    let origin = origin.map(|origin| RevisedLine::of(&origin.frame, process.revision));
                    let save = edit.filter(|_| save).map(|edit| (edit, sender));
                    process.retries.insert(call.id, Retry { test, fix: shown, origin, save });
                    decision = Decision { action, selector: Some(selector::print(&steps)), mend };
                }
            }
            let _ = held.decision.send(decision);
        }
        // If the call fails again, nothing is saved and the next hold says why.
        if save { saved.await.unwrap_or(Ok(())) } else { Ok(()) }
    }
}
