//! What may leave memory. The socket, the data folder, reports and models take nothing else.

use super::Secrets;
use super::credentials::is_secret_cookie;
use super::mask::{DOTS, Mask};
use super::names::is_credential;
use footlight_protocol::methods::Method;
use footlight_protocol::texts::{Exact, TextKind, TextVisitor, VisitTexts};
use serde::Serialize;
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

/// Only a `Mask` makes one. What must stay exact says so by its type.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Redacted<T>(T);

pub type RedactedJson = Redacted<Box<RawValue>>;

impl<T> Redacted<T> {
    pub fn into_inner(self) -> T {
        self.0
    }
}

impl<T> Redacted<Exact<T>> {
    pub fn exact(self) -> Redacted<T> {
        Redacted(self.0.0)
    }
}

impl<T: Serialize> Redacted<T> {
    pub fn to_json(&self) -> RedactedJson {
        Redacted(to_raw_value(&self.0).unwrap_or_default())
    }
}

impl<T> std::ops::Deref for Redacted<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Reader {
    Screen,
    Disk,
    Model,
}

struct Redactor<'a> {
    mask: &'a Mask,
    reader: Reader,
}

impl Mask {
    pub fn redact<T: VisitTexts>(&self, message: T) -> Redacted<T> {
        self.redact_for(Reader::Screen, message)
    }

    /// A person may look at the cookies and tokens that they have read, but those are not kept.
    pub fn redact_for_disk<T: VisitTexts>(&self, message: T) -> Redacted<T> {
        self.redact_for(Reader::Disk, message)
    }

    /// A model gets a secret's name, by which it can use it.
    pub fn redact_for_model<T: VisitTexts>(&self, message: T) -> Redacted<T> {
        self.redact_for(Reader::Model, message)
    }

    fn redact_for<T: VisitTexts>(&self, reader: Reader, mut message: T) -> Redacted<T> {
        message.visit_texts(TextKind::Text, &Redactor { mask: self, reader });
        Redacted(message)
    }
}

impl Secrets {
    /// The result of the method that has these params, masked with all that is known by now.
    pub fn reply<M: Method>(&self, _params: &M, result: impl Into<M::Result>) -> RedactedJson {
        self.mask().redact(result.into()).to_json()
    }
}

impl Redactor<'_> {
    fn plain(&self, text: &str) -> String {
        if self.reader == Reader::Model { self.mask.named(text) } else { self.mask.text(text) }
    }
}

impl TextVisitor for Redactor<'_> {
    fn text(&self, text: &mut String, kind: TextKind) {
        *text = match kind {
            TextKind::Text => self.plain(text),
            TextKind::Code => self.mask.code(text),
            TextKind::Title => self.plain(&self.mask.code(text)),
            TextKind::Goal => self.mask.goal(text),
            TextKind::Own => return,
        };
    }

    fn data(&self, data: &mut Value) {
        self.mask.data(data, &|text| if text.starts_with("data:image/") { text.to_owned() } else { self.plain(text) });
        if self.reader == Reader::Disk {
            hide_credentials("", data);
        }
    }
}

fn hide_credentials(name: &str, data: &mut Value) {
    match data {
        Value::String(text) if is_credential(name, text) => {
            DOTS.clone_into(text);
        }
        Value::Array(items) => {
            for item in items {
                hide_credentials(name, item);
            }
        }
        Value::Object(fields) => {
            if let (Some(Value::String(name)), Some(Value::String(value))) = (fields.get("name"), fields.get("value"))
                && (is_credential(name, value) || (fields.contains_key("domain") && is_secret_cookie(name, value)))
            {
                fields.insert("value".to_owned(), DOTS.into());
            }
            for (name, value) in fields {
                hide_credentials(name, value);
            }
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::Mask;
    use footlight_protocol::call_log::Outcome;
    use footlight_protocol::test::StepText;
    use footlight_protocol::texts::Exact;

    use footlight_protocol::{ErrorCode, Failure};
    use serde_json::json;

    fn mask(value: &str) -> Mask {
        Mask::new([("PASSWORD", value)].into_iter(), &[])
    }

    fn outcome(value: serde_json::Value) -> Outcome {
        Outcome { r#type: "object".to_owned(), value: Some(value), ..Outcome::action(0) }
    }

    #[test]
    fn a_message_stays_readable_when_the_password_is_one_of_its_words() {
        let masked = mask("object").redact(outcome(json!({ "type": "object", "object": 1 })));
        assert_eq!(*masked, outcome(json!({ "type": "••••••", "••••••": 1 })));
        let failure = mask("TIMEOUT").redact(Failure::new(ErrorCode::Timeout, "TIMEOUT"));
        assert_eq!(json!(failure), json!({ "code": "TIMEOUT", "message": "••••••", "details": {} }));
    }

    #[test]
    fn each_reader_gets_its_own_form() {
        let step =
            |description: &str, code: &str| StepText { description: description.to_owned(), code: code.to_owned() };
        let (mask, typed) = (mask("tr0ub4dor"), step("Type tr0ub4dor", "field.fill('tr0ub4dor')"));
        let code = "field.fill(process.env.PASSWORD)";
        assert_eq!(*mask.redact(typed.clone()), step("Type ••••••", code));
        assert_eq!(*mask.redact_for_model(typed.clone()), step("Type ${PASSWORD}", code));
        assert_eq!(mask.redact(Exact(typed.clone())).0.0, typed);
    }

    #[test]
    fn a_token_that_was_read_is_shown_but_not_stored() {
        let read = outcome(json!({ "accessToken": "4f9a1c77e2b04d15aa", "count": "4" }));
        assert_eq!(*Mask::default().redact(read.clone()), read);
        assert_eq!(*Mask::default().redact_for_disk(read), outcome(json!({ "accessToken": "••••••", "count": "4" })));
    }

    #[test]
    fn a_value_that_is_only_hidden_is_masked_in_code_too() {
        let mask = Mask::new([("HIDDEN", "k3y-0f-theirs")].into_iter(), &["HIDDEN"]);
        assert_eq!(mask.code("a.fill('k3y-0f-theirs')"), "a.fill('••••••')");
    }
}
