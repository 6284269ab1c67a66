//! A session's life, and the one thing that runs in it at a time.

use crate::contexts::Contexts;
use crate::crash_recovery::CrashRecovery;
use crate::prompts::Prompts;
use crate::tabs::Tabs;
use crate::view::LiveView;
use crate::{Activity, BrowserKeeper, CallLog, ContextSource, Policy, Result, Secrets};
use footlight_driver::{Context, ContextOptions, Event, Frame, Id, LoadState, Page, Progress, StorageState};
use footlight_protocol::inspect::Strategy;
use parking_lot::Mutex;
use std::path::PathBuf;
use std::sync::Arc;

use std::time::Duration;
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

/// For what a person or the set-up waits for, where Playwright's short default would be wrong.
pub(crate) const SETUP_TIMEOUT: Duration = Duration::from_secs(30);

/// A page that is only slow must get to finish, as it would under Playwright.
const PAGE_SCRIPT_TIMEOUT: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub struct SessionOptions {
    pub name: String,
    pub context: ContextOptions,
    pub storage_state: Option<StorageState>,
    /// Whether to use the browser's own profile, with its logins and tabs.
    pub uses_profile: bool,
    /// It has no browser of its own, and only visits those of the user's test run.
    pub is_guest: bool,
    /// The address of the demo shop, if the session starts on it.
    pub shop: Option<String>,
    pub project: PathBuf,
    pub allow_evaluate: bool,
    /// It runs the user's own test files, which may evaluate, read the environment and touch any path.
    pub is_trusted: bool,
    /// Those of another session, to be shared with it.
    pub secrets: Option<Secrets>,
    pub locator_order: Vec<Strategy>,
    pub plugins: Vec<PathBuf>,
}

impl SessionOptions {
    pub(crate) fn context_source(&self, keeper: &Arc<BrowserKeeper>) -> ContextSource {
        ContextSource {
            keeper: keeper.clone(),
            options: self.context.clone(),
            storage_state: self.storage_state.clone(),
        }
    }
}

#[derive(Clone)]
pub struct Session(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    options: SessionOptions,
    keeper: Arc<BrowserKeeper>,
    policy: Arc<Policy>,
    log: CallLog,
    activity: Activity,
    pub locator_order: Mutex<Vec<Strategy>>,
    name: Mutex<String>,
    secrets: Secrets,
    pub ownership: crate::lease::Ownership,
    pub contexts: Contexts,
    pub tabs: Mutex<Tabs>,
    pub crash_recovery: Mutex<CrashRecovery>,
    pub prompts: Mutex<Prompts>,
    pub copies: Mutex<crate::clipboard::Copies>,
    pub downloads: Mutex<Vec<crate::downloads::Offered>>,
    /// A person's input is applied in the order it came.
    pub input_turn: tokio::sync::Mutex<()>,
    pub view: LiveView,
    pub past: crate::past::Past,
    stop: Mutex<CancellationToken>,
    closed: CancellationToken,
}

impl Session {
    /// It has no context until one is needed.
    pub fn new(keeper: Arc<BrowserKeeper>, options: SessionOptions) -> Self {
        let closed = CancellationToken::new();
        let policy = if options.is_trusted {
            Policy::unrestricted(&options.project)
        } else {
            Policy::new(&options.project, options.allow_evaluate)
        };
        let session = Self(Arc::new(Shared {
            policy: Arc::new(policy),
            locator_order: Mutex::new(Strategy::order(&options.locator_order)),
            name: Mutex::new(options.name.clone()),
            activity: Activity::default(),
            secrets: options.secrets.clone().unwrap_or_else(|| Secrets::new(&options.project)),
            contexts: Contexts::new(options.context_source(&keeper)),
            options,
            keeper,
            ownership: Default::default(),
            log: CallLog::default(),
            tabs: Mutex::default(),
            crash_recovery: Mutex::default(),
            prompts: Mutex::default(),
            copies: Mutex::default(),
            downloads: Mutex::default(),
            input_turn: tokio::sync::Mutex::default(),
            view: LiveView::default(),
            past: Default::default(),
            stop: Mutex::new(closed.child_token()),
            closed,
        }));
        session.suspect_settings();
        tokio::spawn(session.0.closed.clone().run_until_cancelled_owned(session.clone().follow(session.events())));
        tokio::spawn(session.clone().keep_view_current());
        session
    }

