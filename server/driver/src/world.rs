//! One JavaScript execution context: a document's own world, our isolated one beside it, or a worker.

use crate::cdp::Command;
use crate::cdp::Session;
use crate::cdp::commands::{dom, runtime};
use crate::engine::ElementId;
use crate::{Error, Result};
use parking_lot::Mutex;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::collections::HashMap;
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
    listening_nodes: Mutex<HashMap<i64, Option<ElementId>>>,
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
            listening_nodes: Mutex::default(),
            destroyed: CancellationToken::new(),
        }))
    }

    /// The same context for a new document, which knows nothing of the last one.
    pub fn renewed(&self) -> Self {
        self.destroy();
        Self::new(self.0.session.clone(), self.0.id, self.0.unique_id.clone())
    }

    pub fn session(&self) -> &Session {
        &self.0.session
    }

    pub fn serial(&self) -> crate::Id {
        self.0.serial
    }

    /// The engine's ids for the nodes that had listeners at the last look, by the browser's ids.
    pub fn listening_nodes(&self) -> &Mutex<HashMap<i64, Option<ElementId>>> {
        &self.0.listening_nodes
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
        command: Command,
    ) -> impl Future<Output = Result<T>> + Send + use<T> {
        let reply = self.0.session.call(command);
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

    /// A promise is awaited unless the params say not, and a throw becomes an error.
    pub fn call(
        &self,
        mut params: runtime::CallFunctionOnParams,
    ) -> impl Future<Output = Result<RemoteObject>> + Send + use<> {
        params.unique_context_id = Some(self.0.unique_id.clone());
        params.await_promise.get_or_insert(true);
        self.run(params.into())
    }

    /// As `call`, for an expression.
    pub fn evaluate(
        &self,
        mut params: runtime::EvaluateParams,
    ) -> impl Future<Output = Result<RemoteObject>> + Send + use<> {
        params.unique_context_id = Some(self.0.unique_id.clone());
        params.await_promise.get_or_insert(true);
        self.run(params.into())
    }

    /// As `call`, for a result that is plain data.
    pub async fn call_for_value(&self, params: runtime::CallFunctionOnParams) -> Result<Value> {
        let result = self.call(runtime::CallFunctionOnParams { return_by_value: Some(true), ..params }).await?;
        Ok(result.value.unwrap_or_default())
    }

    fn run(&self, command: Command) -> impl Future<Output = Result<RemoteObject>> + Send + use<> {
        let reply = self.command::<Evaluated>(command);
        async move { reply.await?.into_result() }
    }

    /// The value of a promise that a call was told not to await.
    pub async fn settled(&self, promise: &RemoteObject) -> Result<RemoteObject> {
        let reply = self.run(runtime::AwaitPromiseParams::new(promise.object_id.clone().unwrap_or_default()).into());
        self.release(promise);
        reply.await
    }

    /// Queues the page engine ahead of its first use, so that a document we never look at pays nothing.
    pub fn install_engine(&self) {
        if !self.0.has_engine.swap(true, Ordering::Relaxed) {
            drop(self.evaluate((*crate::bundles::ENGINE).into()));
        }
    }

    /// Queues the rest of the engine.
    pub fn install_toolkit(&self) {
        if !self.0.has_toolkit.swap(true, Ordering::Relaxed) {
            drop(self.evaluate((*crate::bundles::TOOLKIT).into()));
        }
    }

    /// A DOM node as an object of this world.
    pub fn adopt(&self, backend_node_id: i64) -> impl Future<Output = Result<RemoteObject>> + Send + use<> {
        #[derive(Deserialize)]
        struct Resolved {
            object: RemoteObject,
        }

        let params = dom::ResolveNodeParams {
            backend_node_id: Some(dom::BackendNodeId::new(backend_node_id)),
            execution_context_id: Some(runtime::ExecutionContextId::new(self.0.id)),
            ..Default::default()
        };
        let reply = self.command::<Resolved>(params.into());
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
        let params = dom::DescribeNodeParams { object_id: Some(object_id.clone().into()), ..Default::default() };
        Ok(self.command::<Described>(params.into()).await?.node)
    }

    pub fn release(&self, object: &RemoteObject) {
        if let Some(id) = object.object_id.as_ref().filter(|_| !self.is_destroyed()) {
            self.0.session.fire(runtime::ReleaseObjectParams::new(id.clone()));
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

pub(crate) fn function_call(
    source: &str,
    arguments: impl IntoIterator<Item = runtime::CallArgument>,
) -> runtime::CallFunctionOnParams {
    runtime::CallFunctionOnParams {
        arguments: Some(arguments.into_iter().collect()),
        ..runtime::CallFunctionOnParams::new(source)
    }
}

pub(crate) fn value_argument(value: impl Into<Value>) -> runtime::CallArgument {
    runtime::CallArgument { value: Some(value.into()), ..Default::default() }
}

impl RemoteObject {
    pub fn as_argument(&self) -> runtime::CallArgument {
        runtime::CallArgument {
            object_id: self.object_id.clone().map(Into::into),
            unserializable_value: self.unserializable_value.clone().map(Into::into),
            value: self.value.clone().filter(|_| self.object_id.is_none()),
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
        self.to_text_with(|_, value| value.to_owned())
    }

    /// `shown` is given the name and the value of each property.
    pub fn to_text_with(&self, shown: fn(&str, &str) -> String) -> String {
        let listed = |each: &dyn Fn(&PropertyPreview) -> Option<String>| {
            let properties = self.preview.iter().flat_map(|preview| &preview.properties);
            properties.filter_map(each).collect::<Vec<_>>().join(", ")
        };
        match (&self.value, self.subtype.as_deref(), self.description.as_deref()) {
            (Some(Value::String(text)), ..) => text.clone(),
            (Some(value), _, None) => value.to_string(),
            (_, Some("node"), _) => "JSHandle@node".to_owned(),
            (_, Some("array"), _) if self.preview.is_some() => {
                format!("[{}]", listed(&|it| it.name.parse::<usize>().ok().and(it.value.clone())))
            }
            (.., Some("Object")) if self.preview.is_some() => {
                format!(
                    "{{{}}}",
                    listed(&|it| Some(format!(
                        "{}: {}",
                        it.name,
                        shown(&it.name, it.value.as_deref().unwrap_or("undefined"))
                    )))
                )
            }
            (.., Some(description)) => description.to_owned(),
            _ => self.unserializable_value.clone().unwrap_or_else(|| "undefined".to_owned()),
        }
    }
}
