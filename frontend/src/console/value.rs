//! A value on the screen. It may be megabytes long, so only the part that shows is ever printed.

use crate::widgets::shortened;
use footlight_protocol::call_log::Outcome;
use leptos::prelude::*;
use serde_json::Value;
use std::fmt::{self, Write};

/// Laying out more text than this would stall the window. Copy still takes it all.
pub const LONGEST_SHOWN: usize = 50_000;

/// Takes characters until it has no room, and then stops whatever is writing.
struct Excerpt {
    text: String,
    room: usize,
}

impl Write for Excerpt {
    fn write_str(&mut self, part: &str) -> fmt::Result {
        for character in part.chars() {
            self.room = self.room.checked_sub(1).ok_or(fmt::Error)?;
            self.text.push(character);
        }
        Ok(())
    }
}

/// The first characters of what is printed, and whether there were more.
fn excerpt(printed: fmt::Arguments<'_>, length: usize) -> (String, bool) {
    let mut excerpt = Excerpt { text: String::new(), room: length };
    let is_cut = excerpt.write_fmt(printed).is_err();
    (excerpt.text, is_cut)
}

/// The start of a value's JSON, on one line.
pub fn json_excerpt(value: &Value, length: usize) -> String {
    shortened(&excerpt(format_args!("{value}"), length + 1).0, length)
}

#[derive(Clone, PartialEq)]
pub enum ShownValue {
    /// As a data URL.
    Picture(String),
    Text(String),
}

impl ShownValue {
    /// The start of `Outcome::text`.
    pub fn of(outcome: &Outcome) -> Self {
        let (mut text, is_cut) = match &outcome.value {
            Some(Value::String(url)) if outcome.r#type == "image" && url.starts_with("data:image/") => {
                return Self::Picture(url.clone());
            }
            Some(Value::String(text)) if text.trim_end().contains('\n') => {
                excerpt(format_args!("{text}"), LONGEST_SHOWN)
            }
            Some(value) if !value.is_string() || outcome.r#type == "string" => {
                excerpt(format_args!("{value:#}"), LONGEST_SHOWN)
            }
            _ => excerpt(format_args!("{}", outcome.text()), LONGEST_SHOWN),
        };
        if is_cut {
            text.push_str("…\n\nThe rest is not shown. Copy the result to get all of it.");
        }
        Self::Text(text)
    }
}

#[component]
pub fn ValueView(class: &'static str, value: ShownValue) -> impl IntoView {
    match value {
        ShownValue::Picture(url) => {
            view! { <div class=class tabindex="0"><img alt="Screenshot" src=url /></div> }.into_any()
        }
        ShownValue::Text(text) => view! { <pre class=class tabindex="0">{text}</pre> }.into_any(),
    }
}
