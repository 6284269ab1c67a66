//! What the hook and Footlight say to each other, as lines of JSON. The hook's `generated.ts` is made from it.

use crate::Flags;
use crate::run::{Attachment, RunError, TestStatus, TestStep};
use footlight_protocol::code::{self, Language};
use footlight_protocol::debug::{HaltReason, ResumeAction};
use footlight_protocol::locator::Step;
use footlight_protocol::{Failure, selector};
use footlight_session::milliseconds;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::path::PathBuf;
use ts_rs::TS;

/// The minor version of Playwright from which `httpCredentials` can be a list.
const FIRST_WITH_SEVERAL_LOGINS: u32 = 63;

#[derive(Deserialize, TS)]
#[serde(tag = "method", content = "params", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[ts(optional_fields)]
pub enum Message {
    CallBegan {
        call: Box<Call>,
        test: Option<TestRef>,
    },
    CallLogged {
        call: u64,
        line: String,
    },
    CallEnded {
        call: u64,
        failed: bool,
        /// The origins of its locator that it has used unmended.
        as_written: Vec<StackFrame>,
    },
    /// Names and values that the test sends or finds in its environment, among which may be secrets.
    Values {
        pairs: Vec<(String, String)>,
    },
    Typed {
        code: Code,
        password: Option<String>,
    },
    PageError {
        test: TestRef,
        text: String,
    },
    /// Whether a process that leads a group of its own, such as a web server, is now running.
    Group {
        pid: u32,
        is_running: bool,
    },
    BrowserLaunched {
        browser_name: String,
    },
    RunBegan {
        tests: Vec<ListedTest>,
        workers: usize,
    },
    Output {
        test: Option<String>,
        text: String,
        is_error: bool,
    },
    TestEnded(TestResult),
    RunError {
        #[serde(flatten)]
        error: TestError,
        kind: Option<RunErrorKind>,
    },
    /// Answered with a list of `Breakpoint`.
    Breakpoints {},
    /// Answered with a `Decision`.
    Hold(Box<Hold>),
    /// Answered with an `Adaptation`.
    Configure {
        version: String,
        projects: Vec<ProjectFacts>,
    },
    /// Answered with the executable's path.
    FindBrowser {
        headless: bool,
    },
    /// Answered with the test's error, or an empty text.
    RunMarkdown {
        test: TestRef,
        index: usize,
        settings: ProjectSettings,
    },
    RunEnded {
        status: String,
    },
    /// Not from the hook: a process has connected, or gone.
    #[serde(skip)]
    Opened,
    #[serde(skip)]
    Closed,
}

#[derive(Clone, Copy, PartialEq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum RunErrorKind {
    NoTests,
    MaxFailures,
}

/// To the hook, unasked.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Push {
    Breakpoints(Vec<Breakpoint>),
    Pause {},
}

#[derive(Debug, Clone, PartialEq, Deserialize, TS)]
#[ts(optional_fields)]
pub struct StackFrame {
    pub file: PathBuf,
    pub line: usize,
    pub function: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct TestRef {
    pub id: String,
    pub retry: u32,
    pub titles: Vec<String>,
    pub file: PathBuf,
    pub project: String,
    /// How many other tests of the command have not passed, where no reporter says so.
    #[serde(default, rename = "othersLeft")]
    pub others_left: usize,
}

#[derive(Debug, Clone, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct PageRef {
    /// CDP's id. It is absent for a browser that cannot be shown.
    pub target: Option<String>,
    pub test_id_attribute: Option<String>,
    #[serde(rename = "baseURL")]
    pub base_url: Option<String>,
}

/// JavaScript, with a selector wherever a locator stands.
#[derive(Debug, Clone, Deserialize, TS)]
pub struct Code(Vec<CodePart>);

#[derive(Debug, Clone, Deserialize, TS)]
#[serde(untagged)]
enum CodePart {
    Text(String),
    Locator { selector: String },
}

impl Code {
    /// `subject` takes the place of the first locator.
    pub fn print(&self, mut subject: Option<&[Step]>) -> String {
        let part = |part: &CodePart| match part {
            CodePart::Text(text) => text.clone(),
            CodePart::Locator { selector } => {
                code::locator(subject.take().unwrap_or(&selector::parse(selector)), Language::JavaScript)
            }
        };
        self.0.iter().map(part).collect()
    }
}

#[derive(Debug, Clone, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Call {
    pub id: u64,
    /// The method or matcher, under its JavaScript name.
    pub method: String,
    pub code: Code,
    pub selector: Option<String>,
    /// CDP's id of the frame that the selector starts from, if that is not the main one.
    pub frame: Option<String>,
    pub is_assertion: bool,
    /// It waits for its locator to match nothing, or for something not to hold.
    pub wants_absence: bool,
    /// It does what a person could, or navigates.
    pub is_input: bool,
    /// In milliseconds since 1970.
    pub started_at: f64,
    /// For an assertion of a locator or a title, as far as it can be told.
    pub expectation: Option<footlight_driver::Expectation>,
    /// Those of `selectOption`.
    pub options: Option<Vec<footlight_driver::OptionQuery>>,
    pub awaited: Option<footlight_driver::Awaited>,

    /// The user's own frames, innermost first.
    pub stack: Vec<StackFrame>,
    /// The titles of the `test.step` calls around it, outermost first.
    pub steps: Vec<String>,
    pub page: Option<PageRef>,
}

