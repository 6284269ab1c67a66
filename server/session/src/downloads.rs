//! The downloads that a person has started, for the live view to offer.

use crate::{Actor, Result, Session};
use footlight_driver::{Download, Event, Id};
use footlight_protocol::invalid;
use footlight_protocol::view::DownloadView;
use std::path::PathBuf;

const DOWNLOADS_SHOWN: usize = 3;

pub(crate) struct Offered {
    context: Id,
    download: Download,
    view: DownloadView,
}

impl Session {
    pub(crate) fn track_downloads(&self, context: Id, event: &Event) {
        match event {
            Event::Download { download: id, page, suggested_filename, .. } if self.actor() == Actor::Person => {
                let Ok(download) = self.page(*page).and_then(|page| page.context().download(*id)) else { return };
                let view = DownloadView { id: *id, name: suggested_filename.clone(), has_ended: false, failure: None };
                tokio::spawn(self.clone().follow_download(*id, download.clone()));
                let mut all = self.0.downloads.lock();
                all.insert(0, Offered { context, download, view });
                all.truncate(DOWNLOADS_SHOWN);
            }
            // Their files go with it.
            Event::ContextClosed => self.0.downloads.lock().retain(|it| it.context != context),
            _ => return,
        }
        self.refresh_view();
    }

    async fn follow_download(self, id: Id, download: Download) {
        let failure = download.finished().await.failure;
        if let Some(Offered { view, .. }) = self.0.downloads.lock().iter_mut().find(|it| it.view.id == id) {
            (view.has_ended, view.failure) = (true, failure);
        }
        self.refresh_view();
    }

    /// Newest first.
    pub(crate) fn downloads(&self) -> Vec<DownloadView> {
        self.0.downloads.lock().iter().map(|it| it.view.clone()).collect()
    }

    pub fn dismiss_download(&self, id: Id) {
        self.0.downloads.lock().retain(|it| it.view.id != id);
        self.refresh_view();
    }

    pub async fn downloaded_file(&self, id: Id) -> Result<PathBuf> {
        let download = self.0.downloads.lock().iter().find(|it| it.view.id == id).map(|it| it.download.clone());
        let result = download.ok_or_else(|| invalid("That download is no longer kept."))?.finished().await;
        result.failure.map_or(Ok(result.path), |failure| Err(invalid(failure)))
    }
}
