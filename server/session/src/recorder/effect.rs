//! What a step did to the page when it was recorded, and whether a replay has done the same.

use super::wording::quoted;
use crate::Mask;
use footlight_driver::{Fact, FactKind};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;

/// Of each of the two lists.
const MAX_FACTS: usize = 30;
const MESSAGE: &str = "a message";
/// Fewer digits than this are in many numbers by chance.
const TELLING_DIGITS: usize = 3;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StepEffect {
    pub came: Vec<Fact>,
    pub went: Vec<Fact>,
    /// The step led to another document, whose fields may start with other ids and dates each time.
    is_new_document: bool,
}

/// The strings in a test's code. What a page makes of them is the same on every run.
pub struct Given<'a>(Vec<&'a str>);

fn digits_of(word: &str) -> String {
    word.chars().filter(char::is_ascii_digit).collect()
}

impl<'a> Given<'a> {
    pub fn in_code(codes: impl Iterator<Item = &'a str>) -> Self {
        Self(codes.flat_map(|code| code.split('\'').skip(1).step_by(2)).filter(|text| !text.is_empty()).collect())
    }

    fn has_number(&self, word: &str) -> bool {
        let shown = digits_of(word);
        let is_in_it = |given: String| given == shown || (given.len() >= TELLING_DIGITS && shown.contains(&given));
        !shown.is_empty() && self.0.iter().flat_map(|text| text.split_whitespace()).map(digits_of).any(is_in_it)
    }

    fn is_in(&self, text: &str) -> bool {
        self.0.iter().any(|given| given.len() > 1 && text.contains(given))
            || text.split_whitespace().any(|word| self.has_number(word))
    }
}

fn is_date_or_time(word: &str) -> bool {
    word.as_bytes().windows(3).any(|it| it[0].is_ascii_digit() && b":/-".contains(&it[1]) && it[2].is_ascii_digit())
}

/// Word for word, but for the numbers that `may_vary`.
fn reads_alike(recorded: &str, seen: &str, may_vary: impl Fn(&str) -> bool) -> bool {
    let has_digit = |word: &str| word.contains(|letter: char| letter.is_ascii_digit());
    let is_alike = |(one, other): (&str, &str)| one == other || (has_digit(one) && has_digit(other) && may_vary(one));
    recorded.split_whitespace().count() == seen.split_whitespace().count()
        && recorded.split_whitespace().zip(seen.split_whitespace()).all(is_alike)
}

impl StepEffect {
    /// `None` if nothing has changed.
    pub fn between(before: &[Fact], after: &[Fact], is_new_document: bool) -> Option<Self> {
        let only_in = |facts: &[Fact], others: &[Fact]| {
            let mut known: HashSet<_> = others.iter().collect();
            let mut own: Vec<_> = facts.iter().filter(|fact| known.insert(fact)).cloned().collect();
            own.sort_by_key(|fact| fact.kind == FactKind::Text);
            own.truncate(MAX_FACTS);
            own
        };
        let came = only_in(after, before);
        let mut went = if is_new_document { Vec::new() } else { only_in(before, after) };
        // A toast goes by its own timer.
        went.retain(|old| old.subject != MESSAGE);
        // The new state of a control says all that there is to say of its old one.
        went.retain(|old| old.kind == FactKind::Text || came.iter().all(|new| new.subject != old.subject));
        (!came.is_empty() || !went.is_empty()).then_some(Self { came, went, is_new_document })
    }

    /// `None` if it has no secret as it is.
    pub fn without_secrets(&self, mask: &Mask) -> Option<Self> {
        let line = |fact: &Fact| format!("{}\n{}\n", fact.subject, fact.state);
        let is_clean = |text: String| mask.text(&text) == text;
        if is_clean(self.came.iter().chain(&self.went).map(line).collect()) {
            return None;
        }
        let clean = |facts: &[Fact]| facts.iter().filter(|fact| is_clean(line(fact))).cloned().collect();
        Some(Self { came: clean(&self.came), went: clean(&self.went), ..*self })
    }

    fn is_same(&self, recorded: &Fact, seen: &Fact, given: &Given) -> bool {
        let is_made_up = |word: &str| !given.has_number(word);
        let is_loose = recorded.kind == FactKind::Text || self.is_new_document;
        recorded.kind == seen.kind
            && reads_alike(&recorded.subject, &seen.subject, is_made_up)
            && reads_alike(&recorded.state, &seen.state, |word| is_made_up(word) && (is_loose || is_date_or_time(word)))
    }

