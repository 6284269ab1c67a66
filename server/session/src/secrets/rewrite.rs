//! Puts variables in place of the secrets of code and words that may be saved or run again.
//!
//! What a person wrote for a test changes only where a secret is sent. What Footlight writes also changes where a whole
//! literal carries one. A secret that is a word or a number is never looked for within a text, nor in a locator.

use super::credentials::{Code, Credential};
use super::edits::apply;
use super::literals::{Literal, Piece, pieces};
use super::mask::{DOTS, Mask, Part, Spelling, reference};
use super::names::names_secret;
use super::spellings::expression_for;
use footlight_protocol::code::{Language, quote};
use footlight_protocol::test::StepText;

const QUOTES: [char; 4] = ['"', '\'', '“', '”'];

fn is_distinctive(secret: &Spelling) -> bool {
    !secret.is_ordinary && !secret.is_removed
}

fn variable(secret: &Spelling) -> String {
    expression_for(&secret.name, secret.form, secret.text.len())
}

/// An expression that joins the parts, to stand in place of the literal.
fn joined(code: &Code, literal: &Literal, parts: &[Part]) -> Option<String> {
    if parts.iter().all(|part| matches!(part, Part::Plain(_))) {
        return None;
    }
    let written = parts.iter().filter_map(|part| match part {
        Part::Plain("") => None,
        Part::Plain(plain) if literal.is_template => Some((*plain).to_owned()),
        Part::Secret(secret) if literal.is_template => Some(format!("${{{}}}", variable(secret))),
        Part::Plain(plain) => Some(quote(plain, Language::JavaScript)),
        Part::Secret(secret) => Some(variable(secret)),
    });
    let written: Vec<_> = written.collect();
    let needs_brackets = written.len() > 1 && code.text[literal.range.end..].starts_with(['.', '[']);
    Some(match literal.is_template {
        true => written.concat(),
        false if needs_brackets => format!("({})", written.join(" + ")),
        false => written.join(" + "),
    })
}

impl Mask {
    fn spelt(&self, text: &str) -> Option<&Spelling> {
        self.spellings().find(|it| it.text == text)
    }

    fn with_value(&self, value: &str) -> Option<&Spelling> {
        self.spellings().find(|it| it.form == 0 && it.text == value)
    }

    /// The literal at `index`, split at the secrets that it sends.
    fn sent_by<'a>(&'a self, code: &'a Code, index: usize) -> Vec<Part<'a>> {
        let literal = &code.literals[index];
        if let Some(secret) = self.with_value(&literal.value).filter(|_| code.is_typed_into_secret_field(literal)) {
            return vec![Part::Secret(secret)];
        }
        let (mut parts, mut done) = (Vec::new(), 0);
        for Credential { range, .. } in code.credentials_in(index) {
            if let Some(secret) = self.spelt(&literal.value[range.clone()]).filter(|_| range.start >= done) {
                parts.extend([Part::Plain(&literal.value[done..range.start]), Part::Secret(secret)]);
                done = range.end;
            }
        }
        parts.push(Part::Plain(&literal.value[done..]));
        parts
    }

    /// A person's code, with a variable wherever it sends a secret.
    pub fn own_code(&self, text: &str) -> String {
        let code = Code::read(text);
        let edit = |(index, literal): (usize, &Literal)| {
            Some((literal.range.clone(), joined(&code, literal, &self.sent_by(&code, index))?))
        };
        apply(text, code.literals.iter().enumerate().filter_map(edit))
    }

    /// A person's code, after it has typed `password` into a password field. Only the literal that did so changes.
    pub fn own_code_that_typed(&self, text: &str, password: &str) -> String {
        let Some(secret) = self.with_value(password) else { return text.to_owned() };
        let code = Code::read(text);
        let mut typed: Vec<_> = code.literals.iter().filter(|it| code.is_typed(it) && code.is_whole(it)).collect();
        let calls = [".fill(", ".type(", ".pressSequentially(", ".insertText(", ".accept("];
        let has_other_source = calls.iter().map(|call| text.matches(call).count()).sum::<usize>() > typed.len();
        typed.retain(|literal| literal.value == password);
        if has_other_source || typed.len() > 1 {
            typed.retain(|literal| code.is_typed_into_secret_field(literal));
        }
        apply(text, typed.iter().map(|literal| (literal.range.clone(), variable(secret))))
    }

    /// Code that Footlight writes, with a variable wherever it carries a secret.
    pub fn written_code(&self, text: &str) -> String {
        if self.spellings().next().is_none() {
            return text.to_owned();
        }
        let code = Code::read(text);
        let edit = |(index, literal): (usize, &Literal)| {
            let call = literal.call;
            let may_carry = !call.locates() && !call.chooses() && (!call.expects() || call.checks_value());
            let is_selector = call.types() && !code.is_typed(literal);
            let parts = match self.with_value(&literal.value) {
                Some(secret) if may_carry && !is_selector && code.is_whole(literal) => vec![Part::Secret(secret)],
                _ if literal.is_template => self.split(&text[literal.range.clone()], is_distinctive),
                _ => {
                    let within = |part| match part {
                        Part::Plain(plain) => self.split(plain, is_distinctive),
                        secret => vec![secret],
                    };
                    self.sent_by(&code, index).into_iter().flat_map(within).collect()
                }
            };
            Some((literal.range.clone(), joined(&code, literal, &parts)?))
        };
        apply(text, code.literals.iter().enumerate().filter_map(edit))
    }

