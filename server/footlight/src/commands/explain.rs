//! `footlight explain`: why each test in some traces has failed.

use super::terminal::{harmless, say};
use crate::cli::ExplainArgs;
use crate::error::Result;
use footlight_session::BrowserKeeper;
use footlight_suite::traces::{explain_traces, report_in_words};
use std::process::ExitCode;
use std::sync::Arc;

pub async fn explain(args: ExplainArgs) -> Result<ExitCode> {
    // It needs no window and none of the user's tabs.
    let footlight_driver::LaunchOptions { executable, no_sandbox, .. } = args.session.launch_options()?;
    let keeper = Arc::new(BrowserKeeper::new(footlight_driver::LaunchOptions {
        executable,
        no_sandbox,
        prefers_shell: true,
        ..Default::default()
    }));
    let interrupted = super::signals::shutdown_signal()?;
    let report = tokio::select! {
        report = explain_traces(keeper.clone(), args.session.session_options(None)?, &args.path) => report,
        () = interrupted => Err(footlight_driver::Error::Cancelled.into()),
    };
    if let Ok(report) = &report {
        say(&if args.json { serde_json::json!(report).to_string() } else { harmless(&report_in_words(report)) });
    }
    keeper.close().await;
    Ok(report.map(|_| ExitCode::SUCCESS)?)
}
