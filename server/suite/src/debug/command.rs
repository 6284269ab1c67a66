//! Runs the user's command under the debugger, and again whenever they ask for that.

use super::{DebugEvent, Debugger};
use crate::Flags;
use crate::playwright::messages::{Adaptation, Message, ProjectFacts};
use crate::playwright::{Event, HookSettings, HookedCommand};
use crate::run::{RunError, profile_state};
use serde_json::json;
use std::ffi::OsString;
use std::sync::Arc;
use tokio::process::Command;
use tokio_util::sync::CancellationToken;

const NO_BROWSER: &str =
    "The command started no browser through Playwright on this machine, so there was none to show.";

/// Gives the exit code.
pub async fn debug_command(
    program: &OsString,
    arguments: &[OsString],
    flags: &Flags,
    debugger: &Arc<Debugger>,
    interrupted: &CancellationToken,
) -> Result<u8, RunError> {
    let mut settings = HookSettings { holds: true, ..HookSettings::default() };
    let hooked = loop {
        // On Windows `npx` is a script, which is not found without its extension.
        let mut command = Command::new(which::which(program).map_or(program.clone(), OsString::from));
        command.args(arguments);
        let stop = debugger.begin_run(interrupted).await;
        let mut hooked =
            HookedCommand::spawn(command, &settings, flags, debugger.session(), Some(debugger), stop).await?;
        let mut refusal = None;
        while let Some(Event { message, responder }) = hooked.next().await {
            match (message, responder) {
                (Message::Configure { version, projects }, Some(responder)) => {
                    match adaptation(flags, debugger, &version, &projects).await {
                        Ok(adaptation) => responder.reply(&adaptation),
                        Err(error) => refusal = Some(error),
                    }
                }
                (Message::Output { text, .. }, _) => debugger.tell(DebugEvent::Notice(&text)),
                _ => {}
            }
        }
        if let Some(refusal) = refusal {
            return Err(refusal);
        }
        match debugger.take_rerun().filter(|_| !interrupted.is_cancelled()) {
            Some(rerun) => settings.only = rerun.test,
            None => break hooked,
        }
    };
    let objections = debugger.objections(None);
    let no_browser = (!hooked.has_launched_browser && objections.is_empty()).then(|| NO_BROWSER.to_owned());
    let notes: Vec<_> = objections.iter().cloned().chain(no_browser).chain(debugger.caveat()).collect();
    for note in &notes {
        debugger.tell(DebugEvent::Notice(note));
    }
    let code = if hooked.exit_code() == 0 && !objections.is_empty() { 1 } else { hooked.exit_code() };
    let ending = format!("The command has ended with exit code {code}. {}", notes.join(" "));
    debugger.finish(ending.trim_end().to_owned()).await;
    Ok(code)
}

async fn adaptation(
    flags: &Flags,
    debugger: &Debugger,
    version: &str,
    projects: &[ProjectFacts],
) -> Result<Adaptation, RunError> {
    let mut adaptation = Adaptation::new(flags, version, Vec::new())?;
    let addresses = projects.iter().filter_map(|project| project.base_url.as_deref());
    if let Some(state) = profile_state(debugger.session().keeper(), flags, addresses).await? {
        adaptation.r#use.insert("storageState".to_owned(), json!(state));
    }
    Ok(adaptation)
}
