//! Watches a call for the log: what it waits for and, for an action, pictures from before and after.
//!
//! The pictures are those that the live view gets anyway, so an action never waits for one.

use crate::CallRecorder;
use footlight_driver::{Observer, Page, Picture};
use footlight_protocol::Point;
use footlight_protocol::call_log::Snapshot;
use parking_lot::Mutex;
use std::time::Duration;
use tokio::task::JoinHandle;

/// Long enough for the action's effect to be drawn and cast.
const SETTLE_TIME: Duration = Duration::from_millis(200);

pub struct CallObserver {
    recorder: CallRecorder,
    /// Set for an action on a page that someone is watching.
    page: Option<Page>,
    before: Mutex<Option<Picture>>,
    /// The point of the click, and whether the picture from before shows the page as it was then.
    aim: Mutex<Option<(Point, JoinHandle<bool>)>>,
}

impl CallRecorder {
    /// `acting_on` is the page, if the call is an action.
    pub fn observer(self, acting_on: Option<Page>) -> CallObserver {
        let page = acting_on.filter(Page::is_watched);
        let before = Mutex::new(page.as_ref().and_then(Page::latest_picture));
        CallObserver { recorder: self, page, before, aim: Mutex::default() }
    }

    fn keep(&self, picture: Picture, point: Option<Point>) -> Option<Snapshot> {
        Some(Snapshot { size: picture.size, picture: self.log.keep_picture(picture)?, point })
    }
}

impl Observer for CallObserver {
    fn logged(&self, lines: &[String]) {
        self.recorder.edit(|call| call.log = lines.to_vec());
    }

    fn aimed(&self, page: &Page, point: Point) {
        if let Some(picture) = self.page.as_ref().and_then(Page::latest_picture) {
            *self.aim.lock() = Some((point, tokio::spawn(page.still_shows(&picture))));
            *self.before.lock() = Some(picture);
        }
    }
}

impl Drop for CallObserver {
    fn drop(&mut self) {
        let Some(page) = self.page.take() else { return };
        let (recorder, before, aim) = (self.recorder.clone(), self.before.get_mut().take(), self.aim.get_mut().take());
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
            recorder.edit(|call| (call.before, call.after) = (before, after));
        });
    }
}
