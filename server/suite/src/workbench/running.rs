//! Runs, steps through and verifies the test in hand.

use super::Workbench;
use super::draft::shown_text;
use super::timeline::Summary;
use crate::markdown::Step;
use crate::playwright::{PreparedProject, find_config};
use crate::replay::{Pause, Replay, pause_of, require_secrets};
use crate::test_settings::TestSettings;
use crate::{counted, invalid};
use footlight_driver::{Id, Page};
use footlight_protocol::test::{Mode, RunKind, StepRun, StepStatus};
use footlight_protocol::{ErrorCode, Failure};
use footlight_script::Console;
use footlight_session::{Lease, Owner, Result, SessionOptions, Variables, milliseconds};
use futures_util::future::BoxFuture;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tokio_util::sync::CancellationToken;

const VERIFY_RUNS: u32 = 3;
const RUN_AGAIN: &str = "Run the test from its start to check it.";

impl Workbench {
    /// Takes the timeline for a run. Gives the mode that it was in.
    async fn begin(&self, mode: Mode, lease: &Lease) -> Result<Mode> {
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
        // The step that a run has paused before must not stop it again.
        let mut passes_breakpoint = paused_page.is_some() || kind == RunKind::Step;
        let settings = self.timeline.lock().settings.clone().unwrap_or_else(|| self.usual_settings());
        let replay = Replay { console: &self.console, settings: &settings, page, stop };
        while let Some((number, step)) = self.next_step() {
            let pause = pause_of(&step.text.code).filter(|_| through.is_none());
            let is_breakpoint = (step.breakpoint && through.is_none()) || pause == Some(Pause::Before);
            if kind == RunKind::Debug || stop.is_cancelled() || (is_breakpoint && !passes_breakpoint) {
                self.timeline.lock().say(format!("Paused before step {number}."));
                return Ok(());
            }
            passes_breakpoint = false;
            if let Err(failure) = self.run_step(&replay, &step).await {
                let verb = if failure.code == ErrorCode::Cancelled { "was stopped" } else { "failed" };
                self.timeline.lock().say(format!("Step {number} {verb}."));
                return Ok(());
            }
            if (kind == RunKind::Step || through == Some(step.id) || pause == Some(Pause::After))
                && self.next_step().is_some()
            {
                self.timeline.lock().say(format!("Paused after step {number}."));
                return Ok(());
            }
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

    /// With no Playwright config, a step has the console's timeout, so that a failure shows soon.
    fn usual_settings(&self) -> Arc<TestSettings> {
        Arc::new(TestSettings::new(&self.flags, self.timeout.into()))
    }

    /// As `footlight run` would have them. The project's Playwright is started anew for that, unless `can_reuse`.
    async fn test_settings(&self, can_reuse: bool, stop: &CancellationToken) -> Result<Arc<TestSettings>> {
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
        (timeline.variables, timeline.next) =
            (Variables::starting_at(page), timeline.steps().first().map(|step| step.id));
        timeline.has_strayed = false;
        timeline.was_helped = false;
        timeline.actions_of_steps = self.session().action_count();
        Ok(page)
    }

    async fn run_step(self: &Arc<Self>, replay: &Replay<'_>, step: &Step) -> Result {
        self.timeline.lock().run_of(step.id).status = StepStatus::Running;
        self.publish().await;
        let (started, tabs) = (Instant::now(), self.session().pages());
        let variables = self.timeline.lock().variables.clone();
        let spent = self.timeline.lock().spent;
        let result = replay.step(&step.text, spent, variables).await;
        let duration = started.elapsed();
        self.replace_typed_passwords(step.id, started);
        replay.report(&step.text, result.as_ref().err(), duration).await;
        if let Some(page) =
            self.session().shown_page().filter(|page| result.is_ok() && step.picture.is_none() && page.is_watched())
        {
            self.picture_step(step.id, &page);
        }
        let mut timeline = self.timeline.lock();
        let opened = self.session().pages().into_iter().filter(|page| tabs.iter().all(|old| old.id() != page.id()));
        opened
            .zip(tab_names(&step.text.code))
            .for_each(|(page, name): (Page, _)| timeline.variables.set_tab(page.id(), name));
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
        (run.duration_ms, run.error) = (Some(milliseconds(duration)), error);
        result.map(|resolved| run.resolved = resolved.map(|code| self.session().secrets().mask().written_code(&code)))
    }

    /// Replays the test in fresh contexts, beside the session's own, and marks each step with how often it passed.
    pub fn verify_test<'a>(&'a self) -> BoxFuture<'a, Result> {
        Box::pin(async move {
            let stop = self.session().stop_signal();
            let lease = self.session().lease(Owner::Verification).await?;
            let mode = self.begin(Mode::Verifying, &lease).await?;
            let revision = self.timeline.lock().revision;
            for run in self.timeline.lock().runs.values_mut() {
                run.verdict = None;
                if run.status != StepStatus::Failed {
                    run.error = None;
                }
            }
            let settings = self.test_settings(mode == Mode::Paused, &stop).await;
            let mut passed = settings.as_ref().map(|_| 0).map_err(Clone::clone);
            for number in 1..=VERIFY_RUNS {
                let (Ok(count), Ok(settings)) = (passed.clone(), &settings) else { break };
                self.timeline.lock().say(format!("Verifying: run {number} of {VERIFY_RUNS}."));
                self.publish().await;
                passed =
                    self.verify_once(settings, revision, &stop).await.map(|has_passed| count + u32::from(has_passed));
            }
            {
                let mut timeline = self.timeline.lock();
                let verdicts = (1..)
                    .zip(timeline.steps())
                    .filter_map(|(number, step)| Some((number, timeline.runs.get(&step.id)?.verdict?)));
                let faults: String = verdicts
                    .filter(|(_, verdict)| verdict.passed < verdict.reached)
                    .map(|(number, verdict)| {
                        format!(
                            " Step {number} {}.",
                            if verdict.is_unsteady() { "is unsteady" } else { "failed each time" }
                        )
                    })
                    .collect();
                timeline.mode = mode;
                timeline.summary = passed.as_ref().ok().map(|count| Summary {
                    text: format!("Passed {count} of {VERIFY_RUNS} runs.{faults}"),
                    has_passed: *count == VERIFY_RUNS,
                    caveat: None,
                });
                if passed.is_err() {
                    timeline.forget_verdicts();
                }
            }
            drop(lease);
            self.publish().await;
            passed.map(drop)
        })
    }

