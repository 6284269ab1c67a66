//! Traces on standard error, and the events of `--event-log`. Nothing leaves the machine.

use crate::error::{Result, SetupError};
use footlight_session::EXECUTIONS;
use std::fs::File;
use std::path::Path;
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::fmt;
use tracing_subscriber::prelude::*;

pub fn start(event_log: Option<&Path>) -> Result {
    let asked = std::env::var("FOOTLIGHT_LOG").ok().filter(|text| !text.is_empty()).and_then(|text| text.parse().ok());
    let asked = asked.unwrap_or_else(|| Targets::new().with_default(LevelFilter::WARN));
    // These log the bodies of messages, in which there may be a key or a password.
    let ours = asked.with_target("genai", LevelFilter::OFF).with_target("rmcp", LevelFilter::OFF);
    let open = |path: &Path| {
        File::options().create(true).append(true).open(path).map_err(|error| SetupError::file(path, error))
    };
    let events = event_log.map(open).transpose()?.map(|file| {
        let layer = fmt::layer().json().flatten_event(true).with_span_list(false).with_writer(file);
        layer.with_filter(Targets::new().with_target(EXECUTIONS, LevelFilter::INFO))
    });
    tracing_subscriber::registry()
        .with(fmt::layer().with_writer(std::io::stderr).with_filter(ours))
        .with(events)
        .init();
    Ok(())
}
