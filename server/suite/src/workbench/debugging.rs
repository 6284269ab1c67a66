//! A workbench's part in `footlight debug`: it shows the run, and lets an agent read a hold and resume it.

use super::Workbench;
use super::mcp_tools::in_words;
use crate::debug::Debugger;
use crate::invalid;
use footlight_autopilot::tools::Definition;
use footlight_protocol::debug::{Halt, HaltReason, Resume, ResumeAction};
use footlight_session::Result;
use std::sync::{Arc, Weak};
use std::time::Duration;

/// Hosts give up on a tool that takes a minute.
const HOLD_TIMEOUT: Duration = Duration::from_secs(45);

#[rustfmt::skip]
pub const DEBUG_TOOLS: &[Definition] = &[
    Definition::plain("get_hold", "Wait until the user's test is held, and read where and why. The other tools then work on its page.", &[]),
    Definition::plain("resume_run", "Let the held test go on, and read its next hold. retry makes the call again, on locator if given; save writes that into the source. always lets this line's failures through.", &[("action", "continue|step|retry|skip|pause|stop|rerun"), ("locator", "string"), ("save", "boolean"), ("always", "boolean")]),
];

impl Workbench {
    pub(crate) fn attach_debugger(self: &Arc<Self>, debugger: &Arc<Debugger>) {
        if self.debugger.set(Arc::downgrade(debugger)).is_err() {
            return;
        }
        let (workbench, mut changes) = (self.clone(), debugger.watch());
        changes.mark_changed();
        tokio::spawn(self.session().closed().clone().run_until_cancelled_owned(async move {
            while changes.changed().await.is_ok() {
                workbench.publish().await;
            }
        }));
    }

    pub fn debugger(&self) -> Result<Arc<Debugger>> {
        self.debugger
            .get()
            .and_then(Weak::upgrade)
            .ok_or_else(|| invalid("No run is halted. Start one with footlight debug."))
    }

    /// Stops what is running in the session, which may be the user's own test.
    pub fn cancel(&self) {
        self.session().stop();
        if let Ok(debugger) = self.debugger() {
            debugger.stop_if_running();
        }
    }

    pub(super) async fn resume_for_agent(&self, resume: Resume) -> Result<String> {
        let debugger = self.debugger()?;
        let left = debugger.view(&[]).0.map(|halt| halt.id).filter(|_| resume.action != ResumeAction::Pause);
        let is_stopping = resume.action == ResumeAction::Stop;
        debugger.resume(resume).await?;
        if is_stopping { Ok("The run is stopped.".to_owned()) } else { self.next_hold(left).await }
    }

    /// `left` is the id of a hold that has been answered.
    pub(super) async fn next_hold(&self, left: Option<u64>) -> Result<String> {
        let debugger = self.debugger()?;
        let mut changes = debugger.watch();
        let wait = async {
            loop {
                let (halt, view) = debugger.view(&[]);
                if let Some(text) =
                    halt.filter(|halt| Some(halt.id) != left).map(|halt| described(&halt)).or(view.ending)
                {
                    return text;
                }
                let _ = changes.changed().await;
            }
        };
        let still_running = |_| "The test is still running. Call get_hold to wait on.".to_owned();
        Ok(tokio::time::timeout(HOLD_TIMEOUT, wait).await.unwrap_or_else(still_running))
    }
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
    let mut lines = vec![format!("{:?} is held {state}, at {}.", halt.test, stack.join(" < ")), halt.code.clone()];
    if let Some(error) = &halt.error {
        lines.push(format!("{}: {}", error.code, error.message));
        lines.extend(error.explanation().map(|explanation| in_words(&explanation)));
    }
    lines.retain(|line| !line.is_empty());
    lines.join("\n")
}
