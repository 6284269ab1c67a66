//! Hides secrets by their values, in text on its way to a screen, a log or a model. Its output is never run.

use super::credentials;
use super::edits::apply;
use super::names::is_ordinary;
use super::spellings::spellings_of;

use serde_json::Value;
use std::sync::Arc;

pub(super) const DOTS: &str = "••••••";
/// A shorter secret is masked only where it is the whole text, or no text would be left.
pub(super) const SHORTEST_PART: usize = 4;

/// The secrets as they were at one moment.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Mask(Arc<Vec<Spelling>>);

#[derive(Debug, PartialEq)]
pub(super) struct Spelling {
    pub name: String,
    /// Its place in `spellings_of`; 0 is the value itself.
    pub form: usize,
    pub text: String,
    is_short: bool,
    /// Of a secret that is a common word or a number.
    pub is_ordinary: bool,
    /// It is still hidden on screens, but no variable has it.
    pub is_removed: bool,
}

/// Text, and the secrets in it.
pub(super) enum Part<'a> {
    Plain(&'a str),
    Secret(&'a Spelling),
}

impl Mask {
    /// Of several values under one name, the current one comes first.
    pub(super) fn new<'a>(secrets: impl Iterator<Item = (&'a str, &'a str)>, removed: &[&str]) -> Self {
        let mut spellings = Vec::new();
        for (name, value) in secrets {
            let is_removed = removed.contains(&name);
            let is_short = value.trim().chars().count() < SHORTEST_PART;
            let is_ordinary = is_ordinary(value);
            for (form, text) in spellings_of(value).into_iter().enumerate().filter(|(_, text)| !text.is_empty()) {
                spellings.push(Spelling { name: name.to_owned(), form, text, is_short, is_ordinary, is_removed });
            }
        }
        Self(Arc::new(spellings))
    }

    /// Those that a variable can stand for.
    pub(super) fn spellings(&self) -> impl Iterator<Item = &Spelling> {
        self.0.iter().filter(|it| !it.is_removed)
    }

    /// Splits text at the secrets that are `wanted`.
    pub(super) fn split<'a>(&'a self, text: &'a str, wanted: fn(&Spelling) -> bool) -> Vec<Part<'a>> {
        let is_there = |it: &&Spelling| if it.is_short { text == it.text } else { text.contains(&it.text) };
        let mut present: Vec<_> = self.0.iter().filter(|it| wanted(it)).filter(is_there).collect();
        // The longest goes first, so that no part of it is left.
        present.sort_by_key(|spelling| std::cmp::Reverse(spelling.text.len()));
        let mut parts = vec![Part::Plain(text)];
        for spelling in present {
            let cut = |part: Part<'a>| match part {
                Part::Plain(plain) => plain
                    .split(&spelling.text)
                    .flat_map(|piece| [Part::Secret(spelling), Part::Plain(piece)])
                    .skip(1)
                    .collect(),
                secret => vec![secret],
            };
            parts = parts.into_iter().flat_map(cut).collect();
        }
        parts.retain(|part| !matches!(part, Part::Plain("")));
        parts
    }

    pub(super) fn replace(&self, text: &str, wanted: fn(&Spelling) -> bool, with: fn(&Spelling) -> String) -> String {
        let written = |part| match part {
            Part::Plain(plain) => self.without_cut(plain, wanted),
            Part::Secret(secret) => with(secret),
        };
        self.split(text, wanted).into_iter().map(written).collect()
    }

    pub fn text(&self, text: &str) -> String {
        self.replace(&without_url_credentials(text, |_| false), |_| true, |_| DOTS.to_owned())
    }

    /// For a model, which may use a secret by its name.
    pub fn named(&self, text: &str) -> String {
        let is_known = |value: &str| self.0.iter().any(|it| it.text == value);
        self.replace(&without_url_credentials(text, is_known), |_| true, reference)
    }

    /// Undoes the masking of `original` in a text that was made from it, as when an address is edited at its end.
    pub fn restored(&self, edited: &str, original: &str) -> Option<String> {
        let ends = (0..=original.len()).rev().filter(|end| original.is_char_boundary(*end));
        ends.into_iter().find_map(|end| {
            let rest = edited.strip_prefix(&self.text(&original[..end]))?;
            (!rest.contains(DOTS)).then(|| format!("{}{rest}", &original[..end]))
        })
    }

    /// A long text is cut short before it is masked, perhaps in the middle of a secret.
    fn without_cut(&self, text: &str, wanted: fn(&Spelling) -> bool) -> String {
        let mend = |piece: &str| {
            let Some(body) = piece.strip_suffix('…') else { return piece.to_owned() };
            let values = self.0.iter().filter(|it| it.form == 0 && wanted(it)).map(|it| it.text.as_str());
            let starts =
                values.flat_map(|value| value.char_indices().skip(SHORTEST_PART).map(move |(end, _)| &value[..end]));
            match starts.filter(|start| body.ends_with(*start)).map(str::len).max() {
                Some(length) => format!("{}{DOTS}…", &body[..body.len() - length]),
                None => piece.to_owned(),
            }
        };
        text.split_inclusive('…').map(mend).collect()
    }

    /// Rewrites every string of data that is not ours, names of fields too.
    pub(super) fn data(&self, value: &mut Value, change: &dyn Fn(&str) -> String) {
        match value {
            Value::String(text) => *text = change(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.data(item, change)),
            Value::Object(fields) => {
                fields.values_mut().for_each(|value| self.data(value, change));
                *fields = std::mem::take(fields).into_iter().map(|(name, value)| (change(&name), value)).collect();
            }
            _ => {}
        }
    }

    /// Puts a token in place of each secret, so that `unseal` can bring it back.
    pub fn seal(&self, value: &mut Value) {
        self.data(value, &|text| {
            let sealed = |part| match part {
                Part::Plain(plain) => plain.to_owned(),
                Part::Secret(secret) => token(secret),
            };
            self.split(text, |_| true).into_iter().map(sealed).collect()
        });
    }

    /// Fails with the name of a secret that has no value now.
    pub fn unseal(&self, value: &mut Value) -> Result<(), String> {
        self.data(value, &|text| self.0.iter().fold(text.to_owned(), |text, it| text.replace(&token(it), &it.text)));
        match value.to_string().split_once("{{footlight-secret:") {
            Some((_, rest)) => Err(rest.split(':').next().unwrap_or_default().to_owned()),
            None => Ok(()),
        }
    }
}

