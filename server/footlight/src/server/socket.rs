//! `/ws`: reads requests, answers each in its own task, and writes in one.

use super::App;
use super::client::Client;
use super::methods;
use super::request::{Asked, Method, Parsed, parse};
use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use footlight_protocol::message::Request;
use footlight_protocol::{Failure, invalid};
use futures_util::{FutureExt, SinkExt, StreamExt};
use serde_json::{Value, json};
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::{Semaphore, mpsc};

/// Large enough for a file that a person uploads through the live view.
const LARGEST_MESSAGE: usize = 128 << 20;
const MOST_OPEN_REQUESTS: usize = 10_000;
const FAREWELL_TIME: Duration = Duration::from_secs(1);
/// Kept small: events and pictures wait for room and are then the newest, so a slow client sees no backlog.
const QUEUE_LENGTH: usize = 4;

pub async fn upgrade(State(app): State<Arc<App>>, upgrade: WebSocketUpgrade) -> Response {
    let upgrade = upgrade.max_message_size(LARGEST_MESSAGE).max_frame_size(LARGEST_MESSAGE).read_buffer_size(16 << 10);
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
        let room = Arc::new(Semaphore::new(MOST_OPEN_REQUESTS));
        loop {
            let (id, asked) = match messages.next().await? {
                Ok(Message::Text(text)) => parse(&text),
                Ok(Message::Binary(_)) => (Value::Null, Err(invalid("Requests are JSON text, not binary."))),
                Ok(_) => continue,
                Err(error) => return Some(error),
            };
            let is_cancel = matches!(asked, Ok(Asked { method: Method::Console(Request::Cancel {}), .. }));
            match room.clone().try_acquire_owned() {
                Ok(place) => drop(tokio::spawn(answer(app.clone(), client.clone(), (id, asked)).map(|()| drop(place)))),
                // These are awaited here, so that a client that reads no replies is not read either.
                Err(_) if is_cancel => answer(app.clone(), client.clone(), (id, asked)).await,
                Err(_) => {
                    let full =
                        Failure::over_limit(format!("A socket may have {MOST_OPEN_REQUESTS} requests under way."));
                    client.send(reply(id, Err(full))).await;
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
        let failure =
            Failure::over_limit(format!("A message may have {} MB. The socket is now closed.", LARGEST_MESSAGE >> 20));
        let _ = tokio::time::timeout(FAREWELL_TIME, sink.send(reply(Value::Null, Err(failure)))).await;
        // To close on a client that is still sending would reset the connection, and lose the reply.
        tokio::time::sleep(FAREWELL_TIME).await;
    }
}

async fn answer(app: Arc<App>, client: Arc<Client>, (id, asked): Parsed) {
    let result = match asked {
        Ok(Asked { session, method }) => match method {
            Method::Console(request) => methods::call(&app, &client, session.as_deref(), request).await,
            Method::Agent(request, timeout) => methods::call_agent(&app, &client, session, request, timeout).await,
        },
        Err(failure) => Err(failure),
    };
    client.send(reply(id, result)).await;
}

fn reply(id: Value, result: Result<Value, Failure>) -> Message {
    let mut reply = json!({ "id": id });
    match result {
        Ok(result) => reply["result"] = result,
        Err(error) => reply["error"] = json!(error),
    }
    Message::text(serde_json::to_string(&reply).unwrap_or_default())
}
