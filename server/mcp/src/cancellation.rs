//! Cancels a call over HTTP. Each request is served alone there, so a notification must find its call through this list.

use axum::body::{Body, to_bytes};
use axum::extract::{Request, State};
use axum::http::{StatusCode, Uri};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use parking_lot::Mutex;
use rmcp::model::RequestId;
use serde_json::Value;
use std::sync::Arc;
use tokio_util::sync::{CancellationToken, DropGuard};

#[derive(Clone, Default)]
pub struct OpenCalls(Arc<Mutex<Vec<OpenCall>>>);

struct OpenCall {
    /// Clients number their own calls, so only the address tells one client from another.
    address: Uri,
    id: RequestId,
    cancel: CancellationToken,
}

impl OpenCalls {
    /// The call counts as open until the guard is dropped.
    pub fn open(&self, address: Uri, id: RequestId, cancel: CancellationToken) -> DropGuard {
        let mut calls = self.0.lock();
        calls.retain(|call| !call.cancel.is_cancelled());
        calls.push(OpenCall { address, id, cancel: cancel.clone() });
        cancel.drop_guard()
    }
}

pub async fn watch(State(calls): State<OpenCalls>, request: Request, next: Next) -> Response {
    let (parts, body) = request.into_parts();
    let Ok(body) = to_bytes(body, super::LARGEST_REQUEST).await else {
        return StatusCode::PAYLOAD_TOO_LARGE.into_response();
    };
    if let Some(id) = cancelled_id(&body) {
        for call in calls.0.lock().iter().filter(|call| call.id == id && call.address == parts.uri) {
            call.cancel.cancel();
        }
    }
    next.run(Request::from_parts(parts, Body::from(body))).await
}

fn cancelled_id(body: &[u8]) -> Option<RequestId> {
    let mut message: Value = serde_json::from_slice(body).ok()?;
    let is_cancellation = message.get("method")? == "notifications/cancelled";
    serde_json::from_value(message.pointer_mut("/params/requestId").filter(|_| is_cancellation)?.take()).ok()
}
