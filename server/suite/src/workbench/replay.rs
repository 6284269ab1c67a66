//! One of Verify's replays, in a context of its own beside the session's.

use super::Workbench;
use crate::invalid;
use crate::markdown::{Document, Step, has_word};
use crate::stepper::{StepListener, StepResult, Stepper};
use crate::test_settings::TestSettings;
use footlight_driver::Id;
use footlight_protocol::Failure;
use footlight_script::Console;
use footlight_session::{Given, Result, Session, SessionOptions, StepEffect};
use std::time::{Duration, Instant};
use tokio_util::sync::CancellationToken;

const LOOK_INTERVAL: Duration = Duration::from_millis(40);
const SECOND_CHANCE: Duration = Duration::from_millis(500);
/// For a test whose assertions have no time limit.
const LONGEST_WAIT: Duration = Duration::from_secs(30);

#[derive(Clone, Copy)]
pub(super) struct Replay<'a> {
    pub document: &'a Document,
    pub settings: &'a TestSettings,
    /// That of the test that is being verified.
    pub revision: u64,
    pub stop: &'a CancellationToken,
    pub is_slow: bool,
    pub checks: Checks,
}

/// Waiting for each effect gives the page time that a real run would not, so only one replay does it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Checks {
    EachEffect,
    LastEffect,
    /// No effect, since this step is left out.
    Without(Id),
}

pub(super) struct Replayed {
    pub step: Id,
    pub failure: Option<Failure>,
    pub other_effect: Option<String>,
    pub duration: Duration,
    pub asserts: bool,
    pub acts: bool,
}

impl Replayed {
    pub fn has_passed(&self) -> bool {
        self.failure.is_none() && self.other_effect.is_none()
    }
}

impl Workbench {
    /// Gives the steps that it has reached.
    pub(super) async fn replay(&self, replay: Replay<'_>) -> Result<Vec<Replayed>> {
        let (Replay { document, settings, stop, .. }, session) = (replay, self.session());
        let options = SessionOptions {
            uses_profile: false,
            is_guest: false,
            allow_evaluate: session.policy().allows_evaluate(),
            secrets: Some(session.secrets().clone()),
            ..session.options().clone()
        };
        let console = Console::new(session.keeper().clone(), options).await?;
        let work = async {
            let page = settings.open_page(&console, document).await?;
            if replay.is_slow {
                page.context().slow_down().await?;
            }
            let (session, steps) = (console.session(), document.steps.iter());
            let mut listener =
                ReplayListener { workbench: self, session, replay, steps, actions: 0, done: Vec::new(), unmet: None };
            Stepper { console: &console, settings, page: page.id(), stop, spent: Duration::ZERO, tells_plugins: false }
                .run(&mut listener)
                .await?;
            Ok(listener.done)
        };
        let result = work.await;
        console.session().close().await;
        result
    }
}

struct ReplayListener<'a> {
    workbench: &'a Workbench,
    session: &'a Session,
    replay: Replay<'a>,
    steps: std::slice::Iter<'a, Step>,
    /// The session's count of them before the step.
    actions: u64,
    done: Vec<Replayed>,
    /// The last step's effect, with the part of it that has not shown.
    unmet: Option<(&'a StepEffect, StepEffect)>,
}

impl<'a> ReplayListener<'a> {
    /// After one difference, the later effects have nothing to go by.
    fn is_checked(&self) -> bool {
        let is_last = self.steps.clone().all(|later| later.effect.is_none());
        let is_asked =
            self.replay.checks == Checks::EachEffect || (self.replay.checks == Checks::LastEffect && is_last);
        is_asked && self.done.iter().all(Replayed::has_passed)
    }

    /// The effect has as long to show as an assertion would give it.
    async fn check(&mut self, effect: &'a StepEffect) -> Option<String> {
        let patience = Some(self.replay.settings.timeouts.expect).filter(|time| !time.is_zero());
        let mut left = effect.clone();
        let difference = self.difference(effect, &mut left, patience.unwrap_or(LONGEST_WAIT)).await?;
        self.unmet = Some((effect, left));
        Some(difference)
    }

    /// What the person's pointer or focus did on its way to the next step, a replay does only with that step.
    async fn check_last_again(&mut self) {
        let Some((effect, mut left)) = self.unmet.take() else { return };
        if self.difference(effect, &mut left, SECOND_CHANCE).await.is_none()
            && let Some(last) = self.done.last_mut()
        {
            last.other_effect = None;
        }
    }

    async fn difference(&self, effect: &StepEffect, left: &mut StepEffect, patience: Duration) -> Option<String> {
        let given = Given::in_code(self.replay.document.steps.iter().map(|step| step.text.code.as_str()));
        let deadline = Instant::now() + patience;
        loop {
            let facts = self.session.facts().await;
            left.strike_off(&facts, &given);
            let difference = effect.difference(left, &facts, &given)?;
            if Instant::now() > deadline || self.replay.stop.is_cancelled() {
                return Some(difference);
            }
            tokio::time::sleep(LOOK_INTERVAL).await;
        }
    }
}

impl StepListener for ReplayListener<'_> {
    async fn next_step(&mut self) -> Result<Option<Step>> {
        self.actions = self.session.action_count();
        Ok(self.steps.find(|step| self.replay.checks != Checks::Without(step.id)).cloned())
    }

    async fn after_step(&mut self, step: &Step, StepResult { result, duration, .. }: StepResult) -> Result<bool> {
        self.check_last_again().await;
        let recorded =
            self.replay.document.steps.iter().find(|it| it.id == step.id).and_then(|it| it.effect.as_deref());
        let other_effect = match recorded {
            Some(effect) if result.is_ok() && self.is_checked() => self.check(effect).await,
            _ => None,
        };
        if self.replay.stop.is_cancelled() {
            return Err(footlight_driver::Error::Cancelled.into());
        }
        if self.workbench.timeline.lock().revision != self.replay.revision {
            return Err(invalid("The test was changed while it was being verified. Verify it again."));
        }
        let code = result.as_ref().ok().and_then(Option::as_deref).unwrap_or(&step.text.code);
        let (asserts, acts) = (has_word(code, "expect"), self.session.action_count() != self.actions);
        self.done.push(Replayed { step: step.id, failure: result.err(), other_effect, duration, asserts, acts });
        Ok(true)
    }
}
