//! Watches a call for the log and the timeline: what it waits for, and snapshots of the page before and after it.

use crate::{Action, ActionListener, CallRecorder, Effect, Result, Session};
use footlight_driver::{Page, Progress, lasting_id};
use footlight_protocol::call_log::Snapshot;
use footlight_protocol::timeline::Phase;
use footlight_protocol::{Failure, Point};
use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use std::sync::Arc;

struct CallObserver {
    recorder: CallRecorder,
    /// Set once a snapshot has been taken before the call.
    before: Mutex<Option<Session>>,
}

impl CallRecorder {
    /// It also brings the call's page into the live view.
    pub fn listener(self) -> Arc<dyn ActionListener> {
        Arc::new(CallObserver { recorder: self, before: Mutex::default() })
    }

    fn add_to_timeline(&self, session: &Session, action: &Action) {
        let tab = action.page.as_ref().map(Page::id).or(session.current_page_id());
        self.log.recording.begin(self.id(), self.title.to_string(), &action.api, tab);
    }

    async fn take_snapshot(&self, session: &Session, page: &Page, phase: Phase) {
        let Some(size) = session.capture(page, self.id(), Some(phase)).await else { return };
        let snapshot = Some(Snapshot { picture: lasting_id(), size, point: None });
        let picture = snapshot.map(|snapshot| snapshot.picture);
        self.edit(|call| *(if phase == Phase::Before { &mut call.before } else { &mut call.after }) = snapshot);
        self.log.recording.edit(self.id(), |call| {
            *(if phase == Phase::Before { &mut call.picture_before } else { &mut call.picture }) = picture;
        });
    }
}

/// A read is in the timeline only if it fails.
fn is_milestone(action: &Action) -> bool {
    matches!(action.effect, Effect::Input | Effect::Anything | Effect::UserScript)
        || action.api.starts_with("expect.")
        || action.api.contains(".waitFor")
}

impl ActionListener for CallObserver {
    fn before<'a>(&'a self, session: &'a Session, action: &'a Action, progress: &'a Progress) -> BoxFuture<'a, Result> {
        Box::pin(async move {
            if let Some(page) = action.page.as_ref().filter(|_| session.shown_moment().is_none()) {
                session.show(page.id());
            }
            if is_milestone(action) && session.shown_moment().is_none() {
                self.recorder.add_to_timeline(session, action);
            }
            if let Some(page) =
                action.page.as_ref().filter(|_| action.effect == Effect::Input && session.wants_snapshots())
            {
                self.recorder.take_snapshot(session, page, Phase::Before).await;
                *self.before.lock() = Some(session.clone());
                // Looking must not use up the call's time.
                progress.restart();
            }
            Ok(())
        })
    }

    fn logged(&self, lines: &[String]) {
        self.recorder.edit(|call| call.log = lines.to_vec());
    }

    fn before_input<'a>(&'a self, page: &'a Page, point: Option<Point>) -> BoxFuture<'a, ()> {
        Box::pin(async move {
            let Some(session) = self.before.lock().take() else { return };
            // The page may have changed meanwhile, or been scrolled to the element.
            session.capture(page, self.recorder.id(), None).await;
            self.recorder.log.recording.edit(self.recorder.id(), |call| call.point = point);
            self.recorder.edit(|call| call.before = call.before.map(|before| Snapshot { point, ..before }));
        })
    }

    fn after<'a>(
        &'a self,
        session: &'a Session,
        action: &'a Action,
        failure: Option<&'a Failure>,
    ) -> BoxFuture<'a, ()> {
        Box::pin(async move {
            if (failure.is_none() && !is_milestone(action)) || session.shown_moment().is_some() {
                return;
            }
            if !is_milestone(action) {
                self.recorder.add_to_timeline(session, action);
            }
            if let Some(failure) = failure {
                self.recorder.log.recording.edit(self.recorder.id(), |call| call.error = Some(failure.message.clone()));
            }
            let page = action.page.clone().or_else(|| session.shown_page());
            if let Some(page) = page.filter(|_| session.wants_snapshots() && !action.cancel.is_cancelled()) {
                self.recorder.take_snapshot(session, &page, Phase::After).await;
            }
        })
    }
}
