//! What each command does.

mod eval;
mod export;
mod goal;
mod hosting;
mod prompt;
mod run;
mod serve;
mod shell;
mod terminal;

use crate::cli::{Cli, Command};
use crate::error::Result;
use crate::settings::SettingsFile;
use std::process::ExitCode;

pub async fn run(cli: Cli) -> Result<ExitCode> {
    let file = SettingsFile::load()?;
    match cli.command.unwrap_or(Command::Serve(cli.serve)) {
        Command::Serve(mut args) => {
            args.url = args.url.or(file.url.clone());
            file.fill_server(&mut args.server);
            file.fill_session(&mut args.session);
            serve::serve(args).await
        }
        Command::Shell(mut args) => {
            args.url = args.url.or(args.url_flag.take()).or(file.url.clone());
            file.fill_server(&mut args.server);
            file.fill_session(&mut args.session);
            shell::shell(args).await
        }
        Command::Run(mut args) => {
            file.fill_run(&mut args);
            file.fill_server(&mut args.server);
            file.fill_session(&mut args.session);
            run::run(args).await
        }
        Command::Goal(mut args) => {
            args.url = args.url.or(file.url.clone());
            file.fill_server(&mut args.server);
            file.fill_session(&mut args.session);
            goal::goal(args).await
        }
        Command::Export(args) => export::export(args).await,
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

/// Ends when the system asks us to stop, but not on Ctrl-C.
async fn termination() -> Result {
    #[cfg(unix)]
    tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?.recv().await;
    #[cfg(not(unix))]
    std::future::pending::<()>().await;
    Ok(())
}
