//! Runs, steps through and verifies the test in hand.

use super::Workbench;
use super::draft::shown_text;
use super::timeline::Summary;
use crate::markdown::Step;
use crate::playwright::{PreparedProject, find_config};
use crate::stepper::{Pause, StepListener, StepResult, Stepper, pause_of, require_secrets};
use crate::test_settings::TestSettings;
use crate::{counted, invalid};
use footlight_driver::{Id, Page};
use footlight_protocol::ErrorCode;
use footlight_protocol::test::{Mode, RunKind, StepRun, StepStatus};
use footlight_session::{Lease, Owner, Result, Variables, milliseconds};
use futures_util::future::BoxFuture;
use std::sync::Arc;
use std::time::Duration;
use tokio_util::sync::CancellationToken;

const RUN_AGAIN: &str = "Run the test from its start to check it.";

impl Workbench {
    /// Takes the timeline for a run. Gives the mode that it was in.
    pub(super) async fn begin(&self, mode: Mode, lease: &Lease) -> Result<Mode> {
        if let Err(failure) = self.reopen_if_changed(lease).await {
            self.timeline.lock().forget_verdicts();
            self.publish().await;
            return Err(failure);
        }
        let mut timeline = self.timeline.lock();
        if timeline.steps().is_empty() {
            return Err(invalid("The test has no steps yet. Record some, or add an entry of the call log."));
        }
        let document = timeline.draft.finished(self.session().secrets()).document;
        document.check_unmasked()?;
        require_secrets(self.session(), "The test", &document.needed_secrets())?;
        timeline.summary = None;
        Ok(std::mem::replace(&mut timeline.mode, mode))
    }

