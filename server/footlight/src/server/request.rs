//! Reads a request of `/ws`.

use footlight_protocol::agent::AgentRequest;
use footlight_protocol::methods::Request;
use footlight_protocol::{ErrorCode, Failure, invalid};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::time::Duration;

pub struct Asked {
    pub session: Option<String>,
    pub method: Method,
}

pub enum Method {
    Console(Request),
    /// With its `timeoutMs`.
    Agent(AgentRequest, Option<Duration>),
}

/// The request's id, and what it asks.
pub type Parsed = (Value, Result<Asked, Failure>);

pub fn parse(text: &str) -> Parsed {
    /// The rest is skipped, which takes no stack however deep it is.
    #[derive(Deserialize)]
    struct OnlyId {
        id: Value,
    }

    match footlight_driver::decode_json::<Value>(text) {
        Ok(mut message) if message["id"].is_string() || message["id"].is_number() => {
            (message["id"].take(), read(message))
        }
        Ok(_) => (Value::Null, Err(invalid("A request is an object with an id, which is a string or a number."))),
        Err(error) if error.to_string().starts_with("recursion limit") => {
            let id = serde_json::from_str(text).map_or(Value::Null, |OnlyId { id }| id);
            (id, Err(Failure::over_limit("A request's JSON may be nested at most 127 deep.")))
        }
        Err(error) => (Value::Null, Err(invalid(format!("The request is not JSON: {error}")))),
    }
}

fn read(mut message: Value) -> Result<Asked, Failure> {
    let name = message["method"].as_str().ok_or_else(|| invalid("The request has no method."))?.to_owned();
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
    // The method comes first, so that the params are read as they come and an error has its path.
    let mut request = json!({ "method": name });
    request["params"] = params;
    // Two methods have this name: the console's submits a line of code, and the agents' a form.
    let submits_form = name == "submit" && request["params"].get("code").is_none();
    let method = match if submits_form { None } else { typed(&request, &name)? } {
        Some(request) => Method::Console(request),
        None => {
            let unknown = || Failure::new(ErrorCode::UnknownMethod, format!("There is no method {name:?}."));
            let agent = typed(&request, &name)?.ok_or_else(unknown)?;
            let timeout = Option::deserialize(&request["params"]["timeoutMs"]);
            let timeout = timeout.map_err(|error| invalid(format!("{name}: params.timeoutMs: {error}")))?;
            Method::Agent(agent, timeout.map(Duration::from_millis))
        }
    };
    Ok(Asked { session, method })
}

/// `None` if the method is not one of `T`'s.
fn typed<T: DeserializeOwned>(request: &Value, name: &str) -> Result<Option<T>, Failure> {
    serde_path_to_error::deserialize(request).map(Some).or_else(|error| match error.path().to_string().as_str() {
        "method" => Ok(None),
        path => Err(invalid(format!("{name}: {path}: {}", error.inner()))),
    })
}
