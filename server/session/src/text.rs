//! Text as people save it, and as we shorten it.

use crate::Result;
use footlight_protocol::{ErrorCode, Failure};
use std::path::Path;

/// Reads a text file as editors save it: UTF-8 or UTF-16, with or without a byte order mark.
pub fn read_text(path: &Path) -> Result<String> {
    let problem =
        |cause: &dyn std::fmt::Display| Failure::new(ErrorCode::InvalidRequest, format!("{}: {cause}", path.display()));
    let bytes = std::fs::read(path).map_err(|error| match error.kind() {
        std::io::ErrorKind::NotFound => problem(&"No such file"),
        _ => problem(&error),
    })?;
    decode_text(&bytes).ok_or_else(|| problem(&"this is neither UTF-8 nor UTF-16 text; save it as UTF-8"))
}

pub fn decode_text(bytes: &[u8]) -> Option<String> {
    let (text, _, has_errors) = encoding_rs::UTF_8.decode(bytes);
    (!has_errors).then(|| text.into_owned())
}

/// One line of at most `longest` characters.
pub fn clipped_to(text: &str, longest: usize) -> String {
    cut_to(&one_line(text), longest)
}

/// Trimmed, and with each run of white space as one space.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The first `longest` characters, with their lines as they are.
pub fn cut_to(text: &str, longest: usize) -> String {
    text.char_indices().nth(longest).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}
