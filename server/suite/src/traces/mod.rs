//! Traces with no console: each failure in them, explained.

mod fix;

use crate::run::advice;
use footlight_protocol::timeline::{ExplainedFailure, TraceReport};
use footlight_protocol::{ErrorCode, Failure, invalid};
use footlight_session::{BrowserKeeper, Redacted, Result, Session, SessionOptions};
use std::path::Path;
use std::sync::Arc;

/// It fails only if none of the traces can be read.
pub async fn explain_traces(
    keeper: Arc<BrowserKeeper>,
    options: SessionOptions,
    path: &Path,
) -> Result<Redacted<TraceReport>> {
    let attempts = Session::find_traces(path).await?;
    let session =
        Session::new(keeper, SessionOptions { uses_profile: false, is_guest: false, storage_state: None, ..options });
    let mut report = TraceReport::default();
    for (index, attempt) in attempts.iter().enumerate() {
        let problem = attempt.problem.as_ref().map(|problem| format!("{}: {problem}.", attempt.path.display()));
        report.notices.extend(problem);
        if !attempt.has_failed && !attempt.is_cut_off {
            continue;
        }
        let failures = match session.load_trace(attempts.clone(), index).await {
            Ok(failures) => failures,
            Err(failure) if attempts.len() == 1 => return Err(failure),
            Err(failure) => {
                report.notices.push(failure.message);
                continue;
            }
        };
        let view = session.trace_view().unwrap_or_default();
        report.notices.extend(view.notice.map(|notice| format!("{}: {notice}", attempt.title)));
        if !failures.is_empty() {
            // Without this, a missing browser would only make for poorer explanations.
            session.keeper().browser().await?;
        }
        for failure in &failures {
            let found = session.explain_traced(failure).await;
            report.failures.push(ExplainedFailure {
                test: attempt.title.clone(),
                retry: attempt.retry,
                place: found.place,
                explanation: found.error.explanation().unwrap_or_default(),
                message: found.error.message,
                difference: view.difference.clone(),
            });
        }
    }
    session.close().await;
    if attempts.iter().all(|attempt| attempt.problem.is_some()) {
        return Err(invalid(report.notices.join("\n")));
    }
    Ok(session.secrets().mask().redact(report))
}

/// For a terminal, a log or an agent.
pub fn report_in_words(report: &TraceReport) -> String {
    let mut parts = report.notices.clone();
    for ExplainedFailure { test, retry, place, message, explanation, difference } in &report.failures {
        let failure =
            Failure::new(ErrorCode::ScriptError, "").with(|details| details.explanation = Some(explanation.clone()));
        let mut lines: Vec<_> = message.trim_end().lines().map(str::to_owned).collect();
        lines.extend((!place.is_empty()).then(|| format!("at {place}")));
        lines.push(String::new());
        lines.extend(advice(&failure));
        lines.extend(difference.iter().map(|difference| format!("Flaky: {difference}")));
        let retry = if *retry > 0 { format!(" (retry {retry})") } else { String::new() };
        let body: String = lines.iter().map(|line| format!("\n  {line}").trim_end_matches(' ').to_owned()).collect();
        parts.push(format!("✗ {test}{retry}{}", body.trim_end()));
    }
    if report.failures.is_empty() {
        parts.push("No test in these traces has failed.".to_owned());
    }
    parts.join("\n\n")
}
