//! One try at a Markdown test, with what a report needs of its page before that is closed.

use super::markdown_tests::MarkdownTest;
use super::results::{Attempt, Fault, TestStatus, TestStep};
use super::{Run, RunEvent};
use crate::Workbench;
use crate::markdown::Step;
use crate::playwright::Findings;
use crate::playwright::messages::{Hold, StackFrame, TestRef};
use crate::replay::{Pause, Replay, pause_of, require_secrets};
use crate::test_settings::TestSettings;
use footlight_protocol::Failure;
use footlight_protocol::debug::{HaltReason, ResumeAction};
use footlight_script::Console;
use footlight_session::{Result, SessionOptions, Variables};
use std::sync::Arc;
use std::time::{Duration, Instant};

impl Run<'_> {
    /// `others_left` counts the tests that are to follow, unless Playwright knows that.
    pub(super) async fn attempt(&self, test: &MarkdownTest, settings: &TestSettings, others_left: usize) -> Attempt {
        let name =
            TestRef { titles: test.case.titles.clone(), file: test.path.clone(), others_left, ..TestRef::default() };
        let (started, mut attempt) = (Instant::now(), Attempt::new(TestStatus::Passed));
        let result = match self.workbench().await {
            Ok(workbench) => {
                let result = self.run_steps(&workbench, test, &name, settings, &mut attempt).await;
                self.put_back(workbench, &mut attempt, result.is_ok()).await;
                result
            }
            Err(failure) => Err(failure),
        };
        if let Err(failure) = result {
            attempt.status = TestStatus::Failed;
            attempt.errors.push(Fault::unplaced(failure));
        }
        Attempt { duration: started.elapsed(), ..attempt }
    }

    /// A session of its own, with a worker process that no failed test has used.
    async fn workbench(&self) -> Result<Arc<Workbench>> {
        if let Some(idle) = self.idle.borrow_mut().pop() {
            return Ok(idle);
        }
        let options = SessionOptions {
            is_trusted: true,
            uses_profile: false,
            secrets: Some(self.secrets.clone()),
            storage_state: self.profile_state.get().cloned().or(self.options.session.storage_state.clone()),
            ..self.options.session.clone()
        };
        let console = Console::new(self.keeper.clone(), options).await?;
        Ok(Workbench::open(console, self.options.console.clone(), self.options.flags.clone(), None).await)
    }

    async fn put_back(&self, workbench: Arc<Workbench>, attempt: &mut Attempt, has_run: bool) {
        let session = workbench.session();
        if let Some(page) =
            session.shown_page().filter(|_| self.options.keeps_screenshots && attempt.screenshot.is_none())
        {
            attempt.screenshot = Findings::screenshot_of(&page).await;
        }
        let messages = session.activity().messages.items().into_iter();
        attempt.page_errors =
            messages.filter(|message| message.level == "pageerror").map(|message| message.text).collect();
        if has_run && attempt.has_passed() {
            session.close_contexts();
            session.activity().clear();
            self.idle.borrow_mut().push(workbench);
        } else {
            session.close().await;
        }
    }

    async fn run_steps(
        &self,
        workbench: &Arc<Workbench>,
        test: &MarkdownTest,
        name: &TestRef,
        settings: &TestSettings,
        attempt: &mut Attempt,
    ) -> Result {
        let (session, console, document) = (workbench.session(), workbench.console(), &test.document);
        session.secrets().declare(&document.header.secrets);
        require_secrets(session, "The test", &document.needed_secrets())?;
        let page = settings.open_page(console, document).await?;
        attempt.address = session.base_url();
        let stop = session.stop_signal();
        let replay = Replay { console, settings, page: page.id(), stop: &stop };
        if let Some(debugger) = &self.debugger {
            debugger.stop_following();
        }
        let (mut spent, mut is_stepping) = (Duration::ZERO, false);
        for step in &document.steps {
            let line = step.line().unwrap_or(1);
            let pause = pause_of(&step.text.code);
            let reason = match &self.debugger {
                _ if pause == Some(Pause::Before) => Some(HaltReason::Pause),
                Some(debugger) if debugger.has_breakpoint(&test.path, line) => Some(HaltReason::Breakpoint),
                Some(debugger) if debugger.take_pause() => Some(HaltReason::Step),
                _ => is_stepping.then_some(HaltReason::Step),
            };
            if let Some(reason) = reason {
                is_stepping = self.hold(workbench, name, step, reason, None).await?;
            }

            session.log().clear();
            let started = Instant::now();
            let failure = replay.step(&step.text, spent, Variables::starting_at(replay.page)).await.err();
            let duration = started.elapsed();
            spent += duration;
            replay.report(&step.text, failure.as_ref(), duration).await;
            for output in session.log().entries().into_iter().flat_map(|entry| entry.output) {
                let is_error = matches!(output.level.as_str(), "error" | "warn" | "notice");
                (self.listener)(RunEvent::Output { text: self.secrets.mask().text(&output.text), is_error });
                attempt.output.push(output.text);
            }
            let title = if step.text.description.is_empty() { &step.text.code } else { &step.text.description };
            let duration_ms = duration.as_secs_f64() * 1000.0;
            attempt.steps.push(TestStep { title: title.clone(), depth: 0, duration_ms, failed: failure.is_some() });

            if let Some(failure) = failure {
                let failure =
                    Failure { message: format!("Step {}, {title}: {failure}", attempt.steps.len()), ..failure };
                attempt.status = TestStatus::Failed;
                attempt.errors.push(Fault::at(failure.clone(), &test.path, line, &self.options.session.project));
                if let Some(page) = session.shown_page().filter(|_| self.options.keeps_screenshots) {
                    attempt.screenshot = Findings::screenshot_of(&page).await;
                }
                // It has failed, however the hold ends.
                let _ = self.hold(workbench, name, step, HaltReason::Test, Some(failure)).await;
                return Ok(());
            }
            if pause == Some(Pause::After) {
                is_stepping = self.hold(workbench, name, step, HaltReason::Pause, None).await?;
            }
        }
        Ok(())
    }

    /// Does nothing unless the run is being debugged. Gives whether to hold at the next step too.
    async fn hold(
        &self,
        workbench: &Arc<Workbench>,
        test: &TestRef,
        step: &Step,
        reason: HaltReason,
        error: Option<Failure>,
    ) -> Result<bool> {
        let Some(debugger) = &self.debugger else { return Ok(false) };
        let hold = Hold {
            reason,
            test: Some(test.clone()),
            call: None,
            origins: Vec::new(),
            stack: vec![StackFrame { file: test.file.clone(), line: step.line().unwrap_or(1), function: None }],
            page: None,
            error,
            can_retry: false,
            can_skip: false,
            is_live: false,
        };
        let code = if reason == HaltReason::Pause { String::new() } else { step.text.code.clone() };
        match debugger.hold_step(workbench, hold, code).await {
            ResumeAction::Stop => Err(footlight_driver::Error::Cancelled.into()),
            action => Ok(action == ResumeAction::Step),
        }
    }
}
