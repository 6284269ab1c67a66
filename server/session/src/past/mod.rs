//! The past: the session's own actions with their snapshots, or a trace's, and the moment of it that is shown.

mod capture;
mod opened;
mod saving;
mod stage;
mod timeline;

pub(crate) use capture::Recording;

use crate::{Action, ActionListener, Effect, Result, Session};
use footlight_driver::{Id, Page, Progress};
use footlight_protocol::timeline::{Moment, Phase};
use footlight_protocol::{ErrorCode, Failure, invalid};
use footlight_trace::{Call, Trace};
use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use stage::Stage;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

const SOURCE_LINES_AROUND: usize = 3;

pub(crate) type SharedTrace = Arc<Mutex<Trace>>;

#[derive(Default)]
pub(crate) struct Past {
    opened: Mutex<Option<opened::Opened>>,
    shown: Mutex<Option<Shown>>,
    /// The page in the live view.
    stage: tokio::sync::Mutex<Option<Stage>>,
    /// A page that nobody sees, for pictures and for looking at other moments.
    scratch: tokio::sync::Mutex<Option<Stage>>,
    scratch_uses: AtomicU64,
    history_requests: AtomicU64,
}

#[derive(Clone)]
pub(crate) struct Shown {
    pub moment: Moment,
    pub call: Call,
    /// The tab that it is a moment of.
    pub tab: Id,
    page: Id,
    /// What `page` was in the console before.
    live: Option<Id>,
}

impl Session {
    /// The open one, or else the session's own.
    pub(crate) fn trace(&self) -> SharedTrace {
        self.0.past.opened.lock().as_ref().map_or_else(|| self.log().recording.trace.clone(), |it| it.trace.clone())
    }

    pub(crate) fn shown_moment(&self) -> Option<Shown> {
        self.0.past.shown.lock().clone().filter(|shown| self.page(shown.page).is_ok())
    }

    /// `None` for a live page.
    pub(crate) fn moment_in(&self, page: &Page) -> Option<Shown> {
        self.shown_moment().filter(|shown| shown.page == page.id())
    }

    pub(crate) fn ensure_live(&self) -> Result {
        let Some(Shown { moment, .. }) = self.shown_moment() else { return Ok(()) };
        let way_back = if self.has_trace() { "" } else { " Go back to the live page to act." };
        let phase = if moment.phase == Phase::Before { "before" } else { "after" };
        let title = self.secrets().mask().code(&moment.title);
        let message =
            format!("This is a snapshot of the page {phase} {title}. It can be read, but not acted on.{way_back}");
        Err(Failure::new(ErrorCode::NotAllowed, message))
    }

    /// From now on the live view, the picker and reads are about that moment.
    pub async fn show_snapshot(&self, action: Id, phase: Phase) -> Result {
        if let Some(owner) = self.owner().filter(|owner| !owner.is_brief()) {
            return Err(owner.refusal());
        }
        let mut stage = self.0.past.stage.lock().await;
        let trace = self.trace();
        let call = trace.lock().calls.iter().find(|call| call.id == action).cloned();
        let call = call.ok_or_else(|| invalid("The timeline has no such action, or keeps it no longer."))?;
        let scene = self.scene(&trace, &call, phase)?;
        if scene.is_none() && !self.has_trace() {
            return Err(invalid("No snapshot was kept of that action. They are taken while the console is open."));
        }

        let is_new = stage.as_ref().is_none_or(|stage| !stage.is_usable());
        let stage = Stage::ready(&mut stage, self).await?;
        let drawn = stage.draw(&trace, scene.as_ref()).await;
        if is_new {
            self.adopt(stage.page.context());
        }
        let moment = Moment {
            action,
            phase,
            title: call.title.clone(),
            place: self.place_of(&call.stack),
            timestamp: if phase == Phase::Before { call.start } else { call.end },
            has_snapshot: scene.is_some() && drawn.is_ok(),
            source: source_around(&trace.lock(), &call),
        };
        let live = self.shown_moment().map_or(self.current_page_id(), |shown| shown.live);
        let tab = scene.map(|scene| scene.tab).or(call.tab).unwrap_or_default();
        self.load_activity(moment.timestamp);
        *self.0.past.shown.lock() = Some(Shown { moment, call, tab, page: stage.page.id(), live });
        self.select(&stage.page);
        drawn
    }

    pub async fn show_live_page(&self) {
        let mut stage = self.0.past.stage.lock().await;
        let live = self.0.past.shown.lock().take().and_then(|shown| self.page(shown.live?).ok());
        if let Some(live) = &live {
            self.select(live);
        }
        if stage.take().is_some() && live.is_none() {
            let _ = self.usable_page().await;
        }
        self.refresh_view();
    }
}

fn source_around(trace: &Trace, call: &Call) -> Vec<(usize, String)> {
    let Some((frame, text)) = call.stack.first().and_then(|frame| Some((frame, trace.source(&frame.file)?))) else {
        return Vec::new();
    };
    let near = (1..).zip(text.lines()).filter(|(number, _)| frame.line.abs_diff(*number) <= SOURCE_LINES_AROUND);
    near.map(|(number, line)| (number, crate::cut_to(line, 300))).collect()
}

/// Refuses whatever would change the browser while a snapshot is shown.
pub(crate) struct PastGuard;

impl ActionListener for PastGuard {
    fn before<'a>(&'a self, session: &'a Session, action: &'a Action, _: &'a Progress) -> BoxFuture<'a, Result> {
        // The user's function is most likely a read, and can do a copy no harm.
        let is_on_copy =
            action.effect == Effect::UserScript && action.page.as_ref().is_none_or(|it| it.context().is_past());
        let is_harmless = is_on_copy || !action.effect.changes_browser();
        Box::pin(std::future::ready(if is_harmless { Ok(()) } else { session.ensure_live() }))
    }
}
