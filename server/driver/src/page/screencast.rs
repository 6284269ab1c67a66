//! Pictures for the live view.

use super::Page;
use crate::cdp::Command;
use crate::cdp::commands::StartScreencast;
use crate::cdp::commands::page;
use crate::{Id, lasting_id};
use base64::prelude::{BASE64_STANDARD, Engine};
use footlight_protocol::{Rect, Size};
use serde::Deserialize;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::watch;

/// The wait before an acknowledgement, for each picture in flight. At full rate, pictures slow every other call.
const PACE: Duration = Duration::from_millis(16);
/// From this version on, Chromium is known to take `maxFramesInFlight` and `sendLastFrame`.
const CASTS_IN_ORDER: u32 = 156;
/// Without those, this many pictures are in flight at once. They may overtake each other, and any more are dropped.
const IN_FLIGHT_UNORDERED: u32 = 3;
/// A page that sends no picture for this long has come to rest.
const REST: Duration = Duration::from_millis(150);

#[derive(Debug, Clone)]
pub struct Picture {
    pub id: Id,
    pub jpeg: Arc<[u8]>,
    /// The viewport that it shows.
    pub size: Size,
    /// Where it may show a secret, in fractions of its size.
    pub(super) secrets: Vec<Rect>,
}

impl Picture {
    pub fn without_secrets(id: Id, jpeg: &[u8], size: Size) -> Self {
        Self { id, jpeg: jpeg.into(), size, secrets: Vec::new() }
    }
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
            tokio::select! {
                () = page.cast() => {}
                () = sender.closed() => {}
            }
            if page.state().pictures.take_if(|current| current.same_channel(&sender)).is_some() {
                page.session().fire(page::StopScreencastParams::default());
            }
        });
        receiver
    }

    /// Keeps pictures coming. Each start brings one of the page as it is then.
    async fn cast(&self) {
        let base = page::StartScreencastParams {
            format: Some(page::StartScreencastFormat::Jpeg),
            quality: Some(85),
            ..Default::default()
        };
        let start = Command::from(StartScreencast { base, max_frames_in_flight: 1, send_last_frame: true });
        loop {
            self.session().fire(page::StopScreencastParams::default());
            let _ = self.browser_command(start.clone()).await;
            if self.casts_in_order() {
                return std::future::pending().await;
            }
            self.rest_after_burst().await;
        }
    }

    fn casts_in_order(&self) -> bool {
        self.context().browser().major_version() >= Some(CASTS_IN_ORDER)
    }

    /// Waits until the page rests after several pictures in a row, the last of which may not be its final look.
    async fn rest_after_burst(&self) {
        let mut in_a_row = 0;
        loop {
            let before = self.state().pictures_received;
            tokio::time::sleep(REST).await;
            match self.state().pictures_received - before {
                0 if in_a_row > 1 => return,
                0 => in_a_row = 0,
                more => in_a_row += more,
            }
        }
    }

    pub fn is_watched(&self) -> bool {
        self.state().pictures.is_some()
    }

    pub fn latest_picture(&self) -> Option<Picture> {
        self.state().pictures.as_ref()?.borrow().clone()
    }

    pub(super) fn on_picture(&self, Cast { data, session_id, metadata }: Cast) {
        self.state().pictures_received += 1;
        let secrets = self.state().shown_secrets.boxes();
        if let (Some(pictures), Ok(jpeg)) = (&self.state().pictures, BASE64_STANDARD.decode(data)) {
            let size = Size { width: metadata.device_width as u32, height: metadata.device_height as u32 };
            pictures.send_replace(Some(Picture { id: lasting_id(), jpeg: jpeg.into(), size, secrets }));
        }
        let session = self.session().clone();
        let delay = if self.casts_in_order() { PACE } else { PACE * IN_FLIGHT_UNORDERED };
        tokio::spawn(async move {
            tokio::time::sleep(delay).await;
            session.fire(page::ScreencastFrameAckParams::new(session_id));
        });
    }
}
