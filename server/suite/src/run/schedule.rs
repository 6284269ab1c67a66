//! Hands groups of tests to workers, and retries what fails. As in Playwright, a failure ends its worker.

use super::attempt::Turn;
use super::plan::{LOAD_TIME, Plan};
use super::results::{Attempt, Body, Case, CaseResult, Fault};
use super::{Run, RunEvent, duration, within};
use crate::Workbench;
use footlight_script::{Config, Environment, Job, TestName, TestStatus};
use futures_util::future::join_all;
use serde_json::Value;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;
use tokio_util::sync::CancellationToken;

const SHUT_DOWN_TIME: Duration = Duration::from_secs(30);

#[derive(Clone)]
struct Worker {
    workbench: Arc<Workbench>,
    index: usize,
    project: usize,
}

struct Queue<'a> {
    cases: &'a [Case],
    /// Each new worker starts from it, so that what the config made up once is the same in all.
    environment: &'a Environment,
    groups: RefCell<VecDeque<Vec<usize>>>,
    attempts: RefCell<Vec<Vec<Attempt>>>,
    workers_started: Cell<usize>,
    /// What went wrong outside any test.
    problem: RefCell<Option<String>>,
}

/// Fewer tests than this for each browser would not repay its start.
const TESTS_PER_BROWSER: usize = 6;

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Reads a percentage such as `50%`.
pub fn share_of_cores(text: &str) -> Option<usize> {
    Some(cores().checked_mul(text.strip_suffix('%')?.parse().ok()?)? / 100)
}