    /// Code for a screen or a log. Where no variable can stand, as in a comment, a secret is masked.
    pub fn code(&self, text: &str) -> String {
        let text = self.replace(&self.written_code(text), |it| it.is_removed && !it.is_ordinary, |_| DOTS.into());
        if self.spellings().next().is_none() {
            return text;
        }
        let edit = |piece| match piece {
            Piece::Other(range) => Some((range.clone(), self.replace(&text[range], is_distinctive, |_| DOTS.into()))),
            Piece::String(_) => None,
        };
        apply(&text, pieces(&text).into_iter().filter_map(edit))
    }

    /// A person's words, with `${NAME}` wherever they give a secret for a password: "type x into Password".
    pub fn own_words(&self, words: &str) -> String {
        self.named_where(words, is_given_as_secret)
    }

    /// A person's words, after they have typed a password into a field that they may call anything.
    pub fn own_words_that_typed(&self, words: &str) -> String {
        let named = self.own_words(words);
        let is_typed = |before: &str, after: &str| place_in(after).is_some() && !points_at_page(before);
        let has_one_source = !named.contains('$') && words.matches(" in").count() == 1;
        if has_one_source { self.named_where(words, is_typed) } else { named }
    }

    /// Words that Footlight writes or repeats.
    pub fn words(&self, words: &str) -> String {
        self.replace(&self.own_words(words), is_distinctive, reference)
    }

    /// A goal, which may give a password in any manner, and which may be run again as it is shown.
    pub fn goal(&self, goal: &str) -> String {
        self.words(&self.named_where(goal, |before, _| !points_at_page(before)))
    }

    /// `is_wanted` gets the text before and after each secret that stands apart.
    fn named_where(&self, words: &str, is_wanted: fn(&str, &str) -> bool) -> String {
        let mut edits = Vec::new();
        for secret in self.spellings().filter(|it| it.form == 0) {
            for (start, _) in words.match_indices(&secret.text) {
                let (before, after) = (&words[..start], &words[start + secret.text.len()..]);
                if stands_apart(before, after) && is_wanted(before, after) {
                    edits.push((start..words.len() - after.len(), reference(secret)));
                }
            }
        }
        edits.sort_by_key(|(range, _)| (range.start, std::cmp::Reverse(range.end)));
        apply(words, edits)
    }

    /// A step that Footlight writes.
    pub fn step(&self, step: &StepText) -> StepText {
        let code = self.written_code(&step.code);
        let mut description = self.words(&step.description);
        // Its words quote its code.
        for secret in self.spellings().filter(|it| code != step.code && code.contains(&variable(it))) {
            for (before, after) in [("\"", "\""), ("=", ""), (":", "@")] {
                let (plain, named) = (&secret.text, reference(secret));
                description =
                    description.replace(&format!("{before}{plain}{after}"), &format!("{before}{named}{after}"));
            }
        }
        StepText { description, code }
    }

    /// For an entry that is still running: whether its text goes to a password field is not known yet.
    pub fn without_typed_text(text: &str) -> String {
        let code = Code::read(text);
        let typed = code.literals.iter().filter(|literal| code.is_typed(literal));
        apply(text, typed.map(|literal| (literal.range.clone(), "…".to_owned())))
    }
}

fn stands_apart(before: &str, after: &str) -> bool {
    let after = after.strip_prefix('.').unwrap_or(after);
    (before.is_empty() || before.ends_with([' ', ':', '=', '\n']) || before.ends_with(QUOTES))
        && (after.is_empty() || after.starts_with([' ', ',', ';', '\n']) || after.starts_with(QUOTES))
}

/// The field that the words go on to name, as in ` into Password`.
fn place_in(after: &str) -> Option<&str> {
    let after = after.trim_start_matches(QUOTES);
    let mut place = [" into ", " in ", " as ", " for "].iter().find_map(|word| after.strip_prefix(word))?;
    for end in [" and ", " then ", ",", ";", ". ", "\n"] {
        place = place.split(end).next()?;
    }
    Some(place)
}

fn is_given_as_secret(before: &str, after: &str) -> bool {
    let follows_name = !before.trim_end().ends_with([',', ';', '.']) && names_secret(before);
    follows_name || place_in(after).is_some_and(names_secret)
}

/// Whether what comes next names something of the page, and is no text to type.
fn points_at_page(before: &str) -> bool {
    #[rustfmt::skip]
    const WORDS: &[&str] = &[
        "click", "tap", "press", "select", "choose", "check", "uncheck", "open", "hover", "says", "shows", "the", "to",
        "on", "over", "into", "in", "for",
    ];
    let last = before.trim_end_matches(QUOTES).split_whitespace().next_back().unwrap_or_default();
    WORDS.contains(&last.to_lowercase().as_str())
}