    /// Ends at a failure, a breakpoint, the end, or after the step `through`. A step that fails is no error here.
    pub fn run_test<'a>(self: &'a Arc<Self>, kind: RunKind, through: Option<Id>) -> BoxFuture<'a, Result> {
        Box::pin(async move {
            let stop = self.session().stop_signal();
            through.map(|step| self.timeline.lock().index(step)).transpose()?;
            // An entry that is under way ends first, or it would act in the middle of the run.
            if self.session().owner().is_none() {
                stop.run_until_cancelled(self.console.wait_for_idle()).await;
            }
            let lease = self.session().lease(Owner::TestRun).await?;
            let was_paused = self.begin(Mode::Running, &lease).await? == Mode::Paused;
            let result = self.run_steps(kind, through, was_paused, &stop).await;
            {
                let mut timeline = self.timeline.lock();
                timeline.next = timeline.next.filter(|_| result.is_ok());
                timeline.mode = if timeline.next.is_some() { Mode::Paused } else { Mode::Idle };
                timeline.tried.clear();
            }
            drop(lease);
            self.publish().await;
            if stop.is_cancelled() { Err(footlight_driver::Error::Cancelled.into()) } else { result }
        })
    }

    async fn run_steps(
        self: &Arc<Self>,
        kind: RunKind,
        through: Option<Id>,
        was_paused: bool,
        stop: &CancellationToken,
    ) -> Result {
        if through.is_some_and(|step| self.timeline.lock().index(step).is_err()) {
            return Err(invalid("The test's file has changed, and was opened anew. Choose the step again."));
        }
        let (paused_page, is_there) = {
            let timeline = self.timeline.lock();
            let place = |id: Option<Id>| id.and_then(|id| timeline.index(id).ok());
            let (next, last) = (place(timeline.next), place(through));
            let status = through.and_then(|id| timeline.runs.get(&id)).map(|run| run.status);
            let is_there =
                status == Some(StepStatus::Passed) && next.zip(last).is_some_and(|(next, last)| next == last + 1);
            let goes_on = was_paused
                && matches!(kind, RunKind::Step | RunKind::Continue)
                && (last.is_none() || next <= last || is_there);
            (timeline.variables.tab("page").filter(|_| goes_on && !self.session().contexts().is_empty()), is_there)
        };
        let page = match paused_page {
            Some(_) if is_there => return Ok(()),
            Some(page) => {
                let mut timeline = self.timeline.lock();
                timeline.was_helped |= timeline.actions_of_steps != self.session().action_count();
                page
            }
            None => self.start_over(stop).await?,
        };
        let settings = self.timeline.lock().settings.clone().unwrap_or_else(|| self.usual_settings());
        let spent = self.timeline.lock().spent;
        let mut listener = TimelineListener {
            workbench: self,
            kind,
            through,
            stop,
            passes_breakpoint: paused_page.is_some() || kind == RunKind::Step,
            number: 0,
            tabs: Vec::new(),
            has_reached_end: false,
        };
        Stepper { console: &self.console, settings: &settings, page, stop, spent, tells_plugins: true }
            .run(&mut listener)
            .await?;
        if !listener.has_reached_end {
            return Ok(());
        }
        let mut timeline = self.timeline.lock();
        let all = counted(timeline.steps().len(), "step");
        let runs = timeline.steps().iter().filter_map(|step| timeline.runs.get(&step.id));
        let passed = runs.filter(|run| run.status == StepStatus::Passed).count();
        if passed < timeline.steps().len() {
            timeline.say(format!("Passed {passed} of {all}. The rest were not run. {RUN_AGAIN}"));
        } else if timeline.has_strayed {
            timeline.say(format!("Steps that had run were changed, moved or deleted on the way. {RUN_AGAIN}"));
        } else {
            let caveat =
                timeline.was_helped.then(|| format!("But more was done to the page than these steps. {RUN_AGAIN}"));
            timeline.summary = Some(Summary { text: format!("Passed: {all}."), has_passed: caveat.is_none(), caveat });
        }
        Ok(())
    }

    fn next_step(&self) -> Option<(usize, Step)> {
        let timeline = self.timeline.lock();
        let index = timeline.index(timeline.next?).ok()?;
        let mut step = timeline.steps()[index].clone();
        step.text = shown_text(&step, &self.session().secrets().mask());
        Some((index + 1, step))
    }

    fn keep_result(
        self: &Arc<Self>,
        step: &Step,
        StepResult { result, started, duration }: StepResult,
        tabs: &[Page],
    ) -> Result {
        self.replace_typed_passwords(step.id, started);
        let picture =
            self.session().last_picture_since(footlight_session::now() - started.elapsed().as_secs_f64() * 1000.0);
        if let Some(picture) = picture.filter(|_| result.is_ok() && step.picture.is_none()) {
            self.draw_step(step.id, picture);
        }
        let mut timeline = self.timeline.lock();
        let mut opened = self.session().pages();
        opened.retain(|page| tabs.iter().all(|old| old.id() != page.id()));
        if !opened.is_empty() {
            for (page, name) in opened.iter().zip(tab_names(&step.text.code)) {
                timeline.variables.set_tab(page.id(), &name);
            }
        }
        if result.is_ok() && timeline.next == Some(step.id) {
            timeline.next = timeline.after(step.id);
        }
        if result.is_ok() {
            timeline.spent += duration;
            timeline.actions_of_steps = self.session().action_count();
        }
        let error = result.as_ref().err().filter(|failure| failure.code != ErrorCode::Cancelled).cloned();
        let run = timeline.run_of(step.id);
        // It was edited or moved while it ran.
        if run.status != StepStatus::Running {
            return result.map(drop);
        }
        run.status = if result.is_ok() {
            StepStatus::Passed
        } else if error.is_some() {
            StepStatus::Failed
        } else {
            StepStatus::NotRun
        };
        run.duration_ms = Some(milliseconds(duration));
        run.error = error;
        result.map(|resolved| run.resolved = resolved.map(|code| self.session().secrets().mask().written_code(&code)))
    }

    /// With no Playwright config, a step has the console's timeout, so that a failure shows soon.
    fn usual_settings(&self) -> Arc<TestSettings> {
        Arc::new(TestSettings::new(&self.flags, self.timeout.into()))
    }

    /// As `footlight run` would have them. The project's Playwright is started anew for that, unless `can_reuse`.
    pub(super) async fn test_settings(&self, can_reuse: bool, stop: &CancellationToken) -> Result<Arc<TestSettings>> {
        let session = self.session();
        // The project of a run that is being debugged is set up already.
        let config = find_config(None, self.project()).ok().flatten().filter(|_| self.debugger().is_err());
        let last = self.prepared.lock().take();
        let prepared = match (last, config) {
            (Some(last), Some(_)) if can_reuse => last,
            (last, config) => {
                if let Some(last) = last {
                    last.tear_down().await;
                }
                let Some(config) = config else { return Ok(self.usual_settings()) };
                let test = self
                    .project()
                    .join(self.timeline.lock().draft.path.as_deref().unwrap_or(super::project::TEST_FOLDER));
                self.timeline.lock().say("Setting up the project with its Playwright config.".to_owned());
                self.publish().await;
                let started = PreparedProject::start(&config, test, &self.flags, session, stop).await;
                self.timeline.lock().summary = None;
                started?
            }
        };
        let settings = TestSettings::of_project(prepared.settings.clone(), &self.flags, session.keeper());
        *self.prepared.lock() = Some(prepared);
        Ok(Arc::new(settings))
    }

    async fn start_over(&self, stop: &CancellationToken) -> Result<Id> {
        let settings = self.test_settings(false, stop).await?;
        let document = self.timeline.lock().draft.document.clone();
        self.publish().await;
        let page = settings.open_page(&self.console, &document).await?.id();
        let mut timeline = self.timeline.lock();
        timeline.settings = Some(settings);
        timeline.spent = Duration::ZERO;
        timeline.runs.values_mut().for_each(|run| *run = StepRun { verdict: run.verdict, ..StepRun::default() });
        timeline.variables = Variables::starting_at(page);
        timeline.next = timeline.steps().first().map(|step| step.id);
        timeline.has_strayed = false;
        timeline.was_helped = false;
        timeline.actions_of_steps = self.session().action_count();
        Ok(page)
    }
}

