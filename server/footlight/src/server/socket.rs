//! `/ws`: reads requests, answers each in its own task, and writes in one.

use super::App;
use super::methods::{self, Client};
use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use footlight_protocol::message::Request;
use footlight_protocol::{ErrorCode, Failure};
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use std::sync::Arc;
use tokio::sync::mpsc;

/// Large enough for a file that a person uploads through the live view.
const LARGEST_MESSAGE: usize = 128 << 20;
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
        while let Some(Ok(message)) = messages.next().await {
            let parsed = match message {
                Message::Text(text) => parse(&text),
                Message::Binary(_) => (Value::Null, Err(invalid("Requests are JSON text, not binary."))),
                _ => continue,
            };
            tokio::spawn(answer(app.clone(), client.clone(), parsed));
        }
    };
    tokio::select! {
        () = write => {}
        () = read => {}
    }
    client.leave();
}

/// The request's id, then its session and content.
type Parsed = (Value, Result<(Option<String>, Request), Failure>);

async fn answer(app: Arc<App>, client: Arc<Client>, (id, request): Parsed) {
    let result = match request {
        Ok((session, request)) => methods::call(&app, &client, session.as_deref(), request).await,
        Err(failure) => Err(failure),
    };
    let reply = match result {
        Ok(result) => json!({ "id": id, "result": result }),
        Err(error) => json!({ "id": id, "error": error }),
    };
    client.send(Message::text(reply.to_string())).await;
}

fn invalid(message: impl Into<String>) -> Failure {
    Failure::new(ErrorCode::InvalidRequest, message)
}

fn parse(text: &str) -> Parsed {
    match footlight_driver::decode_json::<Value>(text) {
        Ok(mut message) if message["id"].is_string() || message["id"].is_number() => {
            (message["id"].take(), parse_request(message))
        }
        Ok(_) => (Value::Null, Err(invalid("A request is an object with an id, which is a string or a number."))),
        Err(error) => (Value::Null, Err(invalid(format!("The request is not JSON: {error}")))),
    }
}

fn parse_request(mut message: Value) -> Result<(Option<String>, Request), Failure> {
    let method = message["method"].as_str().ok_or_else(|| invalid("The request has no method."))?.to_owned();
    let params = match message["params"].take() {
        Value::Null => json!({}),
        params if params.is_object() => params,
        _ => return Err(invalid("params must be an object.")),
    };
    let session = match &params["sessionId"] {
        Value::Null => None,
        Value::String(id) => Some(id.clone()),
        _ => return Err(invalid("sessionId must be a string.")),
    };
    let request = serde_path_to_error::deserialize(json!({ "method": method, "params": params })).map_err(|error| {
        match error.path().to_string().as_str() {
            "method" => Failure::new(ErrorCode::UnknownMethod, format!("There is no method {method:?}.")),
            path => invalid(format!("{method}: {path}: {}", error.inner())),
        }
    });
    Ok((session, request?))
}
