//! Reads the params of the runtime's calls.

use super::calls::Call;
use crate::wire::Body;
use footlight_driver::{Error, FetchResponse, Handle, Id, PageCode, Result, WaitState};
use footlight_protocol::locator::Step;
use footlight_session::{Effect, LocatorRequirement};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

/// The elements that a call is about. An `ElementHandle` is a `root` with no steps.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct Target {
    pub frame: Id,
    pub root: Option<Id>,
    pub steps: Vec<Step>,
    pub strict: bool,
}

/// The params that say what a call is about. They are read apart from the rest, the same way for every call.
#[derive(Deserialize)]
pub struct About {
    pub target: Option<Target>,
    pub context: Option<Id>,
    pub page: Option<Id>,
    pub frame: Option<Id>,
    pub handle: Option<Value>,
    pub request: Option<Id>,
    pub download: Option<Id>,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum EvaluationScope {
    Frame(Id),
    Worker(Id),
    Handle(Id),
    Element(Target),
    Elements(Target),
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Evaluate {
    /// The element, the array of elements or the handle is the function's first argument.
    pub on: EvaluationScope,
    /// A `builtin` names a file of `page-scripts`. Any other code is the user's, and needs the evaluate switch.
    pub code: PageCode,
    /// Encoded by the codec that `page-scripts/evaluate.ts` shares. It refers to `handles` by index.
    #[ts(as = "Value")]
    pub arg: Box<serde_json::value::RawValue>,
    pub handles: Vec<Id>,
    pub polling_ms: Option<f64>,
}

impl Evaluate {
    pub fn effect(&self) -> Effect {
        match &self.code {
            PageCode::Builtin(name) if name != "dispatch-event" => Effect::OwnScript,
            PageCode::Builtin(_) => Effect::Anything,
            // Nothing tells whether a user's function only reads.
            _ => Effect::UserScript,
        }
    }
}

#[derive(Serialize, TS)]
pub struct Property {
    pub name: String,
    pub handle: Handle,
}

#[derive(Serialize, TS)]
pub struct Fetched {
    #[serde(flatten)]
    pub response: FetchResponse,
    pub body: Body,
}

impl Call {
    pub fn set_body(&mut self, body: Option<Vec<u8>>) {
        match self {
            Self::Fetch(request) => request.body = body,
            Self::FulfillRequest(fulfilment) => fulfilment.body = body.unwrap_or_default(),
            _ => {}
        }
    }

    /// The text that it types into an element.
    pub fn typed_text(&self) -> Option<String> {
        let (Self::Fill { value: text, .. } | Self::Type { text, .. }) = self else { return None };
        Some(text.clone())
    }

    pub fn runs_user_code(&self) -> bool {
        matches!(self, Self::Evaluate(call) | Self::EvaluateHandle(call) | Self::WaitForFunction(call) if call.code.is_from_user())
    }

    /// What it asks of its locator. `api` is its name in Playwright, such as `locator.click`.
    pub fn requirement(&self, api: &str) -> LocatorRequirement {
        match self {
            Self::WaitFor { state: WaitState::Hidden | WaitState::Detached, .. } => LocatorRequirement::Absence,
            Self::WaitFor { state: WaitState::Attached, .. } => LocatorRequirement::of_method("elementHandle"),
            Self::WaitFor { .. } => LocatorRequirement::of_method("waitFor"),
            Self::Expect { expectation } if expectation.is_negative() => LocatorRequirement::Absence,
            Self::Expect { expectation } if expectation.takes_all() => LocatorRequirement::Many,
            Self::Expect { expectation } => LocatorRequirement::of_method(&expectation.matcher),
            _ => LocatorRequirement::of_method(api.rsplit('.').next().unwrap_or_default()),
        }
    }
}

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct ProxySetting {
    server: String,
    username: Option<String>,
    pub password: Option<String>,
}

impl From<ProxySetting> for footlight_driver::Proxy {
    fn from(ProxySetting { server, username, password }: ProxySetting) -> Self {
        let credentials = |username| footlight_driver::Credentials {
            username,
            password: password.unwrap_or_default(),
            ..Default::default()
        };
        Self { server, credentials: username.map(credentials) }
    }
}

/// An error names the param that is wrong.
pub fn parse(method: &str, params: &str) -> Result<(Call, About)> {
    fn read<T: serde::de::DeserializeOwned>(json: &str, skip: usize) -> Result<T> {
        serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json)).map_err(|error| {
            let path: String = error.path().iter().skip(skip).map(|part| format!("{part}: ")).collect();
            let cause = error.inner().to_string();
            Error::InvalidArgument(format!("{path}{}", cause.split(" at line ").next().unwrap_or_default()))
        })
    }
    Ok((read(&format!("{{{}:{params}}}", Value::from(method)), 1)?, read(params, 0)?))
}
