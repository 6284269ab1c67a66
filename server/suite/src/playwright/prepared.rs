//! A project that its own Playwright has set up for the Test tab: web servers, `globalSetup` and set-up projects.

use super::messages::{Adaptation, MarkdownSpec, Message, ProjectSettings};
use super::{Event, HookSettings, HookedCommand, MARKDOWN_MARK, test_command};
use crate::run::RunError;
use crate::{Flags, invalid};
use footlight_session::{Result, Session, SessionOptions, cut_to};
use std::path::{Path, PathBuf};
use tokio::sync::oneshot;
use tokio::task::JoinHandle;
use tokio_util::sync::{CancellationToken, DropGuard};

const MAX_PROBLEM_LENGTH: usize = 4000;

/// Playwright tears it down when this is dropped.
pub struct PreparedProject {
    pub settings: ProjectSettings,
    release: DropGuard,
    task: JoinHandle<String>,
}

impl PreparedProject {
    /// `test` is the file of the test, which chooses among the config's projects. `stop` ends the wait.
    pub async fn start(
        config: &Path,
        test: PathBuf,
        flags: &Flags,
        owner: &Session,
        stop: &CancellationToken,
    ) -> Result<Self> {
        let refusal = |error: RunError| invalid(error.to_string());
        // Playwright empties its output folder, which has the results of the user's last run.
        let output = tempfile::tempdir().map_err(|error| refusal(error.into()))?;
        let mut command = test_command(Some(config), &owner.options().project).map_err(refusal)?;
        command.arg(MARKDOWN_MARK).arg("--output").arg(output.path());

        // A session of its own keeps the secrets of the environment from the console.
        let options = SessionOptions { is_guest: true, secrets: None, ..owner.options().clone() };
        let session = Session::new(owner.keeper().clone(), options);
        let settings = HookSettings { owns_terminal: true, only_prepares: true, ..HookSettings::default() };
        let (interrupt, released) = (CancellationToken::new(), owner.closed().child_token());
        let hooked = HookedCommand::spawn(command, &settings, flags, &session, None, interrupt.clone())
            .await
            .map_err(refusal)?;

        let (sender, ready) = oneshot::channel();
        let (flags, release) = (flags.clone(), released.clone().drop_guard());
        let task = tokio::spawn(async move {
            let problems = follow(hooked, &flags, test, sender, released).await;
            drop(output);
            session.close().await;
            session.secrets().mask().text(&problems.join("\n"))
        });
        let interrupting = interrupt.drop_guard();
        match stop.run_until_cancelled(ready).await {
            Some(Ok(settings)) => {
                interrupting.disarm();
                Ok(Self { settings, release, task })
            }
            Some(Err(_)) => {
                let problems = cut_to(task.await.unwrap_or_default().trim(), MAX_PROBLEM_LENGTH);
                Err(invalid(format!("The project's Playwright could not set up the test.\n{problems}")))
            }
            None => {
                drop(interrupting);
                let _ = task.await;
                Err(footlight_driver::Error::Cancelled.into())
            }
        }
    }

    /// Waits until its web servers have given up their ports.
    pub async fn tear_down(self) {
        drop(self.release);
        let _ = self.task.await;
    }
}

/// Gives what went wrong.
async fn follow(
    mut command: HookedCommand,
    flags: &Flags,
    test: PathBuf,
    ready: oneshot::Sender<ProjectSettings>,
    released: CancellationToken,
) -> Vec<String> {
    let (mut ready, mut problems) = (Some(ready), Vec::new());
    while let Some(Event { message, responder }) = command.next().await {
        match (message, responder) {
            (Message::Configure { version, projects }, Some(responder)) => {
                let usable = projects.iter().enumerate().filter(|(_, it)| it.is_chromium);
                let Some((project, _)) = usable.min_by_key(|(_, it)| (!test.starts_with(&it.test_dir), it.is_support))
                else {
                    problems.push("Its config has no project for Chromium.".to_owned());
                    continue;
                };
                let spec =
                    MarkdownSpec { project, path: test.clone(), title: "The Test tab".to_owned(), is_named: true };
                match Adaptation::new(flags, &version, vec![spec]) {
                    Ok(adaptation) => responder.reply(&adaptation),
                    Err(refusal) => problems.push(refusal.to_string()),
                }
            }
            (Message::RunMarkdown { settings, .. }, Some(responder)) => {
                if let Some(ready) = ready.take() {
                    let _ = ready.send(settings);
                }
                let released = released.clone();
                tokio::spawn(async move {
                    released.cancelled().await;
                    responder.reply(&"");
                });
            }
            _ if ready.is_none() => {}
            (Message::RunError { error, .. }, _) => problems.push(error.failure.message),
            (Message::TestEnded(result), _) => problems.extend(result.errors.into_iter().map(|it| it.failure.message)),
            (Message::Output { text, is_error: true, .. }, _) => problems.push(text),
            _ => {}
        }
    }
    problems
}
