//! The agent methods' selectors: read from text, and run as one query of the driver.

use footlight_driver::{Condition, ConditionKind, Described, Page};
use footlight_protocol::agent::ElementFilter;
use footlight_protocol::{ErrorCode, Failure};
use footlight_session::Result;
use std::str::FromStr;

pub const MAX_ELEMENTS: usize = 5000;
const FURTHEST_NTH: usize = 1_000_000;
const LONGEST: usize = 10_000;
/// Each costs a pass over the page.
const MAX_CONDITIONS: usize = 100;
/// Of the selector, on each side of a mistake.
const SHOWN_AROUND: usize = 40;

#[derive(Debug, Clone, PartialEq)]
pub struct Selector {
    pub text: String,
    alternatives: Vec<Alternative>,
}

#[derive(Debug, Clone, Default, PartialEq)]
struct Alternative {
    conditions: Vec<Condition>,
    nth: Option<usize>,
}

struct Reader<'a> {
    text: &'a str,
    letters: Vec<char>,
    at: usize,
}

impl Reader<'_> {
    fn peek(&self) -> Option<char> {
        self.letters.get(self.at).copied()
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> String {
        let start = self.at;
        while self.peek().is_some_and(&wanted) {
            self.at += 1;
        }
        self.letters[start..self.at].iter().collect()
    }

    /// Skips white space, and then the sign if it is next.
    fn takes(&mut self, sign: char) -> bool {
        self.take_while(char::is_whitespace);
        let is_next = self.peek() == Some(sign);
        self.at += usize::from(is_next);
        is_next
    }

    fn mistake(&self, at: usize, problem: &str) -> Failure {
        let start = at.saturating_sub(SHOWN_AROUND);
        let visible = |letter: &char| if letter.is_control() { ' ' } else { *letter };
        let line: String = self.letters.iter().skip(start).take(2 * SHOWN_AROUND).map(visible).collect();
        let message = format!("Bad selector at column {}: {problem}.\n  {line}\n  {}^", at + 1, " ".repeat(at - start));
        Failure::new(ErrorCode::InvalidSelector, message).with(|details| {
            details.selector = Some(self.text.to_owned());
            details.column = Some(at + 1);
        })
    }

    fn alternative(&mut self) -> Result<Alternative> {
        let mut alternative = Alternative::default();
        loop {
            self.term(&mut alternative, false)?;
            if !self.takes('&') {
                return Ok(alternative);
            }
        }
    }

    /// `name=value`, or outside brackets also `Type[name=value]`.
    fn term(&mut self, alternative: &mut Alternative, in_brackets: bool) -> Result {
        self.take_while(char::is_whitespace);
        let start = self.at;
        let name = self.take_while(|letter| letter.is_alphanumeric() || "_-".contains(letter));
        let partial = self.takes('*');
        if !name.is_empty() && self.takes('=') {
            return self.condition(alternative, (start, &name), partial);
        }
        let is_alone = name.starts_with(char::is_uppercase) && matches!(self.peek(), None | Some('&' | '|'));
        if in_brackets || partial || !(is_alone || self.peek() == Some('[')) {
            return Err(match name.as_str() {
                "" => self.mistake(start, "expected a condition, such as text=\"Save\" or key=save"),
                _ => self.mistake(self.at, &format!("expected = after {name}")),
            });
        }
        alternative.conditions.extend((!name.is_empty()).then(|| Condition::new(ConditionKind::Type, &name)));
        while self.takes('[') {
            self.term(alternative, true)?;
            while self.takes('&') {
                self.term(alternative, true)?;
            }
            if !self.takes(']') {
                return Err(self.mistake(self.at, "expected ]"));
            }
        }
        Ok(())
    }

    fn condition(&mut self, alternative: &mut Alternative, (start, name): (usize, &str), partial: bool) -> Result {
        self.take_while(char::is_whitespace);
        let (value_start, value) = (self.at, self.value()?);
        let kind = match name {
            "nth" | "role" | "type" if partial => {
                return Err(self.mistake(start, &format!("{name} takes =, and not *=")));
            }
            "nth" if alternative.nth.is_some() => return Err(self.mistake(start, "nth is given twice")),
            "nth" => {
                let index = value.parse().map_err(|_| self.mistake(value_start, "nth takes a whole number, from 0"))?;
                alternative.nth = Some(index);
                return Ok(());
            }
            "key" => ConditionKind::Key,
            "role" => ConditionKind::Role,
            "type" => ConditionKind::Type,
            "text" => ConditionKind::Text,
            "containsText" => ConditionKind::ContainsText,
            "label" => ConditionKind::Label,
            _ => ConditionKind::Attribute,
        };
        let name = if kind == ConditionKind::Attribute { name.to_owned() } else { String::new() };
        alternative.conditions.push(Condition { kind, name, value, partial });
        Ok(())
    }

    fn value(&mut self) -> Result<String> {
        let start = self.at;
        let Some(mark) = self.peek().filter(|mark| matches!(mark, '"' | '\'')) else {
            let bare = self.take_while(|letter| !"&|[]=\"".contains(letter));
            return match (bare.trim(), self.peek()) {
                ("", _) => Err(self.mistake(start, "expected a value")),
                (_, Some('=' | '"')) => {
                    Err(self.mistake(self.at, "join conditions with & or |, or put the value in quotes"))
                }
                (value, _) => Ok(value.to_owned()),
            };
        };
        let mut value = String::new();
        loop {
            self.at += 1;
            match (self.peek(), self.letters.get(self.at + 1)) {
                (None, _) => return Err(self.mistake(start, "this quote is not closed")),
                (Some('\\'), Some(escaped @ ('\\' | '"' | '\''))) => {
                    value.push(*escaped);
                    self.at += 1;
                }
                (Some(letter), _) if letter == mark => break,
                (Some(letter), _) => value.push(letter),
            }
        }
        self.at += 1;
        Ok(value)
    }
}

