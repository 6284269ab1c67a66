//! Hides the credentials that an app has made for itself, which no mask knows of, in what is shown of its traffic.

use super::credentials::{in_text, is_secret_cookie};
use super::edits::apply;
use super::mask::DOTS;
use super::names::is_credential;
use serde_json::Value;

/// Those in its URLs, queries and forms, and in any JSON that is a part of it.
pub(crate) fn shown_text(text: &str) -> String {
    let mut places: Vec<_> = in_text(text).into_iter().map(|found| found.range).collect();
    for (at, _) in text.match_indices("\":") {
        let name = text[..at].rsplit('"').next().unwrap_or_default();
        let Some(rest) = text[at + 2..].trim_start().strip_prefix('"') else { continue };
        let (start, value) = (text.len() - rest.len(), rest.split('"').next().unwrap_or_default());
        if is_credential(name, value) || is_web_token(value) {
            places.push(start..start + value.len());
        }
    }
    places.sort_by_key(|place| place.start);
    apply(text, places.into_iter().map(|place| (place, DOTS.to_owned())))
}

/// The value of a property, a header or an item of storage.
pub(crate) fn shown_value(name: &str, value: &str) -> String {
    match serde_json::from_str(value) {
        _ if is_credential(name, value) || is_web_token(value) => DOTS.to_owned(),
        Ok(data @ (Value::Object(_) | Value::Array(_))) => shown_data(data).to_string(),
        _ => shown_text(value),
    }
}

fn is_web_token(value: &str) -> bool {
    value.starts_with("eyJ") && value.matches('.').count() == 2
}

pub(crate) fn shown_cookie(name: &str, value: &str) -> String {
    if is_secret_cookie(name, value) { DOTS } else { value }.to_owned()
}

pub(crate) fn shown_header(name: &str, value: &str) -> String {
    let cookies = match name.to_lowercase().as_str() {
        "cookie" => usize::MAX,
        // The rest are its attributes.
        "set-cookie" => 1,
        _ => return shown_value(name, value),
    };
    let part = |(index, part): (usize, &str)| match part.split_once('=') {
        Some((name, value)) if index < cookies => format!("{name}={}", shown_cookie(name.trim(), value)),
        _ => part.to_owned(),
    };
    value.split(';').enumerate().map(part).collect::<Vec<_>>().join(";")
}

pub(crate) fn shown_data(mut data: Value) -> Value {
    hide_in("", &mut data);
    data
}

fn hide_in(name: &str, data: &mut Value) {
    match data {
        Value::String(text) => *text = shown_value(name, text),
        Value::Array(items) => items.iter_mut().for_each(|item| hide_in(name, item)),
        Value::Object(fields) => fields.iter_mut().for_each(|(name, value)| hide_in(name, value)),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::shown_header;

    #[test]
    fn a_header_keeps_all_but_its_credentials() {
        for (name, value, shown) in [
            ("Authorization", "Bearer abc", "••••••"),
            ("Cookie", "theme=dark; sessionid=k3j4h5g6", "theme=dark; sessionid=••••••"),
            ("set-cookie", "sid=k3j4h5g6; Path=/admin/site2", "sid=••••••; Path=/admin/site2"),
            ("Referer", "http://a/?page=2&access_token=k3j4", "http://a/?page=2&access_token=••••••"),
            ("X-Lines", r#")]}' {"token": "k3j4"} {"a":"b"}"#, r#")]}' {"token": "••••••"} {"a":"b"}"#),
            ("X-User", r#"{"name":"Ann","jwt2":"eyJa.b.c"}"#, r#"{"name":"Ann","jwt2":"••••••"}"#),
        ] {
            assert_eq!(shown_header(name, value), shown);
        }
    }
}
