//! The `footlight` binary.

mod cli;
mod commands;
mod error;
mod server;
mod settings;

use clap::Parser;
use std::process::ExitCode;
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

fn main() -> ExitCode {
    if std::env::args_os().nth(1).is_some_and(|argument| argument == footlight_script::WORKER_COMMAND) {
        return footlight_script::run_worker();
    }
    let cli = cli::Cli::parse();
    let level = std::env::var("FOOTLIGHT_LOG").ok().and_then(|level| level.parse().ok());
    let level = level.unwrap_or(LevelFilter::WARN);
    // It logs the body of each refusal, in which a server may quote the key.
    let without_genai = Targets::new().with_default(level).with_target("genai", LevelFilter::OFF);
    tracing_subscriber::fmt().with_writer(std::io::stderr).with_max_level(level).finish().with(without_genai).init();
    // We only pass messages between processes. One thread does that with the least delay, and keeps them in order.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let result = runtime.map_err(error::SetupError::from).and_then(|runtime| runtime.block_on(commands::run(cli)));
    result.unwrap_or_else(|error| {
        eprintln!("footlight: {error}");
        ExitCode::from(2)
    })
}