impl Run<'_> {
    pub(super) fn worker_count(&self, config: &Config) -> usize {
        let configured = match &config.workers {
            Value::String(share) => share_of_cores(share),
            count => count.as_u64().and_then(|count| count.try_into().ok()),
        };
        if self.options.debug { 1 } else { self.options.workers.or(configured).unwrap_or(cores() / 2).max(1) }
    }

    /// Gives each case with its attempts, and why the run ended early if it did.
    pub(super) async fn execute(
        &self,
        first: Arc<Workbench>,
        config: &Config,
        Plan { cases, groups }: Plan,
        environment: &Environment,
        interrupted: &CancellationToken,
    ) -> (Vec<CaseResult>, Option<String>) {
        let workers = self.worker_count(config).min(groups.len());
        (self.listener)(RunEvent::Started { tests: cases.len(), workers });
        if !self.options.debug {
            // One more than the workers, so that each next context can be made in a browser with no test in it.
            // A browser keeps two cores busy, so with fewer than that to itself it only costs its start.
            let browsers = (workers + 1).min(cores() / 2).min(cases.len() / TESTS_PER_BROWSER);
            self.keeper.start_more(browsers.saturating_sub(1));
        }
        let queue = Queue {
            cases: &cases,
            environment,
            groups: RefCell::new(groups.into()),
            attempts: RefCell::new(cases.iter().map(|_| Vec::new()).collect()),
            workers_started: Cell::new(0),
            problem: RefCell::default(),
        };
        let mut first = Some(first);
        let work = join_all((0..workers).map(|slot| self.work(&queue, slot, first.take())));
        let limit = if self.options.debug { Duration::ZERO } else { duration(config.global_timeout) };
        let cut_short = match interrupted.run_until_cancelled(within(limit, work)).await {
            None => Some("The run was interrupted.".to_owned()),
            Some(None) => Some(format!("The config's globalTimeout of {}ms has run out.", limit.as_millis())),
            Some(Some(_)) => queue.problem.take(),
        };
        let attempts = queue.attempts.into_inner();
        (cases.into_iter().zip(attempts).map(|(case, attempts)| CaseResult { case, attempts }).collect(), cut_short)
    }

    async fn work(&self, queue: &Queue<'_>, slot: usize, mut spare: Option<Arc<Workbench>>) {
        let mut worker: Option<Worker> = None;
        while let Some(group) = queue.next_group() {
            let is_live = |case: &&usize| !queue.cases[**case].test.skipped;
            for (at, index) in group.iter().copied().enumerate() {
                let (case, retry) = (&queue.cases[index], queue.tries(index));
                if case.test.skipped {
                    self.report(queue, index, Attempt::new(TestStatus::Skipped));
                    continue;
                }
                // Worker fixtures depend on the project's options.
                let outdated = worker.take_if(|worker| worker.project != case.project.index);
                self.shut_down(queue, outdated.map(|worker| worker.workbench)).await;
                if worker.is_none() {
                    match self.start_worker(queue, spare.take(), case).await {
                        Ok(started) => worker = Some(started),
                        Err(failure) => return drop(queue.problem.replace(Some(failure.message))),
                    }
                }
                let Some(Worker { workbench, index: worker_index, .. }) = worker.clone() else { return };
                let next = group[at + 1..].iter().find(is_live).and_then(|next| queue.cases[*next].spec_name());
                workbench
                    .session()
                    .expect_more_contexts(!self.options.debug && (next.is_some() || !queue.groups.borrow().is_empty()));
                let (attempt, blocked) =
                    self.attempt(&Turn { workbench: &workbench, case, next, retry, worker_index, slot }).await;
                let has_failed = attempt.has_failed();
                self.report(queue, index, attempt);
                if has_failed {
                    workbench.session().close().await;
                    worker = None;
                    self.requeue(queue, &group, at, retry, &blocked);
                    break;
                }
            }
        }
        self.shut_down(queue, worker.map(|worker| worker.workbench).or(spare)).await;
    }

    async fn start_worker(
        &self,
        queue: &Queue<'_>,
        spare: Option<Arc<Workbench>>,
        case: &Case,
    ) -> footlight_session::Result<Worker> {
        let workbench = if let Some(spare) = spare {
            spare
        } else {
            let workbench = self.workbench().await?;
            workbench.console().job::<Value>(&Job::Inherit { environment: queue.environment }, LOAD_TIME).await?;
            workbench
        };
        let index = queue.workers_started.replace(queue.workers_started.get() + 1);
        Ok(Worker { workbench, index, project: case.project.index })
    }

    /// After the failure of the case at `at`: what must be retried with it goes first, then the rest of its group.
    fn requeue(&self, queue: &Queue, group: &[usize], at: usize, retry: u32, blocked: &[Vec<String>]) {
        let failed = &queue.cases[group[at]];
        let is_in_series = |case: &Case| failed.test.serial.is_some() && case.test.serial == failed.test.serial;
        let falls_with_it = |index: &usize| {
            let case = &queue.cases[*index];
            is_in_series(case) || blocked.contains(&case.test.titles)
        };
        let (fallen, rest): (Vec<_>, Vec<_>) = group[at + 1..].iter().copied().partition(falls_with_it);
        fallen.iter().for_each(|index| self.report(queue, *index, Attempt::new(TestStatus::Skipped)));
        let mut groups = queue.groups.borrow_mut();
        if self.options.debug {
            return groups.clear();
        }
        let is_retried = retry < failed.test.retries.or(self.options.retries).unwrap_or(failed.project.retries);
        let earlier = group[..at].iter().copied().filter(|index| is_in_series(&queue.cases[*index]));
        let again = earlier.chain([group[at]]).chain(fallen).filter(|_| is_retried);
        let next: Vec<_> = again.chain(rest).collect();
        if !next.is_empty() {
            groups.push_front(next);
        }
    }

    fn report(&self, queue: &Queue, index: usize, attempt: Attempt) {
        let attempt = Attempt { mask: self.secrets.mask(), ..attempt };
        (self.listener)(RunEvent::Tried {
            case: &queue.cases[index],
            attempt: &attempt,
            retry: queue.tries(index) as usize,
        });
        queue.attempts.borrow_mut()[index].push(attempt);
    }

    async fn shut_down(&self, queue: &Queue<'_>, workbench: Option<Arc<Workbench>>) {
        let Some(workbench) = workbench else { return };
        let log = workbench.session().log();
        let entry = log.begin("run_test", "Tear down");
        let result = within(SHUT_DOWN_TIME, workbench.console().job::<Value>(&Job::ShutDown, SHUT_DOWN_TIME)).await;
        let mask = self.secrets.mask();
        log.entry(entry)
            .iter()
            .flat_map(|entry| &entry.output)
            .for_each(|line| (self.listener)(RunEvent::Notice(mask.text(&line.text))));
        if let Some(Err(failure)) = result {
            queue.problem.replace(Some(format!(
                "A worker fixture failed to tear down: {}",
                Fault::unplaced(failure).text(&mask)
            )));
        }
        workbench.session().close().await;
    }
}

impl Queue<'_> {
    fn tries(&self, case: usize) -> u32 {
        self.attempts.borrow()[case].len() as u32
    }

    fn next_group(&self) -> Option<Vec<usize>> {
        self.groups.borrow_mut().pop_front()
    }
}

impl Case {
    fn spec_name(&self) -> Option<TestName<'_>> {
        match self.body {
            Body::Spec(index) => Some(TestName { titles: &self.test.titles, index }),
            Body::Markdown(_) => None,
        }
    }
}