#[cfg(test)]
mod tests {
    use super::Mask;

    fn mask(value: &str) -> Mask {
        Mask::new([("PW", value)].into_iter(), &[])
    }

    #[test]
    fn a_persons_code_changes_only_where_it_sends_a_secret() {
        for (code, expected) in [
            ("getByLabel('Password').fill('admin')", "getByLabel('Password').fill(process.env.PW)"),
            ("page.fill('#pass', 'admin', {})", "page.fill('#pass', process.env.PW, {})"),
            (
                "post('/admin', { data: { user: 'admin', password: 'admin' } })",
                "post('/admin', { data: { user: 'admin', password: process.env.PW } })",
            ),
            ("setExtraHTTPHeaders({ 'X-Api-Key': 'admin' })", "setExtraHTTPHeaders({ 'X-Api-Key': process.env.PW })"),
            (
                "addCookies([{ value: 'admin', name: 'sid' }, { name: 'role', value: 'admin' }])",
                "addCookies([{ value: process.env.PW, name: 'sid' }, { name: 'role', value: 'admin' }])",
            ),
            ("goto('http://admin:admin@h/admin')", "goto('http://admin:' + process.env.PW + '@h/admin')"),
            (
                r#"post('/', { data: '{"password":"admin"}' })"#,
                r#"post('/', { data: '{"password":"' + process.env.PW + '"}' })"#,
            ),
        ] {
            assert_eq!(mask("admin").own_code(code), expected);
        }
        let untouched = "const a = 'admin'; getByLabel('Password').click(); getByLabel('User').fill('admin')";
        assert_eq!(mask("admin").own_code(untouched), untouched);
    }

    #[test]
    fn a_word_or_a_number_is_replaced_only_as_a_whole_literal_that_carries_it() {
        for secret in ["admin", "1000", "dashboard"] {
            let untouched = "await page.goto('/X'); // X\ngetByRole('link', { name: 'X' }).click({ timeout: X });\n\
                expect(page).not.toHaveURL(/X/); expect(a).toHaveText('X'); selectOption('X'); fill(`X${a}`); a === 'X';\n\
                page.fill('X', name)"
                .replace('X', secret);
            assert_eq!(mask(secret).code(&untouched), untouched);
            let carrying = "const word = 'X';\nlogIn('X'); getByLabel('User').fill('X')";
            assert_eq!(mask(secret).code(&carrying.replace('X', secret)), carrying.replace("'X'", "process.env.PW"));
        }
    }

    #[test]
    fn written_code_keeps_its_meaning_without_a_distinctive_secret() {
        for (secret, code, expected) in [
            ("it's #1", r"fill('it\'s #1')", "fill(process.env.PW)"),
            ("hunter2", "fill(`${a}hunter2`)", "fill(`${a}${process.env.PW}`)"),
            ("hunter2", r"fill('\x68unter2')", "fill(process.env.PW)"),
            ("hunter2", "getByText(/it's/).fill('hunter2", "getByText(/it's/).fill('••••••"),
            ("a b&c 1", "goto('/?p=a%20b%26c%201')", "goto('/?p=' + encodeURIComponent(process.env.PW))"),
            ("ab", "fill('ab'); fill('about')", "fill(process.env.PW); fill('about')"),
        ] {
            assert_eq!(mask(secret).code(code), expected);
        }
    }

    #[test]
    fn only_the_literal_that_reached_the_field_is_replaced() {
        for (code, expected) in [
            ("a.fill('admin'); b.fill('x')", "a.fill(process.env.PW); b.fill('x')"),
            ("user.fill('admin'); password.fill('admin')", "user.fill('admin'); password.fill(process.env.PW)"),
            ("a.fill('admin'); b.fill(process.env.PW)", "a.fill('admin'); b.fill(process.env.PW)"),
        ] {
            assert_eq!(mask("admin").own_code_that_typed(code, "admin"), expected);
        }
    }

    #[test]
    fn words_change_only_where_they_give_a_password() {
        for (words, expected) in [
            (
                "Go to /admin, type admin into Password, click admin",
                "Go to /admin, type ${PW} into Password, click admin",
            ),
            ("Log in as admin with password \"admin\".", "Log in as admin with password \"${PW}\"."),
            ("Type admin into Username", "Type admin into Username"),
        ] {
            assert_eq!(mask("admin").words(words), expected);
        }
        assert_eq!(mask("admin").goal("Log in as bob / admin, click admin"), "Log in as bob / ${PW}, click admin");
        assert_eq!(mask("admin").own_words_that_typed("Type admin into Key"), "Type ${PW} into Key");
    }

    #[test]
    fn a_running_entry_hides_what_it_types() {
        assert_eq!(
            Mask::without_typed_text("page.fill('#p', 'x'); getByLabel('P').fill('y', {})"),
            "page.fill('#p', …); getByLabel('P').fill(…, {})"
        );
    }
}
