//! A session's console: runs entries one at a time, and replaces its worker when that has ended.

use crate::Plugins;
use crate::host::{Process, Worker, WorkerRole};
use crate::wire::Job;
use crate::wire::{EntrySettings, ToWorker};
use footlight_driver::{Error, Id, Page, lasting_id};
use footlight_protocol::call_log::Caller;
use footlight_protocol::call_log::Outcome;
use footlight_protocol::{ErrorCode, Failure};
use footlight_session::{Actor, BrowserKeeper, Fence, Result, Session, SessionOptions, environment, milliseconds};
use serde_json::{Map, Value};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};
use tokio::sync::Mutex;
use tokio_util::sync::CancellationToken;

pub(crate) const VARIABLES_LOST: &str = "The console was restarted, so its variables, listeners and routes are gone.";
const LONGEST_SNIPPET: usize = 4 << 20;

const APPLY_USE_TIMEOUT: Duration = Duration::from_secs(30);
const OWN_CODE_TIMEOUT: Duration = Duration::from_millis(150);

/// Zero means no limit.
#[derive(Debug, Clone, Copy)]
pub struct Timeouts {
    pub action: Duration,
    pub expect: Duration,
}

impl From<Duration> for Timeouts {
    fn from(timeout: Duration) -> Self {
        Self { action: timeout, expect: timeout }
    }
}

pub struct Entry<'a> {
    pub caller: Caller,
    pub code: &'a str,
    pub timeouts: Timeouts,
    /// What `page` is, if not the current tab.
    pub page: Option<Id>,
    pub stop: CancellationToken,
    /// Set for an outside agent's snippet. It holds until the next entry, for the timers that this one leaves.
    pub fence: Option<Arc<dyn Fence>>,
}

pub struct Console {
    session: Session,
    worker: Mutex<Arc<Worker>>,
    turn: Mutex<()>,
    plugins: Plugins,
    generation: AtomicU64,
}

pub fn check_length(code: &str) -> Result {
    if code.len() <= LONGEST_SNIPPET {
        return Ok(());
    }
    Err(Failure::over_limit(format!("The snippet is longer than {} MB.", LONGEST_SNIPPET >> 20)))
}

impl Console {
    /// A session with no page until an entry needs one.
    pub async fn new(keeper: Arc<BrowserKeeper>, options: SessionOptions) -> Result<Self> {
        let process = Process::spawn()?;
        let session = Session::new(keeper, options);
        let worker = Worker::start(process, &session, WorkerRole::Console).await?;
        let plugins = Plugins::load(&session).await;
        Ok(Self {
            session,
            worker: Mutex::new(Arc::new(worker)),
            turn: Mutex::default(),
            plugins,
            generation: AtomicU64::default(),
        })
    }

    /// A session with a blank page. Its worker starts first, so that it is ready when the page is.
    pub async fn open(keeper: Arc<BrowserKeeper>, options: SessionOptions) -> Result<Self> {
        let console = Self::new(keeper, options).await?;
        if let Err(failure) = console.session.context().await {
            console.session.close().await;
            return Err(failure);
        }
        Ok(console)
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn plugins(&self) -> &Plugins {
        &self.plugins
    }

    pub(crate) async fn worker(&self) -> Result<Arc<Worker>> {
        let mut worker = self.worker.lock().await;
        if self.session.closed().is_cancelled() {
            return Err(Error::Closed.into());
        }
        if worker.has_ended() {
            *worker = Arc::new(Worker::start(Process::spawn()?, &self.session, WorkerRole::Console).await?);
        }
        Ok(worker.clone())
    }

    /// A worker that lives, and the page that is `page` to it.
    pub(crate) async fn ready(&self) -> Result<(Arc<Worker>, Id)> {
        let worker = self.worker().await?;
        if self.session.keeper().has_lost_browser() {
            self.session
                .log()
                .print("notice", "The browser was started anew, so its tabs, listeners and routes are gone.");
        }
        // A new worker knows nothing of a tab that has closed, and a closed context has no tab to move on to.
        let is_usable = |page: &Id| worker.knows(*page) && !self.session.contexts().is_empty();
        let page = match self.session.current_page_id().filter(is_usable) {
            Some(page) => page,
            None => self.session.usable_page().await?.id(),
        };
        Ok((worker, page))
    }

    pub async fn execute(&self, code: &str, timeout: Duration) -> Result<Outcome> {
        let stop = self.session.stop_signal();
        self.run_entry(Entry { caller: Caller::Person, code, timeouts: timeout.into(), page: None, stop, fence: None })
            .await
    }

    /// Runs an entry after those that came before it, and keeps it in the call log.
    pub async fn run_entry(&self, entry: Entry<'_>) -> Result<Outcome> {
        check_length(entry.code)?;
        self.session.secrets().suspect_sent_by(entry.code);
        let id = self.session.log().begin(entry.caller, entry.code);
        let _turn = self.turn.lock().await;
        let started = Instant::now();
        let result = self.run(id, &entry).await;
        let duration_ms = milliseconds(started.elapsed());
        self.session.flush_secrets().await;
        if result.is_err() {
            self.session.secrets().suspect_typed_by(entry.code);
        }
        let result = match result {
            Ok(outcome) => Ok(Outcome { duration_ms, ..outcome }),
            Err(failure) => Err(self.explained(self.recover(failure).await, entry.code, entry.caller).await),
        };
        match &result {
            // The log is stored, and the caller's own screenshot has nothing covered.
            Ok(outcome) if outcome.r#type == "image" && self.session.pages().iter().any(Page::shows_secret) => {
                let note = "A picture, which is not kept since the page shows a secret.".to_owned();
                self.session.log().end(id, &Ok(Outcome::of_text(note, duration_ms)), duration_ms);
            }
            result => self.session.log().end(id, result, duration_ms),
        }
        result
    }