impl FromStr for Selector {
    type Err = Failure;

    fn from_str(text: &str) -> Result<Self> {
        let over = |limit: String| Failure::over_limit(format!("A selector has at most {limit}."));
        if text.len() > LONGEST {
            return Err(over(format!("{LONGEST} bytes")));
        }
        let mut reader = Reader { text, letters: text.chars().collect(), at: 0 };
        let mut alternatives = vec![reader.alternative()?];
        while reader.takes('|') {
            alternatives.push(reader.alternative()?);
        }
        if reader.peek().is_some() {
            return Err(reader.mistake(reader.at, "expected &, | or the end"));
        }
        if alternatives.iter().map(|it| it.conditions.len().max(1)).sum::<usize>() > MAX_CONDITIONS {
            return Err(over(format!("{MAX_CONDITIONS} conditions")));
        }
        Ok(Self { text: text.to_owned(), alternatives })
    }
}

impl Selector {
    pub fn of(conditions: Vec<Condition>) -> Self {
        Self { text: String::new(), alternatives: vec![Alternative { conditions, nth: None }] }
    }

    pub fn of_filter(ElementFilter { role, r#type, text, key, selector }: &ElementFilter) -> Result<Self> {
        let given = [
            (ConditionKind::Role, role),
            (ConditionKind::Type, r#type),
            (ConditionKind::Text, text),
            (ConditionKind::Key, key),
        ];
        let conditions: Vec<_> =
            given.into_iter().filter_map(|(kind, value)| Some(Condition::new(kind, value.as_ref()?))).collect();
        let mut selector = selector.as_deref().map_or(Ok(Self::of(Vec::new())), str::parse)?;
        selector.alternatives.iter_mut().for_each(|alternative| alternative.conditions.extend(conditions.clone()));
        Ok(selector)
    }

    /// One more than `MAX_ELEMENTS` shows that there are more. With `seek`, a miss scrolls lazy lists on.
    pub async fn matches(&self, page: &Page, seek: bool) -> footlight_driver::Result<Vec<Described>> {
        let groups = self.alternatives.iter().map(|alternative| alternative.conditions.clone()).collect();
        let furthest =
            self.alternatives.iter().filter_map(|alternative| alternative.nth).fold(MAX_ELEMENTS, usize::max);
        let mut found = page.elements(groups, furthest.min(FURTHEST_NTH) + 1, seek).await?;
        let mut counts = vec![0; self.alternatives.len()];
        found.retain(|described| {
            let mut is_wanted = false;
            for (group, (alternative, count)) in self.alternatives.iter().zip(&mut counts).enumerate() {
                if described.groups.contains(&group) {
                    is_wanted |= alternative.nth.is_none_or(|nth| nth == *count);
                    *count += 1;
                }
            }
            is_wanted
        });
        Ok(found)
    }
}

#[cfg(test)]
#[path = "selector_tests.rs"]
mod tests;
