//! Cancels a call over HTTP. Each request is served alone there, so a notification must find its call through this list.

use axum::body::{Body, to_bytes};
use axum::extract::{Request, State};
use axum::http::request::Parts;
use axum::http::{StatusCode, Uri};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use parking_lot::Mutex;
use rmcp::model::RequestId;
use serde_json::Value;
use std::sync::Arc;
use tokio_util::sync::{CancellationToken, DropGuard};

const CLIENT_HEADER: &str = "mcp-session-id";

#[derive(Clone, Default)]
pub struct OpenCalls(Arc<Mutex<Vec<OpenCall>>>);

/// Clients number their calls alike. One that has initialised is told apart by the id that it was then given.
#[derive(PartialEq)]
struct Client(Uri, Option<String>);

pub fn client_id(request: &Parts) -> Option<String> {
    Some(request.headers.get(CLIENT_HEADER)?.to_str().ok()?.to_owned())
}

impl Client {
    fn of(request: &Parts) -> Self {
        Self(request.uri.clone(), client_id(request))
    }
}

struct OpenCall {
    client: Client,
    id: RequestId,
    cancel: CancellationToken,
}

impl OpenCalls {
    /// The call counts as open until the guard is dropped.
    pub fn open(&self, request: &Parts, id: RequestId, cancel: CancellationToken) -> DropGuard {
        let mut calls = self.0.lock();
        calls.retain(|call| !call.cancel.is_cancelled());
        calls.push(OpenCall { client: Client::of(request), id, cancel: cancel.clone() });
        cancel.drop_guard()
    }
}

pub async fn watch(State(calls): State<OpenCalls>, request: Request, next: Next) -> Response {
    let (parts, body) = request.into_parts();
    let Ok(body) = to_bytes(body, super::LARGEST_REQUEST).await else {
        return StatusCode::PAYLOAD_TOO_LARGE.into_response();
    };
    let message: Value = serde_json::from_slice(&body).unwrap_or_default();
    if message["method"] == "notifications/cancelled"
        && let Ok(id) = serde_json::from_value::<RequestId>(message["params"]["requestId"].clone())
    {
        let client = Client::of(&parts);
        for call in calls.0.lock().iter().filter(|call| call.id == id && call.client == client) {
            call.cancel.cancel();
        }
    }
    let mut response = next.run(Request::from_parts(parts, Body::from(body))).await;
    if message["method"] == "initialize" {
        response.headers_mut().insert(CLIENT_HEADER, footlight_driver::lasting_id().into());
    }
    response
}
