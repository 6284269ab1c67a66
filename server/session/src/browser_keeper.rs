//! Keeps one browser warm for all sessions, and starts another if it dies.

use footlight_driver::{Browser, Error, LaunchOptions, Result};
use tokio::sync::Mutex;

pub struct BrowserKeeper {
    options: LaunchOptions,
    state: Mutex<State>,
}

enum State {
    NotStarted,
    Started(Browser),
    Closed,
}

impl BrowserKeeper {
    pub fn new(options: LaunchOptions) -> Self {
        Self { options, state: Mutex::new(State::NotStarted) }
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

    /// Whether the browser has died, and no other has been started yet.
    pub fn has_lost_browser(&self) -> bool {
        self.state.try_lock().is_ok_and(|state| matches!(&*state, State::Started(browser) if !browser.is_connected()))
    }

    pub async fn close(&self) {
        if let State::Started(browser) = std::mem::replace(&mut *self.state.lock().await, State::Closed) {
            browser.close().await;
        }
    }
}