    async fn verify_once(&self, settings: &TestSettings, revision: u64, stop: &CancellationToken) -> Result<bool> {
        let (session, document) =
            (self.session(), self.timeline.lock().draft.finished(self.session().secrets()).document);
        let allow_evaluate = session.policy().allows_evaluate();
        let options = SessionOptions {
            uses_profile: false,
            is_guest: false,
            allow_evaluate,
            secrets: Some(session.secrets().clone()),
            ..session.options().clone()
        };
        let console = Console::new(session.keeper().clone(), options).await?;
        let work = async {
            let replay =
                Replay { console: &console, settings, page: settings.open_page(&console, &document).await?.id(), stop };
            let started = Instant::now();
            for step in &document.steps {
                let result = replay.step(&step.text, started.elapsed(), Variables::starting_at(replay.page)).await;
                if stop.is_cancelled() {
                    return Err(Failure::from(footlight_driver::Error::Cancelled));
                }
                let mut timeline = self.timeline.lock();
                if timeline.revision != revision {
                    return Err(invalid("The test was changed while it was being verified. Verify it again."));
                }
                let run = timeline.run_of(step.id);
                let verdict = run.verdict.get_or_insert_default();
                (verdict.passed, verdict.reached) = (verdict.passed + u32::from(result.is_ok()), verdict.reached + 1);
                if let Err(failure) = result {
                    run.error = Some(failure);
                    return Ok(false);
                }
            }
            Ok(true)
        };
        let result = work.await;
        console.session().close().await;
        result
    }
}

/// The variables that a step's code declares for the tabs that it opens, such as `page2` or `popup`.
fn tab_names(code: &str) -> impl Iterator<Item = &str> {
    let declarations = code.lines().filter_map(|line| line.trim().strip_prefix("const ")?.split_once(" = await "));
    declarations
        .map(|(name, _)| name)
        .filter(|name| ["page", "popup", "tab"].iter().any(|word| name.to_lowercase().contains(word)))
}
