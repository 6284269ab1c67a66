//! Runs Markdown tests with no Playwright: hands them to workers, and retries what fails.

use super::markdown_tests::MarkdownTest;
use super::results::CaseResult;
use super::{Ending, Run, RunError, RunEvent};
use crate::playwright::messages::ProjectFacts;
use crate::test_settings::{TestSettings, USUAL_TIMEOUTS};
use futures_util::future::join_all;
use std::cell::{Cell, RefCell};

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Reads a percentage such as `50%`.
pub fn share_of_cores(text: &str) -> Option<usize> {
    Some(cores().checked_mul(text.strip_suffix('%')?.parse().ok()?)? / 100)
}

impl Run<'_> {
    pub(super) async fn schedule(&self) -> Result<Ending, RunError> {
        let options = self.options;
        if let Some(name) = options.projects.iter().find(|name| *name != "*") {
            return Err(RunError::NoSuchProject(name.clone()));
        }
        let test_dir = options.session.project.clone();
        let project = ProjectFacts {
            name: String::new(),
            test_dir,
            is_chromium: true,
            is_support: false,
            base_url: None,
            specs: Vec::new(),
        };
        let mut tests = self.markdown_tests(&[project])?;
        if tests.is_empty() {
            return Err(self.no_tests());
        }
        if let Some((part, parts)) = options.shard.filter(|_| self.only.is_none()) {
            tests =
                tests.drain((tests.len() * (part - 1)).div_ceil(parts)..(tests.len() * part).div_ceil(parts)).collect();
        }
        let prepare = async {
            self.keeper.browser().await.map_err(footlight_protocol::Failure::from)?;
            self.read_profile(tests.iter().filter_map(|test| test.document.header.base_url.as_deref())).await
        };
        self.stop.run_until_cancelled(prepare).await.transpose()?;

        let workers = self.workers().unwrap_or(cores() / 2).max(1).min(tests.len());
        (self.listener)(RunEvent::Started { tests: tests.len(), workers });
        let results = RefCell::new(
            tests.iter().map(|test| CaseResult { case: test.case.clone(), attempts: Vec::new() }).collect(),
        );
        let next = Cell::new(0);
        self.stop.run_until_cancelled(join_all((0..workers).map(|_| self.work(&tests, &next, &results)))).await;
        Ok(Ending { results: results.into_inner(), problems: Vec::new() })
    }

    async fn work(&self, tests: &[MarkdownTest], next: &Cell<usize>, results: &RefCell<Vec<CaseResult>>) {
        let settings = TestSettings::new(&self.options.flags, USUAL_TIMEOUTS);
        loop {
            let index = next.replace(next.get() + 1);
            let Some(test) = tests.get(index) else { return };
            for _ in 0..=self.retries().unwrap_or(0) {
                let attempt = self.attempt(test, &settings, tests.len() - index - 1).await;
                let has_failed = attempt.has_failed();
                self.report(&mut results.borrow_mut()[index], attempt);
                if !has_failed {
                    break;
                }
                if self.debugger.is_some() {
                    return;
                }
            }
        }
    }
}
