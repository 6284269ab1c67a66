//! The tools, defined once: their names, what a model is told of them, and how a call is read.

use footlight_protocol::agent::Direction;
use footlight_protocol::view::Button;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

/// An element, by one of its fields, or by `role` with `name`.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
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

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TabAction {
    Open,
    Switch,
    Close,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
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
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[rustfmt::skip]
pub enum Tool {
    #[serde(rename = "browser_navigate")] Navigate { url: String },
    #[serde(rename = "browser_state")] State { page: Option<usize>, #[serde(flatten)] target: Target },
    #[serde(rename = "browser_click")] Click { #[serde(default)] double: bool, #[serde(default)] button: Button, #[serde(flatten)] target: Target },
    #[serde(rename = "browser_type")] Type { text: String, #[serde(default)] submit: bool, #[serde(flatten)] target: Target },
    #[serde(rename = "browser_wait_for")] WaitFor { #[serde(default)] gone: bool, url: Option<String>, #[serde(flatten)] target: Target },
    #[serde(rename = "browser_screenshot")] Screenshot(Target),
    #[serde(rename = "browser_select")] Select { option: String, #[serde(flatten)] target: Target },
    #[serde(rename = "browser_check")] Check { checked: Option<bool>, #[serde(flatten)] target: Target },
    #[serde(rename = "browser_hover")] Hover(Target),
    #[serde(rename = "browser_scroll")] Scroll { direction: Option<Direction>, #[serde(flatten)] target: Target },
    #[serde(rename = "browser_press")] Press { key: String, #[serde(flatten)] target: Target },
    #[serde(rename = "browser_back")] Back {},
    #[serde(rename = "browser_dialog")] Dialog { accept: bool, text: Option<String> },
    #[serde(rename = "browser_tabs")] Tabs { action: TabAction, index: Option<usize>, url: Option<String> },
    #[serde(rename = "browser_close")] Close {},
    #[serde(rename = "browser_search")] Search { query: String },
    #[serde(rename = "browser_assert")] Assert { that: Condition, expected: Option<String>, #[serde(flatten)] target: Target },
    #[serde(rename = "ask_user")] Ask { question: String },
    #[serde(rename = "done")] Done { result: String },
    #[serde(rename = "give_up")] GiveUp { reason: String },
    #[serde(skip)] Reload,
    #[serde(skip)] LongPress { hold_ms: u32, target: Target },
    #[serde(skip)] Append { text: String, target: Target },
    #[serde(skip)] Drag { from: Target, to: Target },
    #[serde(skip)] Wheel { direction: Direction, amount: Option<f64>, target: Target },
    #[serde(skip)] ClearState,
    /// A tool of an outside MCP server.
    #[serde(skip)] Outside { name: String, arguments: Map<String, Value> },
}

pub struct Definition {
    pub name: &'static str,
    pub description: &'static str,
    /// The ways in which it takes an element.
    target: &'static [&'static str],
    /// Each with its JSON type, or its values between bars. A `!` ends a name that is required.
    fields: &'static [(&'static str, &'static str)],
}

const ANY: &[&str] = &["ref", "role", "name", "text", "label", "placeholder", "testId", "selector"];
/// Its `text` is what to type.
const FIELD: &[&str] = &["ref", "role", "name", "label", "placeholder", "testId", "selector"];
const REF: &[&str] = &["ref"];