    pub fn options(&self) -> &SessionOptions {
        &self.0.options
    }

    pub fn keeper(&self) -> &Arc<BrowserKeeper> {
        &self.0.keeper
    }

    pub fn name(&self) -> String {
        self.0.name.lock().clone()
    }

    pub fn rename(&self, name: &str) {
        name.clone_into(&mut self.0.name.lock());
        self.refresh_view();
    }

    /// After a snippet has acted: takes what it typed into password fields as final, before anyone is shown its code.
    pub async fn flush_secrets(&self) {
        if self.actor() != crate::Actor::Snippet {
            return;
        }
        // With nobody watching, the report of the last edit may come a moment later. The files are written later still.
        if self.is_watched() {
            futures_util::future::join_all(self.contexts().iter().map(Context::flush)).await;
        }
        self.0.secrets.pin();
    }

    pub fn secrets(&self) -> &Secrets {
        &self.0.secrets
    }

    pub fn policy(&self) -> &Policy {
        &self.0.policy
    }

    pub fn log(&self) -> &CallLog {
        &self.0.log
    }

    pub fn activity(&self) -> &Activity {
        &self.0.activity
    }

    pub fn set_allow_evaluate(&self, allow: bool) {
        self.0.policy.set_allow_evaluate(allow);
        self.refresh_view();
    }

    async fn follow(self, mut events: mpsc::UnboundedReceiver<(Id, Event)>) {
        while let Some((context, event)) = events.recv().await {
            self.0.activity.track(&event, &self);
            self.track_crash_recovery(&event);
            self.track_tabs(&event);
            self.track_downloads(context, &event);
            self.track_prompts(context, event);
        }
    }

    /// Navigates, if the policy allows the URL.
    pub async fn goto(
        &self,
        frame: &Frame,
        url: &str,
        referer: Option<&str>,
        until: LoadState,
        progress: &Progress,
    ) -> Result<Option<Id>> {
        let context = frame.page().context();
        let url = context.resolve_url(url);
        self.secrets().suspect_in(&url);
        self.0.policy.check_url(&url)?;
        context.note_opened(&url);
        // Only a local page can lead to other local files, so the rest do not pay for the filter.
        if url.trim_start_matches("view-source:").starts_with("file:") {
            let policy = self.0.policy.clone();
            context.filter_files(move |url| policy.check_url(url).is_ok()).await?;
        }
        Ok(frame.goto(&url, referer, until, progress).await?)
    }

    /// After a timeout: ends a script of the page, if that is what keeps it from answering.
    pub fn unstick(&self, page: Page) {
        let session = self.clone();
        page.set_may_be_stuck(true);
        tokio::spawn(async move {
            if page.end_runaway_scripts(PAGE_SCRIPT_TIMEOUT).await {
                session.log().print("notice", "A script of the page kept it from answering, and was ended.");
            }
            page.set_may_be_stuck(false);
        });
    }

    /// Cancelled by the next Stop, and when the session closes.
    pub fn stop_signal(&self) -> CancellationToken {
        self.0.stop.lock().clone()
    }

    /// Stops what is running, and what is waiting its turn.
    pub fn stop(&self) {
        std::mem::replace(&mut *self.0.stop.lock(), self.0.closed.child_token()).cancel();
    }

    pub fn closed(&self) -> &CancellationToken {
        &self.0.closed
    }

    pub async fn close(&self) {
        self.0.closed.cancel();
        *self.0.prompts.lock() = Prompts::default();
        let contexts = self.0.contexts.take_all();
        futures_util::future::join_all(contexts.iter().map(Context::close)).await;
    }
}

#[cfg(test)]
impl Session {
    /// It never gets a browser.
    pub(crate) fn for_test() -> Self {
        let options = SessionOptions {
            name: String::new(),
            context: ContextOptions::default(),
            storage_state: None,
            uses_profile: false,
            is_guest: false,
            shop: None,
            project: std::env::temp_dir(),
            allow_evaluate: false,
            is_trusted: false,
            secrets: None,
            locator_order: Vec::new(),
            plugins: Vec::new(),
        };
        Self::new(Arc::new(BrowserKeeper::new(Default::default())), options)
    }
}
