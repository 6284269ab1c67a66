//! Downloads. They land in the browser's own folder and go with their context.

use super::Context;
use crate::cdp::commands::browser;
use crate::{Error, Event, Id, Result, next_id};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use tokio::sync::watch;
use ts_rs::TS;

/// In Playwright's words, since tests look for them.
const NOT_ACCEPTED: &str = "Pass { acceptDownloads: true } when you are creating your browser context.";

#[derive(Clone)]
pub struct Download {
    pub id: Id,
    pub page: Id,
    /// The one that it suggests for its file.
    pub name: String,
    guid: String,
    path: PathBuf,
    /// Set at its end, to the failure if there was one.
    ended: watch::Sender<Option<Option<String>>>,
}

#[derive(Debug, Serialize, TS)]
pub struct DownloadResult {
    pub path: PathBuf,
    pub failure: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct WillBegin {
    frame_id: String,
    guid: String,
    url: String,
    suggested_filename: String,
}

#[derive(Deserialize)]
pub(crate) struct DownloadProgress {
    guid: String,
    state: String,
}

impl Download {
    pub async fn finished(&self) -> DownloadResult {
        let ended = self.ended.subscribe().wait_for(Option::is_some).await.map(|ended| ended.clone());
        DownloadResult { path: self.path.clone(), failure: ended.ok().flatten().flatten() }
    }

    pub async fn delete(&self) {
        let _ = tokio::fs::remove_file(self.finished().await.path).await;
    }

    /// Removes the file, and fails anyone who still waits for it.
    pub(super) fn discard(&self) {
        self.ended.send_replace(Some(Some("canceled".to_owned())));
        let _ = std::fs::remove_file(&self.path);
    }
}

impl Context {
    pub(crate) async fn apply_download_option(&self) -> Result {
        let accept = self.options().accept_downloads;
        // In the browser of a person's own, downloads go where they always do.
        if self.0.cdp_id.is_none() && !self.browser().is_headless() {
            if accept {
                return Ok(());
            }
            return Err(Error::NotSupported("Refusing downloads in a browser profile with a window".to_owned()));
        }
        let behavior = if accept {
            browser::SetDownloadBehaviorBehavior::AllowAndName
        } else {
            browser::SetDownloadBehaviorBehavior::Deny
        };
        self.run(browser::SetDownloadBehaviorParams {
            behavior,
            browser_context_id: self.browser_context_id().await?,
            download_path: Some(self.browser().downloads_folder().to_string_lossy().into_owned()),
            events_enabled: Some(true),
        })
        .await
    }

    pub fn download(&self, id: Id) -> Result<Download> {
        self.0.downloads.lock().iter().find(|download| download.id == id).cloned().ok_or_else(|| self.gone())
    }

    /// Those of a tab that have begun after the id `since`.
    pub fn downloads_of(&self, page: Id, since: Id) -> Vec<Download> {
        self.0.downloads.lock().iter().filter(|it| it.page == page && it.id > since).cloned().collect()
    }

    pub async fn cancel_download(&self, download: &Download) -> Result {
        let browser_context_id = self.browser_context_id().await?;
        self.run(browser::CancelDownloadParams { guid: download.guid.clone(), browser_context_id }).await
    }

    pub(crate) fn on_download(&self, event: &WillBegin) {
        let Some(frame) = self.all_pages().iter().find_map(|page| page.frame_by_cdp_id(&event.frame_id)) else {
            return;
        };
        frame.page().navigation_became_download(frame.id());
        // A tab that opened only to download is never shown, so the download belongs to its opener.
        let page = frame.page().opener().filter(|_| !frame.page().is_announced()).unwrap_or(frame.page().id());
        let id = next_id();
        let path = self.browser().downloads_folder().join(&event.guid);
        let ended = watch::Sender::new((!self.options().accept_downloads).then(|| Some(NOT_ACCEPTED.to_owned())));
        self.0.downloads.lock().push(Download {
            id,
            page,
            name: event.suggested_filename.clone(),
            guid: event.guid.clone(),
            path,
            ended,
        });
        let (url, suggested_filename) = (event.url.clone(), event.suggested_filename.clone());
        self.emit(&Event::Download { download: id, page, url, suggested_filename });
    }

    pub(crate) fn on_download_progress(&self, event: &DownloadProgress) {
        let failure = match event.state.as_str() {
            "inProgress" => return,
            "completed" => None,
            state => Some(state.to_owned()),
        };
        let is_under_way = |download: &&Download| download.guid == event.guid && download.ended.borrow().is_none();
        if let Some(download) = self.0.downloads.lock().iter().find(is_under_way) {
            download.ended.send_replace(Some(failure));
        }
    }
}
