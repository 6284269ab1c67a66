//! The loop between a worker and its session: it serves the worker's calls and tells it of events, in order.

use super::WorkerRole;
use super::serve::{Answer, Binding, has_failed};
use crate::wire::{self, CallMessage, DoneMessage, MessageType, ToRuntime};
use footlight_driver::{Event, Id};
use footlight_protocol::{ErrorCode, Failure};
use footlight_session::CallRecorder;
use futures_util::StreamExt;
use futures_util::future::BoxFuture;
use futures_util::stream::FuturesUnordered;
use serde_json::Value;
use std::collections::HashMap;
use std::sync::Arc;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdin, ChildStdout};
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::{CancellationToken, DropGuard};

/// Who waits for the answer to a line that is sent to the worker.
pub enum PendingRequest {
    None,
    Entry(Id, oneshot::Sender<DoneMessage>),
    Assist(Id, oneshot::Sender<Value>),
}

/// A call that has not been answered. Dropping it cancels the work.
struct Pending {
    recorder: Option<CallRecorder>,
    succeeded: bool,
    _cancel: DropGuard,
}

impl Drop for Pending {
    fn drop(&mut self) {
        if let Some(recorder) = &self.recorder {
            recorder.end(self.succeeded);
        }
    }
}

pub struct Relay {
    binding: Arc<Binding>,
    events: mpsc::UnboundedReceiver<(Id, Event)>,
    /// The dialogs and file choosers that the session has left to this snippet.
    questions: mpsc::UnboundedReceiver<(Id, Event)>,
    to_worker: mpsc::UnboundedSender<Vec<u8>>,
    /// It belongs to the worker's next message.
    body: Option<Vec<u8>>,
    running: FuturesUnordered<BoxFuture<'static, (u64, Answer)>>,
    pending: HashMap<u64, Pending>,
    entry: Option<(Id, oneshot::Sender<DoneMessage>)>,
    /// What the running entry was translated to.
    javascript: Option<String>,
    assists: HashMap<Id, oneshot::Sender<Value>>,
}

async fn write_in_batches(mut input: ChildStdin, mut outgoing: mpsc::UnboundedReceiver<Vec<u8>>) {
    let mut batch = Vec::new();
    while outgoing.recv_many(&mut batch, 256).await > 0 && input.write_all(&batch.concat()).await.is_ok() {
        batch.clear();
    }
}

impl Relay {
    pub fn new(binding: Arc<Binding>, input: ChildStdin) -> Self {
        let (to_worker, outgoing) = mpsc::unbounded_channel();
        tokio::spawn(write_in_batches(input, outgoing));
        Self {
            events: binding.session.events(),
            questions: match binding.role {
                WorkerRole::Console => binding.session.questions(),
                WorkerRole::Plugin => mpsc::unbounded_channel().1,
            },
            binding,
            to_worker,
            body: None,
            running: FuturesUnordered::new(),
            pending: HashMap::new(),
            entry: None,
            javascript: None,
            assists: HashMap::new(),
        }
    }

    /// Runs until the worker ends. Dropping the future ends the worker.
    pub async fn serve(
        mut self,
        _child: Child,
        output: ChildStdout,
        mut requests: mpsc::UnboundedReceiver<(String, PendingRequest)>,
    ) {
        let mut output = BufReader::with_capacity(64 * 1024, output).lines();
        loop {
            tokio::select! {
                // Calls come before new lines, so that they start in the order they were made.
                biased;
                Some((line, request)) = requests.recv() => self.send_request(line, request),
                Some((id, answer)) = self.running.next() => self.reply(id, answer),
                line = output.next_line() => {
                    let Ok(Some(line)) = line else { return };
                    if let Some(length) = wire::body_length(&line) {
                        let _ = output.get_mut().take(length).read_to_end(self.body.insert(Vec::new())).await;
                    } else if let Err(error) = self.on_line(&line) {
                        self.on_unreadable(&error);
                    }
                }
                Some((context, question)) = self.questions.recv() => {
                    self.catch_up();
                    self.forward(context, &question);
                }
                Some(event) = self.events.recv() => self.on_event(&event),
            }
        }
    }

    fn send_request(&mut self, line: String, request: PendingRequest) {
        match request {
            PendingRequest::None => {}
            PendingRequest::Entry(id, done) => {
                self.entry = Some((id, done));
                self.javascript = None;
            }
            PendingRequest::Assist(id, answer) => {
                self.assists.retain(|_, waiting| !waiting.is_closed());
                self.assists.insert(id, answer);
            }
        }
        self.catch_up();
        self.send(line);
    }

