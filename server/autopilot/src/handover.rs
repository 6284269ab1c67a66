//! Lends the browser to the person, and keeps what they do in it as steps, so that a saved test has no gap.

use crate::user_interaction::UserInteraction;
use footlight_driver::{Context, Id};
use footlight_protocol::call_log::Status;
use footlight_protocol::goal::GoalStep;
use footlight_protocol::test::StepText;
use footlight_session::{Loan, Recorded, Recorder, Session, Variables};
use parking_lot::Mutex;
use std::pin::pin;
use std::time::Duration;
use tokio::sync::{RwLock, RwLockReadGuard};

/// A page that a dialog blocks cannot be recorded until that is answered.
const RETRY_DELAY: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Handover {
    /// Those of the script that the steps are for.
    pub variables: Mutex<Variables>,
    /// The person's steps that the script has yet to take.
    pub steps: Mutex<Vec<(Id, StepText)>>,
    /// The session's count of actions when the browser was lent.
    actions_before: Mutex<u64>,
    /// Each console entry of the person's holds it for reading, so that the browser is not taken back halfway.
    entries: RwLock<()>,
    /// Held for reading while a navigation waits for its verdict. Its tab takes no input until then.
    pub held_navigations: RwLock<()>,
    under_way: tokio::sync::Mutex<()>,
}

/// Takes the browser back however the wait for the person ends.
struct Lending<'a>(&'a Session, Option<Context>);

impl Drop for Lending<'_> {
    fn drop(&mut self) {
        self.0.set_loan(Loan::Withheld);
        if let Some(context) = self.1.take().filter(Context::is_recording) {
            tokio::spawn(async move { context.stop_recording().await });
        }
    }
}

impl UserInteraction {
    /// The browser is the person's until `wait` ends.
    pub async fn hand_over<T>(&self, wait: impl Future<Output = T>) -> T {
        let mut wait = pin!(wait);
        let Some(session) = &self.session else { return wait.await };
        let _only_one = tokio::select! {
            biased;
            turn = self.handover.under_way.lock() => turn,
            result = &mut wait => return result,
        };
        let _lending = Lending(session, session.shown_page().map(|page| page.context().clone()));
        session.set_loan(Loan::Promised);
        let mut recorder = tokio::select! {
            recorder = self.start_recording(session) => recorder,
            result = &mut wait => return result,
        };
        *self.handover.actions_before.lock() = session.action_count();
        session.set_loan(Loan::Given);
        let context = recorder.context().clone();
        let waited = async {
            let result = wait.await;
            let _no_entry = self.handover.entries.write().await;
            context.stop_recording().await;
            result
        };
        let record = async {
            while let Some(steps) = recorder.next().await {
                for recorded in steps {
                    if let Recorded::Step { id, text, .. } = recorded {
                        self.keep_manual_step(id, text);
                    }
                }
            }
        };
        let (result, ()) = tokio::join!(waited, record);
        *self.handover.variables.lock() = recorder.variables;
        result
    }

    async fn start_recording(&self, session: &Session) -> Recorder {
        loop {
            let variables = self.handover.variables.lock().clone();
            match session.start_recording(variables, false).await {
                Ok(recorder) => return recorder,
                Err(_) => tokio::time::sleep(RETRY_DELAY).await,
            }
        }
    }

    pub fn is_lent(&self) -> bool {
        self.session.as_ref().is_some_and(|session| session.loan() == Loan::Given)
    }

    /// Whether what happens in the browser now is the person's doing.
    pub fn has_handed_over(&self) -> bool {
        let has_acted = |session: &Session| {
            session.action_count() != *self.handover.actions_before.lock() || self.handover.entries.try_write().is_err()
        };
        self.is_lent() && (self.is_paused() || self.session.as_ref().is_some_and(has_acted))
    }

    pub async fn begin_entry(&self) -> RwLockReadGuard<'_, ()> {
        self.handover.entries.read().await
    }

    /// It replaces an earlier version of the step.
    pub fn keep_manual_step(&self, id: Id, text: StepText) {
        self.handover.steps.lock().push((id, text.clone()));
        let words = "Done by you.".to_owned();
        let step = GoalStep { id, text, words, status: Status::Done, error: None, picture: None };
        self.view.send_if_modified(|view| {
            // An outside agent's questions leave the last goal as it is.
            if !view.status.is_under_way() {
                return false;
            }
            view.steps.retain(|shown| shown.id != id);
            let waiting = view.steps.pop_if(|last| last.status == Status::InProgress);
            view.steps.extend([step].into_iter().chain(waiting));
            true
        });
    }
}