#[rustfmt::skip]
pub const DEFINITIONS: &[Definition] = &[
    Definition { name: "browser_navigate", description: "Open a URL, or a path on this site.", target: &[], fields: &[("url!", "string")] },
    Definition { name: "browser_state", description: "Look at the page again. page 2, 3... gives lines that were left out; ref gives one element's contents.", target: REF, fields: &[("page", "integer")] },
    Definition { name: "browser_click", description: "Click an element. Every tool names its element by ref, such as e12 (best), or by role and name, text, label, placeholder, testId or CSS selector.", target: ANY, fields: &[("double", "boolean"), ("button", "left|right|middle")] },
    Definition { name: "browser_type", description: "Replace a field's contents with text. Write a secret as ${NAME}. submit presses Enter afterwards.", target: FIELD, fields: &[("text!", "string"), ("submit", "boolean")] },
    Definition { name: "browser_wait_for", description: "Wait until an element or text shows, or is gone, or until the address contains url.", target: ANY, fields: &[("gone", "boolean"), ("url", "string")] },
    Definition { name: "browser_screenshot", description: "Get a picture of the viewport, or of one element.", target: ANY, fields: &[] },
    Definition { name: "browser_select", description: "Choose an option of a select element, by its label.", target: ANY, fields: &[("option!", "string")] },
    Definition { name: "browser_check", description: "Check a checkbox or radio button. checked false unchecks.", target: ANY, fields: &[("checked", "boolean")] },
    Definition { name: "browser_hover", description: "Move the pointer over an element.", target: ANY, fields: &[] },
    Definition { name: "browser_scroll", description: "Scroll the page, or an element, by a screenful. With an element and no direction, bring it into view.", target: ANY, fields: &[("direction", "up|down|left|right")] },
    Definition { name: "browser_press", description: "Press a key, such as Enter, Escape or Control+A, in an element or wherever the focus is.", target: ANY, fields: &[("key!", "string")] },
    Definition { name: "browser_back", description: "Go back one page.", target: &[], fields: &[] },
    Definition { name: "browser_dialog", description: "Answer the open JavaScript alert, confirm or prompt.", target: &[], fields: &[("accept!", "boolean"), ("text", "string")] },
    Definition { name: "browser_tabs", description: "Open a tab at url, or switch to or close the tab at index, from 1.", target: &[], fields: &[("action!", "open|switch|close"), ("index", "integer"), ("url", "string")] },
    Definition { name: "browser_close", description: "Close the tabs that you have used, leaving a blank one.", target: &[], fields: &[] },
    Definition { name: "browser_search", description: "Find words anywhere in the page, also in what was left out.", target: &[], fields: &[("query!", "string")] },
    Definition { name: "browser_assert", description: "Check the page; it becomes an assertion of the saved test. text, url and title must contain expected; value must equal it.", target: ANY, fields: &[("that!", "visible|hidden|text|value|checked|unchecked|enabled|disabled|url|title"), ("expected", "string")] },
    Definition { name: "ask_user", description: "Ask the user for something that only they know.", target: &[], fields: &[("question!", "string")] },
    Definition { name: "done", description: "The goal is reached. Give the result.", target: &[], fields: &[("result!", "string")] },
    Definition { name: "give_up", description: "The goal cannot be reached. Say why.", target: &[], fields: &[("reason!", "string")] },
];

impl Definition {
    /// One that takes no element.
    pub const fn plain(
        name: &'static str,
        description: &'static str,
        fields: &'static [(&'static str, &'static str)],
    ) -> Self {
        Self { name, description, target: &[], fields }
    }

    /// The others steer the autopilot's own loop.
    pub fn uses_browser(&self) -> bool {
        self.name.starts_with("browser_")
    }

    fn all_fields(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.target
            .iter()
            .map(|name| (*name, "string"))
            .chain(self.fields.iter().map(|(name, kind)| (name.trim_end_matches('!'), *kind)))
    }

    pub fn schema(&self) -> Value {
        let property = |kind: &str| {
            if kind.contains('|') {
                json!({ "type": "string", "enum": kind.split('|').collect::<Vec<_>>() })
            } else {
                json!({ "type": kind })
            }
        };
        let properties: Map<_, _> = self.all_fields().map(|(name, kind)| (name.to_owned(), property(kind))).collect();
        let mut schema = json!({ "type": "object", "properties": properties });
        let required: Vec<_> = self.fields.iter().filter_map(|(name, _)| name.strip_suffix('!')).collect();
        if !required.is_empty() {
            schema["required"] = required.into();
        }
        schema
    }
}

/// Reads a call of one of `definitions`. The error is for the model, which may try again.
pub fn parse_call<T: DeserializeOwned>(definitions: &[Definition], name: &str, arguments: &Value) -> Result<T, String> {
    let definition =
        definitions.iter().find(|it| it.name == name).ok_or_else(|| format!("There is no tool named {name:?}."))?;
    let mut given = match arguments {
        Value::Object(fields) => fields.clone(),
        Value::Null => Map::new(),
        Value::String(text) if text.trim().is_empty() => Map::new(),
        _ => return Err(format!("The arguments of {name} are not a JSON object.")),
    };
    // Some models fill in every field.
    given.retain(|field, value| !(value.is_null() || (*value == "" && definition.target.contains(&field.as_str()))));
    if let Some(unknown) = given.keys().find(|field| definition.all_fields().all(|(known, _)| known != *field)) {
        let known: Vec<_> = definition.all_fields().map(|(name, _)| name).collect();
        return Err(format!(
            "{name} has no argument {unknown:?}. It takes: {}.",
            if known.is_empty() { "none".to_owned() } else { known.join(", ") }
        ));
    }
    serde_path_to_error::deserialize(json!({ name: given }))
        .map_err(|error| format!("The arguments of {name} are wrong: {error}."))
}

impl Tool {
    pub fn parse(name: &str, arguments: &Value) -> Result<Self, String> {
        parse_call(DEFINITIONS, name, arguments)
    }

    /// Such as `Click`. Its arguments are left out, since one may be a password.
    pub(crate) fn name(&self) -> String {
        format!("{self:?}").chars().take_while(char::is_ascii_alphabetic).collect()
    }

    /// Whether it only looks, so that its failure leaves nothing undone.
    pub fn only_looks(&self) -> bool {
        matches!(self, Self::State { .. } | Self::Screenshot(_) | Self::Search { .. } | Self::Ask { .. })
    }
}
