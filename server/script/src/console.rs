//! A session's console: runs entries one at a time, and replaces its worker when that has ended.

use crate::host::{Ended, Worker};
use crate::wire::EntrySettings;
use footlight_protocol::call_log::Outcome;
use footlight_protocol::{ErrorCode, Failure};
use footlight_session::{Actor, Result, Session};
use std::collections::BTreeMap;
use std::time::{Duration, Instant};
use tokio::sync::Mutex;
use tokio_util::sync::CancellationToken;

pub(crate) const VARIABLES_LOST: &str = "The console was restarted, so its variables, listeners and routes are gone.";
const LONGEST_SNIPPET: usize = 4 << 20;

pub struct Console {
    session: Session,
    worker: Mutex<Option<Worker>>,
}

impl Console {
    /// Starts the worker at once, so that the first entry does not wait for it.
    pub async fn open(session: Session) -> Result<Self> {
        let worker = Worker::start(&session, session.context().await?).await?;
        Ok(Self { session, worker: Mutex::new(Some(worker)) })
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    /// Runs an entry after those that came before it, and keeps it in the call log.
    pub async fn execute(&self, code: &str, timeout: Duration) -> Result<Outcome> {
        if code.len() > LONGEST_SNIPPET {
            let message = format!("The snippet is longer than {} MB.", LONGEST_SNIPPET >> 20);
            return Err(Failure::new(ErrorCode::LimitExceeded, message));
        }
        let (log, stop) = (self.session.log(), self.session.stop_signal());
        let entry = log.begin("execute_code", code);
        let mut worker = self.worker.lock().await;
        let started = Instant::now();
        let result = self.run(&mut worker, entry, code, timeout, &stop).await;
        let duration_ms = started.elapsed().as_millis().try_into().unwrap_or(u64::MAX);
        let result = match result {
            Ok(outcome) => Ok(Outcome { duration_ms, ..outcome }),
            Err(failure) => Err(self.recover(failure).await),
        };
        log.end(entry, &result, duration_ms);
        result
    }

    async fn run(
        &self,
        slot: &mut Option<Worker>,
        entry_id: u64,
        code: &str,
        timeout: Duration,
        stop: &CancellationToken,
    ) -> Result<Outcome> {
        if stop.is_cancelled() {
            return Err(footlight_driver::Error::Cancelled.into());
        }
        let context = self.session.context().await?;
        if slot.take_if(|worker| worker.has_ended() || !worker.context().browser().is_connected()).is_some() {
            self.session.log().print("notice", VARIABLES_LOST);
        }
        let worker = match slot {
            Some(worker) => worker,
            None => slot.insert(Worker::start(&self.session, context).await?),
        };
        // A new worker knows nothing of a tab that has closed.
        let page = match self.session.current_page_id().filter(|page| worker.knows(*page)) {
            Some(page) => page,
            None => self.session.usable_page().await?.id(),
        };
        self.session.set_actor(Actor::Snippet);
        let timeout_ms = timeout.as_millis().try_into().unwrap_or(u64::MAX);
        let settings = EntrySettings { entry_id, timeout_ms, page, env: BTreeMap::new() };
        worker.run(code, settings, stop).await.unwrap_or_else(|Ended(failure)| {
            *slot = None;
            Err(failure)
        })
    }

    /// Leaves the session fit for the next entry, and adds to the message what the user should know.
    async fn recover(&self, mut failure: Failure) -> Failure {
        let may_be_stuck =
            matches!(failure.code, ErrorCode::Timeout | ErrorCode::Cancelled | ErrorCode::AssertionFailed);
        let note = match self.session.current_page() {
            None if failure.code == ErrorCode::BrowserDisconnected => "The next entry starts a new browser.".to_owned(),
            None if self.session.usable_page().await.is_ok() => {
                "The tab of `page` has closed or crashed. From the next entry on, `page` is the tab in the live view."
                    .to_owned()
            }
            Some(page) if may_be_stuck => match page.dialog() {
                Some(dialog) => format!(
                    "The page is blocked by its {} dialog {:?}. Answer it in the live view.",
                    dialog.kind, dialog.message
                ),
                None => {
                    page.end_runaway_scripts().await;
                    return failure;
                }
            },
            _ => return failure,
        };
        self.session.set_actor(Actor::Person);
        failure.message = format!("{}\n\n{note}", failure.message.trim_end());
        failure
    }
}
