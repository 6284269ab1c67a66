//! The tools, defined once: a variant's comment is what a model is told of it, and its fields give its schema.

use super::schema::{Definition, definitions_of, parse_call};
use footlight_driver::Modifier;
use footlight_protocol::Point;
use footlight_protocol::agent::Direction;
use footlight_protocol::view::Button;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};
use std::sync::LazyLock;

/// An element, by one of its fields, or by `role` with `name`.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Target {
    pub r#ref: Option<String>,
    pub role: Option<String>,
    pub name: Option<String>,
    pub text: Option<String>,
    pub label: Option<String>,
    pub placeholder: Option<String>,
    pub test_id: Option<String>,
    pub selector: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum TabAction {
    Open,
    Switch,
    Close,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Condition {
    Visible,
    Hidden,
    Text,
    Value,
    Checked,
    Unchecked,
    Enabled,
    Disabled,
    Url,
    Title,
    Count,
}

/// The most severe first.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Error,
    #[serde(alias = "warn")]
    Warning,
    #[serde(alias = "log")]
    Info,
    Debug,
}

/// An element, a position in one, or a position in the viewport.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, JsonSchema)]
pub struct Spot {
    pub x: Option<f64>,
    pub y: Option<f64>,
    #[serde(flatten)]
    pub target: Target,
}

impl From<Target> for Spot {
    fn from(target: Target) -> Self {
        Self { x: None, y: None, target }
    }
}

#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a text or a list of texts")]
pub enum Options {
    One(String),
    Several(Vec<String>),
}

#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a text, true, false or a list of texts")]
pub enum FieldValue {
    Text(String),
    Flag(bool),
    Number(serde_json::Number),
    List(Vec<String>),
}

#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
pub struct FormField {
    pub value: FieldValue,
    #[serde(flatten)]
    pub target: Target,
}