#[derive(Debug, Clone, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Hold {
    /// At `end` a test has passed, and its page is about to close.
    pub reason: HaltReason,
    pub test: Option<TestRef>,
    pub call: Option<Call>,
    /// Where each link of the call's locator was made, last link first.
    pub origins: Vec<Origin>,
    pub stack: Vec<StackFrame>,
    pub page: Option<PageRef>,
    pub error: Option<Failure>,
    pub can_retry: bool,
    pub can_skip: bool,
    /// The call is still under way, so a retry only gives it more time.
    #[serde(default)]
    pub is_live: bool,
    /// At a failure in a run that we have not followed: what has happened in its page lately, oldest first.
    pub past: Option<Past>,
}

#[derive(Debug, Clone, Deserialize, TS)]
pub struct Past {
    /// The inputs that went through since the last hold.
    pub calls: Vec<PastCall>,
    pub requests: Vec<footlight_session::PastRequest>,
}

#[derive(Debug, Clone, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct PastCall {
    pub method: String,
    pub selector: Option<String>,
    pub started_at: f64,
}

/// Where a link of a locator was made.
#[derive(Debug, Clone, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Origin {
    #[serde(flatten)]
    pub frame: StackFrame,
    /// That of the locator as far as this link. A locator inside another has none.
    pub selector: Option<String>,
}

/// The selector that one of a call's origins, given by its index, makes once the source is mended.
#[derive(Serialize, TS)]
pub struct Mend {
    pub origin: usize,
    pub selector: String,
}

#[derive(Serialize, TS)]
pub struct Decision {
    pub action: ResumeAction,
    /// To retry with, starting from the main frame.
    pub selector: Option<String>,
    pub mend: Option<Mend>,
}

impl From<ResumeAction> for Decision {
    fn from(action: ResumeAction) -> Self {
        Self { action, selector: None, mend: None }
    }
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Breakpoint {
    pub file: PathBuf,
    pub first_line: usize,
    pub last_line: usize,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct ProjectFacts {
    pub name: String,
    pub test_dir: PathBuf,
    pub is_chromium: bool,
    /// It sets up or tears down another project.
    pub is_support: bool,
    #[serde(rename = "baseURL")]
    pub base_url: Option<String>,
    pub specs: Vec<PathBuf>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Adaptation {
    /// It goes over each project's `use`.
    pub r#use: Map<String, Value>,
    #[serde(rename = "fallbackBaseURL")]
    fallback_base_url: Option<String>,
    expect_timeout: Option<u64>,
    pub markdown: Vec<MarkdownSpec>,
}

impl Adaptation {
    /// `version` is that of Playwright.
    pub fn new(flags: &Flags, version: &str, markdown: Vec<MarkdownSpec>) -> Result<Self, RunError> {
        let minor = version.split('.').nth(1).and_then(|minor| minor.parse::<u32>().ok());
        let has_origins = flags.credentials.as_ref().is_some_and(|app| !app.origins.is_empty());
        if has_origins && minor.is_some_and(|minor| minor < FIRST_WITH_SEVERAL_LOGINS) {
            return Err(RunError::OneLogin(version.to_owned()));
        }
        let timeout = flags.timeout.map(milliseconds);
        let mut options = flags.context.clone();
        if let Some(timeout) = timeout {
            options.extend(["actionTimeout", "navigationTimeout"].map(|name| (name.to_owned(), timeout.into())));
        }
        Ok(Self {
            r#use: options,
            fallback_base_url: flags.fallback_base_url.clone(),
            expect_timeout: timeout,
            markdown,
        })
    }
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct MarkdownSpec {
    /// An index of the config's projects.
    pub project: usize,
    pub path: PathBuf,
    pub title: String,
    /// On the command line, which wins over `testIgnore`.
    pub is_named: bool,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct ListedTest {
    pub id: String,
    pub titles: Vec<String>,
    pub file: PathBuf,
    pub line: usize,
    pub project: String,
    /// An index of `Adaptation.markdown`.
    pub markdown: Option<usize>,
}

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct TestError {
    #[serde(flatten)]
    pub failure: Failure,
    pub place: Option<StackFrame>,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct TestResult {
    pub id: String,
    pub retry: u32,
    /// An expected failure has `passed`, and an unexpected pass has `failed`.
    pub status: TestStatus,
    pub duration_ms: f64,
    pub errors: Vec<TestError>,
    pub steps: Vec<TestStep>,
    pub attachments: Vec<Attachment>,
}

/// What a Markdown test takes from its project.
#[derive(Clone, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct ProjectSettings {
    pub context: Map<String, Value>,
    pub launch_args: Vec<String>,
    pub executable_path: Option<PathBuf>,
    pub timeout: f64,
    pub action_timeout: f64,
    pub expect_timeout: f64,
}

pub fn hook_types() -> String {
    let mut declarations = footlight_protocol::typescript::Declarations::default();
    declarations.add::<(super::HookSettings, Message, Push, Decision, Adaptation)>();
    declarations.finish()
}
