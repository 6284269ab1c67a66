//! Ends a stretch of computing that is too long or has been stopped.

use footlight_protocol::{ErrorCode, Failure, Id};
use parking_lot::Mutex;
use std::time::{Duration, Instant};

/// Some built-ins never look at the interrupt flag. After this long, the process ends instead.
const GRACE: Duration = Duration::from_millis(700);
const LONG_TURN: Duration = Duration::from_millis(10);

#[derive(Default)]
pub struct Watchdog(Mutex<State>);

#[derive(Default)]
struct State {
    entry: Option<Id>,
    limit: Duration,
    turn_started: Option<Instant>,
    /// The entry to stop, and since when.
    stop: Option<(Id, Instant)>,
}

impl State {
    /// Why the current turn should end, and since when.
    fn overdue(&self) -> Option<(Failure, Instant)> {
        let started = self.turn_started?;
        if let Some((_, since)) = self.stop.filter(|(entry, _)| Some(*entry) == self.entry) {
            return Some((footlight_driver::Error::Cancelled.into(), since.max(started)));
        }
        let deadline =
            started.checked_add(self.limit).filter(|deadline| !self.limit.is_zero() && *deadline <= Instant::now())?;
        let limit = self.limit.as_millis();
        let message = format!(
            "Timeout {limit}ms exceeded: the snippet kept computing without waiting for the page. Is there an endless loop?"
        );
        Some((Failure::new(ErrorCode::Timeout, message), deadline))
    }
}

impl Watchdog {
    pub fn begin_entry(&self, entry: Id, limit: Duration) {
        let mut state = self.0.lock();
        (state.entry, state.limit) = (Some(entry), limit);
    }

    /// The entry that was running, if one was.
    pub fn end_entry(&self) -> Option<Id> {
        self.0.lock().entry.take()
    }

    pub fn entry(&self) -> Option<Id> {
        self.0.lock().entry
    }

    pub fn stop(&self, entry: Id) {
        self.0.lock().stop = Some((entry, Instant::now()));
    }

    pub fn begin_turn(&self) {
        self.0.lock().turn_started = Some(Instant::now());
    }

    pub fn end_turn(&self) {
        self.0.lock().turn_started = None;
    }

    pub fn is_long_turn(&self) -> bool {
        self.0.lock().turn_started.is_some_and(|started| started.elapsed() > LONG_TURN)
    }

    pub fn verdict(&self) -> Option<Failure> {
        self.0.lock().overdue().map(|(failure, _)| failure)
    }

    /// Why the process must end, if interrupts have not worked.
    pub fn stuck(&self) -> Option<Failure> {
        self.0.lock().overdue().filter(|(_, since)| since.elapsed() > GRACE).map(|(failure, _)| failure)
    }
}
