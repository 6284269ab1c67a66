//! A session's life: its context, made again if the browser dies, and the one thing that runs in it at a time.

use crate::prompts::Prompts;
use crate::tabs::Tabs;
use crate::{Activity, BrowserKeeper, CallLog, Policy, Result, Secrets};
use footlight_driver::{
    Context, ContextOptions, Error, Event, EventSender, Frame, Id, LoadState, Page, Progress, Proxy, StorageState,
};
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
    /// It runs the user's own test files, which may evaluate, read the environment and touch any path.
    pub is_trusted: bool,
    /// Those of another session, to be shared with it.
    pub secrets: Option<Secrets>,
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
    pub name: Mutex<String>,
    secrets: Secrets,
    /// The session's own context.
    main: Mutex<Option<Context>>,
    /// With those that snippets and tests have made.
    contexts: Mutex<Vec<Context>>,
    subscribers: Mutex<Vec<EventSender>>,
    /// In place of the one that the session started with, while a test has its own.
    base_url: Mutex<Option<String>>,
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
            base_url: Mutex::new(options.context.base_url.clone()),
            options,
            keeper,
            log: CallLog::default(),
            main: Mutex::default(),
            contexts: Mutex::default(),
            subscribers: Mutex::default(),
            opening: tokio::sync::Mutex::default(),
            tabs: Mutex::default(),
            prompts: Mutex::default(),
            input_turn: tokio::sync::Mutex::default(),
            view: watch::Sender::default(),
            view_changed: Notify::new(),
            stop: Mutex::new(closed.child_token()),
            closed,
        }));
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
    pub async fn hear_of_secrets(&self) {
        if self.actor() != crate::Actor::Snippet {
            return;
        }
        // With nobody watching, the report of the last edit may come a moment later. The files are written later still.
        if self.is_watched() {
            futures_util::future::join_all(self.contexts().iter().map(Context::hear_out)).await;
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

    pub fn contexts(&self) -> Vec<Context> {
        let mut contexts = self.0.contexts.lock();
        contexts.retain(Context::is_open);
        contexts.clone()
    }

    pub fn pages(&self) -> Vec<Page> {
        self.contexts().iter().flat_map(Context::pages).collect()
    }

    /// Asks each context in turn. A refusal that says more than "closed" wins.
    pub fn find<T>(&self, look: impl Fn(&Context) -> footlight_driver::Result<T>) -> footlight_driver::Result<T> {
        let mut why = if self.0.keeper.has_lost_browser() { Error::Disconnected } else { Error::Closed };
        for context in self.0.contexts.lock().iter() {
            match look(context) {
                Ok(found) => return Ok(found),
                Err(Error::Closed | Error::Disconnected) => {}
                Err(error) => why = error,
            }
        }
        Err(why)
    }

    pub fn page(&self, id: Id) -> footlight_driver::Result<Page> {
        self.find(|context| context.page(id))
    }

    pub fn frame(&self, id: Id) -> footlight_driver::Result<Frame> {
        self.find(|context| context.frame(id))
    }

    /// The events of every context that the session has or will have, each with its context's id.
    pub fn events(&self) -> mpsc::UnboundedReceiver<(Id, Event)> {
        let (sender, receiver) = mpsc::unbounded_channel();
        self.contexts().iter().for_each(|context| context.subscribe(&sender));
        let mut subscribers = self.0.subscribers.lock();
        subscribers.retain(|subscriber| !subscriber.is_closed());
        subscribers.push(sender);
        receiver
    }

    /// The session's own context, which is a new one with a blank page if the last has gone.
    pub async fn context(&self) -> Result<Context> {
        let _opening = self.0.opening.lock().await;
        if let Some(context) = self.0.main.lock().clone().filter(Context::is_open) {
            return Ok(context);
        }
        let browser = self.browser().await?;
        let options = ContextOptions { base_url: self.base_url(), ..self.0.options.context.clone() };
        let context = if self.0.options.uses_profile {
            browser.profile_context(options).await?
        } else {
            browser.new_context(options).await?
        };
        self.furnish(&context, true).await?;
        *self.0.tabs.lock() = Tabs::starting_at(context.pages().first());
        *self.0.main.lock() = Some(context.clone());
        self.adopt(&context);
        Ok(context)
    }

    /// A further context with no page, as `browser.newContext()` gives.
    pub async fn new_context(&self, proxy: Option<Proxy>) -> Result<Context> {
        let options = self.0.options.context.clone();
        let options = ContextOptions { proxy: proxy.or(options.proxy), ..options };
        let context = self.browser().await?.new_context(options).await?;
        self.furnish(&context, false).await?;
        self.adopt(&context);
        Ok(context)
    }

    /// Starts over, as a test does. A profile of the user's keeps its tabs and logins.
    pub async fn renew(&self) -> Result<Page> {
        if !self.0.options.uses_profile {
            self.close_contexts();
        }
        self.usable_page().await
    }

    pub fn base_url(&self) -> Option<String> {
        self.0.base_url.lock().clone()
    }

    /// With none, the session goes back to the one that it started with.
    pub async fn set_base_url(&self, url: Option<&str>) -> Result {
        let url = url.map(str::to_owned).or_else(|| self.0.options.context.base_url.clone());
        let has_changed = std::mem::replace(&mut *self.0.base_url.lock(), url.clone()) != url;
        let context = self.0.main.lock().clone().filter(|context| has_changed && context.is_open());
        if let Some(context) = context {
            context.configure([("baseURL".to_owned(), url.into())].into_iter().collect()).await?;
        }
        Ok(())
    }

    async fn browser(&self) -> footlight_driver::Result<footlight_driver::Browser> {
        if self.0.closed.is_cancelled() { Err(Error::Closed) } else { self.0.keeper.browser().await }
    }

    async fn furnish(&self, context: &Context, needs_page: bool) -> footlight_driver::Result {
        let secrets = self.0.secrets.clone();
        context.keep_secrets_with(move |typed| secrets.note(typed));
        let work = async {
            if let Some(state) = &self.0.options.storage_state {
                let progress = Progress::with_timeout(PATIENCE);
                progress.bound(context.set_storage_state(state, &progress)).await?;
            }
            if needs_page && context.pages().is_empty() {
                context.new_page().await?;
            }
            if self.0.closed.is_cancelled() { Err(Error::Closed) } else { Ok(()) }
        };
        let result = work.await;
        if result.is_err() {
            let _ = context.close().await;
        }
        result
    }

    fn adopt(&self, context: &Context) {
        self.0.contexts.lock().push(context.clone());
        self.0.subscribers.lock().iter().for_each(|subscriber| context.subscribe(subscriber));
    }

    /// They are gone at once, and the browser catches up in its own time.
    pub fn close_contexts(&self) {
        self.contexts().iter().for_each(|context| drop(context.close()));
        *self.0.tabs.lock() = Tabs::default();
    }

    async fn follow(self, mut events: mpsc::UnboundedReceiver<(Id, Event)>) {
        while let Some((context, event)) = events.recv().await {
            self.0.activity.track(&event);
            self.track_tabs(&event);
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
        self.0.subscribers.lock().clear();
        self.0.main.lock().take();
        let contexts = std::mem::take(&mut *self.0.contexts.lock());
        futures_util::future::join_all(contexts.iter().map(Context::close)).await;
    }
}
