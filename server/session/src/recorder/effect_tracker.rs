//! Finds each recorded step's effect: the change from the start of its gesture to the start of the next.

use super::{Recorded, StepEffect};
use crate::picker::looking;
use footlight_driver::{Event, Fact, Frame, Id, MAX_FRAMES, Page, RecorderEvent};
use futures_util::future::join_all;
use std::collections::HashMap;
use std::time::Duration;
use tokio_util::sync::{CancellationToken, DropGuard};

/// In case no gesture follows in its document, that is looked at after each of these.
const LOOK_DELAYS: [Duration; 3] = [Duration::from_millis(500), Duration::from_secs(1), Duration::from_secs(2)];

#[derive(Default)]
pub(super) struct EffectTracker {
    /// What each frame has last reported.
    latest: HashMap<Id, Vec<Fact>>,
    last: Option<Tracked>,
}

struct Tracked {
    step: Id,
    frame: Frame,
    before: Vec<Fact>,
    is_new_document: bool,
    /// Until what the page does is no longer the step's doing.
    looks: Option<DropGuard>,
}

async fn facts_of(frame: &Frame) -> Option<Vec<Fact>> {
    looking().bound(frame.facts()).await.ok()
}

/// What it sees goes through the recorder's events, so that it comes after whatever has made it stale.
async fn keep_looking(frame: Frame, step: Id) {
    for delay in LOOK_DELAYS {
        tokio::time::sleep(delay).await;
        if let Some(facts) = facts_of(&frame).await {
            frame.page().context().emit(&Event::Recorder(RecorderEvent::Looked { step, facts }));
        }
    }
}

impl crate::Session {
    /// Those of every document that answers.
    pub async fn facts(&self) -> Vec<Fact> {
        let frames: Vec<_> = self.pages().iter().flat_map(Page::frames).filter(Frame::has_document).collect();
        join_all(frames.iter().take(MAX_FRAMES).map(facts_of)).await.into_iter().flatten().flatten().collect()
    }
}

impl EffectTracker {
    /// For a new step, or one that a gesture has added to.
    pub fn follow(&mut self, step: Id, frame: &Frame) {
        let is_new = self.last.as_ref().is_none_or(|last| last.step != step);
        if is_new {
            let tracked = |before| Tracked { step, frame: frame.clone(), before, is_new_document: false, looks: None };
            self.last = self.latest.get(&frame.id()).cloned().map(tracked);
        }
        if let Some(last) = &mut self.last {
            let ending = CancellationToken::new();
            tokio::spawn(ending.clone().run_until_cancelled_owned(keep_looking(frame.clone(), step)));
            last.looks = Some(ending.drop_guard());
        }
    }

    /// The last step keeps the effect that has been seen so far.
    pub fn let_go(&mut self) {
        self.last = None;
    }

    pub fn document_changed(&mut self, frame: Id) {
        self.latest.remove(&frame);
        if let Some(last) = self.last.as_mut().filter(|last| last.frame.id() == frame) {
            last.is_new_document = true;
        }
    }

    pub fn looked(&self, step: Id, facts: &[Fact]) -> Option<Recorded> {
        let last = self.last.as_ref().filter(|last| last.step == step && last.looks.is_some())?;
        Some(Recorded::Effect { step, effect: StepEffect::between(&last.before, facts, last.is_new_document) })
    }

    /// A gesture is about to start in this frame.
    pub async fn reported(&mut self, frame: Id, facts: Vec<Fact>) -> Option<Recorded> {
        let effect = match &self.last {
            Some(last) if last.frame.id() == frame => self.looked(last.step, &facts),
            _ => self.look().await,
        };
        if let Some(last) = &mut self.last {
            last.looks = None;
        }
        self.latest.insert(frame, facts);
        effect
    }

    pub async fn look(&self) -> Option<Recorded> {
        let last = self.last.as_ref().filter(|last| last.looks.is_some() && last.frame.page().dialog().is_none())?;
        self.looked(last.step, &facts_of(&last.frame).await?)
    }
}
