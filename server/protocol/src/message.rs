//! The requests and events of `/ws`.

use crate::Id;
use crate::call_log::LogEntry;
use crate::debug::Resume;
use crate::inspect::{PageMessage, PageRequest, Spot, Strategy};
use crate::test::{ExportFormat, RunKind, SessionSummary, TestEdit, TestView};
use crate::view::{Browse, Input, PromptAnswer, ViewState};
use serde::{Deserialize, Serialize};

/// A request's `method` and `params`. Any of them may also have a `sessionId` param.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "method", content = "params", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Request {
    Ping {},
    CreateSession {
        base_url: Option<String>,
        name: Option<String>,
    },
    ListSessions {},
    RenameSession {
        name: String,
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
    /// A line as a person typed it: code, or a command behind a `/`. It goes in the history, and its result is masked.
    Submit {
        code: String,
    },
    StartRecording {
        after: Option<Id>,
    },
    StopRecording {},
    GetTest {},
    EditTest(TestEdit),
    AddToTest {
        entry: Id,
    },
    RunTest {
        #[serde(default)]
        kind: RunKind,
        through: Option<Id>,
    },
    VerifyTest {},
    NewTest {
        #[serde(default)]
        name: String,
    },
    ListTests {},
    OpenTest {
        path: String,
    },
    SaveTest {
        path: Option<String>,
        #[serde(default)]
        overwrite: bool,
    },
    ExportTest {
        to: ExportFormat,
    },
    SetSecret {
        name: String,
        value: String,
    },
    RemoveSecret {
        name: String,
    },
    SaveCheckpoint {
        name: String,
    },
    RestoreCheckpoint {
        name: String,
        /// Refuses, with `droppedSteps` in its details, if the test has unsaved steps that the checkpoint lacks.
        #[serde(default)]
        unless_steps_are_dropped: bool,
    },
    DeleteCheckpoint {
        name: String,
    },
    /// Brings back the last checkpoint that was deleted or overwritten.
    UndoCheckpoint {},
    /// Lets a test that is held go on.
    ResumeRun(Resume),
    /// What saving this locator in place of the held call's would change.
    PreviewFix {
        locator: String,
    },
    /// Puts the steps that were recorded at this hold before the line of a frame of its stack.
    InsertSteps {
        #[serde(default)]
        frame: usize,
        #[serde(default)]
        preview: bool,
    },
    GetSource {
        path: String,
    },
    SetBreakpoint {
        path: String,
        line: usize,
        on: bool,
    },
    RunGoal {
        goal: String,
        max_steps: Option<usize>,
    },
    PauseGoal {},
    ResumeGoal {},
    AnswerGoal {
        approve: Option<bool>,
        text: Option<String>,
    },
    GetGoal {},
    SaveGoalAsTest {},
    /// With no model, the built-in planner is used.
    SetModel {
        model: Option<String>,
        url: Option<String>,
    },
    /// Starts a new test, to be designed by conversation.
    DesignTest {
        name: String,
    },
    Say {
        text: String,
    },
    EndConversation {},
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
    /// No more events follow. Watching the default session again opens it afresh.
    SessionClosed {},
}

/// How many entries a session keeps of each: its call log, page messages and page requests.
pub const JOURNAL_LENGTH: usize = 1000;
