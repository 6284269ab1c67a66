//! Finds the strings and comments in code. It must cope with code that does not parse.

use std::ops::Range;

pub(super) enum Piece {
    /// With its quotes. `call` is the name before the bracket that it stands in.
    String { range: Range<usize>, quote: char, value: String, call: Range<usize> },
    /// A comment, a regular expression or a number.
    Other(Range<usize>),
}

/// The values of the strings in some code.
pub fn string_literals(code: &str) -> Vec<String> {
    let value = |piece| match piece {
        Piece::String { value, .. } => Some(value),
        Piece::Other(_) => None,
    };
    pieces(code).into_iter().filter_map(value).collect()
}

pub fn has_open_bracket(code: &str) -> bool {
    let literals: Vec<_> =
        pieces(code).into_iter().map(|(Piece::String { range, .. } | Piece::Other(range))| range).collect();
    let is_inside =
        |at: &usize| literals.get(literals.partition_point(|it| it.end <= *at)).is_some_and(|it| it.contains(at));
    let outside = code.char_indices().filter(|(at, _)| !is_inside(at));
    outside.map(|(_, letter)| i64::from("([{".contains(letter)) - i64::from(")]}".contains(letter))).sum::<i64>() > 0
}

pub(super) fn pieces(code: &str) -> Vec<Piece> {
    let (mut pieces, mut calls, mut at) = (Vec::new(), Vec::new(), 0);
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    while let Some(letter) = code[at..].chars().next() {
        let (before, rest) = code.split_at(at);
        let mut length = letter.len_utf8();
        let mut other = |length: usize| {
            pieces.push(Piece::Other(at..at + length));
            length
        };
        match letter {
            '(' => calls.push(before.trim_end_matches(is_word).len()..at),
            ')' => drop(calls.pop()),
            '/' if rest.starts_with("//") => length = other(rest.find('\n').unwrap_or(rest.len())),
            '#' => length = other(if rest.starts_with("# ") { rest.find('\n').unwrap_or(rest.len()) } else { 1 }),
            '/' if rest.starts_with("/*") => length = other(rest.find("*/").map_or(rest.len(), |end| end + 2)),
            '/' if before.trim_end().ends_with(['(', ',', ':', '=', '[']) => {
                length = other(end_of(rest, '/').unwrap_or(1))
            }
            '0'..='9' if !before.ends_with(is_word) => {
                length = other(rest.find(|it| !is_word(it)).unwrap_or(rest.len()))
            }
            quote @ ('\'' | '"' | '`') => match end_of(rest, quote) {
                Some(end) => {
                    let (value, call) = (unescape(&rest[1..end - 1]), calls.last().cloned().unwrap_or_default());
                    pieces.push(Piece::String { range: at..at + end, quote, value, call });
                    length = end;
                }
                None => length = other(rest.find('\n').unwrap_or(rest.len())),
            },
            _ => {}
        }
        at += length;
    }
    pieces
}

/// The length of the literal that `text` starts with.
fn end_of(text: &str, quote: char) -> Option<usize> {
    let mut letters = text.char_indices().skip(1);
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\\' => drop(letters.next()),
            '\n' if quote != '`' => return None,
            _ if letter == quote => return Some(at + 1),
            _ => {}
        }
    }
    None
}

fn unescape(body: &str) -> String {
    let (mut value, mut rest) = (String::new(), body);
    while let Some((plain, escaped)) = rest.split_once('\\') {
        value.push_str(plain);
        let Some(kind) = escaped.chars().next() else { return value };
        rest = &escaped[kind.len_utf8()..];
        let digits = match kind {
            'x' => rest.get(..2),
            'u' if rest.starts_with('{') => rest.split_inclusive('}').next(),
            'u' => rest.get(..4),
            _ => None,
        };
        let coded =
            digits.and_then(|digits| char::from_u32(u32::from_str_radix(digits.trim_matches(['{', '}']), 16).ok()?));
        match (coded, kind) {
            (Some(letter), _) => {
                value.push(letter);
                rest = &rest[digits.map_or(0, str::len)..];
            }
            (_, 'n') => value.push('\n'),
            (_, 'r') => value.push('\r'),
            (_, 't') => value.push('\t'),
            _ => value.push(kind),
        }
    }
    value + rest
}
