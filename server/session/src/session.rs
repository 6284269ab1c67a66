//! A session's life: its context, made again if the browser dies, and the one thing that runs in it at a time.

use crate::prompts::Prompts;
use crate::tabs::Tabs;
use crate::{Activity, BrowserKeeper, CallLog, Policy, Result};
use footlight_driver::{Context, ContextOptions, Error, Event, Frame, Id, LoadState, Progress, StorageState};
use footlight_protocol::inspect::Strategy;
use footlight_protocol::view::ViewState;
use parking_lot::Mutex;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::{Notify, mpsc, watch};
use tokio_util::sync::CancellationToken;

/// For what a person or the set-up waits for, where Playwright's short default would be wrong.
pub(crate) const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub struct SessionOptions {
    pub name: String,
    pub context: ContextOptions,
    pub storage_state: Option<StorageState>,
    /// Whether to use the browser's own profile, with its logins and tabs.
    pub uses_profile: bool,
    pub project: PathBuf,
    pub allow_evaluate: bool,
    pub locator_order: Vec<Strategy>,
}

#[derive(Clone)]
pub struct Session(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    pub options: SessionOptions,
    keeper: Arc<BrowserKeeper>,
    pub policy: Arc<Policy>,
    log: CallLog,
    activity: Activity,
    pub locator_order: Mutex<Vec<Strategy>>,
    pub context: Mutex<Option<Context>>,
    opening: tokio::sync::Mutex<()>,
    pub tabs: Mutex<Tabs>,
    pub prompts: Mutex<Prompts>,
    /// A person's input is applied in the order it came.
    pub input_turn: tokio::sync::Mutex<()>,
    pub view: watch::Sender<ViewState>,
    pub view_changed: Notify,
    stop: Mutex<CancellationToken>,
    pub closed: CancellationToken,
}

impl Session {
    /// Opens a context with one blank page.
    pub async fn open(keeper: Arc<BrowserKeeper>, options: SessionOptions) -> Result<Self> {
        let closed = CancellationToken::new();
        let session = Self(Arc::new(Shared {
            policy: Arc::new(Policy::new(&options.project, options.allow_evaluate)),
            locator_order: Mutex::new(Strategy::order(&options.locator_order)),
            activity: Activity::default(),
            options,
            keeper,
            log: CallLog::default(),
            context: Mutex::default(),
            opening: tokio::sync::Mutex::default(),
            tabs: Mutex::default(),
            prompts: Mutex::default(),
            input_turn: tokio::sync::Mutex::default(),
            view: watch::Sender::default(),
            view_changed: Notify::new(),
            stop: Mutex::new(closed.child_token()),
            closed,
        }));
        session.context().await?;
        tokio::spawn(session.clone().keep_view_current());
        Ok(session)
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

    pub(crate) fn live_context(&self) -> Option<Context> {
        self.0.context.lock().clone().filter(|context| context.browser().is_connected())
    }

    /// The context, which is a new one if the browser has died since the last call.
    pub async fn context(&self) -> Result<Context> {
        let _opening = self.0.opening.lock().await;
        if self.0.closed.is_cancelled() {
            return Err(Error::Closed.into());
        }
        if let Some(context) = self.live_context() {
            return Ok(context);
        }
        let (browser, options) = (self.0.keeper.browser().await?, self.0.options.context.clone());
        let context = if self.0.options.uses_profile {
            browser.profile_context(options).await?
        } else {
            browser.new_context(options).await?
        };
        if let Err(error) = self.furnish(&context).await {
            let _ = context.close().await;
            return Err(error.into());
        }
        *self.0.tabs.lock() = Tabs::starting_at(context.pages().first());
        *self.0.prompts.lock() = Prompts::default();
        *self.0.context.lock() = Some(context.clone());
        tokio::spawn(self.clone().follow(context.subscribe()));
        Ok(context)
    }

    async fn furnish(&self, context: &Context) -> footlight_driver::Result {
        if let Some(state) = &self.0.options.storage_state {
            let progress = Progress::with_timeout(PATIENCE);
            progress.bound(context.set_storage_state(state, &progress)).await?;
        }
        if context.pages().is_empty() {
            context.new_page().await?;
        }
        Ok(())
    }

    async fn follow(self, mut events: mpsc::UnboundedReceiver<Event>) {
        while let Some(event) = events.recv().await {
            self.0.activity.track(&event);
            self.track_tabs(&event);
            self.track_prompts(event);
        }
        self.refresh_view();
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
        self.0.policy.check_url(&url)?;
        // Only a local page can lead to other local files, so the rest do not pay for the filter.
        if url.trim_start_matches("view-source:").starts_with("file:") {
            let policy = self.0.policy.clone();
            context.filter_files(move |url| policy.check_url(url).is_ok()).await?;
        }
        Ok(frame.goto(&url, referer, until, progress).await?)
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
        let context = self.0.context.lock().take();
        if let Some(context) = context {
            let _ = context.close().await;
        }
    }
}