    /// From now on, steps have none of the variables and timers that entries have made so far.
    pub fn start_over(&self) {
        self.generation.fetch_add(1, Ordering::Relaxed);
    }

    /// Waits for the entries that have been sent so far.
    pub async fn wait_for_idle(&self) {
        drop(self.turn.lock().await);
    }

    async fn run(&self, id: Id, entry: &Entry<'_>) -> Result<Outcome> {
        if entry.stop.is_cancelled() {
            return Err(Error::Cancelled.into());
        }
        let (worker, page) = self.ready().await?;
        worker.set_fence(entry.fence.clone());
        let mut settings = entry_settings(&self.session, id, entry.page.unwrap_or(page), entry.timeouts);
        settings.generation = self.generation.load(Ordering::Relaxed);
        settings.is_step = entry.caller == Caller::Step;
        // In a run, a test must not find a variable only because an earlier one typed a password.
        if entry.caller == Caller::Person || !self.session.options().is_trusted {
            settings.env.extend(self.session.secrets().values());
        }
        worker.begin_entry(entry.caller);
        let result = worker.run(id, ToWorker::Run { code: entry.code.to_owned(), settings }, &entry.stop).await;
        worker.end_entry();
        result
    }

    /// Applies a Playwright config's `use` to the context of a page.
    pub async fn apply_use(&self, page: Id, options: &Map<String, Value>) -> Result {
        let (id, stop, _turn) = (lasting_id(), self.session.stop_signal(), self.turn.lock().await);
        let job = Job::Use { options }.to_json();
        let generation = self.generation.load(Ordering::Relaxed);
        let settings =
            EntrySettings { generation, ..entry_settings(&self.session, id, page, APPLY_USE_TIMEOUT.into()) };
        self.worker().await?.run(id, ToWorker::Job { job, settings }, &stop).await.map(drop)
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
                        page.end_runaway_scripts(OWN_CODE_TIMEOUT).await;
                    }
                    return failure;
                }
                None => {
                    self.session.unstick(page);
                    return failure;
                }
            },
            _ => return failure,
        };
        failure.details.locator = None;
        failure.message = format!("{}\n\n{note}", failure.message.trim_end());
        failure
    }
}

/// `page` is 0 for work that has none.
pub(crate) fn entry_settings(
    session: &Session,
    entry_id: Id,
    page: Id,
    Timeouts { action, expect }: Timeouts,
) -> EntrySettings {
    let project = session.policy().project();
    let env = if session.options().is_trusted { environment(project) } else { BTreeMap::new() };
    let platform = if cfg!(windows) {
        "win32"
    } else if cfg!(target_os = "macos") {
        "darwin"
    } else {
        "linux"
    };
    EntrySettings {
        entry_id,
        timeout_ms: milliseconds(action),
        expect_timeout_ms: (expect != action).then(|| milliseconds(expect)),
        page,
        env,
        generation: 0,
        is_step: false,
        uses_profile: session.options().uses_profile,
        project: project.display().to_string(),
        platform: platform.to_owned(),
    }
}
