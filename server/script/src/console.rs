//! A session's console: runs entries one at a time, and replaces its worker when that has ended.

use crate::host::{Process, Worker};
use crate::wire::EntrySettings;
use footlight_driver::{Error, Id, Page};
use footlight_protocol::call_log::Outcome;
use footlight_protocol::code::describe;
use footlight_protocol::{ErrorCode, Failure};
use footlight_session::{Actor, BrowserKeeper, Result, Session, SessionOptions};
use serde_json::json;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tokio::sync::Mutex;
use tokio_util::sync::CancellationToken;

pub(crate) const VARIABLES_LOST: &str = "The console was restarted, so its variables, listeners and routes are gone.";
const LONGEST_SNIPPET: usize = 4 << 20;
/// The error matters more than its explanation, so it is not held up for long.
const EXPLAIN_TIME: Duration = Duration::from_millis(1500);
const OWN_CODE_PATIENCE: Duration = Duration::from_millis(150);
/// A page that is only slow must get to finish, as it would under Playwright.
const PAGE_SCRIPT_PATIENCE: Duration = Duration::from_secs(3);

pub struct Console {
    session: Session,
    worker: Mutex<Arc<Worker>>,
    turn: Mutex<()>,
}

impl Console {
    /// Opens a session. Its worker starts first, so that it is ready when the page is.
    pub async fn open(keeper: Arc<BrowserKeeper>, options: SessionOptions) -> Result<Self> {
        let process = Process::spawn()?;
        let session = Session::open(keeper, options).await?;
        let worker = Worker::start(process, &session, session.context().await?).await?;
        Ok(Self { session, worker: Mutex::new(Arc::new(worker)), turn: Mutex::default() })
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    /// A worker that lives, and the page that is `page` to it.
    pub(crate) async fn ready(&self) -> Result<(Arc<Worker>, Id)> {
        let context = self.session.context().await?;
        let mut worker = self.worker.lock().await;
        if !worker.context().browser().is_connected() {
            self.session.log().print("notice", VARIABLES_LOST);
        }
        if worker.has_ended() || !worker.context().browser().is_connected() {
            *worker = Arc::new(Worker::start(Process::spawn()?, &self.session, context).await?);
        }
        // A new worker knows nothing of a tab that has closed.
        let page = match self.session.current_page_id().filter(|page| worker.knows(*page)) {
            Some(page) => page,
            None => self.session.usable_page().await?.id(),
        };
        Ok((worker.clone(), page))
    }

    /// Runs an entry after those that came before it, and keeps it in the call log.
    pub async fn execute(&self, code: &str, timeout: Duration) -> Result<Outcome> {
        if code.len() > LONGEST_SNIPPET {
            let message = format!("The snippet is longer than {} MB.", LONGEST_SNIPPET >> 20);
            return Err(Failure::new(ErrorCode::LimitExceeded, message));
        }
        let (log, stop) = (self.session.log(), self.session.stop_signal());
        let entry = log.begin("execute_code", code);
        let _turn = self.turn.lock().await;
        let started = Instant::now();
        let result = self.run(entry, code, timeout, &stop).await;
        let duration_ms = started.elapsed().as_millis().try_into().unwrap_or(u64::MAX);
        let result = match result {
            Ok(outcome) => Ok(Outcome { duration_ms, ..outcome }),
            Err(failure) => Err(self.explained(self.recover(failure).await, code).await),
        };
        log.end(entry, &result, duration_ms);
        result
    }

    async fn run(&self, entry_id: Id, code: &str, timeout: Duration, stop: &CancellationToken) -> Result<Outcome> {
        if stop.is_cancelled() {
            return Err(Error::Cancelled.into());
        }
        let (worker, page) = self.ready().await?;
        self.session.set_actor(Actor::Snippet);
        let timeout_ms = timeout.as_millis().try_into().unwrap_or(u64::MAX);
        worker.run(code, EntrySettings { entry_id, timeout_ms, page, env: BTreeMap::new() }, stop).await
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
                Some(dialog) => {
                    self.session.set_actor(Actor::Person);
                    format!(
                        "The page is blocked by its {} dialog {:?}. Answer it in the live view.",
                        dialog.kind, dialog.message
                    )
                }
                None if self.worker.lock().await.left_code_running() => {
                    for page in page.context().pages() {
                        page.end_runaway_scripts(OWN_CODE_PATIENCE).await;
                    }
                    return failure;
                }
                None => {
                    tokio::spawn(unstick(page, self.session.clone()));
                    return failure;
                }
            },
            _ => return failure,
        };
        failure.details.remove("locator");
        failure.message = format!("{}\n\n{note}", failure.message.trim_end());
        failure
    }

    /// Adds the inspector's explanation, if it was a locator that failed.
    async fn explained(&self, mut failure: Failure, code: &str) -> Failure {
        let Some(steps) =
            failure.details.remove("locator").and_then(|steps| serde_json::from_value::<Vec<_>>(steps).ok())
        else {
            return failure;
        };
        let explain = async {
            let (worker, page) = self.ready().await.ok()?;
            let (locator, wish) = worker.last_failed().filter(|(locator, _)| locator.steps() == steps)?;
            self.explain_within(&worker, page, code, &locator, wish).await.ok()
        };
        let can_explain = matches!(
            failure.code,
            ErrorCode::Timeout | ErrorCode::StrictModeViolation | ErrorCode::AssertionFailed | ErrorCode::ScriptError
        );
        if can_explain && let Ok(Some(explanation)) = tokio::time::timeout(EXPLAIN_TIME, explain).await {
            failure = failure.with("explanation", json!(explanation));
        }
        if steps.is_empty() { failure } else { failure.with("locator", describe(&steps)) }
    }
}

async fn unstick(page: Page, session: Session) {
    if page.end_runaway_scripts(PAGE_SCRIPT_PATIENCE).await {
        session.log().print("notice", "A script of the page kept it from answering, and was ended.");
    }
}
