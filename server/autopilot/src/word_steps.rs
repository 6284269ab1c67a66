//! The steps of a test that have words and no code.

use crate::planner::BuiltIn;
use crate::tools::Toolbox;
use crate::user_interaction::UserInteraction;
use crate::{AppHints, Settings, note_passwords};
use footlight_session::{Result, Session, Variables};
use std::sync::Arc;
use std::time::Duration;

/// Does one, with the built-in planner. Gives the code that it came to.
pub async fn follow_words(session: &Session, words: &str, variables: Variables, timeout: Duration) -> Result<String> {
    note_passwords(words, session.secrets());
    let mut planner = BuiltIn::new(words, &AppHints::default()).map_err(|mut failure| {
        failure.message = format!("The step has no code, and its words are not understood: {words:?}. Add code, or write it as in \"Click Sign in\" or \"Type demo into Username\".");
        failure
    })?;
    let user = Arc::new(UserInteraction::new(None));
    let mut toolbox = Toolbox::new(session, Settings { timeout, ..Settings::default() }, user, variables);
    // A dialog that is open at the end is left for the next step to answer.
    while !planner.is_finished() {
        let tool = planner.decide(&toolbox).await?;
        toolbox.run(&tool).await?;
    }
    toolbox.leave_pending();
    Ok(toolbox.script.steps().map(|(_, text)| text.code).collect::<Vec<_>>().join("\n"))
}