fn token(Spelling { name, form, .. }: &Spelling) -> String {
    format!("{{{{footlight-secret:{name}:{form}}}}}")
}

pub(super) fn reference(secret: &Spelling) -> String {
    format!("${{{}}}", secret.name)
}

/// A token that a page puts in a URL is hidden by its place, though we may never have been told of it.
fn without_url_credentials(text: &str, is_left: impl Fn(&str) -> bool) -> String {
    let hidden = credentials::in_text(text).into_iter().filter(|credential| !is_left(&credential.value));
    apply(text, hidden.map(|credential| (credential.range, DOTS.to_owned())))
}

/// The line, counted from 0, on which a mask stands in place of what the code once said.
pub fn masked_line(code: &str) -> Option<usize> {
    let length = DOTS.chars().count();
    let is_mask = |run: &str| !run.is_empty() && run.chars().count().is_multiple_of(length);
    code.lines().position(|line| line.contains(DOTS) && line.split(|it| it != '•').any(is_mask))
}

#[cfg(test)]
mod tests {
    use super::{Mask, masked_line};
    use serde_json::json;

    fn mask(value: &str) -> Mask {
        Mask::new([("PASSWORD", value)].into_iter(), &[])
    }

    #[test]
    fn the_credentials_of_a_url_are_hidden_by_their_place() {
        for (text, masked) in [
            ("GET http://ann:p%40ss@host/a?q=1", "GET http://ann:••••••@host/a?q=1"),
            ("/cb#access_token=abc.def&state=x", "/cb#access_token=••••••&state=x"),
            ("/cb?code=4f9a1c77e2b04d15 failed", "/cb?code=•••••• failed"),
            ("/list?code=US&pageToken=4f9a1c77e2b04d15", "/list?code=US&pageToken=4f9a1c77e2b04d15"),
            ("input[name=password] and ssh://git@host", "input[name=password] and ssh://git@host"),
        ] {
            assert_eq!(Mask::default().text(text), masked);
        }
    }

    #[test]
    fn an_edited_address_gets_its_secrets_back() {
        let restored = |edited| mask("admin").restored(edited, "http://h/admin/users?token=abc&n=1");
        assert_eq!(restored("http://h/••••••/groups").as_deref(), Some("http://h/admin/groups"));
        let whole = restored("http://h/••••••/users?token=••••••&n=2");
        assert_eq!(whole.as_deref(), Some("http://h/admin/users?token=abc&n=2"));
        assert_eq!(restored("http://other/••••••"), None);
    }

    #[test]
    fn a_mask_is_told_from_the_bullets_of_a_page() {
        assert_eq!(masked_line("a\nb(/••••••/)"), Some(1));
        assert_eq!(masked_line("toHaveText('••••••••')"), None);
    }

    #[test]
    fn what_is_sealed_comes_back_only_with_the_secret() {
        let original = json!(["p=a+b%26c", "{\"p\":\"a b&c\"}"]);
        let mut value = original.clone();
        mask("a b&c").seal(&mut value);
        assert!(!value.to_string().contains("26c") && !value.to_string().contains("b&c"));
        assert_eq!(Mask::default().unseal(&mut value.clone()), Err("PASSWORD".to_owned()));
        assert_eq!((mask("a b&c").unseal(&mut value), value), (Ok(()), original));
    }
}
