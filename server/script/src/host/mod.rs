//! The server's side of a worker: starting its process, and asking things of it.

mod call_table;
mod calls;

mod fence;
mod files;
mod handles;
mod har;
mod inquiry;
mod modules;
mod params;
mod relay;
mod secrets;
mod serve;

pub use calls::Call;
pub use params::Target;

use crate::WORKER_COMMAND;
use crate::assist::AssistRequest;
use crate::console::VARIABLES_LOST;
use crate::wire::{DoneMessage, ToRuntime, ToWorker};

use footlight_driver::{Error, Id, next_id};
use footlight_protocol::call_log::Outcome;
use footlight_protocol::{ErrorCode, Failure};
use footlight_session::{Fence, Result, Session};
use relay::{PendingRequest, Relay};
use serde::de::DeserializeOwned;
use serve::Binding;
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;

/// The worker ends itself sooner than this if it cannot stop an entry.
const STOP_TIME: Duration = Duration::from_secs(2);
/// Help with text is dropped if the worker is too busy to give it.
const ASSIST_TIME: Duration = Duration::from_secs(3);

/// Whose code a worker runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WorkerRole {
    /// It alone answers the session's routes, dialogs and exposed functions.
    Console,
    Plugin,
}

pub struct Worker {
    binding: Arc<Binding>,
    requests: mpsc::UnboundedSender<(String, PendingRequest)>,
    ended: CancellationToken,
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.ended.cancel();
    }
}

impl Worker {
    pub async fn start(Process { child, input, output }: Process, session: &Session, role: WorkerRole) -> Result<Self> {
        for context in session.contexts().iter().filter(|_| role == WorkerRole::Console) {
            context.forget_script().await?;
        }
        let binding = Arc::new(Binding::new(session.clone(), role));
        let (requests, queue) = mpsc::unbounded_channel();
        let ended = session.closed().child_token();
        let relay = Relay::new(binding.clone(), input).serve(child, output, queue);
        tokio::spawn(ended.clone().run_until_cancelled_owned(relay));
        Ok(Self { binding, requests, ended })
    }

    pub fn has_ended(&self) -> bool {
        self.ended.is_cancelled() || self.requests.is_closed()
    }

    pub fn set_fence(&self, fence: Option<Arc<dyn Fence>>) {
        *self.binding.fence.lock() = fence;
    }

    pub fn begin_entry(&self, caller: footlight_protocol::call_log::Caller) {
        *self.binding.caller.lock() = Some(caller);
        *self.binding.last_inquiry.lock() = None;
    }

    pub fn end_entry(&self) {
        *self.binding.caller.lock() = None;
    }

    pub fn knows(&self, page: Id) -> bool {
        self.binding.known_pages.lock().contains(&page)
    }

    /// Whether, since the last time of asking, the snippet has left code of its own running in a page.
    pub fn left_code_running(&self) -> bool {
        !std::mem::take(&mut *self.binding.unfinished_code.lock()).is_empty()
    }

    pub fn last_inquiry(&self) -> Option<footlight_session::Inquiry> {
        self.binding.last_inquiry.lock().take()
    }

    pub async fn run(&self, entry_id: Id, command: ToWorker, stop: &CancellationToken) -> Result<Outcome> {
        let (sender, mut done) = oneshot::channel();
        let _ = self.requests.send((command.line(), PendingRequest::Entry(entry_id, sender)));
        let done = match stop.run_until_cancelled(&mut done).await {
            Some(done) => done.ok(),
            None => {
                let _ = self.requests.send((ToWorker::Stop { entry_id }.line(), PendingRequest::None));
                tokio::time::timeout(STOP_TIME, done).await.ok().and_then(std::result::Result::ok)
            }
        };
        let last_words = match done {
            Some(DoneMessage { outcome: Some(outcome), .. }) => return Ok(outcome),
            Some(DoneMessage { error: Some(failure), worker_ended: false, .. }) => return Err(failure),
            Some(DoneMessage { error: Some(failure), .. }) => failure,
            _ if stop.is_cancelled() => Error::Cancelled.into(),
            _ => Failure::over_limit("The snippet was too much for its process: nested too deeply, or out of memory."),
        };
        self.ended.cancel();
        Err(Failure { message: format!("{last_words}\n{VARIABLES_LOST}"), ..last_words })
    }

    pub async fn assist<T: DeserializeOwned>(&self, page: Id, request: &AssistRequest<'_>) -> Option<T> {
        let (id, (sender, answer)) = (next_id(), oneshot::channel());
        self.requests
            .send((ToRuntime::Assist { id, page, request }.line(), PendingRequest::Assist(id, sender)))
            .ok()?;
        serde_json::from_value(tokio::time::timeout(ASSIST_TIME, answer).await.ok()?.ok()?).ok()
    }
}

/// A worker's process, which loads the runtime while it waits for a session.
pub struct Process {
    child: Child,
    input: ChildStdin,
    output: ChildStdout,
}

impl Process {
    pub fn spawn() -> Result<Self> {
        let failed = |error| Failure::new(ErrorCode::ScriptError, format!("The snippet worker did not start: {error}"));
        Self::try_spawn().map_err(failed)
    }

    /// Sends one line, and gives the one that comes back.
    pub async fn ask_once(mut self, line: &str) -> Option<String> {
        use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
        self.input.write_all(line.as_bytes()).await.ok()?;
        BufReader::new(self.output).lines().next_line().await.ok()?
    }

    fn try_spawn() -> std::io::Result<Self> {
        // On Linux this name still works after an upgrade has replaced the file.
        let program = if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { std::env::current_exe()? };
        let mut command = Command::new(program);
        command.arg(WORKER_COMMAND).stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true);
        #[cfg(unix)]
        command.arg0("footlight").process_group(0);
        let mut child = command.spawn()?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).ok_or(std::io::ErrorKind::BrokenPipe)?;
        Ok(Self { child, input, output })
    }
}
