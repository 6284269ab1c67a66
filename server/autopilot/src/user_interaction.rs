//! Where the autopilot meets the person: what it shows, what it asks, and whether it is paused.

use crate::handover::Handover;
use footlight_driver::next_id;
use footlight_protocol::goal::{GoalStatus, GoalStep, GoalView, Question, QuestionKind};
use footlight_session::{Result, Session};
use parking_lot::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use tokio::sync::{oneshot, watch};

const TICK: Duration = Duration::from_millis(50);
/// Long enough for a console that is being reloaded to come back.
const ABSENCE: Duration = Duration::from_secs(3);

pub struct UserInteraction {
    /// With none, nobody is ever asked.
    pub session: Option<Session>,
    pub view: watch::Sender<GoalView>,
    /// Someone at a terminal can answer.
    pub has_terminal: AtomicBool,
    pub handover: Handover,
    answer: Mutex<Option<oneshot::Sender<Option<String>>>>,
    asking: tokio::sync::Mutex<()>,
}

pub enum Answer {
    /// For an approval, the text is empty.
    Given(String),
    Declined,
    NobodyThere,
}

impl UserInteraction {
    pub fn new(session: Option<Session>) -> Self {
        Self {
            session,
            view: watch::Sender::default(),
            has_terminal: false.into(),
            handover: Handover::default(),
            answer: Mutex::default(),
            asking: tokio::sync::Mutex::default(),
        }
    }

    pub fn show(&self, change: impl FnOnce(&mut GoalView)) {
        self.view.send_modify(change);
    }

    /// An outside agent's calls are no steps of the last goal, and leave it as it is.
    pub fn show_step(&self, change: impl FnOnce(&mut GoalStep)) {
        self.view.send_if_modified(|view| {
            view.steps.last_mut().filter(|_| view.status.is_under_way()).map(change).is_some()
        });
    }

    fn is_attended(&self) -> bool {
        self.session.as_ref().is_some_and(Session::is_watched) || self.has_terminal.load(Ordering::Relaxed)
    }

    pub async fn ask(&self, kind: QuestionKind, text: String) -> Answer {
        struct Asking<'a>(&'a UserInteraction);
        impl Drop for Asking<'_> {
            fn drop(&mut self) {
                self.0.answer.lock().take();
                self.0.show(|view| view.question = None);
            }
        }
        let _turn = self.asking.lock().await;
        if !self.is_attended() {
            return Answer::NobodyThere;
        }
        let ((sender, answer), _asking) = (oneshot::channel(), Asking(self));
        *self.answer.lock() = Some(sender);
        self.show(|view| view.question = Some(Question { id: next_id(), kind, text }));
        let answered = async {
            tokio::select! {
                answer = answer => answer.ok().flatten().map_or(Answer::Declined, Answer::Given),
                () = self.time_passes(ABSENCE, || !self.is_attended()) => Answer::NobodyThere,
            }
        };
        let can_be_used = self.handover.held_navigations.try_write().is_ok();
        if can_be_used { self.hand_over(answered).await } else { answered.await }
    }

    /// `None` declines.
    pub fn answer(&self, answer: Option<String>) -> Result {
        let waiting = self.answer.lock().take().ok_or_else(|| crate::invalid("The autopilot has asked nothing."))?;
        let _ = waiting.send(answer);
        Ok(())
    }

    /// Returns once no question is open. Says whether one was.
    pub async fn questions_answered(&self) -> bool {
        let was_open = self.asking.try_lock().is_err();
        drop(self.asking.lock().await);
        was_open
    }

    pub fn is_paused(&self) -> bool {
        self.view.borrow().status == GoalStatus::Paused
    }

    pub async fn until(&self, status: GoalStatus) {
        let _ = self.view.subscribe().wait_for(|view| view.status == status).await;
    }

    /// Counts only the time in which nothing waits for the person. Zero is no limit.
    pub async fn working_time(&self, limit: Duration) {
        self.time_passes(limit, || !limit.is_zero() && !self.is_paused() && self.view.borrow().question.is_none())
            .await;
    }

    async fn time_passes(&self, limit: Duration, counts: impl Fn() -> bool) {
        let mut spent = Duration::ZERO;
        while spent.is_zero() || spent < limit {
            let started = std::time::Instant::now();
            tokio::time::sleep(TICK).await;
            spent += if counts() { started.elapsed() } else { Duration::ZERO };
        }
    }
}