#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
pub enum Tool {
    /// Open a URL, or a path on this site.
    #[serde(rename = "browser_navigate")]
    Navigate { url: String },
    /// Look at the page again. page 2, 3... gives lines that were left out; ref gives one element's contents.
    #[serde(rename = "browser_state")]
    State {
        page: Option<usize>,
        #[serde(flatten)]
        #[schemars(with = "Reference")]
        target: Target,
    },
    /// Click an element. Every tool names its element by ref, such as e12 (best), or by role and name, text, label,
    /// placeholder, testId or CSS selector. x, y: a position in the element, or with no element in the viewport.
    #[serde(rename = "browser_click")]
    Click {
        #[serde(default)]
        double: bool,
        #[serde(default)]
        button: Button,
        #[serde(default)]
        modifiers: Vec<Modifier>,
        #[serde(flatten)]
        spot: Spot,
    },
    /// Replace a field's contents with text. Write a secret as ${NAME}. submit presses Enter afterwards.
    #[serde(rename = "browser_type")]
    Type {
        text: String,
        #[serde(default)]
        submit: bool,
        #[serde(flatten)]
        target: Target,
    },
    /// Wait until an element or text shows, or is gone, or until the address contains url.
    #[serde(rename = "browser_wait_for")]
    WaitFor {
        #[serde(default)]
        gone: bool,
        url: Option<String>,
        #[serde(flatten)]
        target: Target,
    },
    /// Get a picture of the viewport, or of one element.
    #[serde(rename = "browser_screenshot")]
    Screenshot(Target),
    /// Choose an option of a select element, or a list of them, by label or value.
    #[serde(rename = "browser_select")]
    Select {
        option: Options,
        #[serde(flatten)]
        target: Target,
    },
    /// Check a checkbox or radio button. checked false unchecks.
    #[serde(rename = "browser_check")]
    Check {
        checked: Option<bool>,
        #[serde(flatten)]
        target: Target,
    },
    /// Set several fields: text, an option, or true or false for a checkbox or radio button.
    #[serde(rename = "browser_fill_form")]
    FillForm { fields: Vec<FormField> },
    /// Give files of the project to a file input, to a button that opens a file chooser, or to the open chooser.
    #[serde(rename = "browser_upload")]
    Upload {
        paths: Vec<String>,
        #[serde(flatten)]
        target: Target,
    },
    /// Move the pointer over an element, or to a position.
    #[serde(rename = "browser_hover")]
    Hover {
        #[serde(default)]
        modifiers: Vec<Modifier>,
        #[serde(flatten)]
        spot: Spot,
    },
    /// Drag an element to an element or a position. from: where to press, in the element or else the viewport. via:
    /// viewport positions on the way.
    #[serde(rename = "browser_drag")]
    Drag {
        from: Option<Point>,
        #[serde(default)]
        via: Vec<Point>,
        to: Spot,
        #[serde(flatten)]
        target: Target,
    },
    /// Select an element's text, or just some words of it.
    #[serde(rename = "browser_select_text")]
    SelectText {
        words: Option<String>,
        #[serde(flatten)]
        target: Target,
    },
    /// Set the viewport's size.
    #[serde(rename = "browser_resize")]
    Resize { width: u32, height: u32 },
    /// Read the tab's console, down to level (info by default).
    #[serde(rename = "browser_console")]
    Console { level: Option<Level> },
    /// List the tab's requests, or read the headers and bodies of the one with id.
    #[serde(rename = "browser_network")]
    Network { id: Option<u64> },
    /// Scroll the page, or an element, by a screenful. With an element and no direction, bring it into view.
    #[serde(rename = "browser_scroll")]
    Scroll {
        direction: Option<Direction>,
        #[serde(flatten)]
        target: Target,
    },
    /// Press a key, such as Enter, Escape or Control+A, in an element or wherever the focus is.
    #[serde(rename = "browser_press")]
    Press {
        key: String,
        #[serde(flatten)]
        target: Target,
    },
    /// Go back one page.
    #[serde(rename = "browser_back")]
    Back {},
    /// Answer the open JavaScript alert, confirm or prompt.
    #[serde(rename = "browser_dialog")]
    Dialog { accept: bool, text: Option<String> },
    /// Open a tab at url, or switch to or close the tab at index, from 1.
    #[serde(rename = "browser_tabs")]
    Tabs { action: TabAction, index: Option<usize>, url: Option<String> },
    /// Close the tabs that you have used, leaving a blank one.
    #[serde(rename = "browser_close")]
    Close {},
    /// Find words anywhere in the page, also in what was left out.
    #[serde(rename = "browser_search")]
    Search { query: String },
    /// Check the page; it becomes an assertion of the saved test. text, url and title must contain expected; value
    /// must equal it. count counts a role, text or selector, inside ref if given.
    #[serde(rename = "browser_assert")]
    Assert {
        that: Condition,
        expected: Option<String>,
        #[serde(flatten)]
        target: Target,
    },
    /// Ask the user for something that only they know.
    #[serde(rename = "ask_user")]
    Ask { question: String },
    /// The goal is reached. Give the result.
    #[serde(rename = "done")]
    Done { result: String },
    /// The goal cannot be reached. Say why.
    #[serde(rename = "give_up")]
    GiveUp { reason: String },
    #[serde(skip)]
    Reload,
    #[serde(skip)]
    LongPress { hold_ms: u32, target: Target },
    #[serde(skip)]
    Append { text: String, target: Target },
    #[serde(skip)]
    Count { within: Target, of: Target, count: usize },
    #[serde(skip)]
    Wheel { direction: Direction, amount: Option<f64>, target: Target },
    #[serde(skip)]
    ClearState,
    /// A tool of an outside MCP server.
    #[serde(skip)]
    Outside { name: String, arguments: Map<String, Value> },
}

#[derive(JsonSchema)]
#[expect(dead_code, reason = "it only describes a part of `Target`")]
struct Reference {
    r#ref: Option<String>,
}

pub static DEFINITIONS: LazyLock<Vec<Definition>> = LazyLock::new(definitions_of::<Tool>);

impl Tool {
    pub fn parse(name: &str, arguments: &Value) -> Result<Self, String> {
        parse_call(&DEFINITIONS, name, arguments)
    }

    pub fn click(target: Target, double: bool, button: Button) -> Self {
        Self::Click { double, button, modifiers: Vec::new(), spot: target.into() }
    }

    pub fn drag(target: Target, to: Spot) -> Self {
        Self::Drag { from: None, via: Vec::new(), to, target }
    }

    /// Such as `Click`. Its arguments are left out, since one may be a password.
    pub(crate) fn name(&self) -> String {
        format!("{self:?}").chars().take_while(char::is_ascii_alphabetic).collect()
    }

    /// Whether it only looks, so that its failure leaves nothing undone.
    pub fn only_looks(&self) -> bool {
        matches!(
            self,
            Self::State { .. }
                | Self::Screenshot(_)
                | Self::Search { .. }
                | Self::Console { .. }
                | Self::Network { .. }
                | Self::Ask { .. }
        )
    }
}
