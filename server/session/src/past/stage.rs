//! A page of a context of its own, in which snapshots are drawn.

use super::SharedTrace;
use crate::{Result, Session};
use footlight_driver::{ContextOptions, Page, PastDocument, Progress, Proxy, ServiceWorkers};
use footlight_protocol::timeline::Phase;
use footlight_trace::{Call, Content, Scene, map_strings};
use parking_lot::Mutex;
use serde_json::{Map, json};
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

const DRAW_TIMEOUT: Duration = Duration::from_secs(20);
/// A page takes a process, so one that is not used for this long is closed.
const SCRATCH_LIFE: Duration = Duration::from_secs(20);
/// Every request is answered from the trace. Should one get past that, it goes here, where nothing listens.
const NO_PROXY: &str = "http://0.0.0.0:1";
const MAX_VIEWPORT_SIDE: u32 = 5000;
/// Those of a trace's options that decide how its pages look and what locators find.
const KEPT_OPTIONS: [&str; 8] =
    ["baseURL", "colorScheme", "contrast", "forcedColors", "hasTouch", "locale", "reducedMotion", "testIdAttribute"];

#[derive(Default)]
struct Files {
    trace: SharedTrace,
    timestamp: f64,
    sheets: HashMap<String, Content>,
}

pub(super) struct Stage {
    pub page: Page,
    files: Arc<Mutex<Files>>,
}

impl Drop for Stage {
    fn drop(&mut self) {
        drop(self.page.context().close());
    }
}

impl Files {
    fn get(&self, url: &str) -> Option<(String, Vec<u8>)> {
        let trace = self.trace.lock();
        match self.sheets.get(url) {
            Some(content) => Some(("text/css; charset=utf-8".to_owned(), trace.read(content)?)),
            None => trace.resource(url, self.timestamp).map(|(content_type, bytes)| (content_type.to_owned(), bytes)),
        }
    }
}

impl Stage {
    pub fn is_usable(&self) -> bool {
        self.page.context().is_open() && !self.page.is_crashed()
    }

    /// The one in the slot, which is a new one if need be.
    pub async fn ready<'a>(slot: &'a mut Option<Self>, session: &Session) -> Result<&'a Self> {
        if let Some(stage) = slot.take().filter(Self::is_usable) {
            return Ok(slot.insert(stage));
        }
        let options = ContextOptions {
            proxy: Some(Proxy { server: NO_PROXY.to_owned(), credentials: None }),
            service_workers: ServiceWorkers::Block,
            accept_downloads: false,
            ..ContextOptions::default()
        };
        let context = session.browser().await?.new_context(options).await?;
        let files = Arc::new(Mutex::new(Files::default()));
        let source = files.clone();
        context.serve_only(Box::new(move |url| source.lock().get(url)));
        Ok(slot.insert(Self { page: context.new_page().await?, files }))
    }

    /// With no scene, the page is blank.
    pub async fn draw(&self, trace: &SharedTrace, scene: Option<&Scene>) -> Result {
        let blank = PastDocument { markup: r#"["HTML",{},["HEAD"],["BODY"]]"#.to_owned(), ..PastDocument::default() };
        *self.files.lock() = Files {
            trace: trace.clone(),
            timestamp: scene.map_or(0.0, |scene| scene.timestamp),
            sheets: scene.map(|scene| scene.sheets.clone()).unwrap_or_default(),
        };
        let (given, plain) = (trace.lock().options.clone(), ContextOptions::default());
        let mut options = Map::new();
        for name in KEPT_OPTIONS {
            let is_good = |value: &&serde_json::Value| {
                plain.merged(Map::from_iter([(name.to_owned(), (*value).clone())])).is_ok()
            };
            options.insert(
                name.to_owned(),
                given.get(name).filter(is_good).cloned().unwrap_or_else(|| json!(plain)[name].take()),
            );
        }
        if let Some(size) = scene.map(|scene| scene.viewport) {
            let [width, height] = [size.width, size.height].map(|side| side.clamp(1, MAX_VIEWPORT_SIDE));
            options.insert("viewport".to_owned(), json!({ "width": width, "height": height }));
        }

        let progress = Progress::with_timeout(DRAW_TIMEOUT);
        let work = async {
            self.page.context().configure(options).await?;
            self.page.main_frame().restore(scene.map_or(&blank, |scene| &scene.document), &progress).await
        };
        Ok(progress.bound(work).await?)
    }
}

fn mask_document(document: &mut PastDocument, mask: &crate::Mask) {
    if mask.text(&document.markup) != document.markup {
        document.markup = map_strings(&document.markup, |text| mask.text(text));
    }
    for frame in document.frames.values_mut() {
        mask_document(frame, mask);
    }
}

impl Session {
    pub(crate) fn scene(&self, trace: &SharedTrace, call: &Call, phase: Phase) -> Result<Option<Scene>> {
        let mut scene =
            trace.lock().snapshots.scene(call, phase).map_err(|error| error.about("The page cannot be shown"))?;
        // A trace has what its test saw, and a locator must find that. What is said of it is masked on its way out.
        if let Some(scene) = scene.as_mut().filter(|_| !self.has_trace()) {
            mask_document(&mut scene.document, &self.secrets().mask());
        }
        Ok(scene)
    }

    /// Looks at a scene in a page that nobody sees.
    pub(crate) async fn look_at<T, Look: Future<Output = T>>(
        &self,
        scene: &Scene,
        look: impl FnOnce(Page) -> Look,
    ) -> Result<T> {
        let mut slot = self.0.past.scratch.lock().await;
        let (session, uses) = (self.clone(), self.0.past.scratch_uses.fetch_add(1, Ordering::Relaxed) + 1);
        tokio::spawn(async move {
            session.closed().run_until_cancelled(tokio::time::sleep(SCRATCH_LIFE)).await;
            let mut slot = session.0.past.scratch.lock().await;
            slot.take_if(|_| session.0.past.scratch_uses.load(Ordering::Relaxed) == uses);
        });
        let stage = Stage::ready(&mut slot, self).await?;
        stage.draw(&self.trace(), Some(scene)).await?;
        Ok(look(stage.page.clone()).await)
    }
}
