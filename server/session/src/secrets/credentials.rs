//! Finds credentials by where they stand, never by their value: in a URL, a form's data, or the argument of a call.

use super::literals::{Literal, string_literals};
use super::mask::DOTS;
use super::names::{is_credential, is_ordinary, looks_like_token, names_secret};
use super::spellings::spellings_of;
use percent_encoding::percent_decode_str;
use serde_json::Value;
use std::ops::Range;

/// How far before a literal its field or key is looked for, so that a long line is not searched for each of its strings.
const LONGEST_LOCATOR: usize = 1000;

pub(super) struct Credential {
    /// What its variable is named after.
    pub label: String,
    /// Its place in the text, or in the value of its literal.
    pub range: Range<usize>,
    pub value: String,
}

impl Credential {
    fn new(name: &str, range: Range<usize>, value: impl Into<String>) -> Self {
        let label = if names_secret(name) { name.to_owned() } else { format!("{name} token") };
        Self { label, range, value: value.into() }
    }

    fn whole(name: &str, literal: &Literal) -> Self {
        Self::new(name, 0..literal.value.len(), &literal.value)
    }
}

/// The passwords of URLs, and the parameters of queries, fragments and forms that are credentials. In order.
pub(super) fn in_text(text: &str) -> Vec<Credential> {
    let ends_url = |it: char| it.is_whitespace() || "\"'`<>\\".contains(it);

    let mut found = Vec::new();
    for (at, _) in text.match_indices("://") {
        let start = at + "://".len();
        let authority = text[start..].split(|it| ends_url(it) || "/?#".contains(it)).next().unwrap_or_default();
        let Some((user, _)) = authority.rsplit_once('@') else { continue };
        let password = user.split_once(':').map(|(_, password)| password);
        if let Some(raw) = password.or(Some(user).filter(|user| looks_like_token(user))) {
            let end = start + user.len();
            found.push(Credential::new("HTTP password", end - raw.len()..end, decoded(raw)));
        }
    }
    for (at, _) in text.match_indices('=') {
        let before = text[..at].trim_end_matches(|it: char| it.is_ascii_alphanumeric() || "_-.".contains(it));
        if !before.is_empty() && !before.ends_with(['?', '&', '#']) {
            continue;
        }
        let name = &text[before.len()..at];
        let raw = text[at + 1..].split(|it| ends_url(it) || "&#?)".contains(it)).next().unwrap_or_default();
        if is_credential(name, raw) {
            found.push(Credential::new(name, at + 1..at + 1 + raw.len(), decoded(raw)));
        }
    }
    found.retain(|it| !it.value.is_empty() && !it.value.contains("${") && !it.value.contains(DOTS));
    found.sort_by_key(|it| it.range.start);
    found.dedup_by(|later, earlier| later.range.start < earlier.range.end);
    found
}

/// The value as the app reads it, if encoding that again gives the same text.
fn decoded(raw: &str) -> String {
    let value = percent_decode_str(&raw.replace('+', " ")).decode_utf8_lossy().into_owned();
    if raw.contains('%') && spellings_of(&value).iter().any(|spelling| spelling == raw) {
        value
    } else {
        raw.to_owned()
    }
}

/// The properties of JSON data that are credentials, each with its name.
pub(super) fn in_data<'a>(name: &'a str, data: &'a Value, found: &mut Vec<(&'a str, &'a str)>) {
    match data {
        Value::String(text) if is_credential(name, text) => found.push((name, text)),
        Value::Array(items) => items.iter().for_each(|item| in_data(name, item, found)),
        Value::Object(fields) => fields.iter().for_each(|(name, value)| in_data(name, value, found)),
        _ => {}
    }
}

/// A cookie is taken for a credential unless both its name and its value are those of a preference.
pub(super) fn is_secret_cookie(name: &str, value: &str) -> bool {
    let name = name.to_lowercase();
    let sounds_so = names_secret(&name) || ["sess", "sid", "auth"].iter().any(|part| name.contains(part));
    if sounds_so { value.len() >= super::mask::SHORTEST_PART } else { !is_ordinary(value) }
}

/// Some code, as far as its strings go.
pub(super) struct Code<'a> {
    pub text: &'a str,
    pub literals: Vec<Literal<'a>>,
}

impl<'a> Code<'a> {
    pub fn read(text: &'a str) -> Self {
        Self { text, literals: string_literals(text) }
    }

