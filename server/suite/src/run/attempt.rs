//! One try at one test, with what a report needs of its page before that is closed.

use super::results::{Attempt, Body, Case, Fault};
use super::source::{fault_at, statement_at};
use super::{Run, RunEvent, duration, within};
use crate::Workbench;
use crate::markdown::Document;
use crate::replay::{Replay, require_secrets};
use footlight_driver::{Progress, ScreenshotOptions, lasting_id};
use footlight_protocol::call_log::Outcome;
use footlight_protocol::test::Halt;
use footlight_protocol::{ErrorCode, Failure};
use footlight_script::{
    Caller, HaltCause, Job, Place, TestError, TestName, TestProgress, TestStatus, TestStep, Timeouts,
};
use footlight_session::{Result, Session, Variables, milliseconds};
use serde_json::Value;
use std::sync::Arc;
use std::time::{Duration, Instant};

const SCREENSHOT_TIME: Duration = Duration::from_secs(3);
/// After a test's time is up, for its last call to say what it was waiting for.
const GRACE: Duration = Duration::from_secs(3);

pub struct Turn<'a> {
    pub workbench: &'a Arc<Workbench>,
    pub case: &'a Case,
    /// The test of the same file that this worker runs next.
    pub next: Option<TestName<'a>>,
    pub retry: u32,
    pub worker_index: usize,
    pub slot: usize,
}

