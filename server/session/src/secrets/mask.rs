//! Takes secrets out of text, code and JSON.

use super::literals::{Piece, pieces};
use super::spellings::{expression_for, spellings_of};
use super::typed::is_typed;
use footlight_protocol::code::{Language, quote};
use footlight_protocol::test::StepText;
use serde::Serialize;
use serde_json::Value;
use std::sync::Arc;

const DOTS: &str = "••••••";
/// A shorter secret is masked only where it is the whole text, or no text would be left.
pub(super) const SHORTEST_PART: usize = 4;
/// The fields of our messages that hold code, and those that hold our own words, which a client has to read.
const CODE_FIELDS: &[&str] = &["code", "entry", "javascript", "step", "locator"];
const OWN_FIELDS: &[&str] = &[
    "kind",
    "type",
    "status",
    "method",
    "level",
    "operation",
    "mode",
    "role",
    "matcher",
    "locatorOrder",
    "sessionId",
    "report",
    "model",
    "modelUrl",
    "secrets",
    "path",
    "conflict",
    "id",
    "matchedElementId",
    "format",
    "base64",
];
/// The secrets as they were at one moment.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Mask(Arc<Known>);

#[derive(Debug, Default, PartialEq)]
struct Known {
    /// Longest first, so that no part of a longer one is left.
    spellings: Vec<Spelling>,
}

#[derive(Debug, PartialEq)]
struct Spelling {
    name: String,
    /// Its place in `spellings_of`; 0 is the value itself.
    form: usize,
    text: String,
    is_short: bool,
}

impl Mask {
    pub(super) fn new(variables: impl Iterator<Item = (String, Option<String>)>) -> Self {
        let mut known = Known::default();
        for (name, value) in variables {
            for (form, text) in value.iter().flat_map(|value| spellings_of(value)).enumerate() {
                let is_short = value.as_ref().is_some_and(|value| value.trim().chars().count() < SHORTEST_PART);
                known.spellings.extend((!text.is_empty()).then(|| Spelling {
                    name: name.clone(),
                    form,
                    text,
                    is_short,
                }));
            }
        }
        known.spellings.sort_by_key(|spelling| std::cmp::Reverse(spelling.text.len()));
        Self(Arc::new(known))
    }

    pub fn is_empty(&self) -> bool {
        self.0.spellings.is_empty()
    }

    /// Splits text into what is plain and the secrets between.
    fn split<'a>(&'a self, text: &'a str) -> Vec<Result<&'a str, &'a Spelling>> {
        let mut parts = vec![Ok(text)];
        for spelling in
            self.0.spellings.iter().filter(|it| if it.is_short { text == it.text } else { text.contains(&it.text) })
        {
            let cut = |part: Result<&'a str, &'a Spelling>| match part {
                Ok(plain) => plain.split(&spelling.text).flat_map(|piece| [Err(spelling), Ok(piece)]).skip(1).collect(),
                secret => vec![secret],
            };
            parts = parts.into_iter().flat_map(cut).collect();
        }
        parts.retain(|part| *part != Ok(""));
        parts
    }

    pub fn text(&self, text: &str) -> String {
        self.split(text).into_iter().map(|part| part.map_or(DOTS.to_owned(), |plain| self.without_cut(plain))).collect()
    }

    /// A long text is cut short before it is masked, perhaps in the middle of a secret.
    fn without_cut(&self, text: &str) -> String {
        let mend = |piece: &str| {
            let Some(body) = piece.strip_suffix('…') else { return piece.to_owned() };
            let values = self.0.spellings.iter().filter(|it| it.form == 0).map(|it| it.text.as_str());
            let starts =
                values.flat_map(|value| value.char_indices().skip(SHORTEST_PART).map(move |(end, _)| &value[..end]));
            match starts.filter(|start| body.ends_with(*start)).map(str::len).max() {
                Some(length) => format!("{}{DOTS}…", &body[..body.len() - length]),
                None => piece.to_owned(),
            }
        };
        text.split_inclusive('…').map(mend).collect()
    }

    /// For a model, which may use a secret by its name.
    pub fn named(&self, text: &str) -> String {
        self.split(text)
            .into_iter()
            .map(|part| part.map_or_else(|it| format!("${{{}}}", it.name), |plain| self.without_cut(plain)))
            .collect()
    }

    /// Code that does the same, reading its secrets from `process.env`.
    pub fn code(&self, code: &str) -> String {
        if self.is_empty() {
            return code.to_owned();
        }
        rewrite(code, |piece| match piece {
            Piece::Other(range) => Some(self.text(&code[range.clone()])),
            Piece::String { range, quote: mark, value, .. } => {
                let is_template = *mark == '`' && value.contains("${");
                let parts = self.split(if is_template { &code[range.clone()] } else { value });
                let variable = |Spelling { name, form, text, .. }: &Spelling| expression_for(name, *form, text.len());
                let written = parts.iter().map(|part| match (part, is_template) {
                    (Ok(plain), true) => (*plain).to_owned(),
                    (Err(secret), true) => format!("${{{}}}", variable(secret)),
                    (Ok(plain), false) => quote(plain, Language::JavaScript),
                    (Err(secret), false) => variable(secret),
                });
                let written = written.collect::<Vec<_>>().join(if is_template { "" } else { " + " });
                let needs_brackets = parts.len() > 1 && !is_template && code[range.end..].starts_with(['.', '[']);
                parts.iter().any(Result::is_err).then(|| if needs_brackets { format!("({written})") } else { written })
            }
        })
    }

    pub fn step(&self, step: &StepText) -> StepText {
        StepText { description: self.named(&step.description), code: self.code(&step.code) }
    }

    /// For an entry that is still running: whether its text goes to a password field is not known yet.
    pub fn without_typed_text(code: &str) -> String {
        rewrite(code, |piece| {
            let Piece::String { range, call, .. } = piece else { return None };
            is_typed(code, range, call).then(|| "…".to_owned())
        })
    }

    /// One of our messages, with every secret masked.
    pub fn message(&self, message: &impl Serialize) -> Value {
        let mut value = serde_json::to_value(message).unwrap_or_default();
        if !self.is_empty() {
            self.within(&mut value, "");
        }
        value
    }

    fn within(&self, value: &mut Value, field: &str) {
        match value {
            _ if OWN_FIELDS.contains(&field) => {}
            _ if field == "value" || field == "attrs" => self
                .data(value, &|text| if text.starts_with("data:image/") { text.to_owned() } else { self.text(text) }),
            Value::String(text) if CODE_FIELDS.contains(&field) => *text = self.code(text),
            Value::String(text) if field == "title" => *text = self.text(&self.code(text)),
            Value::String(text) => *text = self.text(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.within(item, field)),
            Value::Object(fields) => fields.iter_mut().for_each(|(name, value)| self.within(value, name)),
            _ => {}
        }
    }

    /// Rewrites every string of data that is not ours, names of fields too.
    fn data(&self, value: &mut Value, change: &dyn Fn(&str) -> String) {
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
            self.split(text).into_iter().map(|part| part.map_or_else(token, str::to_owned)).collect()
        });
    }

    /// Fails with the name of a secret that has no value now.
    pub fn unseal(&self, value: &mut Value) -> Result<(), String> {
        self.data(value, &|text| {
            self.0.spellings.iter().fold(text.to_owned(), |text, it| text.replace(&token(it), &it.text))
        });
        match value.to_string().split_once("{{footlight-secret:") {
            Some((_, rest)) => Err(rest.split(':').next().unwrap_or_default().to_owned()),
            None => Ok(()),
        }
    }
}

