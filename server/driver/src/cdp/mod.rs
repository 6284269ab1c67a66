//! The CDP router: matches replies to calls, and hands events to the session that they belong to.

pub(crate) mod commands;
mod json;
mod transport;

pub(crate) use commands::Command;
pub use json::decode;
pub(crate) use transport::{Transport, without_key};

use crate::{Error, Result};
use chromiumoxide_types::MethodId;
use parking_lot::Mutex;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::pin::Pin;
use std::task::{Context, Poll};

use serde_json::value::RawValue;
use std::collections::HashMap;
use std::sync::Arc;
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;

/// Past 100 MB, Chromium stops reading its pipe for good.
const LARGEST_COMMAND: usize = 96 << 20;

/// The `tracing` target of the traffic. It has names and sizes but no contents, in which a password may be that is not
/// yet known for one.
const TRAFFIC: &str = "cdp";

/// Takes an event's method and params. It runs on the reader, so state is up to date before any later reply is seen.
pub(crate) type Listener = Arc<dyn Fn(&str, &str) + Send + Sync>;
type OnReply = Box<dyn FnOnce(Result<&str>) + Send>;

struct Pending {
    session: Option<Arc<str>>,
    method: MethodId,
    on_reply: OnReply,
}

#[derive(Default)]
struct Routes {
    last_id: u64,
    pending: HashMap<u64, Pending>,
    listeners: HashMap<Option<Arc<str>>, Listener>,
}

struct Connection {
    outgoing: mpsc::UnboundedSender<String>,
    routes: Mutex<Routes>,
    closed: CancellationToken,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Envelope<'a> {
    id: Option<u64>,
    session_id: Option<&'a str>,
    method: Option<&'a str>,
    params: Option<&'a RawValue>,
    result: Option<&'a RawValue>,
    error: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct Refusal {
    message: String,
}

impl Connection {
    fn dispatch(&self, message: &str) {
        // Raw values are skipped over, so no depth or broken surrogate inside them can lose the id.
        let envelope: Envelope = match serde_json::from_str(message) {
            Ok(envelope) => envelope,
            Err(error) => return tracing::warn!(%error, "unreadable message from the browser"),
        };
        if let Some(id) = envelope.id {
            let Some(Pending { method, on_reply, .. }) = self.routes.lock().pending.remove(&id) else { return };
            tracing::trace!(target: TRAFFIC, id, %method, bytes = message.len(), is_error = envelope.error.is_some(), "reply");
            on_reply(match envelope.error {
                Some(error) => {
                    let message = decode::<Refusal>(error.get()).map_or_else(|_| error.to_string(), |it| it.message);
                    Err(Error::Protocol { method, message })
                }
                None => Ok(envelope.result.map_or("{}", RawValue::get)),
            });
        } else if let Some(method) = envelope.method {
            tracing::trace!(target: TRAFFIC, method, session = envelope.session_id, bytes = message.len(), "event");
            let listener = self.routes.lock().listeners.get(&envelope.session_id.map(Arc::from)).cloned();
            if let Some(listener) = listener {
                listener(method, envelope.params.map_or("{}", RawValue::get));
            }
        }
    }

    fn fail_pending(&self, error: &Error, affected: impl Fn(&Pending) -> bool) {
        let failed: Vec<_> = self.routes.lock().pending.extract_if(|_, pending| affected(pending)).collect();
        for (_, pending) in failed {
            (pending.on_reply)(Err(error.clone()));
        }
    }
}

/// The browser itself, or one attached target.
#[derive(Clone)]
pub(crate) struct Session {
    connection: Arc<Connection>,
    id: Option<Arc<str>>,
    ended: Arc<Mutex<Option<Error>>>,
}

impl PartialEq for Session {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Session {
    /// Starts routing, and gives the browser's own session.
    pub fn root(transport: Transport) -> Self {
        let Transport { outgoing, mut incoming } = transport;
        let connection = Arc::new(Connection { outgoing, routes: Mutex::default(), closed: CancellationToken::new() });
        let reader = connection.clone();
        tokio::spawn(async move {
            while let Some(message) = futures_util::StreamExt::next(&mut incoming).await {
                reader.dispatch(&message);
            }
            reader.closed.cancel();
            reader.fail_pending(&Error::Disconnected, |_| true);
            reader.routes.lock().listeners.clear();
        });
        Self { connection, id: None, ended: Arc::default() }
    }