    fn send(&self, bytes: impl Into<Vec<u8>>) {
        let _ = self.to_worker.send(bytes.into());
    }

    /// Sends the events so far, since the runtime must hear of them before what they led to.
    fn catch_up(&mut self) {
        while let Ok(event) = self.events.try_recv() {
            self.on_event(&event);
        }
    }

    fn on_event(&self, (context, event): &(Id, Event)) {
        match event {
            Event::Recorder(_) | Event::PageChanged { .. } | Event::Copied => return,
            Event::Dialog { .. } | Event::FileChooser { .. } | Event::TabChanged { .. } => return,
            Event::Route { .. } | Event::Binding { .. } | Event::LocatorHandler { .. }
                if self.binding.role == WorkerRole::Plugin =>
            {
                return;
            }
            Event::Page { page, .. } => self.binding.known_pages.lock().extend([*page]),
            _ => {}
        }
        self.forward(*context, event);
    }

    fn forward(&self, context: Id, event: &Event) {
        self.binding.handles.keep_from(event);
        self.send(ToRuntime::Event { context, event }.line());
    }

    fn reply(&mut self, id: u64, Answer { result, body }: Answer) {
        let Some(mut pending) = self.pending.remove(&id) else { return };
        pending.succeeded = !has_failed(&result);
        self.catch_up();
        let line = ToRuntime::Reply { id, result: result.as_ref().ok(), error: result.as_ref().err() }.line();
        // As one piece, so that the worker wakes once.
        match body {
            Some(body) => self.send([wire::body_header(&body).as_bytes(), &body, line.as_bytes()].concat()),
            None => self.send(line),
        }
    }

    fn on_line(&mut self, line: &str) -> serde_json::Result<()> {
        use footlight_driver::decode_json as decode;

        let body = self.body.take();
        match decode::<wire::Tagged>(line)?.r#type {
            MessageType::Call => self.start_call(CallMessage { body, ..decode(line)? }),
            MessageType::End => {
                let wire::EndMessage { id, error } = decode(line)?;
                if let Some(mut pending) = self.pending.remove(&id) {
                    pending.succeeded = error.is_none();
                }
            }
            MessageType::Console => {
                let wire::ConsoleMessage { level, text } = decode(line)?;
                let session = &self.binding.session;
                session.log().print(&level, &session.secrets().without_partial_values(&text));
            }
            MessageType::Translated => self.javascript = Some(decode::<wire::TranslatedMessage>(line)?.javascript),
            MessageType::Done => self.finish(decode(line)?),
            MessageType::Assisted => {
                let wire::AssistedMessage { id, result } = decode(line)?;
                if let Some(answer) = self.assists.remove(&id) {
                    let _ = answer.send(result);
                }
            }
        }
        Ok(())
    }

    fn finish(&mut self, mut message: DoneMessage) {
        let Some((_, done)) = self.entry.take_if(|(id, _)| *id == message.entry_id) else { return };
        if let Some(javascript) = self.javascript.take() {
            if let Some(outcome) = &mut message.outcome {
                outcome.javascript = Some(javascript.clone());
            }
            message.error = message.error.map(|failure| failure.with(|details| details.javascript = Some(javascript)));
        }
        let _ = done.send(message);
    }

    /// It may have been the entry's result, and then nothing else would end the entry.
    fn on_unreadable(&mut self, error: &serde_json::Error) {
        let error = Failure::new(
            ErrorCode::ScriptError,
            format!("The snippet produced something that cannot be read: {error}"),
        );
        let entry_id = self.entry.as_ref().map_or(0, |(id, _)| *id);
        self.finish(DoneMessage { entry_id, outcome: None, error: Some(error), worker_ended: false });
    }

    fn start_call(&mut self, mut call: CallMessage) {
        let cancel = CancellationToken::new();
        let recorder = call.title.take().map(|title| self.binding.session.log().begin_call(title));
        let pending = Pending { recorder: recorder.clone(), succeeded: false, _cancel: cancel.clone().drop_guard() };
        self.pending.insert(call.id, pending);
        let binding = self.binding.clone();
        self.running.push(Box::pin(async move { (call.id, binding.answer(call, cancel, recorder).await) }));
    }
}