fn token(Spelling { name, form, .. }: &Spelling) -> String {
    format!("{{{{footlight-secret:{name}:{form}}}}}")
}

fn rewrite(code: &str, change: impl Fn(&Piece) -> Option<String>) -> String {
    let (mut written, mut done) = (String::new(), 0);
    for piece in pieces(code) {
        let (Piece::String { range, .. } | Piece::Other(range)) = &piece;
        if let Some(text) = change(&piece) {
            written.extend([&code[done..range.start], &text]);
            done = range.end;
        }
    }
    written + &code[done..]
}

#[cfg(test)]
mod tests {
    use super::Mask;
    use serde_json::json;

    fn mask(value: &str) -> Mask {
        Mask::new([("PASSWORD".to_owned(), Some(value.to_owned()))].into_iter())
    }

    #[test]
    fn code_keeps_its_meaning() {
        for (secret, code, masked) in [
            ("it's #1", r"fill('it\'s #1')", "fill(process.env.PASSWORD)"),
            (
                "admin",
                "const admin = locator(\"#admin a\"); // admin",
                "const admin = locator('#' + process.env.PASSWORD + ' a'); // ••••••",
            ),
            ("hunter2", "fill(`${a}hunter2`)", "fill(`${a}${process.env.PASSWORD}`)"),
            ("hunter2", r"fill('\x68unter2')", "fill(process.env.PASSWORD)"),
            ("hunter2", "getByText(/it's/).fill('hunter2", "getByText(/it's/).fill('••••••"),
            ("a b&c", "goto('/?p=a%20b%26c')", "goto('/?p=' + encodeURIComponent(process.env.PASSWORD))"),
            ("ab", "fill('ab'); fill('about')", "fill(process.env.PASSWORD); fill('about')"),
        ] {
            assert_eq!(mask(secret).code(code), masked);
        }
    }

    #[test]
    fn a_message_stays_readable_when_the_password_is_one_of_its_words() {
        let masked = mask("done").message(&json!({ "status": "done", "value": { "status": "done" } }));
        assert_eq!(masked, json!({ "status": "done", "value": { "status": "••••••" } }));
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

    #[test]
    fn a_running_entry_hides_what_it_types() {
        assert_eq!(
            Mask::without_typed_text("page.fill('#p', 'x'); getByLabel('P').fill('y', {})"),
            "page.fill('#p', …); getByLabel('P').fill(…, {})"
        );
    }
}