impl Run<'_> {
    /// Also gives the titles of the tests of its file that a failed `beforeAll` keeps from running.
    pub(super) async fn attempt(&self, turn: &Turn<'_>) -> (Attempt, Vec<Vec<String>>) {
        let (session, started) = (turn.workbench.session(), Instant::now());
        session.log().clear();
        session.activity().clear();
        let mut attempt = Attempt::new(TestStatus::Passed);
        let result = match &turn.case.body {
            Body::Spec(index) => self.spec(turn, *index, &mut attempt).await,
            Body::Markdown(document) => self.markdown(turn, document, &mut attempt).await.map(|()| Vec::new()),
        };
        let blocked = result.unwrap_or_else(|failure| {
            attempt.status = TestStatus::Failed;
            attempt.errors.push(Fault::unplaced(failure));
            Vec::new()
        });
        attempt.duration = started.elapsed();
        attempt.output = session
            .log()
            .entries()
            .into_iter()
            .filter(|entry| entry.operation != "execute_code")
            .flat_map(|entry| entry.output)
            .collect();
        let messages = session.activity().messages.items().into_iter();
        attempt.page_errors =
            messages.filter(|message| message.level == "pageerror").map(|message| message.text).collect();
        (attempt, blocked)
    }

    async fn spec(&self, turn: &Turn<'_>, index: usize, attempt: &mut Attempt) -> Result<Vec<Vec<String>>> {
        let Turn { workbench, case, next, retry, worker_index, slot } = *turn;
        let (session, project) = (workbench.session(), &self.options.session.project);
        let (debug, halt_at_end) = (self.options.debug, self.options.keeps_screenshots);
        let mut job = Job::Test {
            file: &case.path,
            under: &case.under,
            test: TestName { titles: &case.test.titles, index },
            next,
            retry,
            worker_index,
            parallel_index: slot,
            debug,
            halt_at_end,
        };
        let mut explanation = None;
        loop {
            let (why, page, stack, error) =
                match self.logged_job(turn, &std::mem::replace(&mut job, Job::Resume)).await? {
                    TestProgress::Halted { why, page, stack, error } => (why, page, stack, error),
                    TestProgress::Finished { status, errors, steps, attachments, blocked } => {
                        for TestError { mut failure, stack } in errors {
                            failure.details.extend(explanation.take().map(|it| ("explanation".to_owned(), it)));
                            attempt.errors.push(fault_at(failure, stack.first(), project));
                        }
                        (attempt.status, attempt.steps, attempt.attachments) = (status, steps, attachments);
                        return Ok(blocked);
                    }
                };
            let page = page.and_then(|page| session.page(page).ok()).or(session.pages().pop());
            page.iter().for_each(|page| session.select(page));
            let place = error.as_ref().and_then(|error| error.stack.first()).or(stack.first()).cloned();
            let code = place.as_ref().map(statement_at).unwrap_or_default();
            let failure = match error {
                Some(error) if page.is_some() => {
                    Some(workbench.console().explained(error.failure, &code, Caller::Person).await)
                }
                error => error.map(|error| error.failure),
            };
            explanation =
                explanation.or(failure.as_ref().and_then(|failure| failure.details.get("explanation").cloned()));
            if why != HaltCause::Pause {
                attempt.screenshot = self.screenshot(session).await.or(attempt.screenshot.take());
            }
            if debug && why != HaltCause::End {
                self.halt(turn, place.as_ref(), code, failure).await;
            }
        }
    }

    /// The test's calls and output go in an entry of the call log, which ends where the test halts.
    async fn logged_job(&self, Turn { workbench, case, .. }: &Turn<'_>, job: &Job<'_>) -> Result<TestProgress> {
        let (log, started) = (workbench.session().log(), Instant::now());
        let entry = log.begin("run_test", &format!("// {}", case.label()));
        let result = workbench.console().job(job, duration(case.project.timeout)).await;
        let duration_ms = milliseconds(started.elapsed());
        log.end(entry, &result.as_ref().map(|_| Outcome::action(duration_ms)).map_err(Clone::clone), duration_ms);
        result
    }

    async fn markdown(&self, turn: &Turn<'_>, document: &Document, attempt: &mut Attempt) -> Result {
        let Turn { workbench, case, .. } = *turn;
        let (session, console, project) = (workbench.session(), workbench.console(), &case.project);
        session.secrets().declare(&document.header.secrets);
        require_secrets(session, "The test", &document.needed_secrets())?;
        // A flag wins over the test's own base URL, and that over the config's.
        let flag = self.options.flags.get("baseURL").and_then(Value::as_str);
        let page = session.context().await?.pages().pop().ok_or(footlight_driver::Error::Closed)?;
        session.select(&page);
        if case.under.config.is_some() {
            console.job::<Value>(&Job::Use { under: &case.under }, duration(project.timeout)).await?;
        }
        if let Some(url) = flag.or(document.header.base_url.as_deref()) {
            page.context().configure([("baseURL".to_owned(), url.into())].into_iter().collect()).await?;
        }
        let (limit, started, stop) = (duration(project.timeout), Instant::now(), session.stop_signal());
        let (replay, mut halted) = (Replay { console, page: page.id(), stop: &stop }, Duration::ZERO);
        for step in &document.steps {
            let began = Instant::now();
            let left = if limit.is_zero() {
                limit
            } else {
                (limit + halted).saturating_sub(started.elapsed()).max(Duration::from_millis(1))
            };
            let capped =
                |own: f64| if own == 0.0 || (!left.is_zero() && left < duration(own)) { left } else { duration(own) };
            let timeouts = Timeouts { action: capped(project.action_timeout), expect: capped(project.expect_timeout) };
            let place = Place { file: case.path.clone(), line: step.line().unwrap_or(1), column: 1 };
            if step.text.code.trim_end_matches(';') == "await page.pause()" {
                if self.options.debug {
                    self.halt(turn, Some(&place), String::new(), None).await;
                }
                halted += began.elapsed();
                continue;
            }
            let result = within(
                if left.is_zero() { left } else { left + GRACE },
                replay.step(&step.text, timeouts, Variables::starting_at(replay.page)),
            )
            .await;
            let out_of_time = format!("Test timeout of {}ms exceeded.", limit.as_millis());
            let is_late = !left.is_zero() && began.elapsed() >= left;
            let failure = match result {
                Some(Ok(_)) if !is_late => None,
                Some(Err(failure)) if is_late => {
                    Some(Failure { message: format!("{out_of_time}\n\n{failure}"), ..failure })
                }
                Some(Err(failure)) => Some(failure),
                _ => Some(Failure::new(ErrorCode::Timeout, out_of_time)),
            };
            let title = if step.text.description.is_empty() { &step.text.code } else { &step.text.description };
            attempt.steps.push(TestStep {
                title: title.clone(),
                depth: 0,
                duration_ms: began.elapsed().as_secs_f64() * 1000.0,
                failed: failure.is_some(),
            });
            let duration = began.elapsed();
            replay.report(&step.text, failure.as_ref(), duration).await;
            // A plugin's time is not the test's.
            halted += began.elapsed() - duration;
            if let Some(failure) = failure {
                let failure =
                    Failure { message: format!("Step {}, {title}: {failure}", attempt.steps.len()), ..failure };
                (attempt.status, attempt.screenshot) = (TestStatus::Failed, self.screenshot(session).await);
                if self.options.debug {
                    self.halt(turn, Some(&place), step.text.code.clone(), Some(failure.clone())).await;
                }
                attempt.errors.push(fault_at(failure, Some(&place), &self.options.session.project));
                return Ok(());
            }
        }
        attempt.screenshot = self.screenshot(session).await;
        session.close_contexts();
        Ok(())
    }

    async fn screenshot(&self, session: &Session) -> Option<String> {
        let page = session.shown_page().filter(|page| self.options.keeps_screenshots && page.dialog().is_none())?;
        let (progress, options) = (
            Progress::with_timeout(SCREENSHOT_TIME),
            ScreenshotOptions {
                r#type: Some("jpeg".to_owned()),
                quality: Some(70),
                cover_secrets: true,
                ..Default::default()
            },
        );
        progress.bound(page.screenshot(None, &[], &options, &progress)).await.ok()
    }

    async fn halt(
        &self,
        Turn { workbench, case, .. }: &Turn<'_>,
        place: Option<&Place>,
        code: String,
        error: Option<Failure>,
    ) {
        let place =
            place.map(|it| format!("{}:{}", crate::files::shown(&it.file, &self.options.session.project), it.line));
        if let Some(failure) = &error {
            let log = workbench.session().log();
            log.end(log.begin("run_test", &code), &Err(failure.clone()), 0);
        }
        let halt = Halt {
            id: lasting_id(),
            test: case.title(),
            place: place.unwrap_or_else(|| case.file.clone()),
            code,
            error,
        };
        workbench.halt(halt.clone(), || (self.listener)(RunEvent::Halted { workbench, halt: &halt })).await;
    }
}
