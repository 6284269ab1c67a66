//! The CDP router: matches replies to calls, and hands events to the session that they belong to.

mod json;
mod transport;

pub use json::decode;
pub(crate) use transport::{Transport, without_key};

use crate::{Error, Result};
use parking_lot::Mutex;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use std::collections::HashMap;
use std::sync::Arc;
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;

/// Past 100 MB, Chromium stops reading its pipe for good.
const LARGEST_COMMAND: usize = 96 << 20;

/// Takes an event's method and params. It runs on the reader, so state is up to date before any later reply is seen.
pub(crate) type Listener = Arc<dyn Fn(&str, &str) + Send + Sync>;
type OnReply = Box<dyn FnOnce(Result<&str>) + Send>;

struct Pending {
    session: Option<Arc<str>>,
    method: &'static str,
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
            on_reply(match envelope.error {
                Some(error) => {
                    let message = decode::<Refusal>(error.get()).map_or_else(|_| error.to_string(), |it| it.message);
                    Err(Error::Protocol { method, message })
                }
                None => Ok(envelope.result.map_or("{}", RawValue::get)),
            });
        } else if let Some(method) = envelope.method {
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
    pub fn send_then(&self, method: &'static str, params: Value, on_reply: impl FnOnce(Result<&str>) + Send + 'static) {
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct Command<'a> {
            id: u64,
            #[serde(skip_serializing_if = "Option::is_none")]
            session_id: Option<&'a str>,
            method: &'a str,
            params: Value,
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
            serde_json::to_string(&Command { id, session_id: self.id.as_deref(), method, params }).unwrap_or_default();
        if text.len() > LARGEST_COMMAND {
            drop(routes);
            return on_reply(Err(Error::TooLarge(LARGEST_COMMAND >> 20)));
        }
        routes.pending.insert(id, Pending { session: self.id.clone(), method, on_reply: Box::new(on_reply) });
        // A closed channel means that the reader is about to fail every pending call.
        let _ = self.connection.outgoing.send(text);
    }

    /// Sends at once, not on the first poll, so several calls can be in flight in a known order.
    pub fn call<T: DeserializeOwned + Send + 'static>(
        &self,
        method: &'static str,
        params: Value,
    ) -> impl Future<Output = Result<T>> + Send + use<T> {
        let (sender, receiver) = oneshot::channel();
        self.send_then(method, params, move |reply| {
            let unreadable = |error: serde_json::Error| Error::Protocol { method, message: error.to_string() };
            let _ = sender.send(reply.and_then(|json| decode(json).map_err(unreadable)));
        });
        async move { receiver.await.unwrap_or(Err(Error::Disconnected)) }
    }

    /// As `call`, for a command whose result says nothing.
    pub fn run(&self, method: &'static str, params: Value) -> impl Future<Output = Result> + Send + use<> {
        let reply = self.call::<IgnoredAny>(method, params);
        async move { reply.await.map(drop) }
    }

    /// For a command that nobody waits for, and whose target may be gone.
    pub fn fire(&self, method: &'static str, params: Value) {
        self.send_then(method, params, |reply| {
            if let Err(error) = reply {
                tracing::debug!(%error, "a command was refused");
            }
        });
    }
}

/// Decodes an event's params and acts on them. An event that we cannot read is logged and skipped.
pub(crate) fn on<T: DeserializeOwned>(params: &str, act: impl FnOnce(T)) {
    match decode(params) {
        Ok(event) => act(event),
        Err(error) => tracing::warn!(%error, kind = std::any::type_name::<T>(), "unreadable event from the browser"),
    }
}

/// CDP takes an absent parameter, never a null one.
pub(crate) fn without_nulls(mut params: Value) -> Value {
    if let Some(fields) = params.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    params
}
