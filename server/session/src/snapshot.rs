//! What a checkpoint keeps of the browser: tabs, cookies and storage. It cannot keep what the app's server knows.

use crate::session::SETUP_TIMEOUT;
use crate::{Result, Session};
use footlight_driver::{LoadState, Page, Progress, StorageState, WebStorageOp};
use footlight_driver::{StorageAction, StorageArea};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BrowserState {
    tabs: Vec<TabState>,
    storage: StorageState,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct TabState {
    url: String,
    is_current: bool,
    session_storage: Vec<Item>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Item {
    name: String,
    value: String,
}

fn session_storage(action: StorageAction, item: Option<&Item>) -> WebStorageOp {
    let (key, value) = item.map(|item| (item.name.clone(), item.value.clone())).unzip();
    WebStorageOp { area: StorageArea::Session, action, key, value }
}

impl Session {
    pub async fn browser_state(&self) -> Result<BrowserState> {
        let (current, progress) = (self.usable_page().await?, Progress::with_timeout(SETUP_TIMEOUT));
        let read = async {
            let mut tabs = Vec::new();
            for page in current.context().pages() {
                if page.dialog().is_some() {
                    let message = "A dialog is open. Answer it first.".to_owned();
                    return Err(footlight_driver::Error::InvalidArgument(message));
                }
                // A blank page has no storage to ask.
                let items = page
                    .main_frame()
                    .web_storage(session_storage(StorageAction::Items, None))
                    .await
                    .unwrap_or_default();
                let session_storage = serde_json::from_value(items).unwrap_or_default();
                tabs.push(TabState { url: page.address(), is_current: page.id() == current.id(), session_storage });
            }
            Ok(BrowserState { tabs, storage: current.context().storage_state(true, &progress).await? })
        };
        Ok(progress.bound(read).await?)
    }

    /// Gives the tabs in their old order. One whose server is down shows the browser's error page.
    pub async fn restore_browser_state(&self, state: &BrowserState) -> Result<Vec<Page>> {
        if self.options().uses_profile {
            let message = "A checkpoint would replace the cookies of your own profile, so it is not restored with --profile or --cdp.";
            return Err(footlight_protocol::Failure::new(footlight_protocol::ErrorCode::NotAllowed, message));
        }
        let (first, progress) = (self.renew().await?, Progress::with_timeout(SETUP_TIMEOUT));
        let context = first.context().clone();
        progress.bound(context.set_storage_state(&state.storage, &progress)).await?;
        let mut pages = Vec::new();
        for tab in &state.tabs {
            let page = if pages.is_empty() { first.clone() } else { context.new_page().await? };
            if tab.is_current {
                self.select(&page);
            }
            if let Err(failure) = self.reopen(&page, tab).await {
                self.log().print("notice", &format!("Could not open {}: {failure}", tab.url));
            }
            pages.push(page);
        }
        Ok(pages)
    }

    async fn reopen(&self, page: &Page, tab: &TabState) -> Result {
        let (frame, progress) = (page.main_frame(), Progress::with_timeout(SETUP_TIMEOUT));
        let open = async || progress.bound(self.goto(&frame, &tab.url, None, LoadState::Load, &progress)).await;
        if !tab.session_storage.is_empty() {
            open().await?;
            for item in &tab.session_storage {
                progress.bound(frame.web_storage(session_storage(StorageAction::Set, Some(item)))).await?;
            }
            // A URL with a fragment would not load anew from itself.
            progress.bound(frame.goto("about:blank", None, LoadState::Load, &progress)).await?;
        }
        open().await.map(drop)
    }
}
