//! The one road to the page for snippets, steps, tools and agent methods. All that goes with a call is a listener.

use crate::{Actor, Result, Session};
use footlight_driver::{Locator, Observer, Page, Progress};
use footlight_protocol::{Failure, Point};
use futures_util::future::BoxFuture;
use std::future::ready;
use std::sync::Arc;
use std::time::Duration;
use tokio_util::sync::CancellationToken;
use tracing::Instrument;

const SNAPSHOT_CHECK_TIMEOUT: Duration = Duration::from_millis(100);
const SNAPSHOT_READ_TIMEOUT: Duration = Duration::from_secs(2);

/// What a call may do to the browser.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Effect {
    None,
    /// It runs a script of ours in the page, which changes nothing but may set off the page's own.
    OwnScript,
    /// It changes what a test would find, such as cookies or the viewport.
    Settings,
    /// It runs the user's own code in the page.
    UserScript,
    /// It may do anything.
    Anything,
    /// It does what a person could, and so gets snapshots before and after.
    Input,
}

impl Effect {
    pub(crate) fn changes_browser(self) -> bool {
        matches!(self, Self::Settings | Self::UserScript | Self::Anything | Self::Input)
    }

    fn may_open_dialog(self) -> bool {
        matches!(self, Self::OwnScript | Self::UserScript | Self::Anything | Self::Input)
    }
}

/// One call.
pub struct Action {
    /// Its name in Playwright, such as `locator.click`, with which its errors start.
    pub api: String,
    pub effect: Effect,
    /// Who answers the dialogs that it opens.
    pub actor: Actor,
    /// A person takes no lease, and needs the leave of whoever has one.
    pub is_by_person: bool,
    pub page: Option<Page>,
    /// Those of its locator, if it has one.
    pub steps: Vec<footlight_protocol::locator::Step>,
    /// In milliseconds since 1970.
    pub started_at: f64,
    /// The text that it types, with the field that this is for.
    pub typing: Option<(Locator, String)>,
    /// Zero is no limit.
    pub timeout: Duration,
    /// As an assertion does, for which running out of time is a result.
    pub keeps_own_time: bool,
    pub cancel: CancellationToken,
    /// Its own, such as its guard and its line in the call log. They come after those of the session.
    pub listeners: Vec<Arc<dyn ActionListener>>,
}

pub trait ActionListener: Send + Sync {
    /// An error refuses the action.
    fn before<'a>(&'a self, _: &'a Session, _: &'a Action, _: &'a Progress) -> BoxFuture<'a, Result> {
        Box::pin(ready(Ok(())))
    }

    /// What it has waited for so far.
    fn logged(&self, _lines: &[String]) {}

    /// Its element is ready. `point` is where the pointer will act.
    fn before_input<'a>(&'a self, _: &'a Page, _point: Option<Point>) -> BoxFuture<'a, ()> {
        Box::pin(ready(()))
    }

    /// Not called for an action that was refused, or dropped.
    fn after<'a>(&'a self, _: &'a Session, _: &'a Action, _: Option<&'a Failure>) -> BoxFuture<'a, ()> {
        Box::pin(ready(()))
    }
}

const SESSION_LISTENERS: [&dyn ActionListener; 4] =
    [&crate::past::PastGuard, &LeaseKeeper, &crate::activity::ActionHistory, &crate::suspects::UndeliveredText];

/// Admits a person's action, and counts those that have changed something.
struct LeaseKeeper;

impl ActionListener for LeaseKeeper {
    fn before<'a>(&'a self, session: &'a Session, action: &'a Action, _: &'a Progress) -> BoxFuture<'a, Result> {
        Box::pin(async move {
            if action.is_by_person && action.effect.changes_browser() {
                session.admit_person().await?;
            }
            Ok(())
        })
    }

    fn after<'a>(
        &'a self,
        session: &'a Session,
        action: &'a Action,
        failure: Option<&'a Failure>,
    ) -> BoxFuture<'a, ()> {
        if failure.is_none() && action.effect.changes_browser() {
            session.note_action();
        }
        Box::pin(ready(()))
    }
}

impl Action {
    fn all_listeners(&self) -> Vec<&dyn ActionListener> {
        SESSION_LISTENERS.into_iter().chain(self.listeners.iter().map(Arc::as_ref)).collect()
    }
}

/// Passes on what the driver says in the middle of an action.
struct Relay(Arc<Action>);

impl Observer for Relay {
    fn logged(&self, lines: &[String]) {
        for listener in self.0.all_listeners() {
            listener.logged(lines);
        }
    }

    fn before_input<'a>(&'a self, page: &'a Page, point: Option<Point>) -> BoxFuture<'a, ()> {
        Box::pin(async move {
            for listener in self.0.all_listeners() {
                listener.before_input(page, point).await;
            }
        })
    }
}

