//! Has the project's own Playwright Test run the specs and schedule the Markdown tests, and gathers the results.

use super::markdown_tests::MarkdownTest;
use super::results::{Attempt, Case, CaseResult, Fault, TestStatus};
use super::{Ending, Run, RunError, RunEvent};
use crate::files::shown;
use crate::invalid;
use crate::playwright::messages::{
    Adaptation, ListedTest, MarkdownSpec, Message, ProjectFacts, RunErrorKind, TestError, TestResult,
};
use crate::playwright::{Event, Findings, HookSettings, HookedCommand, MARKDOWN_MARK, Responder, test_command};
use crate::test_settings::{TestSettings, duration};
use footlight_session::Session;
use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use serde_json::json;
use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;
use tokio::process::Command;

/// What has come from Playwright so far.
#[derive(Default)]
struct Gathered {
    /// Set once the runner has loaded the config.
    markdown: Option<Vec<Rc<MarkdownTest>>>,
    results: Vec<CaseResult>,
    /// The place in `results`, by Playwright's id of a test.
    places: HashMap<String, usize>,
    output: HashMap<String, Vec<String>>,
    markdown_attempts: HashMap<String, Attempt>,
    problems: Vec<String>,
    has_no_tests: bool,
    /// Why Footlight has ended the run before any test.
    refusal: Option<RunError>,
    status: Option<String>,
}

