//! Keeps what the live view shows up to date, for as long as someone watches.

use crate::Session;
use footlight_driver::{History, Page};
use footlight_protocol::view::{Tab, ViewState};
use futures_util::future::join_all;
use std::time::Duration;
use tokio::sync::Notify;
use tokio::sync::watch;
use tokio::time::Instant;

/// A page load changes the view many times over; they are sent together.
const PACE: Duration = Duration::from_millis(15);
/// No event tells of a new title.
const TITLE_POLL: Duration = Duration::from_millis(500);
const HISTORY_TIME: Duration = Duration::from_millis(300);

#[derive(Default)]
pub(crate) struct LiveView {
    state: watch::Sender<ViewState>,
    changed: Notify,
    highlights_moved: Notify,
}

impl LiveView {
    pub fn move_highlights(&self) {
        self.highlights_moved.notify_one();
    }
}

impl Session {
    /// The first change that it reports is the view as it is now.
    pub fn watch_view(&self) -> watch::Receiver<ViewState> {
        self.refresh_view();
        self.0.view.state.subscribe()
    }

    pub fn is_watched(&self) -> bool {
        self.0.view.state.receiver_count() > 0
    }

    pub(crate) fn refresh_view(&self) {
        self.0.view.changed.notify_one();
    }

    pub(crate) async fn keep_view_current(self) {
        let mut refreshed = Instant::now();
        loop {
            let was_asked = tokio::select! {
                biased;
                () = self.closed().cancelled() => return,
                () = self.0.view.changed.notified() => true,
                () = tokio::time::sleep_until(refreshed + TITLE_POLL), if self.is_watched() => false,
                () = self.0.view.highlights_moved.notified() => {
                    self.move_highlights().await;
                    continue;
                }
            };
            if self.is_watched() {
                let state = self.view_state().await;
                self.0.view.state.send_if_modified(|last| std::mem::replace(last, state.clone()) != state || was_asked);
                tokio::time::sleep(PACE).await;
            }
            refreshed = Instant::now();
        }
    }

    /// This follows each picture, so it leaves the rest of the view alone.
    async fn move_highlights(&self) {
        let shown = self.0.view.state.borrow().shown;
        let boxes = self.highlights_in(shown).await;
        self.0.view.state.send_if_modified(|view| std::mem::replace(&mut view.highlights, boxes) != view.highlights);
        tokio::time::sleep(PACE).await;
    }

    async fn view_state(&self) -> ViewState {
        let highlights = self.highlights_in(self.shown_page().map(|page| page.id())).await;
        let (mut pages, is_past) = (self.pages(), self.shown_moment().is_some());
        pages.retain(|page| page.context().is_past() == is_past);
        let tabs = join_all(pages.iter().map(tab)).await;
        let shown = self.shown_page();
        ViewState {
            session_name: self.name(),
            browser_connected: !self.keeper().has_lost_browser(),
            lost_address: self.lost_address(),
            allow_evaluate: self.policy().allows_evaluate(),
            tabs,
            shown: shown.as_ref().map(Page::id),
            current: self.current_page_id(),
            prompt: shown.as_ref().and_then(|page| self.prompt_in(page).or_else(|| self.login_prompt_in(page))),
            downloads: self.downloads(),
            copies: self.0.copies.lock().count,
            highlights,
            emulation: shown.as_ref().map(|page| self.emulation_of(page)).unwrap_or_default(),
            moment: self.shown_moment().map(|shown| shown.moment),
            trace: self.trace_revision(),
            locator_order: self.0.locator_order.lock().clone(),
        }
    }
}

async fn tab(page: &Page) -> Tab {
    let history = tokio::time::timeout(HISTORY_TIME, page.history()).await.ok().and_then(Result::ok);
    let can_go = |delta| !page.context().is_past() && history.as_ref().is_some_and(|history| history.can_go(delta));
    Tab {
        id: page.id(),
        title: history.as_ref().map_or("", History::title).to_owned(),
        url: page.address(),
        loading: page.is_loading(),
        can_go_back: can_go(-1),
        can_go_forward: can_go(1),
    }
}
