//! The forms that a secret takes on its way through URLs, JSON, code and HTML.

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use footlight_protocol::code::{Language, quote};
use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;

/// What `encodeURIComponent` escapes, and what a browser escapes in a query that it is given.
const COMPONENT: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b'!')
    .remove(b'~')
    .remove(b'*')
    .remove(b'\'')
    .remove(b'(')
    .remove(b')');
const QUERY: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'\'').add(b'<').add(b'>');
/// What a browser escapes in a fragment, and what `encodeURI` does.
const FRAGMENT: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'`');
const URI: &AsciiSet = &FRAGMENT.add(b'%').add(b'\\').add(b'^').add(b'[').add(b']').add(b'{').add(b'}').add(b'|');
/// The base64 of a shorter secret would turn up by chance in other base64.
const SHORTEST_IN_BASE64: usize = 6;

/// The ways in which a value turns up in URLs, JSON, code, HTML and error messages. Stored files name them by place.
pub fn spellings_of(value: &str) -> [String; 20] {
    let inside = |literal: String| literal[1..literal.len() - 1].to_owned();
    let encoded = |text: &str, set: &'static AsciiSet| utf8_percent_encode(text, set).to_string();
    let json = inside(Value::from(value).to_string());
    let html = value.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    [
        value.to_owned(),
        encoded(value, COMPONENT),
        url::form_urlencoded::byte_serialize(value.as_bytes()).collect(),
        encoded(value, QUERY),
        json.clone(),
        inside(quote(value, Language::JavaScript)),
        html.replace('"', "&quot;"),
        BASE64_STANDARD_NO_PAD.encode(value),
        crate::one_line(value),
        html,
        inside(Value::from(json.as_str()).to_string()),
        encoded(value, COMPONENT).replace('\'', "%27"),
        encoded(value, URI),
        encoded(value, URI).replace('\'', "%27"),
        encoded(value, FRAGMENT),
        encoded(&json, COMPONENT),
        within_base64(value, 0),
        within_base64(value, 1),
        within_base64(value, 2),
        Some(without_scheme(value)).filter(|token| *token != value).unwrap_or_default().to_owned(),
    ]
}

/// The token of an `Authorization` header.
pub fn without_scheme(value: &str) -> &str {
    match value.split_once(' ') {
        Some((scheme, token)) if ["bearer", "basic", "token"].contains(&scheme.to_lowercase().as_str()) => token,
        _ => value,
    }
}

/// The letters that the value alone decides in the base64 of a longer text, where it follows `offset` bytes.
fn within_base64(value: &str, offset: usize) -> String {
    if value.len() < SHORTEST_IN_BASE64 {
        return String::new();
    }
    let text = format!("{}{value}", "x".repeat(offset));
    BASE64_STANDARD_NO_PAD.encode(&text)[(offset * 4).div_ceil(3)..text.len() * 4 / 3].to_owned()
}

/// JavaScript that gives a spelling of a variable. `form` is its place in `spellings_of`.
pub fn expression_for(name: &str, form: usize, length: usize) -> String {
    match form {
        1..=3 | 11..=15 => format!("encodeURIComponent(process.env.{name})"),
        7 => format!("btoa(process.env.{name}).replace(/=+$/, '')"),
        16..=18 => {
            let offset: usize = form - 16;
            let (lead, start) = ("x".repeat(offset), (offset * 4).div_ceil(3));
            format!("btoa('{lead}' + process.env.{name}).slice({start}, {})", start + length)
        }
        19 => format!("process.env.{name}.split(' ')[1]"),
        _ => format!("process.env.{name}"),
    }
}
