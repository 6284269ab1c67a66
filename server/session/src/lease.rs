//! Who has the session's browser. There is one owner at a time, and a person acts only with its leave.

use crate::{Result, Session};
use footlight_driver::Error;
use footlight_protocol::{Failure, invalid};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;
use tokio::sync::watch;

/// An owner that has promised the browser finishes its action first.
const LOAN_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Recording,
    TestRun,
    Verification,
    /// Another test or a checkpoint is being put in place.
    Replacement,
    Autopilot,
    /// One call of an outside agent.
    Agent,
}

/// Whether the owner lets a person act, as the autopilot does while it is paused or waits for an answer.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Loan {
    #[default]
    Withheld,
    Promised,
    Given,
}

#[derive(Clone, Copy, Default)]
struct Holding {
    owner: Option<Owner>,
    loan: Loan,
}

#[derive(Default)]
pub(crate) struct Ownership {
    holding: watch::Sender<Holding>,
    actions: AtomicU64,
}

/// The browser is free again when this is dropped.
pub struct Lease(Session);

impl Owner {
    /// It ends soon by itself, so others wait for it and are not refused.
    pub(crate) fn is_brief(self) -> bool {
        matches!(self, Self::Agent | Self::Replacement)
    }

    pub(crate) fn refusal(self) -> Failure {
        invalid(match self {
            Self::Recording => "A recording is under way. Stop it first.",
            Self::TestRun | Self::Verification => "The test is running. Stop it first.",
            Self::Autopilot => "The autopilot is at work in this session. Stop it first.",
            Self::Replacement | Self::Agent => "The browser is busy. Try again in a moment.",
        })
    }
}

impl Holding {
    /// The owner that keeps a person from acting. A verification has contexts of its own.
    fn obstacle(self) -> Option<Owner> {
        self.owner.filter(|owner| matches!(owner, Owner::TestRun | Owner::Autopilot) && self.loan != Loan::Given)
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.0.0.ownership.holding.send_replace(Holding::default());
    }
}

impl Session {
    pub async fn lease(&self, owner: Owner) -> Result<Lease> {
        if !owner.is_brief() || owner == Owner::Replacement {
            self.show_live_page().await;
        }
        let (holding, stop) = (&self.0.ownership.holding, self.stop_signal());
        let mut changes = holding.subscribe();
        loop {
            let mut current = None;
            holding.send_if_modified(|holding| {
                current = holding.owner;
                if current.is_none() {
                    *holding = Holding { owner: Some(owner), loan: Loan::Withheld };
                }
                current.is_none()
            });
            match current {
                None => return Ok(Lease(self.clone())),
                Some(other) if !other.is_brief() => return Err(other.refusal()),
                Some(_) => drop(stop.run_until_cancelled(changes.changed()).await.ok_or(Error::Cancelled)?),
            }
        }
    }

    pub fn owner(&self) -> Option<Owner> {
        self.0.ownership.holding.borrow().owner
    }

    /// For work that takes no lease, but must not be done under that owner.
    pub fn ensure_not_held_by(&self, owner: Owner) -> Result {
        if self.owner() == Some(owner) { Err(owner.refusal()) } else { Ok(()) }
    }

    pub fn loan(&self) -> Loan {
        self.0.ownership.holding.borrow().loan
    }

    pub fn set_loan(&self, loan: Loan) {
        self.0.ownership.holding.send_modify(|holding| holding.loan = loan);
    }

    pub(crate) fn is_open_to_person(&self) -> bool {
        self.0.ownership.holding.borrow().obstacle().is_none()
    }

    /// Fails unless a person may act on the page now, by hand or by a snippet.
    pub async fn admit_person(&self) -> Result {
        if self.is_open_to_person() {
            return Ok(());
        }
        let mut holding = self.0.ownership.holding.subscribe();
        let _ = tokio::time::timeout(LOAN_TIMEOUT, holding.wait_for(|it| it.loan != Loan::Promised)).await;
        match holding.borrow().obstacle() {
            None => Ok(()),
            Some(Owner::Autopilot) => Err(invalid(
                "The autopilot is at work. Answer its question if it has one, or else pause it to take over.",
            )),
            Some(owner) => Err(owner.refusal()),
        }
    }

    /// Counts an action that has reached a page, whoever made it.
    pub fn note_action(&self) {
        self.0.ownership.actions.fetch_add(1, Ordering::Relaxed);
    }

    /// Two readings differ if something was done to a page between them.
    pub fn action_count(&self) -> u64 {
        self.0.ownership.actions.load(Ordering::Relaxed)
    }
}

#[cfg(test)]
mod tests {
    use super::{Loan, Owner, Session};
    use footlight_protocol::ErrorCode;
    use futures_util::FutureExt;

    #[tokio::test]
    async fn a_long_owner_refuses_others_until_its_lease_is_dropped() {
        let session = Session::for_test();
        let lease = session.lease(Owner::Recording).await.unwrap();
        let refusal = session.lease(Owner::Agent).await.err().unwrap();
        assert_eq!(refusal.message, "A recording is under way. Stop it first.");
        drop(lease);
        let _lease = session.lease(Owner::TestRun).await.unwrap();
        assert_eq!(session.owner(), Some(Owner::TestRun));
    }

    #[tokio::test]
    async fn a_brief_owner_is_waited_for_until_it_ends_or_stop_is_pressed() {
        let session = Session::for_test();
        let lease = session.lease(Owner::Agent).await.unwrap();
        let mut stopped = Box::pin(session.lease(Owner::TestRun));
        assert!((&mut stopped).now_or_never().is_none());
        session.stop();
        assert_eq!(stopped.await.err().unwrap().code, ErrorCode::Cancelled);

        let mut waiting = Box::pin(session.lease(Owner::TestRun));
        assert!((&mut waiting).now_or_never().is_none());
        drop(lease);
        assert!(waiting.await.is_ok());
    }

    #[tokio::test]
    async fn a_person_is_kept_out_only_by_a_run_or_an_autopilot_that_has_not_lent_the_browser() {
        for (owner, loan, is_admitted) in [
            (Owner::Recording, Loan::Withheld, true),
            (Owner::Verification, Loan::Withheld, true),
            (Owner::TestRun, Loan::Withheld, false),
            (Owner::Autopilot, Loan::Withheld, false),
            (Owner::Autopilot, Loan::Given, true),
        ] {
            let session = Session::for_test();
            let _lease = session.lease(owner).await.unwrap();
            session.set_loan(loan);
            assert_eq!(session.admit_person().await.is_ok(), is_admitted, "{owner:?}, {loan:?}");
        }
    }
}
