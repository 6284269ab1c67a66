//! Keeps what the live view shows up to date, for as long as someone watches.

use crate::Session;
use footlight_driver::Page;
use footlight_protocol::Size;
use footlight_protocol::view::{Tab, ViewState};
use std::time::Duration;
use tokio::sync::watch;

/// A page load changes the view many times over; they are sent together.
const PACE: Duration = Duration::from_millis(15);
const HISTORY_TIME: Duration = Duration::from_millis(300);
const WINDOW: Size = Size { width: 1280, height: 720 };

impl Session {
    pub fn watch_view(&self) -> watch::Receiver<ViewState> {
        self.refresh_view();
        self.0.view.subscribe()
    }

    pub(crate) fn refresh_view(&self) {
        self.0.view_changed.notify_one();
    }

    pub(crate) async fn keep_view_current(self) {
        while self.0.closed.run_until_cancelled(self.0.view_changed.notified()).await.is_some() {
            if self.0.view.receiver_count() > 0 {
                self.0.view.send_replace(self.view_state().await);
                tokio::time::sleep(PACE).await;
            }
        }
    }

    async fn view_state(&self) -> ViewState {
        let context = self.live_context();
        let shown = self.shown_page();
        let history = match &shown {
            Some(page) => tokio::time::timeout(HISTORY_TIME, page.history()).await.ok().and_then(Result::ok),
            None => None,
        };
        let tab = |page: &Page| {
            let history = history.as_ref().filter(|_| shown.as_ref().is_some_and(|shown| shown.id() == page.id()));
            Tab {
                id: page.id(),
                title: page.tab_title(),
                url: page.address(),
                loading: page.is_loading(),
                can_go_back: history.is_some_and(|history| history.can_go(-1)),
                can_go_forward: history.is_some_and(|history| history.can_go(1)),
                viewport: page.viewport().unwrap_or(WINDOW),
            }
        };
        let highlights = self.0.tabs.lock().highlights.clone();
        ViewState {
            session_name: self.0.options.name.clone(),
            browser_connected: context.is_some(),
            allow_evaluate: self.0.policy.allows_evaluate(),
            tabs: context.iter().flat_map(|context| context.pages()).map(|page| tab(&page)).collect(),
            shown: shown.as_ref().map(Page::id),
            current: self.current_page_id(),
            prompt: shown.as_ref().and_then(|page| self.prompt_in(page)),
            highlights,
            locator_order: self.0.locator_order.lock().clone(),
        }
    }
}
