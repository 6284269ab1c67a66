//! Reads JSON from JavaScript, whose strings may hold half a surrogate pair.

use serde::de::DeserializeOwned;

pub fn decode<T: DeserializeOwned>(json: &str) -> serde_json::Result<T> {
    serde_json::from_str(json).or_else(|_| serde_json::from_str(&replace_lone_surrogates(json)))
}

fn replace_lone_surrogates(json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let mut repaired = String::with_capacity(json.len());
    let mut rest = json;
    while let Some(at) = rest.find('\\') {
        repaired.push_str(&rest[..at]);
        rest = &rest[at..];
        let length = match unit(rest) {
            Some(0xD800..=0xDBFF) if matches!(unit(&rest[6..]), Some(0xDC00..=0xDFFF)) => 12,
            Some(0xD800..=0xDFFF) => {
                repaired.push('\u{fffd}');
                rest = &rest[6..];
                continue;
            }
            _ if rest.starts_with("\\\\") => 2,
            _ => 1,
        };
        repaired.push_str(&rest[..length]);
        rest = &rest[length..];
    }
    repaired + rest
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn half_a_pair_becomes_the_replacement_character() {
        let text: String = decode(r#""\ud83d|\ude00|\ud83d\ude00|\\ud83d""#).unwrap();
        assert_eq!(text, "\u{fffd}|\u{fffd}|😀|\\ud83d");
    }
}