    /// Takes out what these facts bear out. A replay is looked at many times, as what a step shows may not last.
    pub fn strike_off(&mut self, facts: &[Fact], given: &Given) {
        let mut came = std::mem::take(&mut self.came);
        came.retain(|recorded| !facts.iter().any(|seen| self.is_same(recorded, seen, given)));
        self.came = came;
        self.went.retain(|recorded| facts.contains(recorded));
    }

    fn texts(&self) -> usize {
        self.came.iter().chain(&self.went).filter(|fact| fact.kind == FactKind::Text).count()
    }

    /// In words, if what is `left` of it matters. Any page has some text that varies, so half of that may.
    pub fn difference(&self, left: &Self, facts: &[Fact], given: &Given) -> Option<String> {
        let decides = |fact: &&Fact| fact.kind != FactKind::Text || given.is_in(&fact.state);
        let (not_come, not_gone) = match (left.came.iter().find(decides), left.went.iter().find(decides)) {
            (None, None) if 2 * left.texts() > self.texts() => (left.came.first(), left.went.first()),
            decisive => decisive,
        };
        let told = |fact: &Fact| match fact.kind {
            FactKind::Field if fact.state.is_empty() => "empty".to_owned(),
            FactKind::State => fact.state.clone(),
            FactKind::Field | FactKind::Text => quoted(&fact.state),
        };
        let text = |fact: &Fact| match fact.subject.as_str() {
            "" => told(fact),
            place => format!("{} in {place}", told(fact)),
        };
        let words = match (not_come, not_gone) {
            (Some(fact), _) if fact.kind == FactKind::Text => format!("{} appeared. Now it does not.", text(fact)),
            (Some(fact), _) => match facts.iter().find(|seen| seen.kind == fact.kind && seen.subject == fact.subject) {
                Some(seen) => format!("{} was {} after it. Now it is {}.", fact.subject, told(fact), told(seen)),
                None => format!("{} was {} after it. Now it is not there.", fact.subject, told(fact)),
            },
            (None, Some(fact)) if fact.kind == FactKind::Text => format!("{} went away. Now it stays.", text(fact)),
            (None, Some(fact)) => format!("{} was no longer {}. Now it still is.", fact.subject, told(fact)),
            (None, None) => return None,
        };
        Some(format!("When this step was recorded, {words}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `subject=value` is a field, and anything else a text.
    fn facts(page: &str) -> Vec<Fact> {
        let fact = |item: &str| match item.split_once('=') {
            Some((subject, state)) => Fact { kind: FactKind::Field, subject: subject.into(), state: state.into() },
            None => Fact { kind: FactKind::Text, subject: String::new(), state: item.into() },
        };
        page.split('|').map(fact).collect()
    }

    fn difference(code: &str, [before, after, replayed]: [&str; 3]) -> Option<String> {
        let (effect, given) =
            (StepEffect::between(&facts(before), &facts(after), false)?, Given::in_code([code].into_iter()));
        let mut left = effect.clone();
        left.strike_off(&facts(replayed), &given);
        effect.difference(&left, &facts(replayed), &given)
    }

    #[test]
    fn a_field_must_come_to_hold_the_same() {
        assert_eq!(
            difference("fill('1234')", ["Sum=", "Sum=12.34", "Sum=1234"]).unwrap(),
            r#"When this step was recorded, Sum was "12.34" after it. Now it is "1234"."#
        );
        assert!(difference("click()", ["Count=1", "Count=2", "Count=3"]).is_some());
    }

    #[test]
    fn ids_times_and_some_text_may_vary() {
        assert_eq!(difference("click()", ["Form", "Order 17 is placed", "Order 18 is placed"]), None);
        assert_eq!(difference("click()", ["At=", "At=10:15:03", "At=11:00:40"]), None);
        assert_eq!(difference("click()", ["Form", "Done|Tip: rest", "Done|Tip: walk"]), None);
    }

    #[test]
    fn what_the_test_has_given_may_not() {
        assert!(difference("fill('1234')", ["Form", "Thanks|Paid $1,234.00", "Thanks|Paid $0.00"]).is_some());
        assert!(difference("fill('Dune')", ["Form", "Thanks|Added Dune", "Thanks|Added"]).is_some());
    }

    #[test]
    fn what_went_must_go() {
        assert_eq!(
            difference("click()", ["Ink|Pen", "Pen", "Ink"]).unwrap(),
            r#"When this step was recorded, "Ink" went away. Now it stays."#
        );
    }
}
