//! Keeps the session's own calls, and snapshots of the page at each.

use super::SharedTrace;
use crate::{Inquiry, Session, now};
use footlight_driver::{Capture, Frame, Id, Page};
use footlight_protocol::message::JOURNAL_LENGTH;
use footlight_protocol::timeline::Phase;
use footlight_protocol::{Size, selector};
use footlight_trace::{Call, Content, Resource, Snapshot, map_strings};
use futures_util::FutureExt;
use futures_util::future::{BoxFuture, join_all};
use parking_lot::Mutex;
use serde_json::json;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

/// A page that is too busy must not hold up its action for long.
const CAPTURE_TIMEOUT: Duration = Duration::from_secs(2);
/// After this many, a frame's snapshot refers to none before it, so that those can be let go.
const MAX_CHAIN: usize = 100;
const MAX_CONCURRENT_CALLS: usize = 200;
const MAX_FILE_SIZE: usize = 5 << 20;

#[derive(Clone, Default)]
pub(crate) struct Recording {
    pub trace: SharedTrace,
    /// That of each frame's last snapshot, by its key.
    tokens: Arc<Mutex<HashMap<String, String>>>,
    /// When `context.tracing` began.
    pub tracing_since: Arc<Mutex<Option<f64>>>,
}

impl Recording {
    pub fn begin(&self, id: Id, title: String, method: &str, tab: Option<Id>) {
        let mut trace = self.trace.lock();
        // While a snippet traces, all of it is wanted.
        if trace.calls.len() >= 2 * JOURNAL_LENGTH && self.tracing_since.lock().is_none() {
            trace.calls.drain(..JOURNAL_LENGTH);
            let oldest = trace.calls[0].start;
            trace.snapshots.forget_before(oldest);
            self.tokens.lock().retain(|frame, _| trace.snapshots.frames.contains_key(frame));
        }
        let (key, method) = (format!("call@{id}"), method.rsplit('.').next().unwrap_or_default().to_owned());
        trace.calls.push(Call {
            id,
            key,
            title,
            method,
            params: json!({}),
            tab,
            start: now(),
            end: f64::NAN,
            ..Call::default()
        });
    }

    pub fn edit(&self, id: Id, change: impl FnOnce(&mut Call)) {
        let mut trace = self.trace.lock();
        // Most calls are reads, which are not here.
        if let Some(call) = trace.calls.iter_mut().rev().take(MAX_CONCURRENT_CALLS).find(|call| call.id == id) {
            change(call);
        }
    }

    pub fn clear(&self) {
        if self.tracing_since.lock().is_none() {
            *self.trace.lock() = Default::default();
            self.tokens.lock().clear();
        }
    }

    fn last_token(&self, frame: &str) -> Option<String> {
        let trace = self.trace.lock();
        let chain = trace.snapshots.frames.get(frame)?.iter().rev().take(MAX_CHAIN).find(|it| it.is_fresh)?;
        self.tokens.lock().get(frame).filter(|_| trace.snapshots.spool.has(&chain.markup)).cloned()
    }
}

impl crate::CallRecorder {
    /// Keeps what is needed to explain the call again, from a trace.
    pub fn keep_inquiry(&self, inquiry: &Inquiry) {
        self.log.recording.edit(self.id(), |call| {
            let steps = inquiry.locator.as_ref().map(|locator| locator.steps()).filter(|steps| !steps.is_empty());
            call.params = json!({
                "selector": steps.map(selector::print),
                "expectation": inquiry.expectation,
                "options": inquiry.options,
                "awaited": inquiry.awaited,
            });
        });
    }
}

impl Session {
    pub(crate) fn wants_snapshots(&self) -> bool {
        self.is_watched() || self.log().recording.tracing_since.lock().is_some()
    }

    /// Gives the size of the viewport if the page could be read. With no phase, it is just before the call's input.
    pub(crate) async fn capture(&self, page: &Page, call: Id, phase: Option<Phase>) -> Option<Size> {
        if page.context().is_past() || page.dialog().is_some() {
            return None;
        }
        let key = format!("frame@{}", page.main_frame().id());
        tokio::select! {
            biased;
            _ = page.blocked_by_dialog() => None,
            size = tokio::time::timeout(CAPTURE_TIMEOUT, self.capture_frame(page.main_frame(), key, call, phase)) => size.ok()?,
        }
    }