    pub fn child(&self, id: &str) -> Self {
        Self { connection: self.connection.clone(), id: Some(id.into()), ended: Arc::default() }
    }

    pub fn id(&self) -> &str {
        self.id.as_deref().unwrap_or_default()
    }

    pub fn disconnected(&self) -> &CancellationToken {
        &self.connection.closed
    }

    pub fn listen(&self, listener: impl Fn(&str, &str) + Send + Sync + 'static) {
        self.connection.routes.lock().listeners.insert(self.id.clone(), Arc::new(listener));
    }

    /// Fails the calls in flight, which Chromium would never answer.
    pub fn fail_pending(&self, error: &Error) {
        self.connection.fail_pending(error, |pending| pending.session == self.id);
    }

    /// Fails every call, present and future.
    pub fn end(&self, error: Error) {
        *self.ended.lock() = Some(error.clone());
        self.connection.routes.lock().listeners.remove(&self.id);
        self.fail_pending(&error);
    }

    /// Sends at once, and runs `on_reply` on the reader, in order with the events around the reply.
    pub fn send_then(&self, command: impl Into<Command>, on_reply: impl FnOnce(Result<&str>) + Send + 'static) {
        self.send(command.into(), Box::new(on_reply));
    }

    fn send(&self, Command { method, params }: Command, on_reply: OnReply) {
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct Message<'a> {
            id: u64,
            #[serde(skip_serializing_if = "Option::is_none")]
            session_id: Option<&'a str>,
            method: &'a str,
            params: &'a RawValue,
        }

        let ended = self.ended.lock().clone();
        let mut routes = self.connection.routes.lock();
        if let Some(error) = self.connection.closed.is_cancelled().then_some(Error::Disconnected).or(ended) {
            drop(routes);
            return on_reply(Err(error));
        }
        routes.last_id += 1;
        let id = routes.last_id;
        let text =
            serde_json::to_string(&Message { id, session_id: self.id.as_deref(), method: &method, params: &params })
                .unwrap_or_default();
        if text.len() > LARGEST_COMMAND {
            drop(routes);
            return on_reply(Err(Error::TooLarge(LARGEST_COMMAND >> 20)));
        }
        tracing::trace!(target: TRAFFIC, id, %method, session = self.id.as_deref(), bytes = text.len(), "command");
        routes.pending.insert(id, Pending { session: self.id.clone(), method, on_reply });
        // A closed channel means that the reader is about to fail every pending call.
        let _ = self.connection.outgoing.send(text);
    }

    /// Sends at once, not on the first poll, so several calls can be in flight in a known order.
    pub fn call<T: DeserializeOwned + Send + 'static>(&self, command: impl Into<Command>) -> Reply<T> {
        self.call_with(command.into(), decode)
    }

    /// As `call`, for a command whose result says nothing.
    pub fn run(&self, command: impl Into<Command>) -> Reply<()> {
        self.call_with(command.into(), |_| Ok(()))
    }

    fn call_with<T: Send + 'static>(&self, command: Command, read: fn(&str) -> serde_json::Result<T>) -> Reply<T> {
        let (sender, receiver) = oneshot::channel();
        let method = command.method.clone();
        self.send_then(command, move |reply| {
            let unreadable = |error: serde_json::Error| Error::Protocol { method, message: error.to_string() };
            let _ = sender.send(reply.and_then(|json| read(json).map_err(unreadable)));
        });
        Reply(receiver)
    }

    /// For a command that nobody waits for, and whose target may be gone.
    pub fn fire(&self, command: impl Into<Command>) {
        self.send_then(command, |_| {});
    }
}

/// The result of a command that has been sent.
pub(crate) struct Reply<T>(oneshot::Receiver<Result<T>>);

impl<T> Future for Reply<T> {
    type Output = Result<T>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Result<T>> {
        Pin::new(&mut self.0).poll(context).map(|reply| reply.unwrap_or(Err(Error::Disconnected)))
    }
}

/// Decodes an event's params and acts on them. An event that we cannot read is logged and skipped.
pub(crate) fn on<T: DeserializeOwned>(params: &str, act: impl FnOnce(T)) {
    match decode(params) {
        Ok(event) => act(event),
        Err(error) => tracing::warn!(%error, kind = std::any::type_name::<T>(), "unreadable event from the browser"),
    }
}
