//! The commands that use the autopilot.

use super::plain;
use crate::{Workbench, counted};
use footlight_protocol::goal::GoalStatus;
use footlight_protocol::{ErrorCode, Failure};
use footlight_session::Result;
use std::sync::Arc;

pub async fn new(workbench: &Arc<Workbench>, name: &str) -> Result<String> {
    let reply = workbench.design_test(plain(name)).await?;
    Ok(format!("Started the test {:?}.\n{reply}", workbench.test().name))
}

pub async fn say(workbench: &Arc<Workbench>, words: &str) -> Result<String> {
    let reply = workbench.converse(Some(words)).await?;
    if workbench.autopilot().view().status == GoalStatus::Failed {
        Err(Failure::new(ErrorCode::ScriptError, reply))
    } else {
        Ok(reply)
    }
}

pub async fn goal(workbench: &Arc<Workbench>, words: &str) -> Result<String> {
    if words == "save" {
        workbench.save_goal_as_test().await?;
        return Ok(format!(
            "The test is now {:?}, with {}.",
            workbench.test().name,
            counted(workbench.test().steps.len(), "step")
        ));
    }
    let result = workbench.run_goal(words, None).await?;
    let text = result
        .steps
        .iter()
        .map(|step| format!("✓ {}", step.description))
        .chain([result.summary])
        .collect::<Vec<_>>()
        .join("\n");
    match result.status {
        GoalStatus::Done => Ok(text),
        GoalStatus::Stopped => Err(Failure::new(ErrorCode::Cancelled, text)),
        _ => Err(Failure::new(ErrorCode::ScriptError, text)),
    }
}
