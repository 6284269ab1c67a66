//! A control as a tool must know it, to set it and to see that it is set.

use crate::engine::Op;
use crate::{Element, Result};
use footlight_protocol::Point;
use serde::Deserialize;
use ts_rs::TS;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum FieldKind {
    Text,
    /// It has a picker and takes no keys, as for a date or a colour.
    Picked,
    /// It takes keys and no fill, and its text is drawn beside it.
    Editor,
    Checkable,
    Select,
    File,
}

/// Its texts may have a password in them.
#[derive(Clone, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Field {
    pub kind: FieldKind,
    pub value: String,
    /// The texts and values around it, its own among them.
    pub surroundings: String,
    pub is_secret: bool,
    pub is_multiple: bool,
    pub options: Vec<FieldOption>,
}

#[derive(Debug, Clone, Deserialize, TS)]
pub struct FieldOption {
    pub label: String,
    pub value: String,
    /// The label of its `<optgroup>`, or empty.
    pub group: String,
}

/// How to select some words of an element.
#[derive(Debug, Clone, Copy, Deserialize, TS)]
#[serde(tag = "by", rename_all = "camelCase")]
pub enum TextSpan {
    /// In presses of an arrow key, from the start of a field.
    Keys { skip: usize, length: usize },
    /// As positions in the element.
    Pointer { from: Point, to: Point },
}

impl Element {
    pub async fn field(&self) -> Result<Field> {
        self.world.ask(Some(self.id), &Op::Field).await
    }

    pub async fn text_span(&self, words: &str) -> Result<TextSpan> {
        self.world.ask(Some(self.id), &Op::TextSpan { words: words.to_owned() }).await
    }

    /// What is selected in its document.
    pub async fn selected_text(&self) -> Result<String> {
        self.world.ask(None, &Op::SelectedText).await
    }
}
