//! Keeps one browser warm for all sessions, and starts another if it dies.

use footlight_driver::{Browser, Error, LaunchOptions, Result};
use futures_util::future::join_all;
use std::sync::Arc;
use tokio::sync::Mutex;

pub struct BrowserKeeper {
    options: LaunchOptions,
    state: Mutex<State>,
    /// For tests whose config asks for other launch options.
    others: parking_lot::Mutex<Vec<Arc<BrowserKeeper>>>,
}

enum State {
    NotStarted,
    Started(Browser),
    Closed,
}

impl BrowserKeeper {
    pub fn new(options: LaunchOptions) -> Self {
        Self { options, state: Mutex::new(State::NotStarted), others: Default::default() }
    }

    pub async fn browser(&self) -> Result<Browser> {
        let mut state = self.state.lock().await;
        match &*state {
            State::Started(browser) if browser.is_connected() => return Ok(browser.clone()),
            State::Started(dead) => dead.close().await,
            State::Closed => return Err(Error::Disconnected),
            State::NotStarted => {}
        }
        let browser = Browser::launch(&self.options).await?;
        tracing::info!(version = browser.version(), "the browser is ready");
        *state = State::Started(browser.clone());
        Ok(browser)
    }

    pub fn options(&self) -> &LaunchOptions {
        &self.options
    }

    /// The keeper of a browser with these options, which ends with this one.
    pub fn with_options(self: &Arc<Self>, options: LaunchOptions) -> Arc<Self> {
        let mut others = self.others.lock();
        if let Some(known) = others.iter().chain([self]).find(|keeper| keeper.options == options) {
            return known.clone();
        }
        let other = Arc::new(Self::new(options));
        others.push(other.clone());
        other
    }

    /// Whether the browser has died, and no other has been started yet.
    pub fn has_lost_browser(&self) -> bool {
        self.state.try_lock().is_ok_and(|state| matches!(&*state, State::Started(browser) if !browser.is_connected()))
    }

    pub async fn close(&self) {
        let others = std::mem::take(&mut *self.others.lock());
        join_all(others.iter().map(Arc::as_ref).chain([self]).map(Self::close_own)).await;
    }

    async fn close_own(&self) {
        if let State::Started(browser) = std::mem::replace(&mut *self.state.lock().await, State::Closed) {
            browser.close().await;
        }
    }
}
