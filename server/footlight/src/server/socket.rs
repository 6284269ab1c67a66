//! `/ws`: reads requests, answers each in its own task, and writes in one.

use super::App;
use super::client::{Client, reply};
use super::methods::{self, refusal};
use super::request::{Asked, Method, Parsed, parse};
use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use footlight_protocol::methods::Request;
use footlight_protocol::{Failure, invalid};
use futures_util::{FutureExt, SinkExt, StreamExt};
use serde_json::Value;
use std::sync::Arc;
use std::time::Duration;
use std::time::Instant;
use tokio::sync::{Semaphore, mpsc};
use tracing::Instrument;

/// Large enough for a file that a person uploads through the live view.
const MAX_MESSAGE_BYTES: usize = 128 << 20;
const MAX_OPEN_REQUESTS: usize = 10_000;
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);
/// Kept small: events and pictures wait for room and are then the newest, so a slow client sees no backlog.
const QUEUE_LENGTH: usize = 4;

pub async fn upgrade(State(app): State<Arc<App>>, upgrade: WebSocketUpgrade) -> Response {
    let upgrade =
        upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES).read_buffer_size(16 << 10);
    upgrade.on_upgrade(|socket| converse(app, socket))
}

async fn converse(app: Arc<App>, socket: WebSocket) {
    let (mut sink, mut messages) = socket.split();
    let (outbox, mut queue) = mpsc::channel(QUEUE_LENGTH);
    let client = Arc::new(Client::new(outbox));
    let write = async {
        while let Some(message) = queue.recv().await {
            if sink.send(message).await.is_err() {
                break;
            }
        }
    };
    let read = async {
        let room = Arc::new(Semaphore::new(MAX_OPEN_REQUESTS));
        loop {
            let (id, asked) = match messages.next().await? {
                Ok(Message::Text(text)) => parse(&text),
                Ok(Message::Binary(_)) => (Value::Null, Err(invalid("Requests are JSON text, not binary."))),
                Ok(_) => continue,
                Err(error) => return Some(error),
            };
            let is_cancel = matches!(asked, Ok(Asked { method: Method::Console(Request::Cancel(_)), .. }));
            match room.clone().try_acquire_owned() {
                Ok(place) => drop(tokio::spawn(answer(app.clone(), client.clone(), (id, asked)).map(|()| drop(place)))),
                // These are awaited here, so that a client that reads no replies is not read either.
                Err(_) if is_cancel => answer(app.clone(), client.clone(), (id, asked)).await,
                Err(_) => {
                    let full =
                        Failure::over_limit(format!("A socket may have {MAX_OPEN_REQUESTS} requests under way."));
                    client.send_reply(&id, Err(refusal(full))).await;
                }
            }
        }
    };
    let error = tokio::select! {
        () = write => None,
        error = read => error,
    };
    client.leave();
    if error.is_some_and(|error| error.to_string().contains("Message too long")) {
        let failure = Failure::over_limit(format!(
            "A message may have {} MB. The socket is now closed.",
            MAX_MESSAGE_BYTES >> 20
        ));
        let _ = tokio::time::timeout(CLOSE_TIMEOUT, sink.send(reply(&Value::Null, Err(refusal(failure))))).await;
        // To close on a client that is still sending would reset the connection, and lose the reply.
        tokio::time::sleep(CLOSE_TIMEOUT).await;
    }
}

async fn answer(app: Arc<App>, client: Arc<Client>, (id, asked): Parsed) {
    let Asked { session, method } = match asked {
        Ok(asked) => asked,
        Err(failure) => return client.send_reply(&id, Err(refusal(failure))).await,
    };
    let name = match &method {
        Method::Console(request) => request.name(),
        Method::Agent(request, _) => request.name(),
    };
    let span = tracing::debug_span!("request", method = name, session);
    let started = Instant::now();
    let work = async {
        match method {
            Method::Console(request) => methods::call(&app, &client, session.as_deref(), request).await,
            Method::Agent(request, timeout) => {
                methods::call_agent(&app, &client, session.clone(), request, timeout).await
            }
        }
    };
    let answer = work.instrument(span.clone()).await;
    tracing::debug!(parent: &span, elapsed = ?started.elapsed(), error = answer.as_ref().err().map(|it| it.code.to_string()), "answered");
    client.send_reply(&id, answer).await;
}
