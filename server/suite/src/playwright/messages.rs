//! What the hook and Footlight say to each other.  The hook's `generated.ts` is made from it.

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
        as_written: Vec<StackFrame>,
    },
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
    Breakpoints {},
    Hold(Box<Hold>),
    Configure {
        version: String,
        projects: Vec<ProjectFacts>,
    },
    FindBrowser {
        headless: bool,
    },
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
    #[serde(default, rename = "othersLeft")]
    pub others_left: usize,
}

#[derive(Debug, Clone, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct PageRef {
    pub target: Option<String>,
    pub test_id_attribute: Option<String>,
    #[serde(rename = "baseURL")]
    pub base_url: Option<String>,
}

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
    pub method: String,
    pub code: Code,
    pub selector: Option<String>,
    pub frame: Option<String>,
    pub is_assertion: bool,
    pub wants_absence: bool,
    pub stack: Vec<StackFrame>,
    pub steps: Vec<String>,
    pub page: Option<PageRef>,
}

#[derive(Debug, Clone, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Hold {
    pub reason: HaltReason,
    pub test: Option<TestRef>,
    pub call: Option<Call>,
    pub origins: Vec<Origin>,
    pub stack: Vec<StackFrame>,
    pub page: Option<PageRef>,
    pub error: Option<Failure>,
    pub can_retry: bool,
    pub can_skip: bool,
    #[serde(default)]
    pub is_live: bool,
}

#[derive(Debug, Clone, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Origin {
    #[serde(flatten)]
    pub frame: StackFrame,
    pub selector: Option<String>,
}

#[derive(Serialize, TS)]
pub struct Mend {
    pub origin: usize,
    pub selector: String,
}

#[derive(Serialize, TS)]
pub struct Decision {
    pub action: ResumeAction,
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
    pub is_support: bool,
    #[serde(rename = "baseURL")]
    pub base_url: Option<String>,
    pub specs: Vec<PathBuf>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Adaptation {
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
    pub status: TestStatus,
    pub duration_ms: f64,
    pub errors: Vec<TestError>,
    pub steps: Vec<TestStep>,
    pub attachments: Vec<Attachment>,
}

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
