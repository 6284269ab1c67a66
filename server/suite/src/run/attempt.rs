//! One try at a Markdown test, with what a report needs of its page before that is closed.

use super::markdown_tests::MarkdownTest;
use super::results::{Attempt, Fault, TestStatus, TestStep};
use super::{Run, RunEvent};
use crate::Workbench;
use crate::markdown::Step;
use crate::playwright::Findings;
use crate::playwright::messages::{Hold, StackFrame, TestRef};
use crate::stepper::{Pause, StepListener, StepResult, Stepper, pause_of, require_secrets};
use crate::test_settings::TestSettings;
use footlight_protocol::Failure;
use footlight_protocol::debug::{HaltReason, ResumeAction};
use footlight_script::Console;
use footlight_session::{Result, SessionOptions};
use std::sync::Arc;
use std::time::{Duration, Instant};

const RESULTS_FOLDER: &str = "test-results";

impl Run<'_> {
    /// `others_left` counts the tests that are to follow, unless Playwright knows that.
    pub(super) async fn attempt(&self, test: &MarkdownTest, settings: &TestSettings, others_left: usize) -> Attempt {
        let name =
            TestRef { titles: test.case.titles.clone(), file: test.path.clone(), others_left, ..TestRef::default() };
        let (started, mut attempt) = (Instant::now(), Attempt::new(TestStatus::Passed));
        let result = match self.console().await {
            Ok(console) => {
                let result = self.run_steps(&console, test, &name, settings, &mut attempt).await;
                self.put_back(console, &mut attempt, result.is_ok()).await;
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
    async fn console(&self) -> Result<Arc<Console>> {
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
        Ok(Arc::new(Console::new(self.keeper.clone(), options).await?))
    }

    async fn put_back(&self, console: Arc<Console>, attempt: &mut Attempt, has_run: bool) {
        let session = console.session();
        if let Some(page) =
            session.shown_page().filter(|_| self.options.keeps_screenshots && attempt.screenshot.is_none())
        {
            attempt.screenshot = Findings::screenshot_of(&page).await;
        }
        let messages = session.activity().messages.items().into_iter();
        attempt.page_errors =
            messages.filter(|message| message.level == "pageerror").map(|message| message.text).collect();
        if has_run && attempt.has_passed() && self.debugger.is_none() {
            session.close_contexts();
            session.activity().clear(None);
            session.log().clear_timeline();
            self.idle.borrow_mut().push(console);
        } else {
            session.close().await;
        }
    }

    async fn run_steps(
        &self,
        console: &Arc<Console>,
        test: &MarkdownTest,
        name: &TestRef,
        settings: &TestSettings,
        attempt: &mut Attempt,
    ) -> Result {
        let (session, document) = (console.session(), &test.document);
        session.secrets().declare(&document.header.secrets);
        require_secrets(session, "The test", &document.needed_secrets())?;
        let page = settings.open_page(console, document).await?;
        attempt.address = session.base_url();
        let stop = session.stop_signal();
        if let Some(debugger) = &self.debugger {
            debugger.stop_following();
        }
        let mut stepper =
            Stepper { console, settings, page: page.id(), stop: &stop, spent: Duration::ZERO, tells_plugins: true };
        stepper
            .run(&mut RunListener { run: self, console, workbench: None, test, name, attempt, is_stepping: false })
            .await
    }
}

/// Fills in the attempt, and holds the test if it is being debugged.
struct RunListener<'a> {
    run: &'a Run<'a>,
    console: &'a Arc<Console>,
    /// For the person at a hold.
    workbench: Option<Arc<Workbench>>,
    test: &'a MarkdownTest,
    name: &'a TestRef,
    attempt: &'a mut Attempt,
    is_stepping: bool,
}

impl StepListener for RunListener<'_> {
    async fn next_step(&mut self) -> Result<Option<Step>> {
        let Some(step) = self.test.document.steps.get(self.attempt.steps.len()) else { return Ok(None) };
        let reason = match &self.run.debugger {
            _ if pause_of(&step.text.code) == Some(Pause::Before) => Some(HaltReason::Pause),
            Some(debugger) if debugger.has_breakpoint(&self.test.path, step.line().unwrap_or(1)) => {
                Some(HaltReason::Breakpoint)
            }
            Some(debugger) if debugger.take_pause() => Some(HaltReason::Step),
            _ => self.is_stepping.then_some(HaltReason::Step),
        };
        if let Some(reason) = reason {
            self.hold(step, reason, None).await?;
        }
        self.console.session().log().clear();
        Ok(Some(step.clone()))
    }

    async fn after_step(&mut self, step: &Step, StepResult { result, duration, .. }: StepResult) -> Result<bool> {
        let (run, session) = (self.run, self.console.session());
        for output in session.log().entries().into_iter().flat_map(|entry| entry.output) {
            let is_error = matches!(output.level.as_str(), "error" | "warn" | "notice");
            (run.listener)(RunEvent::Output { text: run.secrets.mask().text(&output.text), is_error });
            self.attempt.output.push(output.text);
        }
        let title = if step.text.description.is_empty() { &step.text.code } else { &step.text.description };
        let duration_ms = duration.as_secs_f64() * 1000.0;
        self.attempt.steps.push(TestStep { title: title.clone(), depth: 0, duration_ms, failed: result.is_err() });

        if let Err(failure) = result {
            let failure =
                Failure { message: format!("Step {}, {title}: {failure}", self.attempt.steps.len()), ..failure };
            let line = step.line().unwrap_or(1);
            self.attempt.status = TestStatus::Failed;
            self.attempt.errors.push(Fault::at(failure.clone(), &self.test.path, line, &run.options.session.project));
            if let Some(page) = session.shown_page().filter(|_| run.options.keeps_screenshots) {
                self.attempt.screenshot = Findings::screenshot_of(&page).await;
            }
            self.attempt.attachments.extend(self.leave_trace(line).await);
            // It has failed, however the hold ends.
            let _ = self.hold(step, HaltReason::Test, Some(failure)).await;
        } else if pause_of(&step.text.code) == Some(Pause::After) {
            self.hold(step, HaltReason::Pause, None).await?;
        }
        Ok(true)
    }
}

