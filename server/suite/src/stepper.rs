//! Runs the steps of a Markdown test. The Test tab, Verify and `footlight run` differ only in their listeners.

use crate::markdown::Step;
use crate::test_settings::TestSettings;
use footlight_driver::Id;
use footlight_script::StepOutcome;

use footlight_protocol::call_log::Caller;
use footlight_protocol::test::StepText;
use footlight_protocol::{ErrorCode, Failure};
use footlight_script::{Console, Entry, StepReport, Timeouts};
use footlight_session::{Result, Session, Variables, environment, milliseconds};
use std::time::{Duration, Instant};
use tokio_util::sync::CancellationToken;

/// After a test's time is up, for its last call to say what it was waiting for.
const GRACE: Duration = Duration::from_secs(3);

/// Where a run pauses for a step that has `page.pause()` in it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Pause {
    Before,
    After,
}

pub fn pause_of(code: &str) -> Option<Pause> {
    if !code.contains("pause") {
        return None;
    }
    footlight_script::Outline::of(code).pause.map(|place| if place == 0 { Pause::Before } else { Pause::After })
}

pub struct Stepper<'a> {
    pub console: &'a Console,
    pub settings: &'a TestSettings,
    /// The tab that is `page` to the test.
    pub page: Id,
    pub stop: &'a CancellationToken,
    /// The time that the test's steps have taken so far.
    pub spent: Duration,
    pub tells_plugins: bool,
}

pub struct StepResult {
    /// With the code that a step of words alone was resolved to.
    pub result: Result<Option<String>>,
    pub started: Instant,
    pub duration: Duration,
}

pub trait StepListener {
    /// The step to run now, or none to end. It may hold the test first.
    async fn next_step(&mut self) -> Result<Option<Step>>;

    /// The test's names for its tabs, if it keeps any.
    fn variables(&self) -> Option<Variables> {
        None
    }

    /// Gives whether to go on, which a run never does after a failure.
    async fn after_step(&mut self, step: &Step, result: StepResult) -> Result<bool>;
}

impl Stepper<'_> {
    pub async fn run(&mut self, listener: &mut impl StepListener) -> Result {
        while let Some(step) = listener.next_step().await? {
            let variables = listener.variables().unwrap_or_else(|| Variables::starting_at(self.page));
            let started = Instant::now();
            let result = self.run_in_time(&step.text, variables).await;
            let duration = started.elapsed();
            self.spent += duration;
            if self.tells_plugins {
                self.report(&step.text, result.as_ref().err(), duration).await;
            }
            let has_passed = result.is_ok();
            let goes_on = listener.after_step(&step, StepResult { result, started, duration }).await?;
            if !has_passed || !goes_on {
                break;
            }
        }
        Ok(())
    }

    async fn run_in_time(&self, text: &StepText, variables: Variables) -> Result<Option<String>> {
        let TestSettings { test_timeout, timeouts, .. } = *self.settings;
        if test_timeout.is_zero() {
            return self.perform(text, timeouts, variables, self.stop).await;
        }
        let left = test_timeout.saturating_sub(self.spent).max(Duration::from_millis(1));
        let timeouts = within(left, timeouts);

        // It is stopped and not dropped, so that it acts no further and the call log says how it ended.
        let (started, stop) = (Instant::now(), self.stop.child_token());
        let mut work = Box::pin(self.perform(text, timeouts, variables, &stop));
        let result = match tokio::time::timeout(left + GRACE, &mut work).await {
            Ok(result) => result,
            Err(_) => {
                stop.cancel();
                work.await
            }
        };
        let out_of_time = format!("Test timeout of {}ms exceeded.", test_timeout.as_millis());
        match result {
            result if started.elapsed() < left || self.stop.is_cancelled() => result,
            Err(failure) if !stop.is_cancelled() => {
                Err(Failure { message: format!("{out_of_time}\n\n{failure}"), ..failure })
            }
            _ => Err(Failure::new(ErrorCode::Timeout, out_of_time)),
        }
    }

    async fn perform(
        &self,
        text: &StepText,
        timeouts: Timeouts,
        variables: Variables,
        stop: &CancellationToken,
    ) -> Result<Option<String>> {
        if text.code.is_empty() {
            let followed = footlight_autopilot::follow_words(
                self.console.session(),
                &text.description,
                variables,
                timeouts.expect,
            );
            let code = stop.run_until_cancelled(followed).await.ok_or(footlight_driver::Error::Cancelled)??;
            return Ok(Some(code).filter(|code| !code.is_empty()));
        }
        let entry = Entry {
            caller: Caller::Step,
            code: &text.code,
            timeouts,
            page: Some(self.page),
            stop: stop.clone(),
            fence: None,
        };
        // The console would understand it, but Playwright would not.
        if let Some(javascript) = self.console.translate(&text.code).await? {
            let message =
                format!("A step's code must be JavaScript or TypeScript. Change it to:\n{}", javascript.trim());
            return Err(Failure::new(ErrorCode::SyntaxError, message));
        }
        self.console.run_entry(entry).await.map(|_| None).map_err(|failure| self.noting_variables(failure, &text.code))
    }

    /// Tells the plugins of a step that has ended. One that was stopped has neither passed nor failed.
    async fn report(&self, text: &StepText, failure: Option<&Failure>, duration: Duration) {
        if failure.is_none_or(|failure| failure.code != ErrorCode::Cancelled) {
            let mask = self.console.session().secrets().mask();
            let status = if failure.is_some() { StepOutcome::Failed } else { StepOutcome::Passed };
            let error = failure.map(|it| mask.text(&it.message));
            let step = StepReport { text: &mask.step(text), status, duration_ms: milliseconds(duration), error };
            self.console.plugins().after_step(&step).await;
        }
    }

    /// A variable that is not declared is undefined here, though `footlight run` would find it.
    fn noting_variables(&self, mut failure: Failure, code: &str) -> Failure {
        let (session, mut names) = (self.console.session(), variables_in(code));
        if let Some(name) =
            names.find(|name| !session.options().is_trusted && !session.secrets().values().contains_key(*name))
        {
            let advice = format!(
                "process.env.{name} is undefined here. Declare it in the test's front matter: secrets: [{name}]"
            );
            failure.message = format!("{}\n{advice}", failure.message.trim_end());
        }
        failure
    }
}