/// Shows each step in the timeline, and pauses where it should.
struct TimelineListener<'a> {
    workbench: &'a Arc<Workbench>,
    kind: RunKind,
    through: Option<Id>,
    stop: &'a CancellationToken,
    /// The step that a run has paused before must not stop it again.
    passes_breakpoint: bool,
    /// Of the step that is running, with the tabs that were open before it.
    number: usize,
    tabs: Vec<Page>,
    has_reached_end: bool,
}

impl TimelineListener<'_> {
    fn pause_at(&self, step: &Step) -> Option<Pause> {
        pause_of(&step.text.code).filter(|_| self.through.is_none())
    }
}

impl StepListener for TimelineListener<'_> {
    async fn next_step(&mut self) -> Result<Option<Step>> {
        let workbench = self.workbench;
        let Some((number, step)) = workbench.next_step() else {
            self.has_reached_end = true;
            return Ok(None);
        };
        let is_breakpoint = (step.breakpoint && self.through.is_none()) || self.pause_at(&step) == Some(Pause::Before);
        if self.kind == RunKind::Debug || self.stop.is_cancelled() || (is_breakpoint && !self.passes_breakpoint) {
            workbench.timeline.lock().say(format!("Paused before step {number}."));
            return Ok(None);
        }
        self.passes_breakpoint = false;
        self.number = number;
        workbench.timeline.lock().run_of(step.id).status = StepStatus::Running;
        workbench.publish_soon();
        self.tabs = workbench.session().pages();
        Ok(Some(step))
    }

    fn variables(&self) -> Option<Variables> {
        Some(self.workbench.timeline.lock().variables.clone())
    }

    async fn after_step(&mut self, step: &Step, result: StepResult) -> Result<bool> {
        let (workbench, number) = (self.workbench, self.number);
        let pauses =
            self.kind == RunKind::Step || self.through == Some(step.id) || self.pause_at(step) == Some(Pause::After);
        let summary = match workbench.keep_result(step, result, &self.tabs) {
            Err(failure) if failure.code == ErrorCode::Cancelled => format!("Step {number} was stopped."),
            Err(_) => format!("Step {number} failed."),
            Ok(()) if pauses && workbench.next_step().is_some() => format!("Paused after step {number}."),
            Ok(()) => return Ok(true),
        };
        workbench.timeline.lock().say(summary);
        Ok(false)
    }
}

/// The variables that a step's code declares for the tabs that it opens, such as `page2` or `popup`.
fn tab_names(code: &str) -> Vec<String> {
    let mut names = footlight_script::Outline::of(code).awaited;
    names.retain(|name| ["page", "popup", "tab"].iter().any(|word| name.to_lowercase().contains(word)));
    names
}
