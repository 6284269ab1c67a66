//! Asks the model one short thing, to learn whether it can be used.

use crate::Settings;
use crate::planner::{Connection, Look, ModelPlanner};
use crate::user_interaction::UserInteraction;
use footlight_protocol::{ErrorCode, Failure};
use footlight_session::{Mask, Result};
use std::path::Path;

/// Says what was found. The request is a real one, with the tools, and has no page in it.
pub async fn try_model(settings: &Settings, project: &Path) -> Result<String> {
    let Some(model) = settings.model.clone() else {
        return Ok("none is set, so goals go to the built-in planner. Set one with --model.".to_owned());
    };
    let label = model.label.clone();
    let outside = match &settings.outside_server {
        Some(server) => Some(server.connect(&settings.outside_code_tools).await?),
        None => None,
    };
    let connection = Connection::new(model, project, settings.model_timeout, false)?;
    let mut planner =
        ModelPlanner::new(connection, "Goal: call done, with the result \"ready\".".to_owned(), outside.as_ref());
    let decision = planner
        .decide(Look { text: "<page>\n</page>", image: None }, &Mask::default(), &UserInteraction::new(None))
        .await?;
    if decision.calls.is_empty() {
        let message = format!("{label} answers, but called no tool. The autopilot needs a model that can call tools.");
        return Err(Failure::new(ErrorCode::ModelFailed, message));
    }
    Ok(format!("{label} answers, and calls tools"))
}
