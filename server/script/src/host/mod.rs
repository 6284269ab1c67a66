//! The server's side of a worker: the process, and the loop that serves its calls and tells it of events.

mod calls;
mod files;
mod handles;
mod serve;

use crate::WORKER_COMMAND;
use crate::console::VARIABLES_LOST;
use crate::wire::{self, CallMessage, DoneMessage, EntrySettings, FOR_RUNTIME, MessageType, ToRuntime, ToWorker};
use footlight_driver::{Context, Error, Event, Id};
use footlight_protocol::call_log::Outcome;
use footlight_protocol::{ErrorCode, Failure};
use footlight_session::{CallRecorder, Result, Session};
use futures_util::StreamExt;
use futures_util::future::BoxFuture;
use futures_util::stream::FuturesUnordered;
use parking_lot::Mutex;
use serde_json::Value;
use serve::Binding;
use std::collections::{HashMap, HashSet};
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::{CancellationToken, DropGuard};

/// The worker ends itself sooner than this if it cannot stop an entry.
const STOP_TIME: Duration = Duration::from_secs(2);

/// The worker is gone, and this is what its entry failed with.
pub struct Ended(pub Failure);

pub struct Worker {
    context: Context,
    lines: mpsc::UnboundedSender<String>,
    entries: mpsc::UnboundedSender<(ToWorker, oneshot::Sender<DoneMessage>)>,
    known_pages: Arc<Mutex<HashSet<Id>>>,
    _end_with_us: DropGuard,
}

impl Worker {
    pub async fn start(session: &Session, context: Context) -> Result<Self> {
        let (child, input, output) = spawn().map_err(|error| {
            Failure::new(ErrorCode::ScriptError, format!("The snippet worker did not start: {error}"))
        })?;
        context.forget_script().await?;
        let (lines, outgoing) = mpsc::unbounded_channel();
        let (entries, entry_queue) = mpsc::unbounded_channel();
        let ended = session.closed().child_token();
        let host = Host {
            events: context.subscribe(),
            questions: session.questions(),
            binding: Arc::new(Binding::new(session.clone(), context.clone())),
            lines: lines.clone(),
            known_pages: Arc::default(),
            running: FuturesUnordered::new(),
            pending: HashMap::new(),
            entry: None,
        };
        let known_pages = host.known_pages.clone();
        tokio::spawn(write_lines(input, outgoing));
        tokio::spawn(ended.clone().run_until_cancelled_owned(host.serve(child, output, entry_queue)));
        Ok(Self { context, lines, entries, known_pages, _end_with_us: ended.drop_guard() })
    }

    pub fn context(&self) -> &Context {
        &self.context
    }

    pub fn has_ended(&self) -> bool {
        self.entries.is_closed()
    }

    pub fn knows(&self, page: Id) -> bool {
        self.known_pages.lock().contains(&page)
    }

    pub async fn run(
        &self,
        code: &str,
        settings: EntrySettings,
        stop: &CancellationToken,
    ) -> std::result::Result<Result<Outcome>, Ended> {
        let entry_id = settings.entry_id;
        let (sender, mut done) = oneshot::channel();
        let _ = self.entries.send((ToWorker::Run { code: code.to_owned(), settings }, sender));
        let done = match stop.run_until_cancelled(&mut done).await {
            Some(done) => done.ok(),
            None => {
                let _ = self.lines.send(line_for(&ToWorker::Stop { entry_id }));
                tokio::time::timeout(STOP_TIME, done).await.ok().and_then(std::result::Result::ok)
            }
        };
        match done {
            Some(DoneMessage { error: Some(mut failure), .. }) => match failure.details.remove("workerEnded") {
                Some(_) => Err(Ended(failure)),
                None => Ok(Err(failure)),
            },
            Some(DoneMessage { outcome: Some(outcome), .. }) => Ok(Ok(outcome)),
            _ if stop.is_cancelled() => Err(Ended(Error::Cancelled.into())),
            _ => {
                let message = format!(
                    "The snippet was too much for its process: nested too deeply, or out of memory.\n{VARIABLES_LOST}"
                );
                Err(Ended(Failure::new(ErrorCode::LimitExceeded, message)))
            }
        }
    }
}

fn spawn() -> std::io::Result<(Child, ChildStdin, ChildStdout)> {
    // On Linux this name still works after an upgrade has replaced the file.
    let program = if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { std::env::current_exe()? };
    let mut command = Command::new(program);
    command.arg(WORKER_COMMAND).stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true);
    #[cfg(unix)]
    command.arg0("footlight").process_group(0);
    let mut child = command.spawn()?;
    let (input, output) = child.stdin.take().zip(child.stdout.take()).ok_or(std::io::ErrorKind::BrokenPipe)?;
    Ok((child, input, output))
}

fn line_for(command: &ToWorker) -> String {
    serde_json::to_string(command).unwrap_or_default() + "\n"
}

async fn write_lines(mut input: ChildStdin, mut lines: mpsc::UnboundedReceiver<String>) {
    let mut batch = Vec::new();
    while lines.recv_many(&mut batch, 256).await > 0 && input.write_all(batch.concat().as_bytes()).await.is_ok() {
        batch.clear();
    }
}

