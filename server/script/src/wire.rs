//! The lines of JSON between the host and its worker. The host trusts nothing that comes back.

use footlight_protocol::call_log::Outcome;
use footlight_protocol::{Failure, Id};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::collections::BTreeMap;
use ts_rs::TS;

/// Starts a line that is for the runtime, so that the worker need not parse it.
pub const FOR_RUNTIME: char = '>';

/// Starts a line with a length. That many bytes follow it, and are the body of the next message, a call or a reply.
/// As base64 in its JSON, a large body would take several times as long.
const BODY: char = '#';

pub fn body_header(body: &[u8]) -> String {
    format!("{BODY}{}\n", body.len())
}

pub fn body_length(line: &str) -> Option<u64> {
    line.strip_prefix(BODY)?.trim_end().parse().ok()
}

/// Stands for the reply's body, as the whole result or as its member `body`.
#[derive(Serialize, TS)]
#[ts(type = "Uint8Array")]
pub struct Body;

#[derive(Serialize, Deserialize)]
pub enum ToWorker {
    Run {
        code: String,
        settings: EntrySettings,
    },
    Job {
        job: String,
        settings: EntrySettings,
    },
    /// Answered with one line, which is the rewriter's reply.
    Rewrite {
        request: String,
    },
    Stop {
        entry_id: Id,
    },
}

#[derive(Clone, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct EntrySettings {
    pub entry_id: Id,
    /// The default for each operation and assertion.
    pub timeout_ms: u64,
    /// The default for each assertion, if it is another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expect_timeout_ms: Option<u64>,
    /// What `page` is for this entry, unless the user has declared their own. It is 0 in a job that has no page.
    pub page: Id,
    /// All of `process.env`.
    pub env: BTreeMap<String, String>,
    /// Counts the times that the Test tab has started over. A step sees only what was declared since.
    pub generation: u64,
    pub is_step: bool,
    /// Whether the session's context is that of the user's own browser.
    pub uses_profile: bool,
    /// The project's folder.
    pub project: String,
    /// Node's name for it, such as `darwin`.
    pub platform: String,
}

#[derive(Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
#[ts(optional_fields)]
pub enum ToRuntime<'a> {
    /// An error's message is complete: `locator.click: Timeout 5000ms exceeded.`, then the call log.
    Reply {
        id: u64,
        #[serde(skip_serializing_if = "Option::is_none")]
        result: Option<&'a serde_json::Value>,
        #[serde(skip_serializing_if = "Option::is_none")]
        error: Option<&'a Failure>,
    },
    /// Events come before the reply of the call that caused them. A new worker first hears of what already exists.
    Event { context: Id, event: &'a footlight_driver::Event },
    /// Answered by an `AssistedMessage` with the same id.
    Assist { id: Id, page: Id, request: &'a crate::assist::AssistRequest<'a> },
}

/// Work that starts and ends as an entry does.
#[derive(Serialize, TS)]
#[serde(tag = "op", rename_all = "camelCase")]
pub enum Job<'a> {
    Plugin {
        file: &'a std::path::Path,
        request: crate::plugins::PluginRequest<'a>,
    },
    /// A `use` of Playwright Test, with `storageState` as an object. The host has taken out `proxy`,
    /// `actionTimeout` and the launch options.
    Use {
        options: &'a serde_json::Map<String, serde_json::Value>,
    },
}

impl Job<'_> {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }
}

impl EntrySettings {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }
}

impl ToWorker {
    pub fn line(&self) -> String {
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }
}

impl ToRuntime<'_> {
    pub fn line(&self) -> String {
        format!("{FOR_RUNTIME}{}\n", serde_json::to_string(self).unwrap_or_default())
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum MessageType {
    Call,
    End,
    Console,
    Done,
    Assisted,
    Translated,
}

/// Read first, to learn which of the following a line is. Serde's own tagging cannot keep a raw value.
#[derive(Deserialize)]
pub struct Tagged {
    pub r#type: MessageType,
}

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct CallMessage {
    pub id: u64,
    /// Starts its error messages: `locator.click`.
    pub api: String,
    /// The call as code: `getByText('a').click()`. A call with one shows in the call log.
    pub title: Option<String>,
    /// In milliseconds. 0 or absent means none.
    pub timeout: Option<f64>,
    pub method: String,
    #[ts(type = "unknown")]
    pub params: Box<RawValue>,
    #[serde(skip)]
    pub body: Option<Vec<u8>>,
}

/// Ends a pending call, with no reply: a `wait` that is over or, with `error`, any call that failed or was aborted.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct EndMessage {
    pub id: u64,
    pub error: Option<String>,
}

#[derive(Deserialize, TS)]
pub struct ConsoleMessage {
    pub level: String,
    pub text: String,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct DoneMessage {
    pub entry_id: Id,
    pub outcome: Option<Outcome>,
    pub error: Option<Failure>,
    /// The worker could not interrupt the entry, and is ending itself.
    #[serde(default)]
    pub worker_ended: bool,
}

#[derive(Deserialize, TS)]
pub struct AssistedMessage {
    pub id: Id,
    #[serde(default)]
    pub result: serde_json::Value,
}

/// The running entry was in another language, and became this.
#[derive(Deserialize)]
pub struct TranslatedMessage {
    pub javascript: String,
}
