//! Finds the element that the words of a step mean, or says why it cannot.

use super::gesture_grammar::Where;
use crate::tools::{Condition, Spot, Target, Toolbox, matches};
use footlight_driver::{Element, Fit, Page, Place, Purpose};
use footlight_protocol::{ErrorCode, Failure};
use footlight_session::Result;

/// Under this, a match is a guess, and a wrong click is worse than none.
const LEAST_SCORE: f64 = 0.5;
/// For words that could also be plain text on the page.
const SURE_SCORE: f64 = 0.8;
const CANDIDATES: usize = 6;
/// In words.
const LONGEST_USUAL_NAME: usize = 2;

/// Words to look for, with the option that a list must have.
type Reading<'a> = (&'a str, Option<&'a str>);

pub struct Match {
    /// Which of the readings it fits.
    pub reading: usize,
    pub element: Element,
    pub fit: Fit,
}

pub struct Finder<'a> {
    pub toolbox: &'a Toolbox,
    pub page: &'a Page,
}

impl Finder<'_> {
    pub fn reference(&self, found: &Match) -> Target {
        Target::by_reference(self.toolbox.references.lock().name(found.element.reference()))
    }

    pub async fn target(&self, words: &str, purpose: Purpose) -> Result<Target> {
        Ok(self.reference(&self.one(&[(words, None)], purpose).await?))
    }

    pub async fn target_if_any(&self, words: Option<&str>) -> Result<Target> {
        if let Some(words) = words { self.target(words, Purpose::Any).await } else { Ok(Target::default()) }
    }

    pub async fn spot(&self, Where { element, position }: &Where, purpose: Purpose) -> Result<Spot> {
        let target = match element {
            Some(words) => self.target(words, purpose).await?,
            None => Target::default(),
        };
        Ok(Spot { x: position.map(|it| it.x), y: position.map(|it| it.y), target })
    }

    /// A table or a list is known by its role, as in "the Orders table", since it has no line of its own in an outline.
    pub async fn collection(&self, words: &str) -> Result<Target> {
        const KINDS: [(&str, &[&str]); 3] =
            [("table", &["table", "grid", "treegrid"]), ("grid", &["grid", "table"]), ("list", &["list", "listbox"])];
        let (name, kind) = words.rsplit_once(' ').unwrap_or(("", words));
        let name = name.trim_start_matches("the").trim_start_matches("The").trim().trim_matches('"');
        let roles = KINDS.iter().find(|(word, _)| word.eq_ignore_ascii_case(kind)).map_or(&[][..], |(_, roles)| roles);
        let name = Some(name.to_owned()).filter(|name| !name.is_empty());
        for role in roles {
            let target = Target { role: Some((*role).to_owned()), name: name.clone(), ..Target::default() };
            if !matches(self.page, &target.steps("", false)?).await?.is_empty() {
                return Ok(target);
            }
        }
        match roles.first() {
            // It may be yet to come.
            Some(role) => Ok(Target { role: Some((*role).to_owned()), name, ..Target::default() }),
            None => self.target(words, Purpose::Any).await,
        }
    }

    /// In "the Save button is visible" the words name a thing, and in "Welcome is visible" they are text.
    pub async fn thing_or_text(&self, words: &str, text: String, that: Condition) -> Result<(Target, Option<String>)> {
        const KINDS: &[&str] = &[
            "button", "link", "field", "box", "dialog", "heading", "tab", "checkbox", "list", "menu", "image", "icon",
            "form", "table", "alert",
        ];
        let kind = KINDS.iter().find(|kind| words.to_lowercase().ends_with(&format!(" {kind}")));
        let Some(kind) = kind else {
            return Ok((Target::default(), Some(text.strip_prefix("the ").unwrap_or(&text).to_owned())));
        };
        if that == Condition::Visible {
            return Ok((self.target(words, Purpose::Any).await?, None));
        }
        let there = self.best(&[(words, None)], Purpose::Any).await?.into_iter().find(|it| it.fit.score >= SURE_SCORE);
        let name = words[..words.len() - kind.len()].trim().trim_start_matches("the").trim().trim_matches('"');
        let role = match *kind {
            "field" | "box" => "textbox",
            "image" | "icon" => "img",
            role => role,
        };
        // It is there under another role, which a search by this one would take for its absence.
        if let Some(other) = there.as_ref().filter(|it| it.fit.role != role) {
            return Ok((self.reference(other), None));
        }
        let described = || Target {
            role: Some(role.to_owned()),
            name: Some(name.to_owned()).filter(|it| !it.is_empty()),
            ..Target::default()
        };
        // Not by reference, since it may be gone before it is looked at.
        let by_role = |Match { fit, .. }| Target {
            role: Some(fit.role),
            name: Some(fit.name).filter(|it| !it.is_empty()),
            ..Target::default()
        };
        Ok((there.map_or_else(described, by_role), None))
    }

    /// The elements that fit best, which are several if the words cannot tell them apart.
    async fn best(&self, readings: &[Reading<'_>], purpose: Purpose) -> Result<Vec<Match>> {
        let mut all = Vec::<Match>::new();
        for (reading, (words, option)) in readings.iter().enumerate() {
            let fits = match self.page.fit(words, purpose, *option, CANDIDATES).await {
                Err(footlight_driver::Error::DocumentGone) => Vec::new(),
                fits => fits?,
            };
            all.extend(fits.into_iter().filter(|(_, fit)| fit.score >= LEAST_SCORE).map(|(element, fit)| Match {
                reading,
                element,
                fit,
            }));
        }
        // A frame cannot know that a dialog of the page covers it.
        if all.iter().any(|it| it.element.frame().parent().is_some()) {
            let lines = self.page.outline(500).await?.lines;
            all.retain(|it| {
                !lines.iter().any(|line| line.reference == Some(it.element.reference()) && line.place == Place::Behind)
            });
        }
        let top = all.iter().map(|it| it.fit.score).fold(0.0, f64::max);
        let mut seen = std::collections::HashSet::new();
        all.retain(|it| it.fit.score == top && seen.insert(it.element.reference()));
        Ok(all)
    }

    pub async fn one(&self, readings: &[Reading<'_>], purpose: Purpose) -> Result<Match> {
        self.toolbox.free_page().await?;
        let look = || async { Ok(Some(self.best(readings, purpose).await?).filter(|found| !found.is_empty())) };
        let words = readings
            .first()
            .map_or("", |(words, option)| if words.is_empty() { option.unwrap_or_default() } else { words });
        let Some(mut found) = self.toolbox.poll(self.page, look).await? else {
            let near = self.page.fit(words, Purpose::Any, None, 3).await.unwrap_or_default();
            let near: Vec<_> = near.iter().map(|(_, fit)| format!("{} {:?}", fit.role, fit.name)).collect();
            let hint = if near.is_empty() { String::new() } else { format!(" The nearest: {}.", near.join(", ")) };
            let option = readings
                .first()
                .and_then(|(_, option)| option.filter(|option| *option != words))
                .map(|it| format!(" with the option {it:?}"))
                .unwrap_or_default();
            let is_wordy = !words.contains('"') && words.split_whitespace().count() > LONGEST_USUAL_NAME;
            let advice =
                if is_wordy { " If that is no name but a description, it needs a model: see --model." } else { "" };
            return Err(Failure::new(
                ErrorCode::ElementNotFound,
                format!("Nothing on the page fits {words:?}{option}.{hint}{advice}"),
            ));
        };
        if found.len() == 1 {
            return Ok(found.remove(0));
        }
        let place = |fit: &Fit| if fit.context.is_empty() { String::new() } else { format!(" in {:?}", fit.context) };
        let choices: Vec<_> = (1..)
            .zip(&found)
            .map(|(number, it)| format!("{number}. {} {:?}{}", it.fit.role, it.fit.name, place(&it.fit)))
            .collect();
        let tie = format!("Several elements fit {words:?} equally:\n{}", choices.join("\n"));
        let answer = self.toolbox.ask_plainly(format!("{tie}\nWhich number is meant?")).await.unwrap_or_default();
        let number = answer.trim().trim_end_matches('.').parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let by_words = || {
            found.iter().position(|it| {
                !answer.trim().is_empty() && it.fit.context.to_lowercase().contains(&answer.trim().to_lowercase())
            })
        };
        match number.or_else(by_words).filter(|index| *index < found.len()) {
            Some(index) => Ok(found.remove(index)),
            None => Err(Failure::new(
                ErrorCode::StrictModeViolation,
                format!("{tie}\nSay which, as in \"the second …\" or \"… in the row of …\"."),
            )),
        }
    }
}