impl Session {
    /// Runs `work` within the action's time. A failure is worded as Playwright words it, with the call log.
    pub async fn perform<T, Work: Future<Output = Result<T>>>(
        &self,
        action: Action,
        work: impl FnOnce(Arc<Progress>) -> Work,
    ) -> Result<T> {
        let span = tracing::debug_span!("action", api = action.api);
        // A snapshot does not change, so nothing is gained by waiting on it.
        let is_on_snapshot = action.page.as_ref().is_some_and(|page| page.context().is_past());
        let limit = if action.keeps_own_time { SNAPSHOT_CHECK_TIMEOUT } else { SNAPSHOT_READ_TIMEOUT };
        let timeout =
            if is_on_snapshot && (action.timeout.is_zero() || action.timeout > limit) { limit } else { action.timeout };
        let action = Arc::new(Action { timeout, ..action });
        let progress =
            Arc::new(Progress::new(action.timeout, action.cancel.clone()).observed_by(Relay(action.clone())));
        let run = async {
            let listeners = action.all_listeners();
            for listener in &listeners {
                listener.before(self, &action, &progress).await?;
            }
            if action.effect.may_open_dialog() {
                self.set_actor(action.actor);
            }
            let work = work(progress.clone());
            let result =
                if action.keeps_own_time { progress.until_cancelled(work).await } else { progress.bound(work).await };
            for listener in &listeners {
                listener.after(self, &action, result.as_ref().err()).await;
            }
            result
        };
        let result = run.instrument(span.clone()).await.map_err(|failure| progress.explain(&action.api, failure));
        match &result {
            Ok(_) => tracing::debug!(parent: &span, "done"),
            // The message may quote what was typed, before that is known for a password.
            Err(failure) => {
                let first_line = || self.secrets().mask().text(failure.message.lines().next().unwrap_or_default());
                tracing::debug!(parent: &span, code = %failure.code, cause = action.typing.is_none().then(first_line), "failed");
            }
        }
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Owner;
    use footlight_protocol::{ErrorCode, invalid};
    use parking_lot::Mutex;

    #[derive(Default)]
    struct Witness {
        refuses: bool,
        heard: Mutex<Vec<String>>,
    }

    impl ActionListener for Witness {
        fn before<'a>(&'a self, _: &'a Session, _: &'a Action, _: &'a Progress) -> BoxFuture<'a, Result> {
            self.heard.lock().push("before".to_owned());
            Box::pin(ready(if self.refuses { Err(invalid("No.")) } else { Ok(()) }))
        }

        fn logged(&self, lines: &[String]) {
            self.heard.lock().push(lines.join(", "));
        }

        fn after<'a>(&'a self, _: &'a Session, _: &'a Action, failure: Option<&'a Failure>) -> BoxFuture<'a, ()> {
            self.heard.lock().push(format!("after {:?}", failure.map(|failure| failure.code)));
            Box::pin(ready(()))
        }
    }

    fn action(effect: Effect, witness: &Arc<Witness>) -> Action {
        Action {
            api: "locator.click".to_owned(),
            effect,
            actor: Actor::Snippet,
            is_by_person: true,
            page: None,
            steps: Vec::new(),
            started_at: 0.0,
            typing: None,
            timeout: Duration::from_millis(1),
            keeps_own_time: false,
            cancel: CancellationToken::new(),
            listeners: vec![witness.clone()],
        }
    }

    #[tokio::test]
    async fn listeners_follow_an_action_that_runs_out_of_time() {
        let (session, witness) = (Session::for_test(), Arc::default());
        let work = |progress: Arc<Progress>| async move {
            progress.log("waiting");
            std::future::pending::<Result>().await
        };
        let failure = session.perform(action(Effect::Input, &witness), work).await.unwrap_err();
        assert_eq!(failure.message, "locator.click: Timeout 1ms exceeded.\nCall log:\n  - waiting\n");
        assert_eq!(*witness.heard.lock(), ["before", "waiting", "after Some(Timeout)"]);
        assert_eq!(session.action_count(), 0);
    }

    #[tokio::test]
    async fn an_action_that_a_guard_refuses_does_not_start() {
        let (session, guard) = (Session::for_test(), Arc::new(Witness { refuses: true, ..Witness::default() }));
        let result: Result =
            session.perform(action(Effect::Input, &guard), |_| async { panic!("it has started") }).await;
        assert_eq!(result.unwrap_err().message, "locator.click: No.");
    }

    #[tokio::test]
    async fn only_what_changes_the_browser_is_counted_and_needs_the_owners_leave() {
        let (session, witness) = (Session::for_test(), Arc::default());
        let perform =
            async |effect| session.perform(action(effect, &witness), |_| ready(Ok(()))).await.map_err(|it| it.code);
        assert_eq!([perform(Effect::None).await, perform(Effect::Settings).await], [Ok(()), Ok(())]);
        assert_eq!(session.action_count(), 1);

        let _run = session.lease(Owner::TestRun).await.unwrap();
        assert_eq!(
            [perform(Effect::OwnScript).await, perform(Effect::Anything).await],
            [Ok(()), Err(ErrorCode::InvalidRequest)]
        );
    }
}
