//! A session's browser contexts: its own, which is made again if it goes, and those that snippets and tests make.

use crate::session::PATIENCE;
use crate::tabs::Tabs;
use crate::{BrowserKeeper, Result, Session};
use footlight_driver::{
    Browser, Context, ContextOptions, Error, Event, Frame, Id, Page, Progress, Proxy, StorageState,
};
use footlight_protocol::invalid;
use std::sync::Arc;
use tokio::sync::mpsc;

/// What a session's contexts are made from.
#[derive(Clone)]
pub struct ContextSource {
    pub keeper: Arc<BrowserKeeper>,
    pub options: ContextOptions,
    pub storage_state: Option<StorageState>,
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
        if self.0.options.is_guest {
            return self.contexts().pop().ok_or_else(|| invalid("The test has no page open in Chromium."));
        }
        let _opening = self.0.opening.lock().await;
        if let Some(context) = self.0.main.lock().clone().filter(Context::is_open) {
            return Ok(context);
        }
        let browser = self.browser().await?;
        let options = ContextOptions { base_url: self.base_url(), ..self.0.source.lock().options.clone() };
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
        let options = self.0.source.lock().options.clone();
        let options = ContextOptions { proxy: proxy.or(options.proxy), ..options };
        let context = self.browser().await?.new_context(options).await?;
        self.furnish(&context, false).await?;
        self.adopt(&context);
        Ok(context)
    }

    /// For the contexts that are made from now on. With none, the session goes back to its own options.
    pub fn set_context_source(&self, source: Option<ContextSource>) {
        *self.0.source.lock() = source.unwrap_or_else(|| self.0.options.context_source(&self.0.keeper));
    }

    /// Takes in the pages of a browser that another program drives, through a socket that speaks CDP.
    pub async fn visit(&self, socket: tokio::net::TcpStream) -> Result {
        let session = self.clone();
        let adopt = move |context: &Context| {
            session.keep_secrets_of(context);
            session.adopt(context);
        };
        Browser::visit(socket, adopt).await?;
        Ok(())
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

    async fn browser(&self) -> footlight_driver::Result<Browser> {
        let keeper = self.0.source.lock().keeper.clone();
        if self.0.closed.is_cancelled() { Err(Error::Closed) } else { keeper.browser().await }
    }

    fn keep_secrets_of(&self, context: &Context) {
        let secrets = self.0.secrets.clone();
        context.keep_secrets_with(move |typed| secrets.note(typed));
    }

    async fn furnish(&self, context: &Context, needs_page: bool) -> footlight_driver::Result {
        self.keep_secrets_of(context);
        let storage_state = self.0.source.lock().storage_state.clone();
        let work = async {
            if let Some(state) = &storage_state {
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
}
