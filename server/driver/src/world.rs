//! One JavaScript execution context: a document's own world, our isolated one beside it, or a worker.

use crate::cdp::Session;
use crate::{Error, Result};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use tokio_util::sync::CancellationToken;

/// How Chromium says that a call's context or object went with its document.
const GONE: &[&str] = &[
    "Cannot find context",
    "uniqueContextId not found",
    "Execution context was destroyed",
    "Inspected target navigated or closed",
    "Could not find object with given id",
    "Promise was collected",
    "Not attached to an active page",
];

#[derive(Clone)]
pub(crate) struct World(Arc<Shared>);

struct Shared {
    session: Session,
    /// Unique within one renderer process only.
    id: i64,
    unique_id: String,
    serial: crate::Id,
    has_engine: AtomicBool,
    has_toolkit: AtomicBool,
    destroyed: CancellationToken,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct RemoteObject {
    pub r#type: String,
    pub subtype: Option<String>,
    pub object_id: Option<String>,
    #[serde(default, deserialize_with = "footlight_protocol::call_log::present")]
    pub value: Option<Value>,
    pub unserializable_value: Option<String>,
    pub description: Option<String>,
    pub preview: Option<Preview>,
    pub deep_serialized_value: Option<Value>,
}

#[derive(Debug, Clone, Deserialize)]
pub(crate) struct Preview {
    pub properties: Vec<PropertyPreview>,
}

#[derive(Debug, Clone, Deserialize)]
pub(crate) struct PropertyPreview {
    pub name: String,
    pub value: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ExceptionDetails {
    pub text: String,
    pub exception: Option<RemoteObject>,
    #[serde(default)]
    pub url: String,
    pub line_number: i64,
    pub column_number: i64,
}

impl ExceptionDetails {
    /// An error's stack, or any other thrown value as text.
    pub fn description(&self) -> String {
        let thrown = self.exception.as_ref();
        thrown.map_or_else(|| self.text.clone(), |it| it.description.clone().unwrap_or_else(|| it.to_text()))
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Evaluated {
    result: RemoteObject,
    exception_details: Option<ExceptionDetails>,
}

impl Evaluated {
    fn into_result(self) -> Result<RemoteObject> {
        self.exception_details.map_or(Ok(self.result), |details| Err(Error::Thrown(details.description())))
    }
}

impl PartialEq for World {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl World {
    pub fn new(session: Session, id: i64, unique_id: String) -> Self {
        Self(Arc::new(Shared {
            session,
            id,
            unique_id,
            serial: crate::next_id(),
            has_engine: false.into(),
            has_toolkit: false.into(),
            destroyed: CancellationToken::new(),
        }))
    }

    pub fn session(&self) -> &Session {
        &self.0.session
    }

    pub fn serial(&self) -> crate::Id {
        self.0.serial
    }

    pub fn is(&self, session: &Session, id: i64) -> bool {
        self.0.id == id && self.0.session == *session
    }

    pub fn destroy(&self) {
        self.0.destroyed.cancel();
    }

    pub fn is_destroyed(&self) -> bool {
        self.0.destroyed.is_cancelled()
    }

    /// After a call has found it gone, gives the news of its end a moment to arrive.
    pub async fn replaced(&self) {
        let _ = tokio::time::timeout(std::time::Duration::from_millis(20), self.0.destroyed.cancelled()).await;
    }

    /// A command that fails with `DocumentGone` if this world ends first. It is sent at once.
    pub fn command<T: DeserializeOwned + Send + 'static>(
        &self,
        method: &'static str,
        params: Value,
    ) -> impl Future<Output = Result<T>> + Send + use<T> {
        let reply = self.0.session.call(method, params);
        let destroyed = self.0.destroyed.clone();
        async move {
            tokio::select! {
                biased;
                reply = reply => reply.map_err(|error| match error {
                    Error::Protocol { message, .. } if GONE.iter().any(|sign| message.contains(sign)) => Error::DocumentGone,
                    error => error,
                }),
                () = destroyed.cancelled() => Err(Error::DocumentGone),
            }
        }
    }

    /// `Runtime.callFunctionOn` with `params` added. A promise is awaited unless they say not, and a throw
    /// becomes an error.
    pub fn call(&self, function: &str, mut params: Value) -> impl Future<Output = Result<RemoteObject>> + Send + use<> {
        params["functionDeclaration"] = function.into();
        self.run("Runtime.callFunctionOn", params)
    }

    /// As `call`, for an expression.
    pub fn evaluate(
        &self,
        expression: &str,
        mut params: Value,
    ) -> impl Future<Output = Result<RemoteObject>> + Send + use<> {
        params["expression"] = expression.into();
        self.run("Runtime.evaluate", params)
    }

    fn run(
        &self,
        method: &'static str,
        mut params: Value,
    ) -> impl Future<Output = Result<RemoteObject>> + Send + use<> {
        params["uniqueContextId"] = self.0.unique_id.as_str().into();
        params["awaitPromise"] = (params["awaitPromise"] != false).into();
        let reply = self.command::<Evaluated>(method, params);
        async move { reply.await?.into_result() }
    }

    /// The value of a promise that a call was told not to await.
    pub async fn settled(&self, promise: &RemoteObject) -> Result<RemoteObject> {
        let reply = self.command::<Evaluated>("Runtime.awaitPromise", json!({ "promiseObjectId": promise.object_id }));
        self.release(promise);
        reply.await?.into_result()
    }

    /// Queues the page engine ahead of its first use, so that a document we never look at pays nothing.
    pub fn install_engine(&self) {
        if !self.0.has_engine.swap(true, Ordering::Relaxed) {
            drop(self.evaluate(&crate::bundles::ENGINE, json!({})));
        }
    }

    /// Queues the rest of the engine.
    pub fn install_toolkit(&self) {
        if !self.0.has_toolkit.swap(true, Ordering::Relaxed) {
            drop(self.evaluate(&crate::bundles::TOOLKIT, json!({})));
        }
    }

    /// A DOM node as an object of this world.
    pub fn adopt(&self, backend_node_id: i64) -> impl Future<Output = Result<RemoteObject>> + Send + use<> {
        #[derive(Deserialize)]
        struct Resolved {
            object: RemoteObject,
        }

        let params = json!({ "backendNodeId": backend_node_id, "executionContextId": self.0.id });
        let reply = self.command::<Resolved>("DOM.resolveNode", params);
        async move {
            match reply.await {
                Ok(Resolved { object }) if object.object_id.is_some() => Ok(object),
                Ok(_) | Err(Error::Protocol { .. }) => Err(Error::DocumentGone),
                Err(error) => Err(error),
            }
        }
    }

    pub async fn describe_node(&self, object: &RemoteObject) -> Result<Node> {
        #[derive(Deserialize)]
        struct Described {
            node: Node,
        }

        let object_id = object.object_id.as_ref().ok_or(Error::ElementDetached)?;
        Ok(self.command::<Described>("DOM.describeNode", json!({ "objectId": object_id })).await?.node)
    }

    pub fn release(&self, object: &RemoteObject) {
        if let Some(id) = object.object_id.as_ref().filter(|_| !self.is_destroyed()) {
            self.0.session.fire("Runtime.releaseObject", json!({ "objectId": id }));
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Node {
    pub backend_node_id: i64,
    pub node_name: String,
    pub frame_id: Option<String>,
}

impl RemoteObject {
    pub fn as_argument(&self) -> Value {
        match (&self.object_id, &self.unserializable_value, &self.value) {
            (Some(id), ..) => json!({ "objectId": id }),
            (_, Some(value), _) => json!({ "unserializableValue": value }),
            (.., Some(value)) => json!({ "value": value }),
            _ => json!({}),
        }
    }

    pub fn is_truthy(&self) -> bool {
        match (&self.value, &self.unserializable_value) {
            (Some(value), _) => !(value.is_null() || *value == false || *value == "" || value.as_f64() == Some(0.0)),
            (_, Some(value)) => !matches!(value.as_str(), "NaN" | "-0" | "0n"),
            _ => self.r#type != "undefined",
        }
    }

    /// As it reads in a console message.
    pub fn to_text(&self) -> String {
        let listed = |each: fn(&PropertyPreview) -> Option<String>| {
            let properties = self.preview.iter().flat_map(|preview| &preview.properties);
            properties.filter_map(each).collect::<Vec<_>>().join(", ")
        };
        match (&self.value, self.subtype.as_deref(), self.description.as_deref()) {
            (Some(Value::String(text)), ..) => text.clone(),
            (Some(value), _, None) => value.to_string(),
            (_, Some("node"), _) => "JSHandle@node".to_owned(),
            (_, Some("array"), _) if self.preview.is_some() => {
                format!("[{}]", listed(|it| it.name.parse::<usize>().ok().and(it.value.clone())))
            }
            (.., Some("Object")) if self.preview.is_some() => {
                format!(
                    "{{{}}}",
                    listed(|it| Some(format!("{}: {}", it.name, it.value.as_deref().unwrap_or("undefined"))))
                )
            }
            (.., Some(description)) => description.to_owned(),
            _ => self.unserializable_value.clone().unwrap_or_else(|| "undefined".to_owned()),
        }
    }
}