/// A call has no more time than its test has left.
fn within(left: Duration, timeouts: Timeouts) -> Timeouts {
    let capped = |own: Duration| if own.is_zero() { left } else { own.min(left) };
    Timeouts { action: capped(timeouts.action), expect: capped(timeouts.expect) }
}

/// Fails unless each has a value, from memory, the environment or `.env`.
pub fn require_secrets(session: &Session, subject: &str, names: &[String]) -> Result {
    session.secrets().declare(names);
    // The tests of a run share their secrets, but each must find its own in the environment.
    let mut known =
        if session.options().is_trusted { environment(session.policy().project()) } else { session.secrets().values() };
    known.retain(|_, value| !value.is_empty());
    let missing: Vec<_> = names.iter().filter(|name| !known.contains_key(*name)).cloned().collect();
    if missing.is_empty() {
        return Ok(());
    }
    let message = format!("{subject} needs a value for {}. Set it in the environment or in .env.", missing.join(", "));
    Err(crate::invalid(message).with(|details| details.secrets = Some(missing)))
}

/// The variables that the code reads as `process.env.NAME`.
pub fn variables_in(code: &str) -> impl Iterator<Item = &str> {
    let ends_name = |it: char| !it.is_ascii_alphanumeric() && it != '_';
    code.split("process.env.").skip(1).filter_map(move |rest| rest.split(ends_name).next())
}

#[cfg(test)]
mod tests {
    use super::{Duration, Pause, Timeouts, pause_of, within};

    #[test]
    fn a_run_pauses_where_the_step_says() {
        for (code, pause) in [
            ("await page.pause();\nawait a();", Some(Pause::Before)),
            ("// Look\nawait page2.pause()", Some(Pause::Before)),
            ("await a(); await page.pause();", Some(Pause::After)),
            ("// await page.pause();", None),
            ("await page.locator('video').pause();", None),
        ] {
            assert_eq!(pause_of(code), pause, "{code}");
        }
    }

    #[test]
    fn a_call_gets_the_shorter_of_its_own_time_and_the_tests() {
        let seconds = Duration::from_secs;
        for (left, action, expect) in [(30, 30, 5), (2, 2, 2)] {
            let timeouts = within(seconds(left), Timeouts { action: Duration::ZERO, expect: seconds(5) });
            assert_eq!((timeouts.action, timeouts.expect), (seconds(action), seconds(expect)));
        }
    }
}
