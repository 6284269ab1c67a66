//! Storage state: cookies, `localStorage` and IndexedDB, in the format of Playwright's files.

use super::{Context, Cookie};
use crate::cdp::commands::storage;
use crate::{Error, Frame, LoadState, Page, Progress, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use ts_rs::TS;

#[derive(Debug, Clone, Default, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct StorageState {
    pub cookies: Vec<Cookie>,
    pub origins: Vec<OriginState>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct OriginState {
    origin: String,
    #[serde(flatten)]
    storage: Map<String, Value>,
}

impl StorageState {
    /// Reads a saved file, which may start with a byte order mark.
    pub fn parse(json: &str) -> Result<Self> {
        let state = serde_json::from_str(json.trim_start_matches('\u{feff}'));
        state.map_err(|error| Error::invalid(format!("not a storage state: {error}")))
    }
}

/// Reaches an origin's storage with no network, through a hidden page that is made on first need.
struct Visitor<'a> {
    context: &'a Context,
    page: Option<Page>,
}

impl Visitor<'_> {
    async fn visit(&mut self, origin: &str, progress: &Progress) -> Result<Frame> {
        let page = match &self.page {
            Some(page) => page,
            None => self.page.insert(self.context.new_hidden_page().await?),
        };
        let frame = page.main_frame();
        frame.goto(origin, None, LoadState::Load, progress).await?;
        Ok(frame)
    }
}

impl Drop for Visitor<'_> {
    fn drop(&mut self) {
        if let Some(page) = self.page.take() {
            tokio::spawn(async move { page.close(false).await });
        }
    }
}

impl Context {
    pub async fn storage_state(&self, indexed_db: bool, progress: &Progress) -> Result<StorageState> {
        let mut state = StorageState { cookies: self.cookies(&[]).await?, origins: Vec::new() };
        let mut visitor = Visitor { context: self, page: None };
        let origins = self.0.origins.lock().clone();
        for origin in origins {
            let is_there = |frame: &Frame| frame.url().strip_prefix(&origin).is_some_and(|path| path.starts_with('/'));
            let frame = match self.pages().iter().map(Page::main_frame).find(is_there) {
                Some(frame) => frame,
                None => visitor.visit(&origin, progress).await?,
            };
            let collected = frame.run_page_script("storage", json!({ "action": "collect", "indexedDB": indexed_db }));
            let storage: Map<String, Value> = crate::engine::typed(collected.await?)?;
            if storage.values().any(|items| items.as_array().is_some_and(|items| !items.is_empty())) {
                state.origins.push(OriginState { origin, storage });
            }
        }
        Ok(state)
    }

    /// Replaces all cookies and storage.
    pub async fn set_storage_state(&self, state: &StorageState, progress: &Progress) -> Result {
        self.run(storage::ClearCookiesParams { browser_context_id: self.browser_context_id().await? }).await?;
        self.add_cookies(&state.cookies).await?;
        let mut origins = state.origins.clone();
        for origin in self.0.origins.lock().iter().filter(|used| !state.origins.iter().any(|it| it.origin == **used)) {
            let storage = Map::from_iter([("localStorage".to_owned(), json!([]))]);
            origins.push(OriginState { origin: origin.clone(), storage });
        }
        let mut visitor = Visitor { context: self, page: None };
        for state in origins {
            let frame = visitor.visit(&state.origin, progress).await?;
            frame.run_page_script("storage", json!({ "action": "restore", "state": state })).await?;
        }
        Ok(())
    }
}
