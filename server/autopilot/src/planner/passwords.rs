//! Finds the passwords in a person's words, so that they are secrets before a model or a log can see them.

use super::grammar::{Intent, parse};
use footlight_session::{PASSWORD_WORDS, Secrets, names_secret};
use regex::Regex;
use std::sync::LazyLock;

/// In a sentence, where words have ends, these are safe to add.
fn secret_words() -> String {
    format!("{}|api key|access token|pin", PASSWORD_WORDS.join("|"))
}

static NAMES_ONE: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(&format!(r"(?i)\b(?:{})\b", secret_words())).ok());
/// `password "x"`, `password is x`, `password: x`, `with password x`, and `password x1`, which is no word.
static GIVES_ONE: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let (words, bare) = (secret_words(), r#"([^\s"'“]\S*)"#);
    let forms = [
        format!(r#"\b(?:{words})(?: is|:| =)? ?(?:"([^"]+)"|'([^']+)'|“([^”]+)”)"#),
        format!(r"\b(?:{words})(?:: ?| ?= ?){bare}"),
        format!(r"\b(?:my|the) (?:{words}) is {bare}(?:[.,;]|$| and | then )"),
        format!(r"(?:\b(?:with|and|using)|,) (?:the )?(?:{words}) {bare}"),
        format!(r"\b(?:{words}) (\S*[\d@#!%&*_]\S*)"),
    ];
    Regex::new(&format!("(?i){}", forms.join("|"))).ok()
});
const NOT_PASSWORDS: &[&str] = &[
    "field",
    "fields",
    "box",
    "input",
    "is",
    "and",
    "then",
    "of",
    "for",
    "in",
    "into",
    "to",
    "from",
    "that",
    "reset",
    "link",
    "are",
    "wrong",
    "incorrect",
    "required",
    "empty",
    "hidden",
    "shown",
    "invalid",
    "valid",
    "correct",
    "changed",
    "masked",
    "rejected",
    "accepted",
];

pub fn asks_for_secret(question: &str) -> bool {
    NAMES_ONE.as_ref().is_some_and(|pattern| pattern.is_match(question))
}

fn passwords_in(words: &str) -> Vec<String> {
    let typed = parse(words).into_iter().filter_map(|clause| match clause.intent? {
        Intent::Type { readings, .. } => {
            readings.into_iter().rfind(|(_, field)| asks_for_secret(field) || names_secret(field))?.0
        }
        Intent::LogIn { password, .. } => password,
        _ => None,
    });
    let given = GIVES_ONE.iter().flat_map(|pattern| pattern.captures_iter(words)).filter_map(|found| {
        let (group, text) = found.iter().enumerate().skip(1).find_map(|(group, text)| Some((group, text?.as_str())))?;
        Some(if group <= 3 { text } else { text.trim_end_matches(['.', ',', ';']) }.to_owned())
    });
    let is_one = |text: &String| {
        let is_variable = text.strip_prefix('$').is_some_and(|name| {
            name.chars().all(|it| it.is_ascii_uppercase() || it.is_ascii_digit() || "_{}".contains(it))
        });
        let only_names_it = text.contains(' ')
            && ["the ", "my ", "your ", "a "].iter().any(|start| text.starts_with(start))
            && asks_for_secret(text);
        !is_variable && !only_names_it && !NOT_PASSWORDS.contains(&text.to_lowercase().as_str())
    };
    typed.chain(given).filter(is_one).collect()
}

pub fn note_passwords(words: &str, secrets: &Secrets) {
    secrets.suspect_in(words);
    if asks_for_secret(words) || words.split_whitespace().any(names_secret) || words.to_lowercase().contains("in as ") {
        for password in passwords_in(words) {
            secrets.suspect("", &password);
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn passwords_are_told_from_talk_of_them() {
        for (words, password) in [
            ("Type hunter into Password, click Go", Some("hunter")),
            ("Log in as demo with password hunter.", Some("hunter")),
            ("Sign in. The password is hunter, I think", Some("hunter")),
            ("user demo, password: \"a b\"", Some("a b")),
            ("Log in with password \"hunter\"", Some("hunter")),
            ("Use the password s3cret to log in", Some("s3cret")),
            ("Log in as demo with hunter, then click Cart", Some("hunter")),
            ("Log in as demo with $SHOP_PASSWORD", None),
            ("Log in as demo with the password", None),
            ("Log in as demo using Keycloak", None),
            ("Type $SHOP_PASSWORD into Password", None),
            ("Fill the name and password fields", None),
            ("Check that the password is hidden.", None),
        ] {
            assert_eq!(super::passwords_in(words).first().map(String::as_str), password, "{words}");
        }
    }
}
