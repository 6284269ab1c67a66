//! Watches a call for the log: what it waits for and, for an action, pictures from before and after.
//!
//! The pictures are those that the live view gets anyway, so an action never waits for one.

use crate::{Action, ActionListener, CallRecorder, Effect, Result, Session};
use footlight_driver::{Page, Picture, Progress};
use footlight_protocol::Point;
use footlight_protocol::call_log::Snapshot;
use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use std::future::ready;
use std::sync::Arc;
use std::time::Duration;
use tokio::task::JoinHandle;

/// Long enough for the action's effect to be drawn and cast.
const SETTLE_TIME: Duration = Duration::from_millis(200);

struct CallObserver {
    recorder: CallRecorder,
    pictures: Mutex<Option<Pictures>>,
}

/// Of an action on a page that someone is watching.
struct Pictures {
    page: Page,
    before: Option<Picture>,
    /// The point of the click, and whether the picture from before shows the page as it was then.
    aim: Option<(Point, JoinHandle<bool>)>,
}

impl CallRecorder {
    /// It also brings the call's page into the live view.
    pub fn listener(self) -> Arc<dyn ActionListener> {
        Arc::new(CallObserver { recorder: self, pictures: Mutex::default() })
    }

    fn keep(&self, picture: Picture, point: Option<Point>) -> Option<Snapshot> {
        Some(Snapshot { size: picture.size, picture: self.log.keep_picture(picture)?, point })
    }
}

impl ActionListener for CallObserver {
    fn before<'a>(&'a self, session: &'a Session, action: &'a Action, _: &'a Progress) -> BoxFuture<'a, Result> {
        if let Some(page) = &action.page {
            session.show(page.id());
            if action.effect == Effect::Input && page.is_watched() {
                *self.pictures.lock() = Some(Pictures { page: page.clone(), before: page.latest_picture(), aim: None });
            }
        }
        Box::pin(ready(Ok(())))
    }

    fn logged(&self, lines: &[String]) {
        self.recorder.edit(|call| call.log = lines.to_vec());
    }

    fn before_input<'a>(&'a self, page: &'a Page, point: Option<Point>) -> BoxFuture<'a, ()> {
        if let Some((pictures, point)) = self.pictures.lock().as_mut().zip(point)
            && let Some(picture) = pictures.page.latest_picture()
        {
            pictures.aim = Some((point, tokio::spawn(page.still_shows(&picture))));
            pictures.before = Some(picture);
        }
        Box::pin(ready(()))
    }
}

impl Drop for CallObserver {
    fn drop(&mut self) {
        let Some(Pictures { page, before, aim }) = self.pictures.get_mut().take() else { return };
        let recorder = self.recorder.clone();
        tokio::spawn(async move {
            tokio::time::sleep(SETTLE_TIME).await;
            let after = page.latest_picture();
            // If the action scrolled first, the point means something only in the later picture.
            let (point_before, point_after) = match aim {
                Some((point, was_current)) => {
                    if was_current.await.unwrap_or(false) {
                        (Some(point), None)
                    } else {
                        (None, Some(point))
                    }
                }
                None => (None, None),
            };
            let before = before.and_then(|picture| recorder.keep(picture, point_before));
            let after = after.and_then(|picture| recorder.keep(picture, point_after));
            recorder.edit(|call| {
                call.before = before;
                call.after = after;
            });
        });
    }
}
