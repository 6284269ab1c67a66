//! Cuts a goal into its steps. A comma or an "and" ends a step only if a verb follows, and never inside quotes.

use super::grammar::starts_with_verb;

/// Each quote is taken out of the text and leaves a character of this range, so that no rule can look inside it.
const FIRST_MARK: u32 = 0xF0000;
const JOINERS: &[&str] =
    &["and", "then", "next", "finally", "first", "now", "also", "please", "after that", "afterwards", "lastly"];

pub struct Quotes(Vec<String>);

impl Quotes {
    pub fn take_from(goal: &str) -> (String, Self) {
        let (letters, mut text, mut quotes, mut at) = (goal.chars().collect::<Vec<_>>(), String::new(), Vec::new(), 0);
        let is_word = |at: usize| letters.get(at).is_some_and(|letter| letter.is_alphanumeric());
        while let Some(&letter) = letters.get(at) {
            let pairs = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’'), ('`', '`'), ('«', '»')];
            let close =
                pairs.iter().find(|(open, _)| *open == letter && !(at > 0 && is_word(at - 1))).map(|(_, close)| *close);
            let end =
                close.and_then(|close| (at + 1..letters.len()).find(|end| letters[*end] == close && !is_word(end + 1)));
            match end.zip(char::from_u32(FIRST_MARK + quotes.len() as u32)) {
                Some((end, mark)) => {
                    quotes.push(letters[at + 1..end].iter().collect());
                    text.push(mark);
                    at = end;
                }
                None => text.push(letter),
            }
            at += 1;
        }
        (text, Self(quotes))
    }

    fn of(&self, mark: char) -> Option<&String> {
        self.0.get(u32::from(mark).checked_sub(FIRST_MARK)? as usize)
    }

    /// The words with their quotes back in.
    pub fn restore(&self, words: &str) -> String {
        words
            .trim()
            .chars()
            .map(|letter| self.of(letter).map_or_else(|| letter.to_string(), |quote| format!("\"{quote}\"")))
            .collect()
    }

    /// A value: what is in its quotes if it has just one pair, as in `the text "x"`, or else its words.
    pub fn value(&self, words: &str) -> String {
        match words.chars().filter_map(|letter| self.of(letter)).collect::<Vec<_>>().as_slice() {
            [quote] if words.trim().chars().last().is_some_and(|last| self.of(last).is_some()) => (*quote).clone(),
            _ => self.restore(words),
        }
    }

    pub fn is_one(&self, words: &str) -> bool {
        let mut letters = words.trim().chars();
        letters.next().is_some_and(|first| self.of(first).is_some()) && letters.next().is_none()
    }
}

/// Without what may stand before a verb: a list's number, `then`, `please`.
fn after_joiners(text: &str) -> &str {
    let text = text.trim_start_matches(|it: char| it.is_whitespace() || ",;-*•".contains(it));
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let numbered = text[digits..].strip_prefix(['.', ')']).filter(|rest| digits > 0 && rest.starts_with(' '));
    let joined = |word: &&str| {
        text.get(..word.len())
            .filter(|start| start.eq_ignore_ascii_case(word))
            .map(|_| &text[word.len()..])
            .filter(|rest| rest.starts_with([' ', ',']))
    };
    numbered.or(JOINERS.iter().find_map(joined)).map_or(text, after_joiners)
}

pub fn split(text: &str) -> Vec<String> {
    // A title, as in "Log in: type…". One that has an address or a value in it is a step, and must not be lost.
    let titled = text.split_once(": ").or(text.split_once(":\n")).filter(|(title, rest)| {
        starts_with_verb(after_joiners(rest))
            && !title.contains([',', '\n', '/'])
            && ![" into ", " says", " with "].iter().any(|sign| title.contains(sign))
    });
    let (mut rest, mut clauses) = (after_joiners(titled.map_or(text, |(_, rest)| rest)), Vec::<String>::new());
    while !rest.is_empty() {
        let is_typing = ["type ", "enter "].iter().any(|verb| rest.to_lowercase().starts_with(verb));
        // In "type a into X and b into Y" the second step has the first one's verb.
        let borrows_verb = |before: &str, next: &str| {
            is_typing
                && before.contains(" into ")
                && next.split([',', ';']).next().is_some_and(|it| it.contains(" into "))
        };
        let ends_here = |(at, letter): (usize, char)| {
            let (before, tail) = rest.split_at(at);
            let next = after_joiners(&tail[letter.len_utf8()..]);
            let is_gap = (".,;".contains(letter) && tail[1..].starts_with(char::is_whitespace))
                || [" and ", " then "].iter().any(|it| tail.starts_with(it));
            // "type a, then b into X" has not said where to type yet.
            let is_unfinished = is_typing
                && !before.contains(" in")
                && !before.contains(" as ")
                && !before.ends_with(|it| u32::from(it) >= FIRST_MARK)
                && next.contains(" into ")
                && !next.to_lowercase().starts_with("type ");
            match letter {
                '\n' => Some((at, next, false)),
                _ if !is_gap || is_unfinished => None,
                _ if starts_with_verb(next)
                    || tail.starts_with(", then ")
                    || tail.starts_with(" and then ")
                    || letter == ';' =>
                {
                    Some((at, next, false))
                }
                _ => borrows_verb(before, next).then_some((at, next, true)),
            }
        };
        let (end, next, borrows) = rest.char_indices().find_map(ends_here).unwrap_or((rest.len(), "", false));
        clauses.push(rest[..end].trim().trim_end_matches(['.', ',', ';']).to_owned());
        if borrows {
            return [clauses, split(&format!("type {next}"))].concat();
        }
        rest = next;
    }
    clauses.retain(|clause| !clause.is_empty());
    clauses
}
