//! Judges whether a field has taken a text, which it may show in a format of its own.

use footlight_driver::{Field, FieldKind};
use footlight_session::one_line;
use regex::Regex;
use std::sync::LazyLock;

/// What a mask for a telephone number shows before anything is typed.
static COUNTRY_CODE: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"^\+\d{1,3}\D").ok());
/// An amount with a fraction. A comma before three digits may part thousands.
static DECIMAL: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"^[^\w.,]*(\d*([, ]\d{3})*\.\d+|\d*([. ]\d{3})*,\d\d?)[^\w.,]*$").ok());
/// In letters. A chip may add a word such as "Remove", but a sentence about the text is a complaint.
const MAX_ADDED: usize = 8;

fn is_match(pattern: &Option<Regex>, text: &str) -> bool {
    pattern.as_ref().is_some_and(|pattern| pattern.is_match(text))
}

/// Its letters and digits, in lower case.
fn significant(text: &str) -> String {
    text.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn unpadded(text: &str) -> String {
    significant(text).trim_start_matches('0').to_owned()
}

/// The whole part and the fraction, each without the zeros that only pad it.
fn decimal(text: &str) -> (String, String) {
    let (whole, fraction) = text.rsplit_once(['.', ',']).unwrap_or((text, ""));
    (unpadded(whole), significant(fraction).trim_end_matches('0').to_owned())
}

fn reads_as(value: &str, text: &str) -> bool {
    if one_line(value) == one_line(text) {
        return true;
    }
    let prefix = COUNTRY_CODE.as_ref().and_then(|pattern| pattern.find(value)).filter(|_| !text.starts_with('+'));
    let mut value = value[prefix.map_or(0, |prefix| prefix.end())..].to_owned();
    if text.trim().is_empty() {
        return unpadded(&value).is_empty();
    }
    // A unit or a currency.
    if !text.contains(char::is_alphabetic) {
        value.retain(|letter| !letter.is_alphabetic());
    }
    let is_mark = |letter: char| !letter.is_alphanumeric();
    let has_lost_marks = text.contains(|it: char| is_mark(it) && !it.is_whitespace()) && !value.contains(is_mark);
    let has_lost_sign = text.starts_with('-') && !value.contains(['-', '−']);
    if significant(text).is_empty() || significant(&value).is_empty() || has_lost_marks || has_lost_sign {
        return false;
    }
    // In a number, marks are format. Among letters they are a part of the text.
    let mut rest = value.chars();
    if text.contains(char::is_alphabetic)
        && !text.chars().filter(|it| is_mark(*it) && !it.is_whitespace()).all(|mark| rest.any(|it| it == mark))
    {
        return false;
    }
    if is_match(&DECIMAL, text) {
        return decimal(&value) == decimal(text);
    }
    let parts = |text: &str| text.split(is_mark).map(unpadded).filter(|part| !part.is_empty()).collect::<Vec<_>>();
    let has_zero_cents = value.trim_end().ends_with(".00") || value.trim_end().ends_with(",00");
    unpadded(&value) == unpadded(text)
        || (has_zero_cents && decimal(&value).0 == unpadded(text))
        || (parts(text).len() > 1 && parts(&value) == parts(text))
}

/// An editor numbers its lines, and may indent as it likes. A bracket of its own makes another text.
fn editor_shows(before: &Field, after: &Field, text: &str) -> bool {
    let (drawn, text) = (after.surroundings.replace(char::is_whitespace, ""), text.replace(char::is_whitespace, ""));
    let has_changed = before.surroundings != after.surroundings && !text.is_empty();
    let numbers = drawn.bytes().take_while(u8::is_ascii_digit).count();
    let mut rests = (0..=numbers).filter_map(|start| drawn[start..].strip_prefix(&text));
    rests.any(|rest| rest.is_empty() || (has_changed && !rest.starts_with([')', ']', '}', '"', '\'', '`'])))
}

/// A field may also hand the text on: to the next boxes of a one-time code, or to chips.
pub fn has_landed(before: &Field, after: &Field, text: &str) -> bool {
    let wanted = significant(text);
    let times = |field: &Field| significant(&field.surroundings).matches(&wanted).count();
    if after.kind == FieldKind::Editor {
        return editor_shows(before, after, text);
    }
    let kept = significant(&after.value);
    let size = |field: &Field| significant(&field.surroundings).len();
    let is_shown_beside = times(after) > times(before) && size(after) <= size(before) + wanted.len() + MAX_ADDED;
    let is_handed_on = kept.len() < wanted.len() && wanted.contains(&kept) && is_shown_beside;
    reads_as(&after.value, text) || is_handed_on
}

#[cfg(test)]
mod tests {
    use footlight_driver::{Field, FieldKind};

    #[test]
    fn text_that_is_handed_on_is_told_from_text_that_is_misread() {
        let field = |value: &str, beside: &str| Field {
            kind: FieldKind::Text,
            value: value.to_owned(),
            surroundings: format!("{value} {beside}"),
            is_secret: false,
            is_multiple: false,
            options: Vec::new(),
        };
        for (text, value, beside, has_landed) in [
            ("2718", "2", "7 1 8", true),
            ("red,", "", "red ×", true),
            ("2718", "2", "", false),
            ("abc", "", "abc is not a number", false),
            ("12345,67", "$1,234,567", "", false),
        ] {
            assert_eq!(super::has_landed(&field("", ""), &field(value, beside), text), has_landed, "{text}");
        }
    }

    #[test]
    fn an_editor_must_show_the_text_from_its_start() {
        let editor = |drawn: &str| Field {
            kind: FieldKind::Editor,
            value: String::new(),
            surroundings: drawn.to_owned(),
            is_secret: false,
            is_multiple: false,
            options: Vec::new(),
        };
        for (text, drawn, has_landed) in [
            ("f(\n1)", "1 2 f(   1)", true),
            ("", "1", true),
            ("f(", "1 f()", false),
            ("a", "1 const a = 1;", false),
            ("const", "1 const a = 1;", false),
            ("", "1 const a = 1;", false),
        ] {
            assert_eq!(super::has_landed(&editor("1 const a = 1;"), &editor(drawn), text), has_landed, "{text}");
        }
    }

    #[test]
    fn a_format_is_told_from_another_value() {
        for (text, value, is_same) in [
            ("4300", "43.00", true),
            ("4300", "$4,300.00", true),
            ("1234.5", "1.234,50 €", true),
            ("5551234567", "+1 (555) 123-4567", true),
            ("1/5/2020", "01/05/2020", true),
            ("1,234.5", "$1,234.50", true),
            ("ab12", "AB-12", true),
            ("70", "70 kg", true),
            ("", "0.00", true),
            ("", "+1 (___) ___", true),
            ("4300", "0.00", false),
            ("12", "4300.12", false),
            ("12.5", "1.25", false),
            ("1.5", "15", false),
            ("1,234.56", "$123,456", false),
            ("$12.50", "$1,250", false),
            ("ada+test@example.com", "adatest@example.com", false),
            ("Pass-w0rd1!", "Pass-w0rd1", false),
            ("-5", "5.00", false),
            ("5", "50", false),
            ("0", "", false),
            ("100", "1", false),
            ("Lovelace", "Lovel", false),
            ("a@b.c", "abc", false),
            ("!?", "", false),
            ("", "43.00", false),
        ] {
            assert_eq!(super::reads_as(value, text), is_same, "{text:?} as {value:?}");
        }
    }
}
