//! The server's sessions, each with its console.

use footlight_driver::{ContextOptions, LoadState, next_id};
use footlight_protocol::{ErrorCode, Failure};
use footlight_script::Console;
use footlight_session::{BrowserKeeper, Result, Session, SessionOptions};
use parking_lot::Mutex;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

const DEFAULT: &str = "default";
const MOST_SESSIONS: usize = 64;
/// The first entry usually expects the start page, but a slow one must not keep the console from opening.
const START_PAGE_TIME: Duration = Duration::from_secs(5);

pub struct Sessions {
    keeper: Arc<BrowserKeeper>,
    options: SessionOptions,
    start_url: Option<String>,
    consoles: Mutex<HashMap<String, Arc<Console>>>,
    reopening: tokio::sync::Mutex<()>,
}

impl Sessions {
    /// Starts the browser and the default session.
    pub async fn open(keeper: Arc<BrowserKeeper>, options: SessionOptions, start_url: Option<String>) -> Result<Self> {
        let sessions =
            Self { keeper, options, start_url, consoles: Mutex::default(), reopening: tokio::sync::Mutex::default() };
        sessions.get(None).await?;
        Ok(sessions)
    }

    /// With no id, the default session, which opens afresh if it has been closed.
    pub async fn get(&self, id: Option<&str>) -> Result<Arc<Console>> {
        let id = id.unwrap_or(DEFAULT);
        let find = || self.consoles.lock().get(id).cloned();
        if id != DEFAULT {
            let unknown = || {
                Failure::new(ErrorCode::InvalidRequest, format!("There is no session {id:?}. It may have been closed."))
            };
            return find().ok_or_else(unknown);
        }
        let _reopening = self.reopening.lock().await;
        if let Some(console) = find() {
            return Ok(console);
        }
        let console = self.add(self.options.clone()).await?;
        if let Some(url) = self.start_url.clone().filter(|url| url != "about:blank") {
            let _ =
                tokio::time::timeout(START_PAGE_TIME, tokio::spawn(open_start_page(console.session().clone(), url)))
                    .await;
        }
        Ok(console)
    }

    pub fn all(&self) -> Vec<Arc<Console>> {
        self.consoles.lock().values().cloned().collect()
    }

    /// A fresh context, emulating what the default one does but with none of its state.
    pub async fn create(&self, base_url: Option<String>) -> Result<String> {
        if self.consoles.lock().len() >= MOST_SESSIONS {
            return Err(Failure::new(
                ErrorCode::LimitExceeded,
                format!("There are {MOST_SESSIONS} sessions already. Close one first."),
            ));
        }
        if let Some(url) = base_url.as_ref().filter(|url| url::Url::parse(url).is_err()) {
            return Err(Failure::new(ErrorCode::InvalidRequest, format!("baseUrl: {url:?} is not a URL.")));
        }
        let name = format!("s{}", next_id());
        let viewport = self.options.context.viewport.or(ContextOptions::default().viewport);
        let context = ContextOptions { base_url, viewport, ..self.options.context.clone() };
        self.add(SessionOptions {
            name: name.clone(),
            context,
            storage_state: None,
            uses_profile: false,
            ..self.options.clone()
        })
        .await?;
        Ok(name)
    }

    async fn add(&self, options: SessionOptions) -> Result<Arc<Console>> {
        let name = options.name.clone();
        let console = Arc::new(Console::open(self.keeper.clone(), options).await?);
        self.consoles.lock().insert(name, console.clone());
        Ok(console)
    }

    pub async fn close(&self, id: Option<&str>) -> Result {
        let console = self.get(id).await?;
        self.consoles.lock().remove(id.unwrap_or(DEFAULT));
        console.session().close().await;
        Ok(())
    }
}

/// An app that is not up yet is no reason to exit: the live view shows the error, and Reload tries again.
async fn open_start_page(session: Session, url: String) {
    if let Err(failure) = session.open_address(&url, LoadState::Load).await {
        eprintln!("footlight: could not open {url}: {failure}");
    }
}
