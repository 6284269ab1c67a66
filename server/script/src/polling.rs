//! Polls for a moment in place of sleeping. Most replies come within that time, and on a virtual machine waking a core
//! that has gone idle costs as much as a quick call.

use std::cell::Cell;
use std::time::{Duration, Instant};

const REPLY_TIME: Duration = Duration::from_millis(8);
/// As long as a script takes to send its next entry.
const NEXT_ENTRY_TIME: Duration = Duration::from_millis(1);
/// To be kept off the core for this long, time after time, shows that the machine is busy, and there giving way only
/// loses our turn. Once is only the browser drawing a frame.
const LONG_ABSENCE: Duration = Duration::from_millis(3);
const MAX_ABSENCES: u8 = 3;
const REST_TIME: Duration = Duration::from_millis(250);

thread_local! {
    static RESTING_UNTIL: Cell<Option<Instant>> = const { Cell::new(None) };
    static ABSENCES_IN_A_ROW: Cell<u8> = const { Cell::new(0) };
}

/// Gives way to any other work as it polls. It never ends.
pub async fn stay_awake(since: Instant, is_entry_running: bool) {
    let time = if is_entry_running { REPLY_TIME } else { NEXT_ENTRY_TIME };
    while since.elapsed() < time && RESTING_UNTIL.get().is_none_or(|until| Instant::now() >= until) {
        tokio::task::yield_now().await;
        let left = Instant::now();
        std::thread::yield_now();
        let absences = if left.elapsed() > LONG_ABSENCE { ABSENCES_IN_A_ROW.get().saturating_add(1) } else { 0 };
        ABSENCES_IN_A_ROW.set(absences);
        if absences >= MAX_ABSENCES {
            RESTING_UNTIL.set(Some(Instant::now() + REST_TIME));
        }
    }
    std::future::pending().await
}
