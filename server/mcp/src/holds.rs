//! Lets an agent read a hold of `footlight debug`, and resume it.

use crate::tools::in_words;
use footlight_protocol::debug::{Halt, HaltReason, Resume, ResumeAction};
use footlight_session::Result;
use footlight_suite::debug::Debugger;
use std::time::Duration;

/// Hosts give up on a tool that takes a minute.
const HOLD_TIMEOUT: Duration = Duration::from_secs(45);

pub async fn resume(debugger: &Debugger, resume: Resume) -> Result<String> {
    let left = debugger.view(&[]).0.map(|halt| halt.id).filter(|_| resume.action != ResumeAction::Pause);
    let is_stopping = resume.action == ResumeAction::Stop;
    debugger.resume(resume).await?;
    if is_stopping { Ok("The run is stopped.".to_owned()) } else { next_hold(debugger, left).await }
}

/// `left` is the id of a hold that has been answered.
pub async fn next_hold(debugger: &Debugger, left: Option<u64>) -> Result<String> {
    let mut changes = debugger.watch();
    let wait = async {
        loop {
            let (halt, view) = debugger.view(&[]);
            if let Some(text) = halt.filter(|halt| Some(halt.id) != left).map(|halt| described(&halt)).or(view.ending) {
                return text;
            }
            let _ = changes.changed().await;
        }
    };
    let still_running = |_| "The test is still running. Call get_hold to wait on.".to_owned();
    Ok(tokio::time::timeout(HOLD_TIMEOUT, wait).await.unwrap_or_else(still_running))
}

fn described(halt: &Halt) -> String {
    let state = match halt.reason {
        HaltReason::Call => "on a call that has failed",
        HaltReason::Timeout => "on a call that is still waiting, just before it would time out",
        HaltReason::Test => "after it has failed",
        _ if halt.error.is_some() => "on a call that is still waiting",
        _ => "before its next call",
    };
    let stack: Vec<_> = halt.stack.iter().map(ToString::to_string).collect();
    let mut lines = vec![format!("{:?} is paused {state}, at {}.", halt.test, stack.join(" < ")), halt.code.clone()];
    if let Some(error) = &halt.error {
        lines.push(format!("{}: {}", error.code, error.message));
        lines.extend(error.explanation().map(|explanation| in_words(&explanation)));
    }
    lines.retain(|line| !line.is_empty());
    lines.join("\n")
}
