//! What each command does.

mod eval;
mod serve;

use crate::cli::{Cli, Command};
use crate::error::Result;
use crate::settings::SettingsFile;
use std::process::ExitCode;

pub async fn run(cli: Cli) -> Result<ExitCode> {
    let file = SettingsFile::load()?;
    match cli.command.unwrap_or(Command::Serve(cli.serve)) {
        Command::Serve(mut args) => {
            file.fill_serve(&mut args);
            serve::serve(args).await
        }
        Command::Eval(mut args) => {
            file.fill_session(&mut args.session);
            eval::eval(args).await
        }
    }
}

/// Listens from now on, and ends on Ctrl-C or when the system asks us to stop.
#[cfg(unix)]
fn shutdown_signal() -> Result<impl Future<Output = ()>> {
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
fn shutdown_signal() -> Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { drop(interrupt.recv().await) })
}