    fn before(&self, literal: &Literal) -> &'a str {
        let start = self.text.ceil_char_boundary(literal.range.start.saturating_sub(LONGEST_LOCATOR));
        self.text[start..literal.range.start].trim_end()
    }

    /// Whether it is a value by itself: no key, and no operand.
    pub fn is_whole(&self, literal: &Literal) -> bool {
        let (before, after) = (self.before(literal), self.text[literal.range.end..].trim_start_matches([' ', '\t']));
        let is_compared = ["==", "!="].iter().any(|sign| before.ends_with(sign));
        !literal.is_template
            && !is_compared
            && before.ends_with(['(', ',', ':', '=', '['])
            && (after.is_empty() || after.starts_with([')', ',', '}', ']', ';', '\n', '\r']) || after.starts_with("//"))
    }

    /// Whether it is the text that its call types, as opposed to a selector.
    pub fn is_typed(&self, literal: &Literal) -> bool {
        let after = self.text[literal.range.end..].trim_start();
        let is_selector = after.strip_prefix(',').is_some_and(|next| !next.trim_start().starts_with(['{', ')']))
            && self.before(literal).ends_with('(')
            && !after.split(')').next().is_some_and(|rest| rest.contains('='));
        literal.call.types() && !is_selector
    }

    pub fn is_typed_into_secret_field(&self, literal: &Literal) -> bool {
        let statement = self.before(literal).rsplit(';').next().unwrap_or_default();
        self.is_typed(literal) && self.is_whole(literal) && names_secret(statement)
    }

    /// The key of the property whose value it is.
    fn key_of(&self, literal: &Literal) -> Option<&'a str> {
        let before = self.before(literal).strip_suffix(':')?.trim_end();
        let key = &before[before.rfind(['{', ','])? + 1..];
        let key = key.rsplit('\n').next()?.trim().trim_matches(['\'', '"']);
        key.chars().all(|it| it.is_ascii_alphanumeric() || "_-".contains(it)).then_some(key)
    }

    /// The name in `{ name: 'sid', value: … }`, or in `setItem('sid', …)`.
    fn paired_name(&self, index: usize) -> Option<&str> {
        let literal = &self.literals[index];
        let between = |other: &Literal| {
            &self.text[literal.range.end.min(other.range.end)..literal.range.start.max(other.range.start)]
        };
        if self.key_of(literal) == Some("value") {
            let near = &self.literals[index.saturating_sub(8)..self.literals.len().min(index + 8)];
            let mut names = near.iter().filter(|other| self.key_of(other) == Some("name"));
            return names.find(|name| !between(name).contains(['{', '}'])).map(|name| name.value.as_str());
        }
        let first = &self.literals[index.checked_sub(1)?];
        (literal.call.sets() && between(first).trim() == ",").then_some(&first.value)
    }

    /// What it holds for later, as `const token = '…'` does, or sends from within a template.
    pub fn credentials_held_in(&self, literal: &Literal) -> Vec<Credential> {
        if literal.is_template && !literal.call.locates() && !literal.call.expects() {
            return in_text(&literal.value);
        }
        let declared = self.before(literal).strip_suffix('=').unwrap_or_default().trim_end();
        let name = declared.rsplit(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap_or_default();
        let is_one = self.is_whole(literal) && !is_ordinary(&literal.value) && names_secret(name);
        if is_one { vec![Credential::whole(name, literal)] } else { Vec::new() }
    }

    /// What the literal at `index` sends as a credential. Text that is typed into a field is not among them.
    pub fn credentials_in(&self, index: usize) -> Vec<Credential> {
        let literal = &self.literals[index];
        if literal.call.locates() || literal.call.expects() || literal.is_template {
            return Vec::new();
        }
        if let Some((user, password)) = literal.value.split_once(':')
            && literal.call.encodes()
            && self.before(literal).rsplit([';', ',']).next().is_some_and(|near| near.contains("Basic"))
        {
            return vec![Credential::new("HTTP password", user.len() + 1..literal.value.len(), password)];
        }
        if self.is_whole(literal) {
            let paired = self.paired_name(index);
            if let Some(name) =
                paired.filter(|name| literal.call.adds_cookies() && is_secret_cookie(name, &literal.value))
            {
                return vec![Credential::whole(&format!("{name} cookie"), literal)];
            }
            if let Some(name) = paired.or(self.key_of(literal)).filter(|name| is_credential(name, &literal.value)) {
                return vec![Credential::whole(name, literal)];
            }
        }
        let mut found = Vec::new();
        let data = literal.value.starts_with('{').then(|| serde_json::from_str(&literal.value).ok()).flatten();
        let Some(data) = data else { return in_text(&literal.value) };
        in_data("", &data, &mut found);
        let placed = |(name, value): (&str, &str)| {
            let after_key = literal.value.find(&format!("\"{name}\""))? + name.len() + 2;
            let start = after_key + literal.value[after_key..].find(&format!("\"{value}\""))? + 1;
            Some(Credential::new(name, start..start + value.len(), value))
        };
        found.into_iter().filter_map(placed).collect()
    }
}
