//! Verify: replays the test in fresh contexts, to tell a steady and true pass from a lucky or an empty one.

use super::Workbench;
use super::replay::{Checks, Replay, Replayed};
use super::timeline::{Summary, Timeline};
use footlight_protocol::test::{Mode, StepStatus};
use footlight_session::{Owner, Result};
use futures_util::future::BoxFuture;
use std::time::Duration;
use tokio_util::sync::CancellationToken;

const VERIFY_RUNS: u32 = 3;
/// With an action left out, an assertion gets this on top of twice the time that it took to pass.
const SPARE_TIME: Duration = Duration::from_millis(500);

impl Workbench {
    /// Marks each step with how often it passed. `is_slow` holds back the network and the CPU.
    pub fn verify_test<'a>(&'a self, is_slow: bool) -> BoxFuture<'a, Result> {
        Box::pin(async move {
            let stop = self.session().stop_signal();
            let lease = self.session().lease(Owner::Verification).await?;
            let mode = self.begin(Mode::Verifying, &lease).await?;
            let summary = self.verify(is_slow, mode == Mode::Paused, &stop).await;
            {
                let mut timeline = self.timeline.lock();
                timeline.mode = mode;
                match &summary {
                    Ok(summary) => timeline.summary = Some(summary.clone()),
                    Err(_) => timeline.forget_verdicts(),
                }
            }
            drop(lease);
            self.publish().await;
            summary.map(drop)
        })
    }

    async fn verify(&self, is_slow: bool, is_paused: bool, stop: &CancellationToken) -> Result<Summary> {
        let (document, revision) = {
            let mut timeline = self.timeline.lock();
            for run in timeline.runs.values_mut() {
                (run.verdict, run.other_effect) = (None, None);
                run.error.take_if(|_| run.status != StepStatus::Failed);
            }
            (timeline.draft.finished(self.session().secrets()).document, timeline.revision)
        };
        let settings = self.test_settings(is_paused, stop).await?;
        let replay =
            Replay { document: &document, settings: &settings, revision, stop, is_slow, checks: Checks::LastEffect };
        let (mut passed, mut steps) = (0, Vec::new());
        for number in 1..=VERIFY_RUNS {
            self.tell(format!("Verifying: run {number} of {VERIFY_RUNS}.")).await;
            steps =
                self.replay(if number == 1 { Replay { checks: Checks::EachEffect, ..replay } } else { replay }).await?;
            passed += u32::from(steps.iter().all(Replayed::has_passed));
            self.timeline.lock().count(&steps);
        }
        let has_passed = passed == VERIFY_RUNS;
        let caveat = if has_passed { self.why_it_cannot_fail(replay, &steps).await? } else { None };
        let (runs, faults) = (if is_slow { "slow runs" } else { "runs" }, self.timeline.lock().faults());
        Ok(Summary { text: format!("Passed {passed} of {VERIFY_RUNS} {runs}.{faults}"), has_passed, caveat })
    }

    async fn tell(&self, progress: String) {
        self.timeline.lock().say(progress);
        self.publish().await;
    }

    /// `steps` are those of a replay that has passed.
    async fn why_it_cannot_fail(&self, replay: Replay<'_>, steps: &[Replayed]) -> Result<Option<String>> {
        let Some(last_check) = steps.iter().rposition(|step| step.asserts) else {
            return Ok(Some("It has no assertion, so it passes whatever the app shows.".to_owned()));
        };
        let Some(action) = steps.iter().rposition(|step| step.acts) else { return Ok(None) };
        if action > last_check {
            return Ok(Some(format!("No assertion follows step {}, so nothing checks what it does.", action + 1)));
        }
        // Without its first step a test has no page, and a step that checks itself cannot be left out alone.
        if action == 0 || steps[action].asserts {
            return Ok(None);
        }
        self.tell(format!("Verifying: without step {}.", action + 1)).await;
        let mut settings = replay.settings.clone();
        let longest = steps.iter().filter(|step| step.asserts).map(|step| step.duration).max().unwrap_or_default();
        settings.timeouts.expect = 2 * longest + SPARE_TIME;
        let without = Replay { settings: &settings, checks: Checks::Without(steps[action].step), ..replay };
        let still_passes = self.replay(without).await?.iter().all(Replayed::has_passed);
        Ok(still_passes
            .then(|| format!("It also passes without step {}, so nothing checks what that does.", action + 1)))
    }
}

impl Timeline {
    fn count(&mut self, steps: &[Replayed]) {
        for replayed in steps {
            let run = self.run_of(replayed.step);
            let verdict = run.verdict.get_or_insert_default();
            verdict.reached += 1;
            verdict.passed += u32::from(replayed.has_passed());
            run.error = replayed.failure.clone().or(run.error.take());
            run.other_effect = run.other_effect.take().or(replayed.other_effect.clone());
        }
    }

    /// A sentence for each step that has not always passed.
    fn faults(&self) -> String {
        let fault = |(number, step): (u32, &crate::markdown::Step)| {
            let run = self.runs.get(&step.id)?;
            let verdict = run.verdict.filter(|verdict| verdict.passed < verdict.reached)?;
            let words = match run.other_effect {
                Some(_) => "did not do what it did when it was recorded",
                None if verdict.is_unsteady() => "is unsteady",
                None => "failed each time",
            };
            Some(format!(" Step {number} {words}."))
        };
        (1..).zip(self.steps()).filter_map(fault).collect()
    }
}
