//! Tells a secret by what it is called, and names its variable.

/// What a field's name, a locator or a person calls a password, in lower case.
pub const PASSWORD_WORDS: &[&str] = &["password", "passwort", "passwd", "passphrase", "passcode", "pwd"];
const SECRET_WORDS: &[&str] = &["pw", "pin", "token", "secret", "authorization", "apikey", "jwt", "cookie"];
const KINDS_OF_KEY: &[&str] = &["api", "access", "secret", "private", "auth", "subscription"];
/// Tokens that only say where a list goes on.
const KINDS_OF_CURSOR: &[&str] = &["page", "next", "continuation", "sync"];
/// These name a secret only if the value looks like one.
const DOUBTFUL_WORDS: &[&str] =
    &["key", "auth", "code", "session", "sessionid", "sid", "sig", "signature", "credential"];
/// What may follow the name in a locator, a key or a sentence.
#[rustfmt::skip]
const FILLERS: &[&str] = &[
    "input", "field", "box", "confirm", "confirmation", "again", "exact", "true", "first", "last", "nth", "i", "fill",
    "type", "press", "sequentially", "async", "is", "with", "to",
];
const LONGEST_NAME: usize = 40;

/// In lower case: `x-apiKey2` has `x`, `api` and `key`.
fn words_of(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut follows_lowercase = false;
    for letter in text.chars() {
        if letter.is_uppercase() && follows_lowercase {
            spaced.push(' ');
        }
        follows_lowercase = letter.is_lowercase();
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
    }
    spaced.to_lowercase().split_whitespace().map(str::to_owned).collect()
}

/// Whether a label, a key or a locator ends by naming a secret. "Password hint" only talks of one.
pub fn names_secret(text: &str) -> bool {
    let words = words_of(text);
    let mut from_end = words.iter().map(String::as_str).rev().skip_while(|word| FILLERS.contains(word));
    let (Some(last), before) = (from_end.next(), from_end.next().unwrap_or_default()) else { return false };
    match last {
        "key" => KINDS_OF_KEY.contains(&before),
        "token" => !KINDS_OF_CURSOR.contains(&before),
        "pass" => matches!(before, "" | "user" | "login" | "name" | "locator" | "id" | "fill"),
        _ => SECRET_WORDS.contains(&last) || PASSWORD_WORDS.iter().any(|word| last.ends_with(word)),
    }
}

/// Whether a header, a parameter or a property with this name and value is a credential.
pub(super) fn is_credential(name: &str, value: &str) -> bool {
    let is_doubtful = || words_of(name).last().is_some_and(|last| DOUBTFUL_WORDS.contains(&last.as_str()));
    !value.is_empty() && (names_secret(name) || (looks_like_token(value) && is_doubtful()))
}

pub(super) fn looks_like_token(value: &str) -> bool {
    value.len() >= 12 && !is_ordinary(value) && !value.contains(char::is_whitespace)
}

/// A word or a number, which turns up in code and prose by chance. To replace it there would give it away.
pub fn is_ordinary(value: &str) -> bool {
    let has_only = |wanted: fn(char) -> bool| value.chars().all(|it| wanted(it) || " -_.,:/".contains(it));
    match value.chars().count() {
        ..6 => true,
        6..10 => has_only(char::is_alphabetic) || has_only(char::is_numeric),
        10..16 => has_only(char::is_alphabetic),
        _ => false,
    }
}

/// `New password` gives `NEW_PASSWORD`. It always has a word that no variable of the system's has, unlike `PWD`.
pub(super) fn variable_name(label: &str) -> String {
    const TELLING: [&str; 6] = ["PASSWORD", "SECRET", "TOKEN", "KEY", "AUTHORIZATION", "COOKIE"];
    let words = label.split(|letter: char| !letter.is_ascii_alphanumeric()).map(str::to_uppercase);
    let is_filler =
        |word: &String| matches!(word.as_str(), "" | "ENTER" | "YOUR" | "THE" | "A" | "PWD" | "PW" | "PASS");
    let words: Vec<_> = words.filter(|word| !is_filler(word)).take(4).collect();
    let name = words.join("_");
    match name.as_str() {
        _ if name.len() > LONGEST_NAME || !name.starts_with(|first: char| first.is_ascii_alphabetic()) => {
            "PASSWORD".to_owned()
        }
        _ if TELLING.iter().any(|word| name.contains(word)) => name,
        _ => format!("{name}_PASSWORD"),
    }
}

#[cfg(test)]
mod tests {
    use super::{is_ordinary, names_secret};

    #[test]
    fn a_secret_is_told_from_talk_of_one() {
        for name in ["X-API-Key", "accessToken", "password2", "locator('#pass').fill(", "Enter your PIN:", "pwField"] {
            assert!(names_secret(name), "{name}");
        }
        for name in ["Password hint", "Token name", "pageToken", "key", "Boarding pass", "Max tokens", ""] {
            assert!(!names_secret(name), "{name}");
        }
    }

    #[test]
    fn words_and_numbers_are_ordinary() {
        assert!(["admin", "1000", "dashboard", "Sign in", "10.00", "a1"].into_iter().all(is_ordinary));
        assert!(!["hunter2", "4111111111111111", "correcthorsebattery"].into_iter().any(is_ordinary));
    }
}
