//! The requests and events of `/ws`.

use crate::call_log::LogEntry;
use crate::inspect::{PageMessage, PageRequest, Spot, Strategy};
use crate::view::{Browse, Input, PromptAnswer, ViewState};
use serde::{Deserialize, Serialize};

/// A request's `method` and `params`. Any of them may also have a `sessionId` param.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "method", content = "params", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Request {
    Ping {},
    CreateSession {
        base_url: Option<String>,
    },
    CloseSession {},
    Execute {
        code: String,
        timeout_ms: Option<u64>,
    },
    Cancel {},
    SendInput(Input),
    /// Starts the session's events on this socket, and its pictures too if asked.
    Watch {
        #[serde(default)]
        pictures: bool,
    },
    Browse(Browse),
    AnswerPrompt(PromptAnswer),
    GetSelectedText {},
    SetAllowEvaluate {
        allow: bool,
    },
    ClearCallLog {},
    ClearActivity {},
    SuggestLocators(Spot),
    DescribeElement(Spot),
    ExplainLocator {
        code: String,
    },
    PreviewLocator {
        code: String,
    },
    /// `code` is the text before the cursor.
    Complete {
        code: String,
    },
    GetAccessibilityTree {},
    SetLocatorOrder {
        order: Vec<Strategy>,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "method", content = "params", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Event {
    /// New and changed entries, oldest first. With `reset`, they replace all that came before.
    CallLog {
        entries: Vec<LogEntry>,
        reset: bool,
    },
    PageMessages {
        entries: Vec<PageMessage>,
        reset: bool,
    },
    PageRequests {
        entries: Vec<PageRequest>,
        reset: bool,
    },
    View(ViewState),
    /// No more events follow. Watching the default session again opens it afresh.
    SessionClosed {},
}

/// How many entries a session keeps of each: its call log, page messages and page requests.
pub const JOURNAL_LENGTH: usize = 1000;
