//! The signals by which the system and the user ask us to stop.

use crate::error::Result;
use tokio_util::sync::CancellationToken;

/// Listens from now on, and ends on Ctrl-C or when the system asks us to stop.
#[cfg(unix)]
pub fn shutdown_signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
pub fn shutdown_signal() -> Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}

/// Cancelled by `shutdown_signal`.
pub fn interruption() -> Result<CancellationToken> {
    let (interrupted, signal) = (CancellationToken::new(), shutdown_signal()?);
    let token = interrupted.clone();
    tokio::spawn(async move {
        signal.await;
        token.cancel();
    });
    Ok(interrupted)
}

/// Ends when the system asks us to stop, but not on Ctrl-C.
pub async fn termination() -> Result {
    #[cfg(unix)]
    tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?.recv().await;
    #[cfg(not(unix))]
    std::future::pending::<()>().await;
    Ok(())
}
