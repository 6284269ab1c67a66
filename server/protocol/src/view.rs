//! The live view: what it shows, and what a person does in it.

use crate::{Id, Rect};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ViewState {
    pub session_name: String,
    pub browser_connected: bool,
    /// Where the tab in view was when it or the browser crashed, until another page is opened.
    #[serde(default)]
    pub lost_address: Option<String>,
    pub allow_evaluate: bool,
    pub tabs: Vec<Tab>,
    /// The tab in the picture.
    pub shown: Option<Id>,
    /// The tab that is `page` in the console.
    pub current: Option<Id>,
    pub prompt: Option<Prompt>,
    /// From `locator.highlight()`.
    pub highlights: Vec<Highlight>,
    pub locator_order: Vec<crate::inspect::Strategy>,
    pub emulation: crate::panels::Emulation,
    /// Set while the picture is of a snapshot.
    pub moment: Option<crate::timeline::Moment>,
    /// Set while a trace is open. It changes whenever `getTimeline` has news of it.
    pub trace: Option<u64>,
    /// The latest that a person has started, newest first.
    pub downloads: Vec<DownloadView>,
    /// It grows whenever a person copies something in a page.
    pub copies: u64,
}

/// Its file is served at `/downloads/ID`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct DownloadView {
    pub id: Id,
    pub name: String,
    pub has_ended: bool,
    pub failure: Option<String>,
}

impl ViewState {
    pub fn shown_tab(&self) -> Option<&Tab> {
        self.tabs.iter().find(|tab| Some(tab.id) == self.shown)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Highlight {
    #[serde(flatten)]
    pub rect: Rect,
    /// CSS declarations, as the user wrote them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub style: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Tab {
    pub id: Id,
    pub title: String,
    pub url: String,
    pub loading: bool,
    pub can_go_back: bool,
    pub can_go_forward: bool,
}

/// Native UI that the picture lacks, and that waits for a person.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Prompt {
    Dialog {
        id: Id,
        kind: String,
        message: String,
        default_value: String,
        asks_for_secret: bool,
    },
    FileChooser {
        id: Id,
        multiple: bool,
        accept: String,
        is_folder: bool,
    },
    /// The options of a field's `<datalist>`. The field keeps the keys that type.
    Suggestions {
        id: Id,
        name: String,
        rect: Rect,
        options: Vec<SelectOption>,
        active: Option<usize>,
    },
    /// A server asks for a user name and a password by HTTP.
    Login {
        id: Id,
        origin: String,
    },
    Select {
        id: Id,
        name: String,
        rect: Rect,
        options: Vec<SelectOption>,
        active: usize,
    },
}

impl Prompt {
    pub fn id(&self) -> Id {
        match self {
            Self::Dialog { id, .. }
            | Self::FileChooser { id, .. }
            | Self::Select { id, .. }
            | Self::Suggestions { id, .. }
            | Self::Login { id, .. } => *id,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct SelectOption {
    pub label: String,
    /// Shown beside a suggestion.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub note: Option<String>,
    pub group: Option<String>,
    pub selected: bool,
    pub disabled: bool,
    /// It is disabled too, and is in the list only so that a place there is an option's index.
    pub hidden: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PromptAnswer {
    pub id: Id,
    pub accept: bool,
    /// For a `prompt()`, or the user name of a login.
    pub text: Option<String>,
    pub password: Option<String>,
    /// For a `<select>`.
    pub index: Option<usize>,
    #[serde(default)]
    pub files: Vec<FilePayload>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FilePayload {
    pub name: String,
    pub mime_type: String,
    pub base64: String,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "camelCase")]
pub enum Button {
    #[default]
    Left,
    Right,
    Middle,
}

/// A press or release. With no position, it happens where the pointer is.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ButtonInput {
    pub x: Option<f64>,
    pub y: Option<f64>,
    #[serde(default)]
    pub button: Button,
    pub click_count: Option<u32>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Input {
    MouseMove {
        x: f64,
        y: f64,
    },
    MouseDown(ButtonInput),
    MouseUp(ButtonInput),
    Wheel {
        x: Option<f64>,
        y: Option<f64>,
        #[serde(default)]
        delta_x: f64,
        #[serde(default)]
        delta_y: f64,
    },
    KeyDown {
        key: String,
    },
    KeyUp {
        key: String,
    },
    Text {
        text: String,
    },
    /// Puts the text on the browser's clipboard, and presses the keys that paste.
    Paste {
        text: String,
    },
}

/// The browser's own controls.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "action", rename_all = "camelCase")]
pub enum Browse {
    Open { address: String },
    Back,
    Forward,
    Reload,
    NewTab,
    SelectTab { tab: Id },
    CloseTab { tab: Id },
}
