//! State that events change and calls wait on.

use parking_lot::{Mutex, MutexGuard};
use tokio::sync::Notify;
use tokio::sync::futures::Notified;

pub(crate) struct Watched<S> {
    state: Mutex<S>,
    changed: Notify,
}

impl<S> Watched<S> {
    pub fn new(state: S) -> Self {
        Self { state: Mutex::new(state), changed: Notify::new() }
    }

    /// For reading, and for changes that nobody waits for.
    pub fn lock(&self) -> MutexGuard<'_, S> {
        self.state.lock()
    }

    /// Changes the state, and wakes whoever waits on it.
    pub fn update<T>(&self, change: impl FnOnce(&mut S) -> T) -> T {
        let result = change(&mut self.lock());
        self.changed.notify_waiters();
        result
    }

    /// Counts from this call, not from its first poll.
    pub fn next_update(&self) -> Notified<'_> {
        self.changed.notified()
    }

    /// Waits until `check` gives an answer.
    pub async fn wait<T>(&self, mut check: impl FnMut(&mut S) -> Option<T>) -> T {
        loop {
            let updated = self.next_update();
            if let Some(answer) = check(&mut self.lock()) {
                return answer;
            }
            updated.await;
        }
    }
}
