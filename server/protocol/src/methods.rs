//! The console's methods of `/ws`, each with its params and its result. Any of them may also have a `sessionId` param.

use crate::call_log::Outcome;
use crate::debug::{Resume, SourceEdit};
use crate::goal::{GoalResult, GoalView};
use crate::inspect::ElementRef;
use crate::inspect::{Completions, ElementSummary, Explanation, Picked, Preview, Spot, Strategy, Tree};
use crate::panels::{ActivityList, Devices, ElementInternals, Properties, RequestDetails, Routes, Storage};
use crate::test::{ExportFormat, RunKind, SessionSummary, StepText, Submitted, TestEdit, TestFile, TestView};
use crate::texts::{Exact, VisitTexts};
use crate::timeline::{LocatorHistory, Phase, Timeline};
use crate::view::{Input, PromptAnswer};
use crate::{Id, Size, view};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The params of a method.
pub trait Method {
    type Result: Serialize + DeserializeOwned + VisitTexts;
}

/// Declares a struct for each method's params, and an enum of them all that reads a request's `method` and `params`.
macro_rules! methods {
    ($request:ident: $($(#[$doc:meta])* $name:ident $({ $($fields:tt)* })? $(($params:ty))? -> $result:ty;)*) => {
        $(
            $crate::methods::methods!(@params $(#[$doc])* $name $({ $($fields)* })? $(($params))?);

            impl $crate::methods::Method for $name {
                type Result = $result;
            }

            impl From<$name> for $request {
                fn from(params: $name) -> Self {
                    Self::$name(params)
                }
            }
        )*

        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        #[serde(tag = "method", content = "params", rename_all = "camelCase")]
        pub enum $request {
            $($name($name),)*
        }

        impl $request {
            /// That of its params' type, such as `GetTest`.
            pub fn name(&self) -> &'static str {
                match self {
                    $(Self::$name(_) => stringify!($name),)*
                }
            }

            pub(crate) fn declare(declarations: &mut $crate::typescript::Declarations, table: &str) {
                let members = [$({
                    let (params, result) = (declarations.inline::<$name>(), declarations.add::<$result>());
                    (stringify!($name), format!("{{ params: {params}; result: {result} }}"))
                },)*];
                declarations.table(table, &members);
            }
        }
    };
    (@params $(#[$doc:meta])* $name:ident { $($(#[$attribute:meta])* $field:ident: $type:ty),* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
        #[serde(rename_all = "camelCase")]
        #[ts(optional_fields)]
        pub struct $name { $($(#[$attribute])* pub $field: $type),* }
    };
    (@params $(#[$doc:meta])* $name:ident ($params:ty)) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
        pub struct $name(pub $params);
    };
}
pub(crate) use methods;

methods! { Request:
    Ping {} -> Empty;
    CreateSession { base_url: Option<String>, name: Option<String> } -> CreatedSession;
    ListSessions {} -> SessionList;
    RenameSession { name: String } -> Empty;
    CloseSession {} -> Empty;
    /// Starts the session's events on this socket, and its pictures too if asked.
    Watch { pictures: Option<bool> } -> Watched;

    /// A snippet that reads a field gets its true value.
    Execute { code: String, timeout_ms: Option<u64> } -> Exact<Outcome>;
    /// A line as a person typed it: code, or a command behind a `/`. It goes in the history.
    Submit { code: String } -> Submitted;
    Cancel {} -> Empty;
    SetAllowEvaluate { allow: bool } -> Empty;
    ClearCallLog {} -> Empty;
    /// Both lists, unless one is named.
    ClearActivity { only: Option<ActivityList> } -> Empty;

    SendInput(Input) -> Empty;
    Browse(view::Browse) -> Empty;
    AnswerPrompt(PromptAnswer) -> Empty;
    GetSelectedText {} -> Exact<Text>;
    /// What is on the browser's clipboard.
    GetCopiedText {} -> Exact<Text>;
    DismissDownload { download: Id } -> Empty;

    SuggestLocators(Spot) -> Picked;
    DescribeElement(Spot) -> DescribedElement;
    ExplainLocator { code: String } -> Explanation;
    PreviewLocator { code: String } -> Preview;
    /// `code` is the text before the cursor.
    Complete { code: String } -> Completions;
    /// With `search`, the nodes anywhere in the page that have all of its words, and their ancestors.
    GetAccessibilityTree { search: Option<String> } -> Tree;
    InspectElement { element: ElementRef } -> Option<ElementInternals>;
    GetRequest { request: Id } -> RequestDetails;
    GetProperties { object: Id } -> Properties;
    GetStorage {} -> Storage;
    ListRoutes {} -> Routes;
    RemoveRoute { route: Id } -> Routes;
    ListDevices {} -> Devices;
    /// With neither, goes back to what the session started with.
    Emulate { device: Option<String>, viewport: Option<Size> } -> Empty;
    SetLocatorOrder { order: Vec<Strategy> } -> Empty;

    /// Those of the open trace, or else of the session.
    GetTimeline {} -> Timeline;
    /// With no action, goes back to the live page.
    ShowSnapshot { action: Option<Id>, phase: Option<Phase> } -> Empty;
    SaveTrace { path: String } -> SavedTest;
    /// By its index among the tests of the open folder.
    ChooseTrace { index: usize } -> Empty;
    /// For the last locator in the code.
    GetLocatorHistory { code: String } -> LocatorHistory;
    /// Saves this locator in place of that of the trace's failing call. `previewFix` shows the change.
    SaveFix { locator: String } -> SourceEdit;

    StartRecording { after: Option<Id> } -> Empty;
    StopRecording {} -> RecordedSteps;
    GetTest {} -> TestView;
    EditTest(TestEdit) -> TestView;
    AddToTest { entry: Id } -> TestView;
    RunTest { kind: Option<RunKind>, through: Option<Id> } -> TestView;
    /// An assertion on the tab in view, which its code calls `page`. It goes where the recording or the run has got to.
    AddAssertion { code: String } -> TestView;
    VerifyTest { slow: Option<bool> } -> TestView;
    NewTest { name: Option<String> } -> TestView;
    ListTests {} -> TestList;
    OpenTest { path: String } -> TestView;
    /// A path that ends in `.spec.ts`, `.spec.js` or `.py` gets an export, and is not the test's own file.
    SaveTest { path: Option<String>, overwrite: Option<bool> } -> SavedTest;
    ExportTest { to: ExportFormat, steps: Option<Vec<Id>> } -> Exact<Text>;
    SetSecret { name: String, value: String } -> Empty;
    RemoveSecret { name: String } -> Empty;

    SaveCheckpoint { name: String } -> Empty;
    /// With the switch it refuses, with `droppedSteps` in its details, if unsaved steps would be lost.
    RestoreCheckpoint { name: String, unless_steps_are_dropped: Option<bool> } -> Empty;
    DeleteCheckpoint { name: String } -> Empty;
    /// Brings back the last checkpoint that was deleted or overwritten.
    UndoCheckpoint {} -> RestoredCheckpoint;

    /// Lets a test that is held go on.
    ResumeRun(Resume) -> Empty;
    /// What saving this locator in place of the held call's would change.
    PreviewFix { locator: String } -> SourceEdit;
    /// Puts the steps that were recorded at this hold before the line of a frame of its stack.
    InsertSteps { frame: Option<usize>, preview: Option<bool> } -> SourceEdit;
    GetSource { path: String } -> Text;
    SetBreakpoint { path: String, line: usize, on: bool } -> Empty;

    RunGoal { goal: String, max_steps: Option<usize> } -> GoalResult;
    PauseGoal {} -> Empty;
    ResumeGoal {} -> Empty;
    AnswerGoal { approve: Option<bool>, text: Option<String> } -> Empty;
    GetGoal {} -> GoalView;
    SaveGoalAsTest {} -> TestView;
    /// With no model, the built-in planner is used.
    SetModel { model: Option<String>, url: Option<String> } -> Empty;
    /// Starts a new test, to be designed by conversation.
    DesignTest { name: String } -> ConversationReply;
    Say { text: String } -> ConversationReply;
    EndConversation {} -> Empty;
}

#[derive(Serialize, Deserialize, TS)]
pub struct Empty {}

impl From<()> for Empty {
    fn from((): ()) -> Self {
        Self {}
    }
}

#[derive(Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct CreatedSession {
    pub session_id: String,
}

#[derive(Serialize, Deserialize, TS)]
pub struct SessionList {
    pub sessions: Vec<SessionSummary>,
}

#[derive(Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Watched {
    /// Where the demo shop is, if the examples can run.
    pub shop_url: Option<String>,
}

#[derive(Serialize, Deserialize, TS)]
pub struct Text {
    pub text: String,
}

#[derive(Serialize, Deserialize, TS)]
pub struct DescribedElement {
    pub element: Option<ElementSummary>,
}

#[derive(Serialize, Deserialize, TS)]
pub struct RecordedSteps {
    pub steps: Vec<StepText>,
}

#[derive(Serialize, Deserialize, TS)]
pub struct TestList {
    pub tests: Vec<TestFile>,
}

#[derive(Serialize, Deserialize, TS)]
pub struct SavedTest {
    pub path: String,
}

#[derive(Serialize, Deserialize, TS)]
pub struct RestoredCheckpoint {
    pub name: String,
}

#[derive(Serialize, Deserialize, TS)]
pub struct ConversationReply {
    pub reply: String,
}
