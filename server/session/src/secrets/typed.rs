//! Finds, in code, the texts that it types.

use super::literals::{Piece, pieces};
use std::ops::Range;

/// How far before a typed text its field is looked for, so that a long line is not searched for each of its strings.
const LONGEST_LOCATOR: usize = 1000;
const TYPING_CALLS: &[&str] = &["fill", "type", "presssequentially", "inserttext"];

/// Whether the string at `range` is the text that its `call` types.
pub(super) fn is_typed(code: &str, range: &Range<usize>, call: &Range<usize>) -> bool {
    if call.len() > LONGEST_LOCATOR {
        return false;
    }
    let name = code[call.clone()].to_lowercase().replace('_', "");
    let after = code[range.end..].trim_start();
    let is_last = !after.strip_prefix(',').is_some_and(|next| next.trim_start().starts_with(['\'', '"', '`']));
    TYPING_CALLS.contains(&name.trim_end_matches("async")) && is_last
}

/// The literals that code would type into a field whose name ends in a word for a password.
pub(super) fn likely_passwords(code: &str) -> Vec<String> {
    let password = |piece: Piece| {
        let Piece::String { range, value, call, .. } = piece else { return None };
        let (before, after) = (code[..range.start].trim_end(), code[range.end..].trim_start());
        let is_whole = before.ends_with(['(', ',']) && (after.is_empty() || after.starts_with([')', ',']));
        if !is_whole || !is_typed(code, &range, &call) || value.contains("${") {
            return None;
        }
        let near = &before[before.ceil_char_boundary(before.len().saturating_sub(LONGEST_LOCATOR))..];
        let statement = near.rsplit([';', '\n']).next().unwrap_or_default().to_lowercase();
        let names_one = super::PASSWORD_WORDS
            .iter()
            .any(|word| statement.split(*word).skip(1).any(|rest| rest.starts_with(['\'', '"', ']', '/'])));
        names_one.then_some(value)
    };
    pieces(code).into_iter().filter_map(password).take(super::MOST_TYPED).collect()
}
