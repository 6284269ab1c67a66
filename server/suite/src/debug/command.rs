//! Runs the user's command under the debugger, and again whenever they ask for that.

use super::{DebugEvent, Debugger};
use crate::Flags;
use crate::playwright::messages::{Adaptation, Message};
use crate::playwright::{Event, HookSettings, HookedCommand};
use crate::run::RunError;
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
        while let Some(Event { message, responder }) = hooked.next().await {
            match (message, responder) {
                (Message::Configure { .. }, Some(responder)) => responder.reply(&Adaptation::new(flags, Vec::new())),
                (Message::Output { text, .. }, _) => debugger.tell(DebugEvent::Notice(&text)),
                _ => {}
            }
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
    debugger
        .finish(
            [format!("The command has ended with exit code {code}.")]
                .into_iter()
                .chain(notes)
                .collect::<Vec<_>>()
                .join(" "),
        )
        .await;
    Ok(code)
}
