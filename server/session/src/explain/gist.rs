//! What a response's body says, in a few words.

use crate::clipped_to;
use crate::secrets::{shown_data, shown_text};
use serde_json::Value;

const LENGTH: usize = 160;
/// The likeliest first.
const MESSAGE_FIELDS: [&str; 7] = ["message", "detail", "error_description", "error", "errors", "title", "reason"];

pub fn gist(body: &str) -> Option<String> {
    let text = match serde_json::from_str(body) {
        Ok(data) => {
            let data = shown_data(data);
            message_in(&data).map_or_else(|| data.to_string(), str::to_owned)
        }
        Err(_) if body.trim_start().starts_with('<') => heading_of(body),
        Err(_) => body.to_owned(),
    };
    Some(shown_text(&clipped_to(&text, LENGTH))).filter(|text| !text.is_empty())
}

fn message_in(data: &Value) -> Option<&str> {
    match data {
        Value::String(text) => Some(text),
        Value::Array(items) => message_in(items.first()?),
        _ => MESSAGE_FIELDS.iter().find_map(|name| message_in(data.get(name)?)),
    }
}

fn heading_of(html: &str) -> String {
    let inside = |tag: &str| html.split_once(&format!("<{tag}"))?.1.split_once(&format!("</{tag}>")).map(|it| it.0);
    let part = ["title", "h1", "body"].into_iter().find_map(inside).unwrap_or(html);
    let texts = part.split('<').map(|piece| piece.split_once('>').map_or("", |(_, text)| text));
    texts.collect::<Vec<_>>().join(" ")
}

/// Whether the body of a response with a good status tells of a failure, as that of GraphQL does.
pub fn reports_failure(data: &Value) -> bool {
    let is_set = |name: &str| match &data[name] {
        Value::String(text) => !text.is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Object(fields) => !fields.is_empty(),
        value => value == true,
    };
    is_set("error") || is_set("errors") || data["success"] == false || data["ok"] == false || data["status"] == "error"
}

/// Whether it is a list with nothing in it, bare or in an envelope.
pub fn is_empty_list(data: &Value) -> bool {
    match data {
        Value::Array(items) => items.is_empty(),
        Value::Object(fields) => {
            let mut parts = fields.values().filter(|value| value.is_array() || value.is_object()).peekable();
            parts.peek().is_some() && parts.all(is_empty_list)
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::gist;

    #[test]
    fn the_gist_is_what_a_person_would_read() {
        for (body, expected) in [
            ("duplicate key\n", Some("duplicate key")),
            (r#"{"errors":[{"message":"No such user"}],"data":null}"#, Some("No such user")),
            (r#"{"email":["is taken"],"token":"abc"}"#, Some(r#"{"email":["is taken"],"token":"••••••"}"#)),
            ("<!doctype html><title lang=en>KeyError\n at /a</title><h1>No</h1>", Some("KeyError at /a")),
            ("<h1>Server <b>Error</b></h1>", Some("Server Error")),
            ("", None),
        ] {
            assert_eq!(gist(body).as_deref(), expected, "{body}");
        }
    }
}
