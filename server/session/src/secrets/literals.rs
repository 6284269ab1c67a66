//! Finds the strings and comments in code. It must cope with code that does not parse.

use super::edits::apply;
use std::ops::Range;

pub(super) enum Piece<'a> {
    String(Literal<'a>),
    /// A comment, a regular expression, a number, or a string that is never closed.
    Other(Range<usize>),
}

pub(super) struct Literal<'a> {
    /// With its quotes.
    pub range: Range<usize>,
    pub value: String,
    /// Whether it has a `${…}` in it.
    pub is_template: bool,
    pub call: Callee<'a>,
}

/// The name before the bracket that a literal stands in, in any of Playwright's languages.
#[derive(Clone, Copy, Default)]
pub(super) struct Callee<'a>(&'a str);

impl Callee<'_> {
    fn plain(self) -> String {
        let name: String = self.0.chars().filter(|it| *it != '_').take(40).collect();
        name.to_lowercase().trim_end_matches("async").to_owned()
    }

    fn starts_with(self, starts: &[&str]) -> bool {
        let name = self.plain();
        starts.iter().any(|start| name.starts_with(start))
    }

    pub fn types(self) -> bool {
        ["fill", "type", "presssequentially", "inserttext", "accept"].contains(&self.plain().as_str())
    }

    pub fn locates(self) -> bool {
        self.starts_with(&["getby", "locator", "framelocator", "filter", "queryselector", "waitforselector"])
    }

    /// Its arguments say what the page should show or get, and are not sent to the app.
    pub fn expects(self) -> bool {
        self.starts_with(&["tobe", "tohave", "tocontain", "toequal", "tomatch", "tostrict", "expect", "waitfor"])
            || self.starts_with(&["route", "unroute", "fulfill"])
    }

    /// Its argument is a word of the page's or of Playwright's.
    pub fn chooses(self) -> bool {
        let name = self.plain();
        ["goto", "selectoption", "press", "click", "check", "hover", "on", "once", "test", "step", "includes"]
            .contains(&name.as_str())
    }

    pub fn encodes(self) -> bool {
        ["btoa", "from"].contains(&self.0)
    }

    pub fn checks_value(self) -> bool {
        self.plain() == "tohavevalue"
    }

    pub fn sets(self) -> bool {
        self.starts_with(&["set", "put", "append"])
    }

    pub fn adds_cookies(self) -> bool {
        self.starts_with(&["addcookies", "setstoragestate", "newcontext", "use"])
    }
}

impl Piece<'_> {
    pub fn range(&self) -> Range<usize> {
        let (Self::String(Literal { range, .. }) | Self::Other(range)) = self;
        range.clone()
    }
}

pub(super) fn string_literals(code: &str) -> Vec<Literal<'_>> {
    let literal = |piece| match piece {
        Piece::String(literal) => Some(literal),
        Piece::Other(_) => None,
    };
    pieces(code).into_iter().filter_map(literal).collect()
}

pub fn without_comments(code: &str) -> String {
    let is_comment =
        |range: &Range<usize>| ["//", "/*", "# "].iter().any(|start| code[range.clone()].starts_with(start));
    let comments = pieces(code).into_iter().map(|piece| piece.range()).filter(is_comment);
    apply(code, comments.map(|range| (range, String::new())))
}

/// Where the strings are, with their quotes.
pub fn string_ranges(code: &str) -> Vec<Range<usize>> {
    string_literals(code).into_iter().map(|literal| literal.range).collect()
}

/// How many more brackets the code opens than it closes.
pub fn bracket_depth(code: &str) -> i64 {
    let literals: Vec<_> = pieces(code).iter().map(Piece::range).collect();
    let is_inside =
        |at: &usize| literals.get(literals.partition_point(|it| it.end <= *at)).is_some_and(|it| it.contains(at));
    let outside = code.char_indices().filter(|(at, _)| !is_inside(at));
    outside.map(|(_, letter)| i64::from("([{".contains(letter)) - i64::from(")]}".contains(letter))).sum()
}

pub(super) fn pieces(code: &str) -> Vec<Piece<'_>> {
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
            '(' => calls.push(Callee(&before[before.trim_end_matches(is_word).len()..])),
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
                    let (value, call) = (unescape(&rest[1..end - 1]), calls.last().copied().unwrap_or_default());
                    let is_template = quote == '`' && value.contains("${");
                    pieces.push(Piece::String(Literal { range: at..at + end, value, is_template, call }));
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
