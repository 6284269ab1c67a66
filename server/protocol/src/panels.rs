//! What the Inspect tab opens: a request, an object of the console, an element, storage, routes and emulation.

use crate::{Id, Size};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Pair {
    pub name: String,
    pub value: String,
}

/// The result of `getRequest`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct RequestDetails {
    pub request_headers: Vec<Pair>,
    pub response_headers: Vec<Pair>,
    pub payload: Option<Body>,
    pub body: Option<Body>,
    pub timing: Vec<TimeSpan>,
    /// Why it failed, in words.
    pub problem: Option<String>,
    /// A `page.route` that gives the same answer.
    pub mock: String,
    pub wait_for_response: String,
    /// The same request, through `page.request`.
    pub replay: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Body {
    Json(Value),
    /// A form's fields, as an object.
    Form(Value),
    Text(String),
    /// Why it is not shown.
    Note(String),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct TimeSpan {
    pub name: String,
    pub start_ms: f64,
    pub duration_ms: f64,
}

/// An argument of a console message, or a property of one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct PageValue {
    pub name: String,
    pub preview: String,
    /// For `getProperties`, if it has any.
    pub object: Option<Id>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Properties {
    pub properties: Vec<PageValue>,
    /// How many more it has.
    pub omitted: usize,
}

/// The result of `inspectElement`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct ElementInternals {
    /// Indented, and cut short if it is long.
    pub html: String,
    pub attributes: Vec<Pair>,
    pub r#box: BoxModel,
    /// Computed. Those that decide whether it shows and takes a click come first.
    pub styles: Vec<Pair>,
}

/// In CSS pixels. The sides are top, right, bottom and left.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct BoxModel {
    /// The border box, in its frame's viewport.
    pub rect: crate::Rect,
    pub margin: [f64; 4],
    pub border: [f64; 4],
    pub padding: [f64; 4],
}

/// The result of `getStorage`, for the tab in view.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Storage {
    pub cookies: Vec<StoredItem>,
    pub local: Vec<StoredItem>,
    pub session: Vec<StoredItem>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct StoredItem {
    pub name: String,
    pub value: String,
    /// A cookie's domain, path, end and flags.
    pub traits: Vec<String>,
    /// The code that removes it.
    pub removal: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Routes {
    pub routes: Vec<ActiveRoute>,
}

/// One that a snippet or a step has set.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct ActiveRoute {
    pub id: Id,
    /// Such as `page.route('/api/orders')`.
    pub code: String,
    /// How many requests it has been given.
    pub hits: u64,
}

/// Of the tab in view.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Emulation {
    pub device: Option<String>,
    pub viewport: Option<Size>,
    /// All else that differs from a plain browser, such as `touch` or `dark`.
    pub traits: Vec<String>,
    /// It differs from what the session started with.
    pub can_reset: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Devices {
    pub devices: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum ActivityList {
    Messages,
    Requests,
}
