//! Keeps one browser warm for all sessions, and starts another if it dies.

use footlight_driver::{Browser, Error, LaunchOptions, Result};
use futures_util::future::join_all;
use std::sync::Arc;
use tokio::sync::Mutex;

pub struct BrowserKeeper {
    options: LaunchOptions,
    state: Mutex<State>,
    /// More browsers for the contexts of a test run.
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

    /// Starts further browsers. Chromium makes a context's window on the thread that also carries every command,
    /// so a test stands still while its own browser makes the next one's.
    pub fn start_more(&self, count: usize) {
        let LaunchOptions { cdp, profile, headed, .. } = &self.options;
        for _ in (0..count).filter(|_| cdp.is_none() && profile.is_none() && !headed) {
            let other = Arc::new(Self::new(self.options.clone()));
            self.others.lock().push(other.clone());
            tokio::spawn(async move { other.browser().await });
        }
    }

    /// Of the browsers that are ready, the one with the fewest contexts.
    pub async fn least_busy(&self) -> Result<Browser> {
        let first = self.browser().await?;
        let ready = |other: &Arc<Self>| match &*other.state.try_lock().ok()? {
            State::Started(browser) if browser.is_connected() => Some(browser.clone()),
            _ => None,
        };
        let others: Vec<_> = self.others.lock().iter().filter_map(ready).collect();
        Ok(others.into_iter().fold(first, |best, other| std::cmp::min_by_key(best, other, Browser::context_count)))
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
