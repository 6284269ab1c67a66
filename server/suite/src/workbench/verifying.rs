//! Verify: replays the test in fresh contexts, to tell a steady pass from a lucky one.

use super::Workbench;
use super::timeline::Summary;
use crate::invalid;
use crate::markdown::Step;
use crate::stepper::{StepListener, StepResult, Stepper};
use crate::test_settings::TestSettings;
use footlight_protocol::test::{Mode, StepStatus};
use footlight_script::Console;
use footlight_session::{Owner, Result, SessionOptions};
use futures_util::future::BoxFuture;
use std::time::Duration;
use tokio_util::sync::CancellationToken;

const VERIFY_RUNS: u32 = 3;

impl Workbench {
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
            let page = settings.open_page(&console, &document).await?.id();
            let mut listener =
                VerdictListener { workbench: self, steps: document.steps.iter(), revision, stop, has_passed: true };
            Stepper { console: &console, settings, page, stop, spent: Duration::ZERO, tells_plugins: false }
                .run(&mut listener)
                .await?;
            Ok(listener.has_passed)
        };
        let result = work.await;
        console.session().close().await;
        result
    }
}

struct VerdictListener<'a> {
    workbench: &'a Workbench,
    steps: std::slice::Iter<'a, Step>,
    /// That of the test that is being verified.
    revision: u64,
    stop: &'a CancellationToken,
    has_passed: bool,
}

impl StepListener for VerdictListener<'_> {
    async fn next_step(&mut self) -> Result<Option<Step>> {
        Ok(self.steps.next().cloned())
    }

    async fn after_step(&mut self, step: &Step, StepResult { result, .. }: StepResult) -> Result<bool> {
        if self.stop.is_cancelled() {
            return Err(footlight_driver::Error::Cancelled.into());
        }
        let mut timeline = self.workbench.timeline.lock();
        if timeline.revision != self.revision {
            return Err(invalid("The test was changed while it was being verified. Verify it again."));
        }
        let run = timeline.run_of(step.id);
        let verdict = run.verdict.get_or_insert_default();
        verdict.reached += 1;
        match result {
            Ok(_) => verdict.passed += 1,
            Err(failure) => {
                run.error = Some(failure);
                self.has_passed = false;
            }
        }
        Ok(true)
    }
}
