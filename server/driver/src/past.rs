//! Takes snapshots of a page's documents, and builds such documents again in a page that is cut off from the network.

use crate::engine::{ElementId, Op};
use crate::network::{Fulfilment, Header};
use crate::world::{function_call, value_argument};
use crate::{Context, Frame, LoadState, Progress, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use footlight_protocol::Size;
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use serde::Deserialize;
use std::collections::BTreeMap;
use ts_rs::TS;

/// Stands for `file://` and for documents with no origin, so that no name in a snapshot is looked up on the disk.
const STAND_IN: &str = "https://snapshot.invalid";
/// Our own scripts are put in by the browser, which this does not bind.
const CONTENT_POLICY: &str = "script-src 'none'; object-src 'none'; connect-src 'none'; form-action 'none'";
/// Styles can ask for `:defined`, which holds only in the page's own world.
const DEFINE_ELEMENTS: &str =
    "names=>{for(const name of names.split(','))try{customElements.define(name,class extends HTMLElement{})}catch{}}";

/// Gives the file at a URL, after its type.
pub type FileSource = Box<dyn Fn(&str) -> Option<(String, Vec<u8>)> + Send + Sync>;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct PastDocument {
    pub url: String,
    pub doctype: Option<String>,
    /// The JSON of its root element, in the form of Playwright's traces, with no references.
    pub markup: String,
    /// Their names, with commas between.
    pub custom_elements: String,
    /// By the key with which `markup` names each.
    pub frames: BTreeMap<String, PastDocument>,
}

/// One document's snapshot.
#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Capture {
    /// For the next `Capture`. No other of any document has it.
    pub token: String,
    /// The JSON of its root element, in the form of Playwright's traces. No secret field's value is in it.
    pub markup: String,
    /// It refers to no earlier one.
    pub is_fresh: bool,
    pub url: String,
    pub doctype: Option<String>,
    pub viewport: Size,
    pub frames: Vec<FrameOwner>,
    /// The texts of linked style sheets that scripts have changed, by URL. Only those that the last one had otherwise.
    pub sheets: BTreeMap<String, String>,
    /// The URLs of the style sheets, images and fonts that no snapshot since the last fresh one has named.
    pub files: Vec<String>,
}

#[derive(Debug, Deserialize, TS)]
pub struct FrameOwner {
    element: ElementId,
    /// The `src` of its element in the markup is `/snapshot/KEY`. It stays the same for that element.
    pub key: String,
}

/// A document with no URL of its own gets that of the one around it, and so may load what that may.
fn served_url(url: &str, around: &str) -> String {
    match url.strip_prefix("file://") {
        Some(path) => format!("{STAND_IN}/{}", path.trim_start_matches('/')),
        None if url.starts_with("http:") || url.starts_with("https:") => url.to_owned(),
        None => around.to_owned(),
    }
}

impl Context {
    /// From now on every document is empty and runs no script, and every other request gets a file of `source` or fails.
    /// It must come before the first page.
    pub fn serve_only(&self, source: FileSource) {
        let _ = self.file_source().set(source);
    }

    pub fn is_past(&self) -> bool {
        self.file_source().get().is_some()
    }

    pub(crate) fn stored_answer(&self, url: &str, is_document: bool) -> Option<Fulfilment> {
        let (content_type, bytes) = match url.strip_prefix(STAND_IN) {
            _ if is_document => ("text/html; charset=utf-8".to_owned(), Vec::new()),
            Some(path) => self.file_source().get()?(&format!("file://{path}"))?,
            None => self.file_source().get()?(url)?,
        };
        let content_type = content_type.replace(|letter: char| !letter.is_ascii() || letter.is_control(), "");
        let headers = [
            ("content-type", content_type.as_str()),
            ("content-security-policy", CONTENT_POLICY),
            ("access-control-allow-origin", "*"),
            ("x-dns-prefetch-control", "off"),
        ];
        let headers = headers.map(|(name, value)| Header { name: name.to_owned(), value: value.to_owned() }).into();
        Some(Fulfilment { status: 200, headers, body: bytes.to_vec() })
    }
}

impl Frame {
    /// `last` is the token of the snapshot that this one may refer to. It gives the frames inside too, by their keys.
    pub async fn capture(&self, last: Option<String>) -> Result<(Capture, Vec<(String, Frame)>)> {
        let world = self.engine_world().await?;
        let capture: Capture = world.ask(None, &Op::Capture { last }).await?;
        let mut frames = Vec::new();
        for FrameOwner { element, key } in &capture.frames {
            let child = self.child_at(&world, *element).await.ok().flatten().filter(Frame::has_document);
            frames.extend(child.map(|child| (key.clone(), child)));
        }
        Ok((capture, frames))
    }

    /// A file that its document has loaded, after whether it is text. The browser is asked at once.
    pub fn loaded_file(&self, url: &str) -> Result<impl Future<Output = Result<(bool, Vec<u8>)>> + use<>> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Loaded {
            content: String,
            base64_encoded: bool,
        }

        let (session, id) = self.with(|frame| (frame.session.clone(), frame.cdp_id.clone()))?;
        let loaded = session.call::<Loaded>(crate::cdp::commands::page::GetResourceContentParams::new(id, url));
        Ok(loaded.map(|loaded| {
            let Loaded { content, base64_encoded } = loaded?;
            let bytes =
                if base64_encoded { BASE64_STANDARD.decode(content).unwrap_or_default() } else { content.into() };
            Ok((!base64_encoded, bytes))
        }))
    }

    /// For a main frame in a context that serves only stored files.
    pub async fn restore(&self, document: &PastDocument, progress: &Progress) -> Result {
        let url = served_url(&document.url, &format!("{STAND_IN}/"));
        let origin = |url: &str| url::Url::parse(url).ok().map(|url| url.origin());
        if origin(&url) != origin(&self.url()) {
            self.goto(&url, None, LoadState::Load, progress).await?;
        }
        self.rebuild(document, url).await
    }

    fn rebuild<'a>(&'a self, document: &'a PastDocument, url: String) -> BoxFuture<'a, Result> {
        async move {
            if !document.custom_elements.is_empty() {
                let names = value_argument(document.custom_elements.as_str());
                self.main_world().await?.call(function_call(DEFINE_ELEMENTS, [names])).await?;
            }
            let op = Op::Restore {
                markup: document.markup.replace("\"file:///", &format!("\"{STAND_IN}/")),
                // A `srcdoc` document is in standards mode without one.
                doctype: document
                    .doctype
                    .clone()
                    .or_else(|| (document.url == "about:srcdoc").then(|| "html".to_owned())),
                url: url.clone(),
                frames: document
                    .frames
                    .iter()
                    .map(|(key, frame)| (key.clone(), served_url(&frame.url, &url)))
                    .collect(),
            };
            let world = self.engine_world().await?;
            for FrameOwner { element, key } in world.ask::<Vec<FrameOwner>>(None, &op).await? {
                if let (Some(inner), Ok(Some(child))) =
                    (document.frames.get(&key), self.child_at(&world, element).await)
                {
                    // A frame that cannot be built stays empty.
                    let _ = child.rebuild(inner, served_url(&inner.url, &url)).await;
                }
            }
            Ok(())
        }
        .boxed()
    }
}