impl Run<'_> {
    /// `session` visits Playwright's browsers.
    pub(super) async fn with_playwright(&self, config: Option<&Path>, session: &Session) -> Result<Ending, RunError> {
        let settings = HookSettings {
            holds: self.debugger.is_some(),
            owns_terminal: true,
            keeps_screenshots: self.options.keeps_screenshots,
            lists_specs: self.choice.has_patterns(),
            only_prepares: false,
            only: self.only.clone().filter(|test| !test.id.is_empty()),
        };
        let (command, flags, debugger) = (self.command(config)?, &self.options.flags, self.debugger.as_ref());
        let mut command = HookedCommand::spawn(command, &settings, flags, session, debugger, self.stop.clone()).await?;
        let (mut gathered, mut attempts) = (Gathered::default(), FuturesUnordered::new());
        loop {
            let Event { message, responder } = tokio::select! {
                event = command.next() => match event {
                    Some(event) => event,
                    None => break,
                },
                Some((id, attempt, responder)) = attempts.next() => {
                    self.end_markdown_test(&mut gathered, id, attempt, responder);
                    continue;
                }
            };
            match (message, responder) {
                (Message::Configure { version, projects }, Some(responder)) => {
                    match self.adaptation(&mut gathered, &version, &projects).await {
                        Ok(adaptation) => responder.reply(&adaptation),
                        Err(refusal) => gathered.refusal = Some(refusal),
                    }
                }
                (Message::RunMarkdown { test, index, settings }, Some(responder)) => {
                    let Some(markdown) = gathered.markdown.iter().flatten().nth(index).cloned() else { continue };
                    let settings = TestSettings::of_project(settings, flags, &self.keeper);
                    attempts.push(async move { (test.id, self.attempt(&markdown, &settings, 0).await, responder) });
                }
                (Message::RunBegan { tests, workers }, _) => self.begin(&mut gathered, tests, workers),
                (Message::Output { test, text, is_error }, _) => {
                    (self.listener)(RunEvent::Output { text: self.secrets.mask().text(&text), is_error });
                    if let Some(test) = test {
                        gathered.output.entry(test).or_default().push(text);
                    }
                }
                (Message::TestEnded(result), _) => {
                    let findings = command.take_findings(&result.id, result.retry);
                    self.end_test(&mut gathered, result, findings);
                }
                (Message::RunError { kind: Some(RunErrorKind::NoTests), .. }, _) => gathered.has_no_tests = true,
                (Message::RunError { kind: Some(RunErrorKind::MaxFailures), .. }, _) if debugger.is_some() => {}
                (Message::RunError { error, .. }, _) => {
                    gathered.problems.push(self.fault(error).text(&self.secrets.mask()))
                }
                (Message::RunEnded { status }, _) => gathered.status = Some(status),
                _ => {}
            }
        }
        self.conclude(gathered, command.exit_code())
    }

    fn command(&self, config: Option<&Path>) -> Result<Command, RunError> {
        let options = self.options;
        let mut command = test_command(config, &options.session.project)?;
        let filters = self.choice.for_playwright();
        command.args(&filters).args((!filters.is_empty()).then_some(MARKDOWN_MARK));
        command.args(options.projects.iter().map(|name| format!("--project={name}")));
        command.args(self.workers().map(|count| format!("--workers={count}")));
        command.args(self.retries().map(|count| format!("--retries={count}")));
        command
            .args(options.shard.filter(|_| self.only.is_none()).map(|(part, parts)| format!("--shard={part}/{parts}")));
        // Markdown tests have been chosen already, by their own paths.
        command.args(options.grep.as_ref().map(|pattern| format!("--grep={}", pattern.or_matching(MARKDOWN_MARK))));
        command.args(self.debugger.as_ref().map(|_| "--max-failures=1"));
        Ok(command)
    }

    /// The runner asks first, and then each of its workers.
    async fn adaptation(
        &self,
        gathered: &mut Gathered,
        version: &str,
        projects: &[ProjectFacts],
    ) -> Result<Adaptation, RunError> {
        if gathered.markdown.is_none() {
            let mut tests = self.markdown_tests(projects)?;
            tests.retain(|_| self.only.as_ref().is_none_or(|only| only.id.is_empty()));
            let saved = tests.iter().filter_map(|test| test.document.header.base_url.as_deref());
            self.read_profile(projects.iter().filter_map(|project| project.base_url.as_deref()).chain(saved)).await?;
            gathered.markdown = Some(tests.into_iter().map(Rc::new).collect());
        }
        let spec = |test: &Rc<MarkdownTest>| MarkdownSpec {
            project: test.project,
            path: test.path.clone(),
            title: test.case.title(),
            is_named: self.choice.names(&test.path),
        };
        let mut adaptation =
            Adaptation::new(&self.options.flags, version, gathered.markdown.iter().flatten().map(spec).collect())?;
        adaptation.r#use.extend(self.profile_state.get().map(|state| ("storageState".to_owned(), json!(state))));
        Ok(adaptation)
    }

    fn begin(&self, gathered: &mut Gathered, tests: Vec<ListedTest>, workers: usize) {
        for ListedTest { id, titles, file, line, project, markdown, .. } in tests {
            let case = match markdown.and_then(|index| gathered.markdown.as_ref()?.get(index)) {
                Some(markdown) => markdown.case.clone(),
                None => Case { file: shown(&file, &self.options.session.project), line, titles, project },
            };
            gathered.places.insert(id, gathered.results.len());
            gathered.results.push(CaseResult { case, attempts: Vec::new() });
        }
        if !gathered.results.is_empty() {
            (self.listener)(RunEvent::Started {
                tests: gathered.results.len(),
                workers: workers.clamp(1, gathered.results.len()),
            });
        }
    }

    /// Playwright's own reporters get the error too.
    fn end_markdown_test(&self, gathered: &mut Gathered, id: String, attempt: Attempt, responder: Responder) {
        let errors: Vec<_> = attempt.errors.iter().map(|fault| fault.text(&self.secrets.mask())).collect();
        responder.reply(&errors.join("\n\n"));
        gathered.markdown_attempts.insert(id, attempt);
    }

    fn end_test(&self, gathered: &mut Gathered, result: TestResult, findings: Findings) {
        let TestResult { id, status, duration_ms, mut errors, steps, attachments, .. } = result;
        let Some(place) = gathered.places.get(&id).copied() else { return };
        // A Markdown test that has passed may yet have been failed by Playwright.
        if let Some(attempt) = gathered.markdown_attempts.remove(&id).filter(|attempt| attempt.status == status) {
            return self.report(&mut gathered.results[place], attempt);
        }
        for finding in findings.failures {
            let is_at = |error: &TestError| {
                error
                    .place
                    .as_ref()
                    .zip(finding.stack.first())
                    .is_some_and(|(one, other)| one.file == other.file && one.line == other.line)
            };
            let says_it = |error: &TestError| error.failure.message == finding.failure.message;
            let is_open = |error: &TestError| error.failure.details.explanation.is_none();
            let same_place = errors.iter().position(|error| is_open(error) && is_at(error));
            if let Some(index) = same_place.or_else(|| errors.iter().position(|error| is_open(error) && says_it(error)))
            {
                errors[index].failure.details = finding.failure.details;
            }
        }
        let mut attempt = Attempt {
            duration: duration(duration_ms),
            errors: errors.into_iter().map(|error| self.fault(error)).collect(),
            steps,
            screenshot: findings.screenshot,
            attachments: attachments.into_iter().map(|it| it.loaded(&self.options.session.project)).collect(),
            page_errors: findings.page_errors,
            output: gathered.output.remove(&id).unwrap_or_default(),
            ..Attempt::new(status)
        };
        for objection in self.debugger.iter().flat_map(|debugger| debugger.objections(Some(&id))) {
            attempt.status = TestStatus::Failed;
            attempt.errors.push(Fault::unplaced(invalid(objection)));
        }
        if status != TestStatus::Interrupted {
            self.report(&mut gathered.results[place], attempt);
        }
    }

    fn fault(&self, TestError { failure, place }: TestError) -> Fault {
        let Some(place) = place else { return Fault::unplaced(failure) };
        let fault = Fault::at(failure, &place.file, place.line, &self.options.session.project);
        // These lines are about to be shown, and may not have run.
        let code: Vec<_> = fault.excerpt.iter().map(|(_, _, line)| line.as_str()).collect();
        self.secrets.suspect_typed_by(&code.join("\n"));
        self.secrets.suspect_sent_by(&code.join("\n"));
        fault
    }

    fn conclude(&self, gathered: Gathered, exit_code: u8) -> Result<Ending, RunError> {
        let Gathered { results, mut problems, has_no_tests, refusal, status, .. } = gathered;
        if let Some(refusal) = refusal {
            return Err(refusal);
        }
        if exit_code == 0 && status.is_none() {
            return Err(RunError::Unreadable(vec![
                "Playwright has reported no results. Footlight needs version 1.45 or later.".to_owned(),
            ]));
        }
        if exit_code == 0 || self.stop.is_cancelled() {
            return Ok(Ending { results, problems: Vec::new() });
        }
        let early_end = format!("Playwright has ended with exit code {exit_code}.");
        if results.is_empty() {
            return Err(match problems.as_slice() {
                [] if has_no_tests => self.no_tests(),
                [] => RunError::Unreadable(vec![early_end]),
                _ => RunError::Unreadable(problems),
            });
        }
        let has_failure = results.iter().any(|result| result.outcome() == super::Outcome::Failed);
        if status.is_none() || (problems.is_empty() && !has_failure) {
            problems.push(early_end);
        }
        Ok(Ending { results, problems })
    }
}
