//! The events of `/ws`.

use crate::agent::PageError;
use crate::call_log::LogEntry;
use crate::inspect::{PageMessage, PageRequest};
use crate::test::{SessionSummary, TestView};
use crate::view::ViewState;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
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
    /// Something in the tab in view has changed, in the picture or outside it.
    PageChanged {},
    View(Box<ViewState>),
    Test(Box<TestView>),
    Goal(Box<crate::goal::GoalView>),
    /// What was submitted, oldest first.
    History {
        entries: Vec<String>,
    },
    Sessions {
        sessions: Vec<SessionSummary>,
    },
    /// After `subscribeErrors`.
    PageError {
        session_id: String,
        #[serde(flatten)]
        error: PageError,
    },
    /// No more events follow. Watching the default session again opens it afresh.
    SessionClosed {},
}

/// How many entries a session keeps of each: its call log, page messages and page requests.
pub const JOURNAL_LENGTH: usize = 1000;

/// Which entry of a full list goes, given whether each is an error, oldest first. Errors may keep half of the list.
pub fn entry_to_drop(are_errors: impl Iterator<Item = bool>) -> usize {
    are_errors.take(JOURNAL_LENGTH / 2).position(|is_error| !is_error).unwrap_or(0)
}
