//! Carries text between the person's clipboard and the browser's. That takes a hidden page, which the user's own test
//! would hear of, so as its guest we only read the selection and insert text.

use crate::session::SETUP_TIMEOUT;
use crate::{Actor, Result, Session};
use footlight_driver::{Modifier, Page, Progress};
use std::time::{Duration, Instant};

/// A page takes our own write for a copy, if it hears of it this soon.
const ECHO_TIME: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(crate) struct Copies {
    pub count: u64,
    last_paste: Option<Instant>,
}

impl Session {
    pub(crate) fn note_copy(&self) {
        let is_persons = self.actor() == Actor::Person;
        let mut copies = self.0.copies.lock();
        if is_persons && copies.last_paste.is_none_or(|time| time.elapsed() > ECHO_TIME) {
            copies.count += 1;
            self.refresh_view();
        }
    }

    pub async fn copied_text(&self) -> Result<String> {
        if self.options().is_guest {
            return self.selected_text().await;
        }
        let page = self.page_in_view().await?;
        Ok(Progress::with_timeout(SETUP_TIMEOUT).bound(page.context().read_clipboard()).await?)
    }

    pub(crate) async fn paste(&self, page: &Page, text: &str) -> footlight_driver::Result {
        if self.options().is_guest {
            return page.insert_text(text).await;
        }
        self.0.copies.lock().last_paste = Some(Instant::now());
        page.context().write_clipboard(text).await?;
        self.0.copies.lock().last_paste = Some(Instant::now());
        let is_held = page.is_holding(Modifier::Control) || page.is_holding(Modifier::Meta);
        page.press(if is_held { "v" } else { "ControlOrMeta+v" }, None).await
    }
}
