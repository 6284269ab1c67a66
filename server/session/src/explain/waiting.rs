//! Explains a call while it is still waiting, for whoever watches.

use super::{CallState, Inquiry};
use crate::{CallRecorder, Session};
use std::time::Duration;
use tokio::time::{Instant, sleep};
use tokio_util::sync::{CancellationToken, DropGuard};

/// Most calls have ended by then.
const FIRST_LOOK: Duration = Duration::from_millis(250);
const MIN_PAUSE: Duration = Duration::from_millis(500);
/// Looking keeps the page from its own work, so it gets this many times as long in between.
const PAUSE_PER_LOOK: u32 = 5;

impl CallRecorder {
    /// It goes on until the guard is dropped. `inquiry` is asked for only if the call does wait.
    pub fn explain_while_waiting(
        &self,
        session: &Session,
        inquiry: impl Future<Output = Option<Inquiry>> + Send + 'static,
    ) -> DropGuard {
        let (recorder, session, ended) = (self.clone(), session.clone(), CancellationToken::new());
        tokio::spawn(ended.clone().run_until_cancelled_owned(async move {
            sleep(FIRST_LOOK).await;
            // The console may open only after a test has begun to wait.
            while !session.is_watched() {
                sleep(FIRST_LOOK).await;
            }
            let Some(inquiry) = inquiry.await else { return };
            let inquiry = Inquiry { state: CallState::Waiting, ..inquiry };
            loop {
                let started = Instant::now();
                let mut explanation = session.explain(&inquiry).await.unwrap_or_default();
                // A fix is for the entry's code, which is not to be changed while it runs.
                explanation.suggestions.clear();
                recorder.edit(|call| call.explanation = Some(explanation).filter(|it| !it.reasons.is_empty()));
                sleep(MIN_PAUSE.max(started.elapsed() * PAUSE_PER_LOOK)).await;
            }
        }));
        ended.drop_guard()
    }
}
