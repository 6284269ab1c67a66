//! The calls that the runtime makes: `Calls` in `runtime/src/contract.ts`.

use footlight_driver::{
    ClickOptions, Cookie, DragOptions, Error, Expectation, FetchRequest, Files, Fulfilment, Id, LoadState, OptionQuery,
    Overrides, PageCode, PdfOptions, PointerOptions, ReadKind, Result, ScreenshotOptions, Side, SnapshotOptions, State,
    StorageState, VocabularyQuery, WaitState, WebStorageOp,
};
use footlight_protocol::Point;
use footlight_protocol::locator::Step;
use footlight_session::{Question, Wish};
use serde::Deserialize;
use serde_json::{Map, Value};
use std::collections::BTreeMap;
use std::path::PathBuf;

#[derive(Deserialize)]
pub struct Target {
    pub frame: Id,
    pub root: Option<Id>,
    pub steps: Vec<Step>,
    pub strict: bool,
}

/// The params that say what a call is about. They are read apart from the rest, the same way for every call.
#[derive(Deserialize)]
pub struct About {
    pub target: Option<Target>,
    pub context: Option<Id>,
    pub page: Option<Id>,
    pub frame: Option<Id>,
    pub handle: Option<Value>,
    pub request: Option<Id>,
    pub download: Option<Id>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Place {
    Frame(Id),
    Worker(Id),
    Handle(Id),
    Element(Target),
    Elements(Target),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Evaluate {
    pub on: Place,
    pub code: PageCode,
    #[serde(default)]
    pub arg: Value,
    pub handles: Vec<Id>,
    pub polling_ms: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
#[rustfmt::skip]
pub enum Call {
    Wait { log: Vec<String> },

    Count {},
    ReadAll { what: ReadKind },
    Read { what: ReadKind },
    GetAttribute { name: String },
    Is { state: State },
    BoundingBox {},
    WaitFor { state: WaitState, handle: Option<bool> },
    Query {},
    QueryAll {},
    Expect { expectation: Expectation },
    AriaSnapshot(SnapshotOptions),
    Normalize {},
    Highlight { style: Option<String> },
    HideHighlight {},
    Vocabulary(VocabularyQuery),

    Click(PointerOptions),
    Hover(PointerOptions),
    Tap(PointerOptions),
    SetChecked { checked: bool, #[serde(flatten)] options: PointerOptions },
    DragTo { to: Target, #[serde(flatten)] options: DragOptions },
    Drop { files: Option<Files>, data: Option<BTreeMap<String, String>>, position: Option<Point> },
    Fill { value: String, force: Option<bool> },
    Press { key: String, delay: Option<f64>, no_wait_after: Option<bool> },
    Type { text: String, delay: Option<f64> },
    Focus {},
    Blur {},
    SelectText { force: Option<bool> },
    SelectOption { options: Vec<OptionQuery>, force: Option<bool> },
    SetInputFiles { files: Files },
    ScrollIntoView {},
    Screenshot { mask: Option<Vec<Target>>, #[serde(flatten)] options: ScreenshotOptions },

    KeyDown { key: String },
    KeyUp { key: String },
    KeyPress { key: String, delay: Option<f64> },
    KeyType { text: String, delay: Option<f64> },
    InsertText { text: String },
    MouseMove { x: f64, y: f64, steps: Option<u32> },
    MouseDown(ClickOptions),
    MouseUp(ClickOptions),
    MouseClick { x: f64, y: f64, #[serde(flatten)] options: ClickOptions },
    MouseWheel { delta_x: f64, delta_y: f64 },
    TouchTap(Point),

    Evaluate(Evaluate),
    EvaluateHandle(Evaluate),
    WaitForFunction(Evaluate),
    GetProperties {},
    DisposeHandle { handle: Id },
    ContentFrame {},
    FrameElement {},
    AddInitScript { code: PageCode, #[serde(default)] arg: Value },
    RemoveInitScript { script: Id },
    EnableBinding {},

    Goto { url: String, referer: Option<String>, #[serde(default)] wait_until: LoadState },
    Reload { #[serde(default)] wait_until: LoadState },
    GoHistory { delta: isize, #[serde(default)] wait_until: LoadState },
    SetContent { html: String, #[serde(default)] wait_until: LoadState },
    Title {},
    Content { include_shadow: Option<bool> },
    WebStorage(WebStorageOp),

    NewContext { proxy: Option<ProxySetting> },
    CloseContext {},
    NewPage {},
    ClosePage { run_before_unload: Option<bool> },
    BringToFront {},
    #[serde(rename = "requestGC")]
    RequestGc {},
    Pdf(PdfOptions),
    SetViewportSize { width: f64, height: f64 },
    EmulateMedia(Map<String, Value>),
    #[serde(rename = "setExtraHTTPHeaders")]
    SetExtraHttpHeaders { headers: BTreeMap<String, String> },
    Configure { options: Map<String, Value> },
    GrantPermissions { permissions: Vec<String>, origin: Option<String> },
    ClearPermissions {},
    Cookies { urls: Vec<String> },
    AddCookies { cookies: Vec<Cookie> },
    DeleteCookies { cookies: Vec<Cookie> },
    StorageState { #[serde(rename = "indexedDB")] indexed_db: Option<bool> },
    SetStorageState { state: StorageState },

    Listen { event: Question, listening: bool },
    AnswerDialog { dialog: Id, accept: bool, prompt_text: Option<String> },
    AddLocatorHandler { no_wait_after: Option<bool> },
    LocatorHandlerDone { handler: Id, remove: bool },
    RemoveLocatorHandler { handler: Id },

    Intercept { enabled: bool },
    ContinueRequest(Overrides),
    FulfillRequest(Fulfilment),
    AbortRequest { error_code: String },
    ResponseBody {},
    RawHeaders { of: Side },
    RequestSizes {},
    Fetch(FetchRequest),

    DownloadResult {},
    SaveDownload { path: PathBuf },
    ReadDownload {},
    CancelDownload {},
    DeleteDownload {},
    ReadModule { specifier: String, from: Option<PathBuf> },
    ReadFile { path: PathBuf },
    WriteFile { path: PathBuf, data: String },
}

impl Call {
    /// Whether it does something that a person could see, and so gets pictures in the call log.
    #[rustfmt::skip]
    pub fn is_action(&self) -> bool {
        use Call::*;
        matches!(
            self,
            Click(_) | Hover(_) | Tap(_) | SetChecked { .. } | DragTo { .. } | Drop { .. } | Fill { .. } | Press { .. }
                | Type { .. } | Focus {} | Blur {} | SelectText { .. } | SelectOption { .. } | SetInputFiles { .. }
                | ScrollIntoView {} | KeyDown { .. } | KeyUp { .. } | KeyPress { .. } | KeyType { .. } | InsertText { .. }
                | MouseMove { .. } | MouseDown(_) | MouseUp(_) | MouseClick { .. } | MouseWheel { .. } | TouchTap(_)
                | Goto { .. } | Reload { .. } | GoHistory { .. } | SetContent { .. }
        )
    }

    /// Whether a dialog that follows it is the snippet's doing.
    pub fn stirs_page(&self) -> bool {
        self.is_action()
            || matches!(self, Self::Evaluate(_) | Self::EvaluateHandle(_) | Self::ClosePage { .. } | Self::NewPage {})
    }

    /// Whether it changes what a test that is running would find.
    pub fn disturbs(&self) -> bool {
        match self {
            Self::NewPage {} | Self::ClosePage { .. } | Self::CloseContext {} | Self::Intercept { enabled: true } => {
                true
            }
            Self::AddCookies { .. } | Self::DeleteCookies { .. } | Self::SetStorageState { .. } => true,
            Self::SetViewportSize { .. } | Self::EmulateMedia(_) | Self::Configure { .. } => true,
            Self::SetExtraHttpHeaders { .. } | Self::GrantPermissions { .. } | Self::ClearPermissions {} => true,
            Self::AddInitScript { .. } | Self::AddLocatorHandler { .. } => true,
            Self::WebStorage(op) => matches!(op.action.as_str(), "set" | "remove" | "clear"),
            Self::Fetch(request) => !["GET", "HEAD"].contains(&request.method.to_uppercase().as_str()),
            // Nothing tells whether a user's function only reads.
            call if call.runs_user_code() => true,
            Self::Evaluate(call) => matches!(&call.code, PageCode::Builtin(name) if name == "dispatch-event"),
            call => call.is_action(),
        }
    }

    /// The text that it types into an element.
    pub fn typed_text(&self) -> Option<String> {
        let (Self::Fill { value: text, .. } | Self::Type { text, .. }) = self else { return None };
        Some(text.clone())
    }

    pub fn runs_user_code(&self) -> bool {
        matches!(self, Self::Evaluate(call) | Self::EvaluateHandle(call) | Self::WaitForFunction(call) if call.code.is_from_user())
    }

    /// What it asks of its locator. `api` is its name in Playwright, such as `locator.click`.
    pub fn wish(&self, api: &str) -> Wish {
        match self {
            Self::WaitFor { state: WaitState::Hidden | WaitState::Detached, .. } => Wish::Absence,
            Self::WaitFor { state: WaitState::Attached, .. } => Wish::of_method("elementHandle"),
            Self::WaitFor { .. } => Wish::of_method("waitFor"),
            Self::Expect { expectation } if expectation.is_negative() => Wish::Absence,
            Self::Expect { expectation } if expectation.takes_all() => Wish::Some,
            Self::Expect { expectation } => Wish::of_method(&expectation.matcher),
            _ => Wish::of_method(api.rsplit('.').next().unwrap_or_default()),
        }
    }
}

#[derive(Deserialize)]
pub struct ProxySetting {
    server: String,
    username: Option<String>,
    pub password: Option<String>,
}

impl From<ProxySetting> for footlight_driver::Proxy {
    fn from(ProxySetting { server, username, password }: ProxySetting) -> Self {
        let credentials =
            |username| footlight_driver::Credentials { username, password: password.unwrap_or_default(), origin: None };
        Self { server, credentials: username.map(credentials) }
    }
}

/// An error names the param that is wrong.
pub fn parse(method: &str, params: &str) -> Result<(Call, About)> {
    fn read<T: serde::de::DeserializeOwned>(json: &str, skip: usize) -> Result<T> {
        serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json)).map_err(|error| {
            let path: String = error.path().iter().skip(skip).map(|part| format!("{part}: ")).collect();
            let cause = error.inner().to_string();
            Error::InvalidArgument(format!("{path}{}", cause.split(" at line ").next().unwrap_or_default()))
        })
    }
    Ok((read(&format!("{{{}:{params}}}", Value::from(method)), 1)?, read(params, 0)?))
}
