//! The far end of a socket, and the streams that go to it.

use super::methods::Answer;
use axum::extract::ws::Message;
use footlight_driver::Picture;
use footlight_protocol::message::Event;
use footlight_session::Redacted;
use footlight_suite::Workbench;
use parking_lot::Mutex;
use serde_json::Value;
use std::collections::HashMap;
use tokio::sync::mpsc;
use tokio_util::sync::{CancellationToken, DropGuard};

pub struct Client {
    outbox: mpsc::Sender<Message>,
    gone: CancellationToken,
    watching: Mutex<CancellationToken>,
    /// Its session's events reach it already.
    pub watched: Mutex<std::sync::Weak<Workbench>>,
    /// By the id of the session whose errors are streamed.
    error_streams: Mutex<HashMap<String, DropGuard>>,
}

impl Client {
    pub fn new(outbox: mpsc::Sender<Message>) -> Self {
        Self {
            outbox,
            gone: CancellationToken::new(),
            watching: Mutex::default(),
            watched: Mutex::default(),
            error_streams: Mutex::default(),
        }
    }

    /// Waits for room. What is for a client that has gone is dropped.
    async fn send(&self, message: Message) {
        let _ = self.outbox.send(message).await;
    }

    pub async fn send_reply(&self, id: &Value, answer: Answer) {
        self.send(reply(id, answer)).await;
    }

    pub async fn send_event(&self, event: Redacted<Event>) {
        self.send(Message::text(event.to_json().get())).await;
    }

    /// The viewport's width and height as big-endian 32-bit numbers, then the JPEG.
    pub async fn send_picture(&self, Picture { jpeg, size, .. }: &Picture) {
        self.send(Message::binary([&size.width.to_be_bytes()[..], &size.height.to_be_bytes(), jpeg].concat())).await;
    }

    /// Ends any stream of that session's errors, and gives the signal that ends the next.
    pub fn restart_errors(&self, session_id: String) -> CancellationToken {
        let next = self.gone.child_token();
        self.error_streams.lock().insert(session_id, next.clone().drop_guard());
        next
    }

    pub fn end_errors(&self, session_id: &str) {
        self.error_streams.lock().remove(session_id);
    }

    pub fn gone(&self) -> &CancellationToken {
        &self.gone
    }

    pub fn leave(&self) {
        self.gone.cancel();
    }

    /// Ends the last watch, and gives the signal that ends the next.
    pub fn restart_watch(&self) -> CancellationToken {
        let next = self.gone.child_token();
        std::mem::replace(&mut *self.watching.lock(), next.clone()).cancel();
        next
    }
}

pub fn reply(id: &Value, answer: Answer) -> Message {
    let (field, body) = match answer {
        Ok(result) => ("result", result),
        Err(failure) => ("error", failure.to_json()),
    };
    Message::text(format!(r#"{{"id":{id},"{field}":{}}}"#, body.get()))
}
