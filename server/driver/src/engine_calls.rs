//! Calls into the page engine.

use crate::cdp::commands::runtime;
use crate::cdp::decode;
use crate::engine::{ElementId, Op, Reply, Request, typed, unreadable};
use crate::world::{RemoteObject, World};
use crate::world::{function_call, value_argument};
use crate::{Error, Id, Result, next_id};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

const RUN: &str = "__footlight.run";
/// The one reply that no caller sees.
const NEEDS_TOOLKIT: &str = r#"{"status":"needsToolkit"}"#;

/// Aborts a request whose caller has stopped waiting, so that it cannot act later.
struct Abandoned(Option<(World, Id)>);

impl Drop for Abandoned {
    fn drop(&mut self) {
        if let Some((world, id)) = self.0.take() {
            drop(world.call(function_call("id=>__footlight.abort(id)", [value_argument(id)])));
        }
    }
}

impl World {
    /// Sends the request at once.
    pub fn request(&self, request: &Request) -> impl Future<Output = Result<Reply>> + Send + use<> {
        self.install_engine();
        let id = next_id();
        let text = serde_json::to_string(&Request { id, ..*request }).unwrap_or_default();
        // Chromium takes a tenth longer over a call that it is told to await, even when no promise comes.
        let expects_promise = request.seen.is_some() || !request.op.traits().is_quick_read;
        let (world, reply) = (self.clone(), self.run_request(&text, expects_promise));
        let mut abandoned = Abandoned(Some((self.clone(), id)));
        async move {
            let mut reply = reply.await;
            if reply.as_ref().is_ok_and(|reply| reply.value.as_ref().is_some_and(|text| text == NEEDS_TOOLKIT)) {
                world.install_toolkit();
                reply = world.run_request(&text, true).await;
            }
            abandoned.0.take();
            decode(reply?.value.as_ref().and_then(Value::as_str).unwrap_or_default()).map_err(unreadable)
        }
    }

    fn run_request(&self, text: &str, expects_promise: bool) -> impl Future<Output = Result<RemoteObject>> + use<> {
        let mut params = function_call(RUN, [value_argument(text)]);
        params.await_promise = Some(expects_promise);
        let reply = self.call(params);
        let world = self.clone();
        async move {
            let reply = reply.await?;
            if reply.object_id.is_some() { world.settled(&reply).await } else { Ok(reply) }
        }
    }

    /// Runs an operation that has nothing to wait for, on an element or on the document.
    pub async fn ask<T: DeserializeOwned>(&self, element: Option<ElementId>, op: &Op) -> Result<T> {
        match self.request(&Request::once(element, op)).await? {
            Reply::Done { value, .. } => typed(value),
            Reply::Failed { kind, message, .. } => Err(kind.into_error(message)),
            Reply::Waiting { .. } | Reply::Ambiguous { .. } => Err(Error::ElementDetached),
        }
    }

    /// Runs an operation whose answer nobody needs, such as a clean-up.
    pub fn tell(&self, op: &Op) {
        tokio::spawn(self.request(&Request::once(None, op)));
    }

    pub async fn register(&self, node: &RemoteObject) -> Result<ElementId> {
        self.install_engine();
        typed(self.call_for_value(function_call("node=>__footlight.register(node)", [node.as_argument()])).await?)
    }

    /// The ids by which the DOM domain, and so any other world, knows these elements.
    pub async fn backend_ids(&self, elements: &[ElementId]) -> Result<Vec<i64>> {
        let mut params = function_call("ids=>ids.map(id=>__footlight.element(id))", [value_argument(elements)]);
        params.serialization_options = Some(runtime::SerializationOptions {
            serialization: runtime::SerializationOptionsSerialization::Deep,
            max_depth: Some(2),
            additional_parameters: Some(json!({ "maxNodeDepth": 0 })),
        });
        let list = self.call(params).await?;
        self.release(&list);
        let nodes = list.deep_serialized_value.as_ref().and_then(|list| list["value"].as_array());
        let id = |node: &Value| node["value"]["backendNodeId"].as_i64().ok_or(Error::ElementDetached);
        nodes.into_iter().flatten().map(id).collect()
    }

    pub async fn element_object(&self, element: ElementId) -> Result<RemoteObject> {
        self.call(function_call("id=>__footlight.element(id)", [value_argument(element)])).await
    }
}
