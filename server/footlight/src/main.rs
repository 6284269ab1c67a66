//! The `footlight` binary.

// Proving that a request's future is `Send` goes as deep as the HTTP client of a model.
#![recursion_limit = "256"]

mod cli;
mod commands;
mod error;
mod logging;
mod options;
mod server;
mod settings;

use clap::Parser;
use std::process::ExitCode;

fn main() -> ExitCode {
    if std::env::args_os().nth(1).is_some_and(|argument| argument == footlight_script::WORKER_COMMAND) {
        return footlight_script::run_worker();
    }
    commands::remove_last_reports();
    let cli = cli::Cli::parse();
    // We only pass messages between processes. One thread does that with the least delay, and keeps them in order.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let result = runtime.map_err(error::SetupError::from).and_then(|runtime| {
        let result = runtime.block_on(commands::run(cli));
        // A read of standard input cannot be stopped, and must not keep us from ending.
        runtime.shutdown_background();
        result
    });
    result.unwrap_or_else(|error| {
        eprintln!("footlight: {error}");
        ExitCode::from(2)
    })
}
