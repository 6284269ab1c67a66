//! CDP commands: chromiumoxide's generated types, and our own where Chromium takes what those cannot say.

pub(crate) use chromiumoxide_cdp::cdp::browser_protocol::{
    browser, dom, dom_debugger, emulation, fetch, input, log, network, page, security, storage, target,
};
pub(crate) use chromiumoxide_cdp::cdp::js_protocol::{heap_profiler, runtime};

use chromiumoxide_types::{MethodId, MethodType};
use serde::Serialize;
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

/// A command of any type, ready to be sent.
#[derive(Clone)]
pub(crate) struct Command {
    pub method: MethodId,
    pub params: Box<RawValue>,
}

impl<Params: Serialize + MethodType> From<Params> for Command {
    fn from(params: Params) -> Self {
        Self { method: Params::method_id(), params: to_raw_value(&params).unwrap_or_default() }
    }
}

impl PartialEq for Command {
    fn eq(&self, other: &Self) -> bool {
        self.method == other.method && self.params.get() == other.params.get()
    }
}

macro_rules! method {
    ($params:ty, $name:expr) => {
        impl MethodType for $params {
            fn method_id() -> MethodId {
                $name.into()
            }
        }
    };
}

/// With the two fields that are newer than the generated type.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct StartScreencast {
    #[serde(flatten)]
    pub base: page::StartScreencastParams,
    pub max_frames_in_flight: u32,
    pub send_last_frame: bool,
}
method!(StartScreencast, page::StartScreencastParams::IDENTIFIER);

/// It is deprecated and so not generated, but its successor cannot deny all that it does not grant.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct GrantPermissions {
    pub permissions: Vec<browser::PermissionType>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub browser_context_id: Option<browser::BrowserContextId>,
}
method!(GrantPermissions, "Browser.grantPermissions");

/// The generated type leaves out an empty list, which Chromium requires.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct DispatchTouchEvent {
    pub r#type: input::DispatchTouchEventType,
    pub touch_points: Vec<input::TouchPoint>,
    pub modifiers: i64,
}
method!(DispatchTouchEvent, input::DispatchTouchEventParams::IDENTIFIER);

/// Its data goes back to Chromium as it came, with any empty list.
#[derive(Serialize)]
pub(crate) struct DispatchDragEvent {
    pub r#type: input::DispatchDragEventType,
    pub x: f64,
    pub y: f64,
    pub data: Value,
    pub modifiers: i64,
}
method!(DispatchDragEvent, input::DispatchDragEventParams::IDENTIFIER);
