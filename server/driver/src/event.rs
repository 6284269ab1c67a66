//! What happens in a context. Snippets receive these as they are: see `HostEvent` in the runtime's `contract.ts`.

use crate::network::{Header, ResponseFacts};
use crate::{Browsing, Gesture, Handle, Id};
use footlight_protocol::Size;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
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

#[derive(Debug, Clone, Default, Serialize)]
pub struct Location {
    pub url: String,
    pub line: i64,
    pub column: i64,
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct FrameFacts {
    pub id: Id,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<Id>,
    pub name: String,
    pub url: String,
    pub load_states: Vec<LoadState>,
}

#[derive(Debug, Clone, Copy, Serialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
pub enum RequestSource {
    Frame { page: Id, frame: Id },
    ServiceWorker { service_worker: Id },
}

#[derive(Clone, Serialize)]
#[serde(tag = "name", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Event {
    Configured {
        #[serde(rename = "baseURL", skip_serializing_if = "Option::is_none")]
        base_url: Option<String>,
        test_id_attribute: String,
        browser_version: String,
        is_mobile: bool,
        has_touch: bool,
    },
    Page {
        page: Id,
        #[serde(skip_serializing_if = "Option::is_none")]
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
    FrameNavigated {
        frame: Id,
        url: String,
        frame_name: String,
        new_document: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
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
        post_data: Option<String>,
        is_navigation: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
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
        page: Option<Id>,
        #[serde(skip_serializing_if = "Option::is_none")]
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
    Binding {
        frame: Id,
        payload: String,
    },
    LocatorHandler {
        page: Id,
        handler: Id,
    },
    ContextClosed,
    /// While recording, and never for snippets: what a person has done.
    #[serde(skip)]
    Gesture {
        frame: Id,
        gesture: Box<Gesture>,
        is_synthetic: bool,
    },
    /// A person's pointer or focus has come into this frame.
    #[serde(skip)]
    Arrived {
        frame: Id,
    },
    #[serde(skip)]
    Browsed {
        page: Id,
        action: Browsing,
    },
    /// What the pages do from here on is no longer a person's doing.
    #[serde(skip)]
    ScriptActed,
    #[serde(skip)]
    RecordingEnded,
    /// A gesture is under way, and may open a dialog before it is reported.
    #[serde(skip)]
    GestureBegan,
    /// To be cancelled once every step before it has been kept.
    #[serde(skip)]
    Barrier(tokio_util::sync::CancellationToken),
}

impl Event {
    pub fn is_for_recorder(&self) -> bool {
        matches!(
            self,
            Self::Gesture { .. }
                | Self::Arrived { .. }
                | Self::Browsed { .. }
                | Self::ScriptActed
                | Self::RecordingEnded
                | Self::GestureBegan
                | Self::Barrier(_)
        )
    }
}
