//! Strings and regular expressions as literals. Text from a page must stay text in any code that we print.

use super::Language;
use std::fmt::Write;

pub fn quote(text: &str, language: Language) -> String {
    let mark = if language == Language::JavaScript { '\'' } else { '"' };
    let mut literal = String::from(mark);
    // In a test's code, six bullets in a row are taken for a mask that was saved by mistake.
    let escapes_bullets = text.contains("••••••");
    for character in text.chars() {
        match character {
            '\n' => literal.push_str("\\n"),
            '\r' => literal.push_str("\\r"),
            '\t' => literal.push_str("\\t"),
            '\\' => literal.push_str("\\\\"),
            '•' if escapes_bullets => literal.push_str("\\u2022"),
            _ if character == mark => literal.extend(['\\', mark]),
            _ if character.is_control() || matches!(character, '\u{2028}' | '\u{2029}') => {
                let _ = write!(literal, "\\u{:04x}", u32::from(character));
            }
            _ => literal.push(character),
        }
    }
    literal.push(mark);
    literal
}

pub(super) fn pattern(source: &str, flags: &str, language: Language) -> String {
    let (constructor, names) = match language {
        Language::JavaScript => return format!("/{source}/{flags}"),
        Language::Python => ("re.compile", ["re.IGNORECASE", "re.MULTILINE", "re.DOTALL"]),
        Language::Java => ("Pattern.compile", ["Pattern.CASE_INSENSITIVE", "Pattern.MULTILINE", "Pattern.DOTALL"]),
        Language::CSharp => {
            ("new Regex", ["RegexOptions.IgnoreCase", "RegexOptions.Multiline", "RegexOptions.Singleline"])
        }
    };
    let set: Vec<_> =
        "ims".chars().zip(names).filter(|(flag, _)| flags.contains(*flag)).map(|(_, name)| name).collect();
    let flags = if set.is_empty() { String::new() } else { format!(", {}", set.join(" | ")) };
    format!("{constructor}({}{flags})", quote(source, language))
}