/// A call that has not been answered. Dropping it cancels the work.
struct Pending {
    recorder: Option<CallRecorder>,
    succeeded: bool,
    _cancel: DropGuard,
}

impl Drop for Pending {
    fn drop(&mut self) {
        self.recorder.iter().for_each(|recorder| recorder.end(self.succeeded));
    }
}

struct Host {
    binding: Arc<Binding>,
    events: mpsc::UnboundedReceiver<Event>,
    /// The dialogs and file choosers that the session has left to this snippet.
    questions: mpsc::UnboundedReceiver<Event>,
    lines: mpsc::UnboundedSender<String>,
    known_pages: Arc<Mutex<HashSet<Id>>>,
    running: FuturesUnordered<BoxFuture<'static, (u64, Result<Value>)>>,
    pending: HashMap<u64, Pending>,
    entry: Option<(Id, oneshot::Sender<DoneMessage>)>,
}

impl Host {
    async fn serve(
        mut self,
        _child: Child,
        output: ChildStdout,
        mut entries: mpsc::UnboundedReceiver<(ToWorker, oneshot::Sender<DoneMessage>)>,
    ) {
        let mut output = BufReader::with_capacity(64 * 1024, output).lines();
        loop {
            tokio::select! {
                // Calls first, so that they start in the order they were made and a flood of events cannot starve them.
                biased;
                Some((id, result)) = self.running.next() => self.reply(id, &result),
                line = output.next_line() => match line {
                    Ok(Some(line)) => self.on_line(&line).unwrap_or_else(|error| self.on_unreadable(&error)),
                    _ => return,
                },
                Some((command, done)) = entries.recv() => {
                    self.catch_up();
                    if let ToWorker::Run { settings, .. } = &command {
                        self.entry = Some((settings.entry_id, done));
                    }
                    let _ = self.lines.send(line_for(&command));
                }
                Some(question) = self.questions.recv() => {
                    self.catch_up();
                    self.forward(&question);
                }
                Some(event) = self.events.recv() => self.on_event(&event),
            }
        }
    }

    fn tell(&self, message: &ToRuntime) {
        let _ = self.lines.send(format!("{FOR_RUNTIME}{}\n", serde_json::to_string(message).unwrap_or_default()));
    }

    /// Sends the events so far, since the runtime must hear of them before what they led to.
    fn catch_up(&mut self) {
        while let Ok(event) = self.events.try_recv() {
            self.on_event(&event);
        }
    }

    fn on_event(&self, event: &Event) {
        match event {
            Event::Dialog { .. } | Event::FileChooser { .. } | Event::TabChanged { .. } => return,
            Event::Page { page, .. } => drop(self.known_pages.lock().insert(*page)),
            _ => {}
        }
        self.forward(event);
    }

    fn forward(&self, event: &Event) {
        self.binding.handles.keep_from(event);
        self.tell(&ToRuntime::Event { event });
    }

    fn reply(&mut self, id: u64, result: &Result<Value>) {
        if let Some(mut pending) = self.pending.remove(&id) {
            pending.succeeded = result.as_ref().is_ok_and(|value| value.get("pass") != Some(&Value::Bool(false)));
            self.catch_up();
            self.tell(&ToRuntime::Reply { id, result: result.as_ref().ok(), error: result.as_ref().err() });
        }
    }

    fn on_line(&mut self, line: &str) -> serde_json::Result<()> {
        match serde_json::from_str::<wire::Tagged>(line)?.r#type {
            MessageType::Call => self.start_call(serde_json::from_str(line)?),
            MessageType::End => {
                let wire::EndMessage { id, error } = serde_json::from_str(line)?;
                self.pending.remove(&id).iter_mut().for_each(|pending| pending.succeeded = error.is_none());
            }
            MessageType::Console => {
                let wire::ConsoleMessage { level, text } = serde_json::from_str(line)?;
                self.binding.session.log().print(&level, &text);
            }
            MessageType::Done => self.finish(serde_json::from_str(line)?),
        }
        Ok(())
    }

    fn finish(&mut self, message: DoneMessage) {
        if let Some((_, done)) = self.entry.take_if(|(id, _)| *id == message.entry_id) {
            let _ = done.send(message);
        }
    }

    /// It may have been the entry's result, and then nothing else would end the entry.
    fn on_unreadable(&mut self, error: &serde_json::Error) {
        let error = Failure::new(
            ErrorCode::ScriptError,
            format!("The snippet produced something that cannot be read: {error}"),
        );
        let entry_id = self.entry.as_ref().map_or(0, |(id, _)| *id);
        self.finish(DoneMessage { entry_id, outcome: None, error: Some(error) });
    }

    fn start_call(&mut self, mut call: CallMessage) {
        let cancel = CancellationToken::new();
        let recorder = call.title.take().map(|title| self.binding.session.log().begin_call(title));
        self.pending.insert(
            call.id,
            Pending { recorder: recorder.clone(), succeeded: false, _cancel: cancel.clone().drop_guard() },
        );
        let binding = self.binding.clone();
        self.running.push(Box::pin(async move { (call.id, binding.answer(call, cancel, recorder).await) }));
    }
}
