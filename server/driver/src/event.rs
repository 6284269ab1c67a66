//! What happens in a context. Snippets receive these as they are.

use crate::network::{Header, ResponseFacts};
use crate::{Handle, Id};
use footlight_protocol::Size;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum LoadState {
    Commit,
    DomContentLoaded,
    #[default]
    Load,
    NetworkIdle,
}

impl std::fmt::Display for LoadState {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(formatter)
    }
}

#[derive(Debug, Clone, Default, Serialize, TS)]
pub struct Location {
    pub url: String,
    pub line: i64,
    pub column: i64,
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct FrameFacts {
    pub id: Id,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<Id>,
    pub name: String,
    pub url: String,
    pub load_states: Vec<LoadState>,
}

#[derive(Debug, Clone, Copy, Serialize, TS)]
#[serde(untagged, rename_all_fields = "camelCase")]
pub enum RequestSource {
    Frame { page: Id, frame: Id },
    ServiceWorker { service_worker: Id },
}

#[derive(Clone, Serialize, TS)]
#[serde(tag = "name", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Event {
    /// The first that is heard of a context. It comes again when its options change.
    Configured {
        #[serde(rename = "baseURL", skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        base_url: Option<String>,
        test_id_attribute: String,
        browser_version: String,
        is_mobile: bool,
        has_touch: bool,
    },
    /// `frames` has the main frame first.
    Page {
        page: Id,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        opener: Option<Id>,
        viewport: Option<Size>,
        frames: Vec<FrameFacts>,
    },
    Viewport {
        page: Id,
        viewport: Option<Size>,
    },
    /// It has started or stopped loading.
    TabChanged {
        page: Id,
    },
    PageClosed {
        page: Id,
    },
    PageCrashed {
        page: Id,
    },
    FrameAttached {
        page: Id,
        frame: FrameFacts,
    },
    FrameDetached {
        frame: Id,
    },
    /// A new document has only the state `commit`. `request` is the one that loaded it.
    FrameNavigated {
        frame: Id,
        url: String,
        frame_name: String,
        new_document: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        request: Option<Id>,
    },
    NavigationFailed {
        frame: Id,
        url: String,
        error: String,
    },
    LoadState {
        frame: Id,
        state: LoadState,
    },
    Request {
        request: Id,
        #[serde(flatten)]
        source: RequestSource,
        url: String,
        method: String,
        resource_type: String,
        headers: Vec<Header>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        post_data: Option<String>,
        is_navigation: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        redirected_from: Option<Id>,
    },
    Response {
        request: Id,
        http_version: String,
        from_service_worker: bool,
        #[serde(flatten)]
        facts: Box<ResponseFacts>,
    },
    RequestFinished {
        request: Id,
        response_end: f64,
    },
    RequestFailed {
        request: Id,
        error_text: String,
    },
    Route {
        request: Id,
    },
    Dialog {
        dialog: Id,
        page: Id,
        kind: String,
        message: String,
        default_value: String,
    },
    DialogClosed {
        dialog: Id,
        page: Id,
        kind: String,
        message: String,
        default_value: String,
        accepted: bool,
        text: String,
    },
    FileChooser {
        page: Id,
        element: Handle,
        multiple: bool,
    },
    Download {
        download: Id,
        page: Id,
        url: String,
        suggested_filename: String,
    },
    Console {
        /// A service worker has none.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        page: Option<Id>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        worker: Option<Id>,
        kind: String,
        text: String,
        args: Vec<Handle>,
        location: Location,
        timestamp: f64,
    },
    PageError {
        page: Id,
        error_name: String,
        message: String,
        stack: String,
        location: Location,
        /// One that is told of on attaching to a page may be long past.
        #[serde(skip)]
        timestamp: f64,
    },
    Worker {
        worker: Id,
        page: Id,
        url: String,
    },
    ServiceWorker {
        worker: Id,
        url: String,
    },
    WorkerClosed {
        worker: Id,
    },
    WebSocket {
        socket: Id,
        page: Id,
        url: String,
    },
    WebSocketFrame {
        socket: Id,
        sent: bool,
        binary: bool,
        data: String,
    },
    WebSocketError {
        socket: Id,
        error: String,
    },
    WebSocketClosed {
        socket: Id,
    },
    /// The page has called `__footlightBinding(payload)`.
    Binding {
        frame: Id,
        payload: String,
    },
    LocatorHandler {
        page: Id,
        handler: Id,
    },
    ContextClosed,
    /// Never for snippets. A document of the page has changed.
    #[serde(skip)]
    PageChanged {
        page: Id,
    },
    /// A gesture has put something on the clipboard.
    #[serde(skip)]
    Copied,

    /// Never for snippets. It is in this stream to keep its order among the rest.
    #[serde(skip)]
    Recorder(crate::RecorderEvent),
}
