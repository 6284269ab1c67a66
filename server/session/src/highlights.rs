//! What `locator.highlight()` has marked. The marks are drawn over the live view, and follow their elements.

use crate::{Result, Session};
use footlight_driver::{Id, Locator, Progress};
use footlight_protocol::view::Highlight;
use futures_util::future::join_all;
use std::time::Duration;

const MAX_LOCATORS: usize = 50;
const MAX_BOXES: usize = 200;
/// The rest of the view waits for this, and a page with a dialog open never answers.
const MEASURE_TIME: Duration = Duration::from_millis(300);

#[derive(Clone)]
struct Mark {
    locator: Locator,
    style: Option<String>,
}

/// The oldest comes first.
#[derive(Default)]
pub(crate) struct Marks(Vec<Mark>);

impl Marks {
    pub fn forget_frame(&mut self, frame: Id) {
        self.0.retain(|mark| mark.locator.frame().id() != frame);
    }

    pub fn forget_page(&mut self, page: Id) {
        self.0.retain(|mark| mark.locator.page().id() != page);
    }

    fn forget(&mut self, locator: &Locator) {
        self.0.retain(|mark| {
            mark.locator.frame().id() != locator.frame().id() || mark.locator.steps() != locator.steps()
        });
    }

    fn add(&mut self, mark: Mark) {
        self.forget(&mark.locator);
        self.0.push(mark);
        self.0.drain(..self.0.len().saturating_sub(MAX_LOCATORS));
    }
}

impl Session {
    pub async fn highlight(&self, locator: Locator, style: Option<String>, progress: &Progress) -> Result {
        // A malformed selector fails here, where someone hears of it.
        locator.boxes(0, progress).await?;
        self.0.tabs.lock().marks.add(Mark { locator, style });
        self.refresh_view();
        Ok(())
    }

    pub fn hide_highlight(&self, locator: &Locator) {
        self.0.tabs.lock().marks.forget(locator);
        self.refresh_view();
    }

    pub fn hide_highlights(&self, page: Id) {
        self.0.tabs.lock().marks.forget_page(page);
        self.refresh_view();
    }

    /// To be called when the page has drawn, since its elements may have moved.
    pub fn follow_highlights(&self) {
        if !self.0.tabs.lock().marks.0.is_empty() {
            self.0.view.move_highlights();
        }
    }

    pub(crate) async fn highlights_in(&self, page: Option<Id>) -> Vec<Highlight> {
        let marks = self.0.tabs.lock().marks.0.clone();
        let shown = marks.into_iter().filter(|mark| Some(mark.locator.page().id()) == page);
        join_all(shown.map(measure)).await.concat()
    }
}

async fn measure(Mark { locator, style }: Mark) -> Vec<Highlight> {
    let (_, boxes) = locator.boxes(MAX_BOXES, &Progress::with_timeout(MEASURE_TIME)).await.unwrap_or_default();
    boxes.into_iter().map(|rect| Highlight { rect, style: style.clone() }).collect()
}
