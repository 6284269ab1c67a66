//! A session's browser contexts: its own, which is made again if it goes, and those that snippets and tests make.

use crate::session::PATIENCE;
use crate::tabs::Tabs;
use crate::{Result, Session};
use footlight_driver::{Context, ContextOptions, Error, Event, Frame, Id, Page, Progress, Proxy};
use std::sync::atomic::Ordering;
use std::time::Duration;
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

/// A test's first page loads sooner with the cores to itself, and the rest of a test mostly waits for frames.
const HEAD_START: Duration = Duration::from_millis(300);

/// The next context, made ahead of need.
pub(crate) struct Spare {
    /// Ends the wait before the making.
    start: CancellationToken,
    making: JoinHandle<Option<Context>>,
}

impl Spare {
    pub async fn finish(self) -> Option<Context> {
        self.start.cancel();
        self.making.await.ok().flatten().filter(Context::is_open)
    }
}

impl Session {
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
        *self.0.tabs.lock() = Tabs::starting_in(&context);
        *self.0.main.lock() = Some(context.clone());
        self.adopt(&context);
        Ok(context)
    }

    /// A further context with no page, as `browser.newContext()` gives.
    pub async fn new_context(&self, proxy: Option<Proxy>) -> Result<Context> {
        let spare = self.0.spare.lock().take_if(|_| proxy.is_none());
        let spare = match spare {
            Some(spare) => spare.finish().await,
            None => None,
        };
        let context = match spare {
            Some(context) => context,
            None => self.make_context(proxy).await?,
        };
        self.adopt(&context);
        Ok(context)
    }

    async fn make_context(&self, proxy: Option<Proxy>) -> Result<Context> {
        let options = self.0.options.context.clone();
        let options = ContextOptions { proxy: proxy.or(options.proxy), ..options };
        let context = self.browser().await?.new_context(options).await?;
        self.furnish(&context, false).await?;
        Ok(context)
    }

    /// If more are expected, starts on the next `new_context` and its page, which take most of a short test's time.
    pub fn prepare_context(&self) {
        if !self.0.expects_contexts.load(Ordering::Relaxed) {
            return;
        }
        let (session, start) = (self.clone(), CancellationToken::new());
        let started = start.clone().cancelled_owned();
        let make = async move {
            let _ = tokio::time::timeout(HEAD_START, started).await;
            let context = session.make_context(None).await.ok()?;
            if context.prepare_page().await.is_err() {
                drop(context.close());
            }
            Some(context)
        };
        self.0.spare.lock().get_or_insert_with(|| Spare { start, making: tokio::spawn(make) });
    }

    /// The running test has loaded a page, so the next one's context need wait no longer.
    pub(crate) fn end_head_start(&self) {
        self.0.spare.lock().iter().for_each(|spare| spare.start.cancel());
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
        if self.0.closed.is_cancelled() { Err(Error::Closed) } else { self.0.keeper.least_busy().await }
    }

    async fn furnish(&self, context: &Context, needs_page: bool) -> footlight_driver::Result {
        let secrets = self.0.secrets.clone();
        context.keep_secrets_with(move |typed| secrets.note(typed));
        let work = async {
            if let Some(state) = &self.0.options.storage_state {
                let progress = Progress::with_timeout(PATIENCE);
                progress.bound(context.set_storage_state(state, &progress)).await.map_err(|error| match error {
                    Error::Protocol { message, .. } | Error::InvalidArgument(message) => {
                        Error::InvalidArgument(format!("--storage-state: the browser refused it: {message}"))
                    }
                    error => error,
                })?;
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

    /// Says whether another test will follow the one that is about to run.
    pub fn expect_more_contexts(&self, is_expected: bool) {
        self.0.expects_contexts.store(is_expected, Ordering::Relaxed);
    }
}
