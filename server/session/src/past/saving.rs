//! Saves the session's own past as a Playwright trace.

use crate::{Result, Session, now};
use footlight_protocol::inspect::PageRequest;
use footlight_protocol::invalid;
use footlight_protocol::panels::{Body, RequestDetails};
use footlight_trace::{Masks, SavedRequest};
use futures_util::future::join_all;
use std::path::{Path, PathBuf};
use std::time::Duration;

const DETAILS_TIMEOUT: Duration = Duration::from_secs(2);

fn text_of(body: Option<Body>) -> Option<String> {
    match body? {
        Body::Json(data) | Body::Form(data) => Some(data.to_string()),
        Body::Text(text) => Some(text),
        Body::Note(_) => None,
    }
}

impl Session {
    /// From now on snapshots are taken even if nobody watches.
    pub fn start_tracing(&self) {
        *self.log().recording.tracing_since.lock() = Some(now());
    }

    pub async fn stop_tracing(&self, path: Option<&Path>) -> Result {
        let since = self.log().recording.tracing_since.lock().take();
        match path {
            Some(path) => self
                .save_since(path, since.ok_or_else(|| invalid("Must start tracing before stopping"))?)
                .await
                .map(drop),
            None => Ok(()),
        }
    }

    pub async fn save_trace(&self, path: &Path, title: &str) -> Result<PathBuf> {
        if path.extension().is_none_or(|extension| extension != "zip") {
            return Err(invalid("A trace's name ends in .zip."));
        }
        if self.has_trace() {
            return Err(invalid("This session shows a trace, which is a file already."));
        }
        title.clone_into(&mut self.log().recording.trace.lock().title);
        let first = self.log().recording.trace.lock().calls.first().map(|call| call.start);
        self.save_since(path, first.ok_or_else(|| invalid("The session has done nothing yet."))?).await
    }

    /// With the headers and bodies that the Inspect tab would show.
    async fn saved_request(&self, request: PageRequest) -> SavedRequest {
        let is_data = matches!(request.resource_type.as_str(), "fetch" | "xhr") || request.has_failed();
        let details = async { if is_data { self.request_details(request.id).await.ok() } else { None } };
        let details = tokio::time::timeout(DETAILS_TIMEOUT, details).await.ok().flatten().unwrap_or_default();
        let mask = self.secrets().mask();
        let RequestDetails { request_headers, response_headers, payload, body, .. } =
            mask.redact_for_disk(details).into_inner();
        let request = mask.redact_for_disk(request).into_inner();
        SavedRequest { request, request_headers, response_headers, payload: text_of(payload), body: text_of(body) }
    }

    async fn save_since(&self, path: &Path, since: f64) -> Result<PathBuf> {
        let path = self.policy().check_path(path)?;
        let requests = self.activity().requests.find_all(|request| request.timestamp >= since);
        let requests = join_all(requests.into_iter().map(|request| self.saved_request(request))).await;
        let mask = self.secrets().mask();
        let messages = mask.redact_for_disk(self.activity().messages.find_all(|message| message.timestamp >= since));
        let masks = Masks { text: &|text| mask.text(text), code: &|code| mask.text(&mask.code(code)) };

        let write = || -> footlight_trace::Result {
            let folder = path.parent().unwrap_or(Path::new("."));
            std::fs::create_dir_all(folder)?;
            let mut file = tempfile::NamedTempFile::new_in(folder)?;
            self.log().recording.trace.lock().save(
                std::io::BufWriter::new(&mut file),
                since,
                (&requests, &messages),
                &masks,
            )?;
            file.persist(&path).map_err(|error| error.error)?;
            Ok(())
        };
        write().map_err(|error| error.about(path.display()))?;
        Ok(path)
    }
}
