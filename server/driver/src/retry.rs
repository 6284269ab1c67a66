//! The one loop in which a read, a wait or an action is tried again. Its caller's `Progress` ends it.

use std::time::Duration;

/// For the news of what has replaced a document to arrive.
const RECOVERY_PAUSE: Duration = Duration::from_millis(5);

/// Repeats `attempt` until it has a value, with `pause` between. An error ends it, unless it `is_passing`.
pub async fn retry<T, E, Attempt: Future<Output = Result<Option<T>, E>>>(
    pause: Duration,
    is_passing: impl Fn(&E) -> bool,
    mut attempt: impl FnMut() -> Attempt,
) -> Result<T, E> {
    loop {
        let pause = match attempt().await {
            Ok(Some(value)) => return Ok(value),
            Ok(None) => pause,
            Err(error) if is_passing(&error) => RECOVERY_PAUSE,
            Err(error) => return Err(error),
        };
        if !pause.is_zero() {
            tokio::time::sleep(pause).await;
        }
    }
}
