//! A session's browser contexts: its own, which is made again if it goes, and those that snippets and tests make.

use crate::session::SETUP_TIMEOUT;
use crate::tabs::Tabs;
use crate::{BrowserKeeper, Result, Session};
use footlight_driver::EventSender;
use footlight_driver::{
    Browser, Context, ContextOptions, Error, Event, Frame, Id, Page, Progress, Proxy, StorageState,
};
use footlight_protocol::invalid;
use parking_lot::Mutex;
use std::sync::Arc;
use tokio::sync::mpsc;

/// What a session's contexts are made from.
#[derive(Clone)]
pub struct ContextSource {
    pub keeper: Arc<BrowserKeeper>,
    pub options: ContextOptions,
    pub storage_state: Option<StorageState>,
}

pub(crate) struct Contexts {
    /// The session's own.
    main: Mutex<Option<Context>>,
    /// With those that snippets and tests have made.
    all: Mutex<Vec<Context>>,
    source: Mutex<ContextSource>,
    subscribers: Mutex<Vec<EventSender>>,
    /// In place of the one that the session started with, while a test has its own.
    base_url: Mutex<Option<String>>,
    opening: tokio::sync::Mutex<()>,
}

impl Contexts {
    pub fn new(source: ContextSource) -> Self {
        Self {
            main: Mutex::default(),
            all: Mutex::default(),
            base_url: Mutex::new(source.options.base_url.clone()),
            source: Mutex::new(source),
            subscribers: Mutex::default(),
            opening: tokio::sync::Mutex::default(),
        }
    }

    /// For the session's end, after which nobody hears of them.
    pub fn take_all(&self) -> Vec<Context> {
        self.subscribers.lock().clear();
        self.main.lock().take();
        std::mem::take(&mut *self.all.lock())
    }
}

impl Session {
    pub fn contexts(&self) -> Vec<Context> {
        let mut contexts = self.0.contexts.all.lock();
        contexts.retain(Context::is_open);
        contexts.clone()
    }

    pub fn pages(&self) -> Vec<Page> {
        self.contexts().iter().flat_map(Context::pages).collect()
    }

    /// Asks each context in turn. A refusal that says more than "closed" wins.
    pub fn find<T>(&self, look: impl Fn(&Context) -> footlight_driver::Result<T>) -> footlight_driver::Result<T> {
        let mut why = if self.keeper().has_lost_browser() { Error::Disconnected } else { Error::Closed };
        for context in self.0.contexts.all.lock().iter() {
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
        let mut subscribers = self.0.contexts.subscribers.lock();
        subscribers.retain(|subscriber| !subscriber.is_closed());
        subscribers.push(sender);
        receiver
    }

    /// The session's own context, which is a new one with a blank page if the last has gone.
    pub async fn context(&self) -> Result<Context> {
        if self.options().is_guest {
            return self.contexts().pop().ok_or_else(|| invalid("The test has no page open in Chromium."));
        }
        let _opening = self.0.contexts.opening.lock().await;
        if let Some(context) = self.0.contexts.main.lock().clone().filter(Context::is_open) {
            return Ok(context);
        }
        let browser = self.browser().await?;
        let options = ContextOptions { base_url: self.base_url(), ..self.0.contexts.source.lock().options.clone() };
        let context = if self.options().uses_profile {
            let (context, silent_tabs) = browser.profile_context(options).await?;
            for url in silent_tabs {
                let cause = "It is asleep, busy or shows a dialog. To use it, open it and start Footlight again.";
                self.log().print("notice", &format!("The tab at {url} does not answer, and is left out. {cause}"));
            }
            context
        } else {
            browser.new_context(options).await?
        };
        self.initialize(&context, true).await?;
        *self.0.tabs.lock() = Tabs::starting_in(&context);
        *self.0.contexts.main.lock() = Some(context.clone());
        self.adopt(&context);
        Ok(context)
    }

    /// A further context with no page, as `browser.newContext()` gives.
    pub async fn new_context(&self, proxy: Option<Proxy>) -> Result<Context> {
        let options = self.0.contexts.source.lock().options.clone();
        let options = ContextOptions { proxy: proxy.or(options.proxy), ..options };
        let context = self.browser().await?.new_context(options).await?;
        self.initialize(&context, false).await?;
        self.adopt(&context);
        Ok(context)
    }

    /// For the contexts that are made from now on. With none, the session goes back to its own options.
    pub fn set_context_source(&self, source: Option<ContextSource>) {
        *self.0.contexts.source.lock() = source.unwrap_or_else(|| self.options().context_source(self.keeper()));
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
        if !self.options().uses_profile {
            self.close_contexts();
        }
        self.usable_page().await
    }

    pub fn base_url(&self) -> Option<String> {
        self.0.contexts.base_url.lock().clone()
    }

    /// The one for a test to keep. The shop's port does not last, and a query belongs to one page.
    pub fn lasting_base_url(&self) -> Option<String> {
        let address = self.base_url().filter(|address| Some(address) != self.options().shop.as_ref())?;
        let of_page = url::Url::parse(&address).ok().filter(|url| url.query().is_some() || url.fragment().is_some());
        Some(of_page.and_then(|url| url.join("./").ok()).map_or(address, String::from))
    }

    /// With none, the session goes back to the one that it started with.
    pub async fn set_base_url(&self, url: Option<&str>) -> Result {
        let url = url.map(str::to_owned).or_else(|| self.options().context.base_url.clone());
        let has_changed = std::mem::replace(&mut *self.0.contexts.base_url.lock(), url.clone()) != url;
        let context = self.0.contexts.main.lock().clone().filter(|context| has_changed && context.is_open());
        if let Some(context) = context {
            context.configure([("baseURL".to_owned(), url.into())].into_iter().collect()).await?;
        }
        Ok(())
    }

    pub(crate) async fn browser(&self) -> footlight_driver::Result<Browser> {
        let keeper = self.0.contexts.source.lock().keeper.clone();
        if self.closed().is_cancelled() { Err(Error::Closed) } else { keeper.browser().await }
    }

    fn keep_secrets_of(&self, context: &Context) {
        let secrets = self.secrets().clone();
        context.keep_secrets_with(move |typed| secrets.note(typed));
    }

    async fn initialize(&self, context: &Context, needs_page: bool) -> footlight_driver::Result {
        self.keep_secrets_of(context);
        let storage_state = self.0.contexts.source.lock().storage_state.clone();
        let work = async {
            if let Some(state) = &storage_state {
                let progress = Progress::with_timeout(SETUP_TIMEOUT);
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
            if self.closed().is_cancelled() { Err(Error::Closed) } else { Ok(()) }
        };
        let result = work.await;
        if result.is_err() {
            let _ = context.close().await;
        }
        result
    }

    pub(crate) fn adopt(&self, context: &Context) {
        self.0.contexts.all.lock().push(context.clone());
        self.0.contexts.subscribers.lock().iter().for_each(|subscriber| context.subscribe(subscriber));
    }

    /// They are gone at once, and the browser catches up in its own time.
    pub fn close_contexts(&self) {
        self.contexts().iter().for_each(|context| drop(context.close()));
        *self.0.tabs.lock() = Tabs::default();
    }
}
