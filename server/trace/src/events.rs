//! The lines of a trace's files, as far as we read them. Where versions differ, both forms are here.

use crate::StackFrame;
use footlight_driver::Header;
use footlight_protocol::{Point, Size};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

/// Any other line of a `.trace` file.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Line {
    pub r#type: String,
    pub version: u32,
    pub origin: String,
    pub title: Option<String>,
    pub options: Map<String, Value>,
    pub test_id_attribute_name: Option<String>,
    pub wall_time: f64,
    pub monotonic_time: f64,

    pub call_id: String,
    pub step_id: Option<String>,
    pub parent_id: Option<String>,
    pub api_name: Option<String>,
    pub class: String,
    pub method: String,
    pub params: Value,
    pub page_id: Option<String>,
    #[serde(alias = "startTime", alias = "endTime", alias = "timestamp")]
    pub time: f64,
    pub stack: Option<Vec<StackFrame>>,
    pub error: Value,
    pub point: Option<Point>,

    pub message: String,
    pub message_type: String,
    pub text: String,
    pub location: Value,
    #[serde(flatten)]
    pub stored: Stored,
}

/// The lines that are large, read apart so that their markup is never parsed.
#[derive(Deserialize)]
pub struct Envelope<'a> {
    #[serde(borrow)]
    pub r#type: &'a str,
    #[serde(borrow)]
    pub snapshot: Option<&'a RawValue>,
}

/// A file in the zip.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Stored {
    #[serde(alias = "_sha1")]
    sha1: Option<String>,
    #[serde(alias = "_file")]
    file: Option<String>,
}

impl Stored {
    pub fn content(&self) -> Option<crate::Content> {
        self.file.clone().or_else(|| Some(format!("resources/{}", self.sha1.as_ref()?))).map(crate::Content::Entry)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FrameSnapshot<'a> {
    pub call_id: String,
    /// `before`, `action` or `after`; or `before@…`, `input@…` or `after@…`.
    #[serde(alias = "snapshotName", default)]
    pub phase: String,
    pub page_id: String,
    pub frame_id: String,
    pub frame_url: String,
    pub doctype: Option<String>,
    #[serde(borrow)]
    pub html: &'a RawValue,
    pub viewport: Size,
    pub timestamp: f64,
    #[serde(default)]
    pub resource_overrides: Vec<Override>,
    pub is_main_frame: bool,
}

#[derive(Deserialize)]
pub struct Override {
    pub url: String,
    /// It is as it was this many snapshots before.
    pub r#ref: Option<usize>,
    #[serde(flatten)]
    pub stored: Stored,
}

/// An entry of a HAR file.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct HarEntry {
    pub pageref: Option<String>,
    #[serde(rename = "_frameref")]
    pub frame: String,
    #[serde(rename = "_monotonicTime")]
    pub start: f64,
    #[serde(rename = "_resourceType")]
    pub resource_type: Option<String>,
    pub time: f64,
    pub request: HarMessage,
    pub response: HarMessage,
    pub timings: Map<String, Value>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct HarMessage {
    pub method: String,
    pub url: String,
    /// Negative if no response came.
    pub status: i32,
    pub headers: Vec<Header>,
    #[serde(alias = "postData")]
    pub content: HarContent,
    #[serde(rename = "redirectURL")]
    pub redirect: String,
    #[serde(rename = "_failureText")]
    pub failure: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct HarContent {
    pub mime_type: String,
    #[serde(flatten)]
    pub stored: Stored,
}

/// A `.stacks` file. A frame starts with the index of its file, and its line.
#[derive(Deserialize)]
pub struct Stacks {
    pub files: Vec<String>,
    pub stacks: Vec<(Value, Vec<Vec<Value>>)>,
}
