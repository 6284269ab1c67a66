//! Waits for what a call has set going in the page, and not for what goes on there by itself.

use super::Toolbox;
use footlight_driver::{Frame, Id, Page, TimerWatch};
use footlight_protocol::call_log::Caller;
use footlight_protocol::inspect::PageRequest;
use std::collections::HashSet;
use std::time::Duration;

/// For how long the page must be still after a call, and when one that never is will be left.
const IDLE_TIMES: (Duration, Duration) = (Duration::from_millis(30), Duration::from_millis(1500));
/// The agent methods have their own ways to wait, and no look at the page follows each of them.
const AGENT_IDLE_TIMES: (Duration, Duration) = (Duration::from_millis(20), Duration::from_millis(300));
/// How long after an event a timer may be due, and still be waited for. Typing is debounced for longer than a click.
const TYPING_TIMERS: Duration = Duration::from_millis(1000);
const OTHER_TIMERS: Duration = Duration::from_millis(500);
const MAX_POLLS: usize = 100;

/// The requests that have outlasted a wait, and are not waited for again.
#[derive(Default)]
pub struct Overdue {
    last: Id,
    /// A long poll is sent again, and on every page.
    polls: HashSet<String>,
}

fn poll_key(request: &PageRequest) -> Option<&str> {
    request.url.split('?').next().filter(|_| request.method == "GET" && !request.is_navigation)
}

impl Toolbox {
    pub(super) fn watch_timers(&self, frame: &Frame, is_typing: bool) -> Option<TimerWatch> {
        if self.caller == Caller::Agent {
            return None;
        }
        frame.watch_timers(if is_typing { TYPING_TIMERS } else { OTHER_TIMERS })
    }

    pub(super) async fn await_timers(&self, page: &Page, timers: &TimerWatch) {
        let wait = async {
            while let Some(left) = timers.time_left().await {
                tokio::time::sleep(left).await;
                self.calm(page).await;
            }
        };
        tokio::select! {
            _ = tokio::time::timeout(TYPING_TIMERS + IDLE_TIMES.1, wait) => {}
            _ = page.blocked_by_dialog() => {}
        }
    }

    /// The browser tells of a download only once its response has come, and after the navigation to it has ended.
    pub(super) async fn await_download(&self, page: &Page, began: Id, is_expected: bool) {
        let is_attachment = |it: &PageRequest| it.is_navigation && it.was_cancelled() && it.status == Some(200);
        if !is_expected && self.session.activity().requests.find_all(|it| it.id > began && is_attachment(it)).is_empty()
        {
            return;
        }
        let look = || async { Ok(page.context().downloads_of(page.id(), began).pop()) };
        let _ = super::poll(page, IDLE_TIMES.1, look).await;
    }

    pub(crate) async fn calm(&self, page: &Page) {
        let (quiet, limit) = if self.caller == Caller::Agent { AGENT_IDLE_TIMES } else { IDLE_TIMES };
        let requests = &self.session.activity().requests;
        let is_awaited = |id: Id| {
            let overdue = self.overdue.lock();
            let is_poll =
                requests.get(id).is_some_and(|it| poll_key(&it).is_some_and(|key| overdue.polls.contains(key)));
            id > overdue.last && !is_poll
        };
        page.wait_for_idle(quiet, limit, is_awaited).await;
        while self.user.questions_answered().await {
            page.wait_for_idle(quiet, limit, is_awaited).await;
        }
        let sent_before = footlight_session::now() - IDLE_TIMES.1.as_secs_f64() * 1000.0 * 0.8;
        let mut overdue = self.overdue.lock();
        for request in
            requests.find_all(|it| it.tab == page.id() && it.duration_ms.is_none() && it.timestamp < sent_before)
        {
            overdue.last = overdue.last.max(request.id);
            if overdue.polls.len() < MAX_POLLS {
                overdue.polls.extend(poll_key(&request).map(str::to_owned));
            }
        }
        // One that has been answered is no long poll: it was only slow that time.
        let answered = requests.find_all(|it| it.id >= overdue.last && it.status.is_some());
        for key in answered.iter().filter_map(poll_key) {
            overdue.polls.remove(key);
        }
    }
}
