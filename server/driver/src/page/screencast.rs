//! Pictures for the live view.

use super::Page;
use base64::prelude::{BASE64_STANDARD, Engine};
use footlight_protocol::Size;
use serde::Deserialize;
use serde_json::json;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::watch;

/// Chromium sends no more until a picture is acknowledged. At full rate, pictures slow every other call.
const PACE: Duration = Duration::from_millis(50);

#[derive(Debug, Clone)]
pub struct Picture {
    pub jpeg: Arc<[u8]>,
    /// The viewport that it shows.
    pub size: Size,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Cast {
    data: String,
    session_id: i64,
    metadata: Metadata,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Metadata {
    device_width: f64,
    device_height: f64,
}

impl Page {
    /// The newest picture of the page. Casting runs only while a receiver lives.
    pub fn pictures(&self) -> watch::Receiver<Option<Picture>> {
        let mut state = self.state();
        if let Some(pictures) = state.pictures.as_ref().filter(|pictures| !pictures.is_closed()) {
            return pictures.subscribe();
        }
        let (sender, receiver) = watch::channel(None);
        state.pictures = Some(sender.clone());
        let page = self.clone();
        tokio::spawn(async move {
            let _ = page.browser_command("Page.startScreencast", json!({ "format": "jpeg", "quality": 85 })).await;
            sender.closed().await;
            if page.state().pictures.take_if(|current| current.same_channel(&sender)).is_some() {
                page.session().fire("Page.stopScreencast", json!({}));
            }
        });
        receiver
    }

    pub(super) fn on_picture(&self, Cast { data, session_id, metadata }: Cast) {
        if let (Some(pictures), Ok(jpeg)) = (&self.state().pictures, BASE64_STANDARD.decode(data)) {
            let size = Size { width: metadata.device_width as u32, height: metadata.device_height as u32 };
            pictures.send_replace(Some(Picture { jpeg: jpeg.into(), size }));
        }
        let session = self.session().clone();
        tokio::spawn(async move {
            tokio::time::sleep(PACE).await;
            session.fire("Page.screencastFrameAck", json!({ "sessionId": session_id }));
        });
    }
}