    fn capture_frame(&self, frame: Frame, key: String, call: Id, phase: Option<Phase>) -> BoxFuture<'_, Option<Size>> {
        async move {
            let last = self.log().recording.last_token(&key);
            let (capture, children) = match frame.capture(last.clone()).await {
                // The action has led to another document.
                Err(footlight_driver::Error::DocumentGone) => frame.capture(None).await.ok()?,
                captured => captured.ok()?,
            };
            // Another call's snapshot has come in between, so this one's references are off.
            if !capture.is_fresh && self.log().recording.last_token(&key) != last {
                return None;
            }
            self.keep_files(&frame, &capture.files);
            let size = capture.viewport;
            self.keep_snapshot(&frame, key, capture, call, phase).ok()?;
            let inside = async |(key, child): (String, Frame)| {
                if child.responds().await {
                    self.capture_frame(child, key, call, phase).await;
                }
            };
            join_all(children.into_iter().map(inside)).await;
            Some(size)
        }
        .boxed()
    }

    fn keep_snapshot(
        &self,
        frame: &Frame,
        key: String,
        capture: Capture,
        call: Id,
        phase: Option<Phase>,
    ) -> footlight_trace::Result {
        let (recording, mask) = (&self.log().recording, self.secrets().mask());
        let mut markup = capture.markup;
        if mask.text(&markup) != markup {
            markup = map_strings(&markup, |text| mask.text(text));
        }
        let mut trace = recording.trace.lock();
        if frame.parent().is_none() && capture.is_fresh {
            let options = json!(frame.page().options());
            let kept = ["baseURL", "colorScheme", "locale", "testIdAttribute", "viewport"];
            trace.options = kept.iter().map(|name| ((*name).to_owned(), options[name].clone())).collect();
        }
        let store = &mut trace.snapshots;
        let last = store.frames.get(&key).and_then(|all| all.last()).filter(|_| !capture.is_fresh);
        let mut sheets = last.map(|last| last.sheets.clone()).unwrap_or_default();
        sheets.retain(|(url, _)| !capture.sheets.contains_key(url));
        for (url, text) in capture.sheets {
            sheets.push((url, Content::Spooled(store.spool.write(text.as_bytes())?)));
        }
        let snapshot = Snapshot {
            call: format!("call@{call}"),
            phase,
            tab: frame.page().id(),
            is_main: frame.parent().is_none(),
            url: crate::secrets::shown_text(&capture.url),
            doctype: capture.doctype,
            viewport: capture.viewport,
            timestamp: now(),
            markup: store.spool.write(markup.as_bytes())?,
            is_fresh: capture.is_fresh,
            sheets,
        };
        store.frames.entry(key.clone()).or_default().push(snapshot);
        recording.tokens.lock().insert(key, capture.token);
        Ok(())
    }

    /// They are asked for before the action can take the document away, and nothing waits for them.
    fn keep_files(&self, frame: &Frame, urls: &[String]) {
        for url in urls {
            let (trace, url, time) = (self.log().recording.trace.clone(), url.clone(), now());
            let Ok(loaded) = frame.loaded_file(&url) else { return };
            tokio::spawn(async move {
                let (is_text, bytes) = loaded.await.ok().filter(|(_, bytes)| bytes.len() <= MAX_FILE_SIZE)?;
                let is_svg = String::from_utf8_lossy(&bytes[..bytes.len().min(500)]).contains("<svg");
                // A browser tells the kind of any other image, and of a font, by its bytes.
                let content_type = if is_svg && bytes.trim_ascii_start().starts_with(b"<") {
                    "image/svg+xml"
                } else if is_text {
                    "text/css"
                } else {
                    "application/octet-stream"
                };
                let mut trace = trace.lock();
                if trace.resource(&url, time).is_none_or(|(_, known)| known != bytes) {
                    let content = Content::Spooled(trace.snapshots.spool.write(&bytes).ok()?);
                    let file = Resource::File { content_type: content_type.to_owned(), content };
                    trace.snapshots.resources.entry(url).or_default().push((time - 1.0, file));
                }
                Some(())
            });
        }
    }

    /// For a failure in a run, which may have taken no snapshots.
    pub async fn keep_failure(&self, place: footlight_trace::StackFrame) {
        let last = self.log().recording.trace.lock().calls.last().map(|call| call.id);
        if let Some(call) = last {
            self.log().recording.edit(call, |call| call.stack = vec![place]);
        }
        if let Some((call, page)) = last.zip(self.shown_page()).filter(|_| !self.wants_snapshots()) {
            self.capture(&page, call, Some(Phase::After)).await;
            self.log().recording.edit(call, |call| call.end = now());
        }
    }
}