impl RunListener<'_> {
    /// It goes where Playwright would put it, under the next name that this run has not used.
    async fn leave_trace(&self, line: usize) -> Option<super::Attachment> {
        let (session, project) = (self.console.session(), &self.run.options.session.project);
        let file = crate::files::shown(&self.test.path, project);
        let name = file.replace(|letter: char| !letter.is_alphanumeric(), "-");
        let attempts = {
            let mut traces = self.run.traces.borrow_mut();
            traces.push(name.clone());
            traces.iter().filter(|known| **known == name).count()
        };
        let folder = if attempts == 1 { name } else { format!("{name}-retry{}", attempts - 1) };
        session.keep_failure(footlight_trace::StackFrame { file: file.clone(), line }).await;
        let path = std::path::Path::new(RESULTS_FOLDER).join(folder).join("trace.zip");
        session.save_trace(&project.join(&path), &format!("{file} › {}", self.test.case.title())).await.ok()?;
        let (name, content_type) = ("trace".to_owned(), "application/zip".to_owned());
        Some(super::Attachment { name, content_type, path: Some(path), base64: None })
    }

    /// Does nothing unless the run is being debugged.
    async fn hold(&mut self, step: &Step, reason: HaltReason, error: Option<Failure>) -> Result {
        let Some(debugger) = &self.run.debugger else { return Ok(()) };
        let test = self.name;
        let hold = Hold {
            past: None,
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
        let options = self.run.options;
        let workbench = match self.workbench.take() {
            Some(workbench) => workbench,
            None => Workbench::open(self.console.clone(), options.console.clone(), options.flags.clone(), None).await,
        };
        let action = debugger.hold_step(self.workbench.insert(workbench), hold, code).await;
        self.is_stepping = action == ResumeAction::Step;
        if action == ResumeAction::Stop { Err(footlight_driver::Error::Cancelled.into()) } else { Ok(()) }
    }
}
