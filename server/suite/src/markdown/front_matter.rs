//! The YAML at the top of a test. Keys that are not ours, and comments, are left as they are.

use super::Unclear;
use serde::{Deserialize, Serialize};
use serde_json::Value;

const FORMAT: u64 = 1;
pub const TOO_DEEP: &str = "the front matter is too large, or nested too deeply";
const BASE_URL_KEYS: &[&str] = &["baseUrl", "baseURL", "base_url", "base-url"];

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Header {
    pub name: Option<String>,
    pub base_url: Option<String>,
    pub secrets: Vec<String>,
    /// Its export then brings what Playwright needs on a Flutter app.
    #[serde(default)]
    pub flutter: bool,
}

fn starts_key(line: &str, key: &str) -> bool {
    line.trim_start_matches(['"', '\''])
        .strip_prefix(key)
        .is_some_and(|rest| rest.trim_start_matches(['"', '\'', ' ']).starts_with(':'))
}

pub fn is_variable_name(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
}

/// `first_line` is the number in the file of the first of these lines.
pub(super) fn read(lines: &[&str], first_line: usize) -> Result<Header, Unclear> {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Fields {
        format: Value,
        name: Option<String>,
        #[serde(rename = "baseUrl", alias = "baseURL", alias = "base_url", alias = "base-url")]
        base_url: Option<String>,
        secrets: Value,
        flutter: Value,
    }
    // YAML forbids tabs as an indent, but editors put them there.
    let untab = |line: &&str| {
        format!("{}{}\n", "  ".repeat(line.len() - line.trim_start_matches('\t').len()), line.trim_start_matches('\t'))
    };
    let fields: Option<Fields> =
        serde_saphyr::from_str(&lines.iter().map(untab).collect::<String>()).map_err(|error| {
            let line = error
                .location()
                .map_or(0, |place| place.line().saturating_sub(1) as usize)
                .min(lines.len().saturating_sub(1));
            let message = error.to_string();
            let cause = message.lines().next().unwrap_or_default();
            let cause = cause
                .split_once(" column ")
                .and_then(|(_, rest)| rest.split_once(": "))
                .map_or(cause, |(_, cause)| cause);
            let is_limit = message.contains("budget breached") || message.contains("limit exceeded");
            let cause =
                if is_limit { TOO_DEEP.to_owned() } else { format!("the front matter cannot be read: {cause}") };
            Unclear { line: first_line + line, cause }
        })?;
    let Fields { format, name, base_url, secrets, flutter } = fields.unwrap_or_default();
    let unclear = |keys: &[&str], cause: String| {
        let line = lines.iter().position(|line| keys.iter().any(|key| starts_key(line, key))).unwrap_or(0);
        Err(Unclear { line: first_line + line, cause })
    };
    if !(format.is_null() || format == FORMAT || format.as_str().and_then(|it| it.parse().ok()) == Some(FORMAT)) {
        return unclear(
            &["format"],
            format!("this Footlight reads format {FORMAT}, not {format}. A newer one may read it"),
        );
    }
    if let Some(url) = base_url.as_ref().filter(|url| !url::Url::parse(url).is_ok_and(|url| !url.cannot_be_a_base())) {
        return unclear(
            BASE_URL_KEYS,
            format!("baseUrl must be a whole URL such as http://localhost:3000, not {url:?}"),
        );
    }
    let names: Vec<_> = match &secrets {
        Value::Null => Vec::new(),
        Value::String(names) => names.split(',').map(|name| Some(name.trim())).collect(),
        Value::Array(names) => names.iter().map(Value::as_str).collect(),
        _ => vec![None],
    };
    match names.into_iter().map(|name| name.filter(|name| is_variable_name(name)).map(str::to_owned)).collect() {
        Some(secrets) => Ok(Header { name, base_url, secrets, flutter: flutter == true }),
        None => unclear(
            &["secrets"],
            "secrets must be names of variables, such as [SHOP_PASSWORD], and never their values".to_owned(),
        ),
    }
}

/// Plain where YAML could not take it for anything else.
fn scalar(text: &str) -> String {
    let is_keyword =
        ["true", "false", "null", "yes", "no", "on", "off", "y", "n"].contains(&text.to_lowercase().as_str());
    let is_plain = text.starts_with(char::is_alphabetic)
        && text.chars().all(|it| it.is_alphanumeric() || " _-./:".contains(it))
        && !(is_keyword || text.contains(": ") || text.ends_with([':', ' ']));
    if is_plain {
        return text.to_owned();
    }
    let escape = |it: char| match it {
        '"' | '\\' => format!("\\{it}"),
        _ if it.is_control() || matches!(it, '\u{2028}' | '\u{2029}' | '\u{feff}') => {
            format!("\\u{:04x}", u32::from(it))
        }
        _ => it.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// `written` is the front matter that read as `old`, with its `---` lines. It may be empty.
pub(super) fn write(written: &str, old: &Header, new: &Header) -> String {
    let fresh = format!("---\nformat: {FORMAT}\n---\n");
    let mut lines: Vec<_> = if written.is_empty() { &fresh } else { written }.lines().map(str::to_owned).collect();
    let values = |header: &Header| {
        let secrets: Vec<_> = header.secrets.iter().map(|name| scalar(name)).collect();
        [
            header.name.as_deref().map(scalar),
            header.base_url.as_deref().map(scalar),
            (!secrets.is_empty()).then(|| format!("[{}]", secrets.join(", "))),
            header.flutter.then(|| "true".to_owned()),
        ]
    };
    let changes = [&["name"], BASE_URL_KEYS, &["secrets"], &["flutter"]].into_iter().zip(values(old)).zip(values(new));
    for ((keys, _), value) in changes.filter(|((_, old), new)| old != new) {
        let last = lines.len() - 1;
        let start = lines.iter().position(|line| keys.iter().any(|key| starts_key(line, key))).unwrap_or(last);
        let continues = |line: &&String| line.starts_with([' ', '\t', '-', ']']);
        let end =
            if start == last { last } else { start + 1 + lines[start + 1..last].iter().take_while(continues).count() };
        lines.splice(start..end, value.map(|value| format!("{}: {value}", keys[0])));
    }
    lines.join("\n") + "\n"
}
