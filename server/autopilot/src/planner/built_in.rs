//! The planner that needs no model: it follows steps that are spelled out, matching their words to the page.

use super::grammar::{Clause, Intent, parse};
use crate::tools::{Condition, TabAction, Target, Tool, Toolbox};
use crate::{AppHints, invalid};
use footlight_driver::{Element, Fit, Page, Place, Purpose};
use footlight_protocol::view::Button;
use footlight_protocol::{ErrorCode, Failure};
use footlight_session::Result;
use std::collections::VecDeque;

/// Under this, a match is a guess, and a wrong click is worse than none.
const LEAST_SCORE: f64 = 0.5;
/// For words that could also be plain text on the page.
const SURE_SCORE: f64 = 0.8;
const CANDIDATES: usize = 6;
/// In words.
const LONGEST_USUAL_NAME: usize = 2;

pub struct BuiltIn {
    left: VecDeque<(String, Intent)>,
    total: usize,
}

/// Words to look for, with the option that a list must have.
type Reading<'a> = (&'a str, Option<&'a str>);

struct Match {
    /// Which of the readings it fits.
    reading: usize,
    element: Element,
    fit: Fit,
}

impl BuiltIn {
    /// Nothing is done unless every step is understood.
    pub fn new(goal: &str, app: &AppHints) -> Result<Self> {
        let understood =
            |Clause { words, intent }| intent.map(|intent| (words.clone(), intent)).ok_or_else(|| needs_model(&words));
        // The whole goal first, since a flow's name may have an "and" in it.
        let clauses = parse(app.flow_named(goal).map_or(goal, |flow| &flow.steps));
        let unfold =
            |clause: Clause| app.flow_named(&clause.words).map_or_else(|| vec![clause], |flow| parse(&flow.steps));
        let left: VecDeque<_> = clauses.into_iter().flat_map(unfold).map(understood).collect::<Result<_>>()?;
        if left.is_empty() { Err(needs_model(goal)) } else { Ok(Self { total: left.len(), left }) }
    }

    pub fn is_finished(&self) -> bool {
        self.left.is_empty()
    }

    pub fn next_words(&self) -> &str {
        self.left.front().map_or("", |(words, _)| words)
    }

    pub async fn decide(&mut self, toolbox: &Toolbox) -> Result<Tool> {
        let page = toolbox.page().await?;
        if let Some(dialog) = page.dialog() {
            let says = |words: &[&str], target: &str| {
                words
                    .iter()
                    .any(|word| target.to_lowercase().split(|it: char| !it.is_alphanumeric()).any(|it| it == *word))
            };
            let accept = match self.left.front().map(|(_, intent)| intent) {
                Some(Intent::Dialog { .. }) => None,
                Some(Intent::Click { target, .. }) if says(&["ok", "yes", "cancel", "no"], target) => {
                    let accept = says(&["ok", "yes"], target);
                    self.left.pop_front().map(|_| accept)
                }
                // It has only one answer.
                _ if dialog.kind == "alert" => Some(true),
                _ => {
                    return Err(invalid(format!(
                        "The page asks {:?}, and the steps do not say what to answer. Add \"accept the dialog\" or \"dismiss the dialog\".",
                        dialog.message
                    )));
                }
            };
            if let Some(accept) = accept {
                return Ok(Tool::Dialog { accept, text: None });
            }
        }
        match self.left.pop_front() {
            Some((_, intent)) => self.resolve(toolbox, &page, intent).await,
            None => Ok(Tool::Done {
                result: format!(
                    "The built-in planner did {}.",
                    if self.total == 1 { "the step".to_owned() } else { format!("the {} steps", self.total) }
                ),
            }),
        }
    }

    async fn resolve(&mut self, toolbox: &Toolbox, page: &Page, intent: Intent) -> Result<Tool> {
        let finder = Finder { toolbox, page };
        Ok(match intent {
            Intent::Open(url) => Tool::Navigate { url },
            Intent::Reload => Tool::Reload,
            Intent::Back => Tool::Back {},
            Intent::OpenTab(url) => Tool::Tabs { action: TabAction::Open, index: None, url },
            Intent::SwitchTab(index) => {
                Tool::Tabs { action: TabAction::Switch, index: index.or(Some(page.context().pages().len())), url: None }
            }
            Intent::CloseTab => Tool::Tabs { action: TabAction::Close, index: None, url: None },
            Intent::Dialog { accept, text } => {
                let _ = tokio::time::timeout(toolbox.settings.timeout, page.blocked_by_dialog()).await;
                Tool::Dialog { accept, text }
            }
            Intent::Click { target, button, is_double } => {
                Tool::Click { double: is_double, button, target: finder.target(&target, Purpose::Click).await? }
            }
            Intent::Hover(target) => Tool::Hover(finder.target(&target, Purpose::Hover).await?),
            Intent::Check { target, checked } => {
                Tool::Check { checked: Some(checked), target: finder.target(&target, Purpose::Check).await? }
            }
            Intent::Press { key, target } => {
                Tool::Press { key, target: finder.target_if_any(target.as_deref()).await? }
            }
            Intent::Scroll { direction, target } => {
                Tool::Scroll { direction, target: finder.target_if_any(target.as_deref()).await? }
            }
            Intent::Type { readings, submit } => {
                let found = finder
                    .one(&readings.iter().map(|(_, field)| (field.as_str(), None)).collect::<Vec<_>>(), Purpose::Type)
                    .await?;
                let text = text_for(toolbox, readings[found.reading].0.clone(), &found.fit.name).await?;
                Tool::Type { text, submit, target: finder.reference(&found) }
            }
            Intent::Select(readings) => {
                let found = finder
                    .one(
                        &readings
                            .iter()
                            .map(|(option, list)| (list.as_str(), Some(option.as_str())))
                            .collect::<Vec<_>>(),
                        Purpose::Select,
                    )
                    .await?;
                let (option, target) = (readings[found.reading].0.clone(), finder.reference(&found));
                let click = |target| Tool::Click { double: false, button: Button::Left, target };
                match found.fit.role.as_str() {
                    "radio" | "checkbox" => Tool::Check { checked: None, target },
                    "combobox" | "listbox" if is_native_list(&found.element).await => Tool::Select { option, target },
                    "combobox" | "button" | "listbox" if found.fit.name != option => {
                        self.left.push_front((
                            format!("choose {option}"),
                            Intent::Click {
                                target: format!("the \"{option}\" option"),
                                button: Button::Left,
                                is_double: false,
                            },
                        ));
                        click(target)
                    }
                    _ => click(target),
                }
            }
            Intent::Expect { that, target, expected, is_wait } => {
                let (target, expected) = match (that, target) {
                    (Condition::Visible | Condition::Hidden, Some(words)) => {
                        finder.thing_or_text(&words, expected.unwrap_or_default(), that).await?
                    }
                    (_, target) => (finder.target_if_any(target.as_deref()).await?, expected),
                };
                match (is_wait, that) {
                    (true, Condition::Visible | Condition::Hidden | Condition::Text) if !target.is_given() => {
                        Tool::WaitFor {
                            gone: that == Condition::Hidden,
                            url: None,
                            target: Target { text: expected, ..target },
                        }
                    }
                    _ => Tool::Assert { that, expected, target },
                }
            }
        })
    }
}

fn needs_model(words: &str) -> Failure {
    let message = format!(
        "The built-in planner does not understand {words:?}. It follows only steps that are spelled out, such as \"type demo into Username, click Sign in\". \
         An open-ended goal needs a model: start Footlight with --model PROVIDER:NAME (openai, gemini, anthropic or ollama), or choose one in the Autopilot tab."
    );
    Failure::new(ErrorCode::NotSupported, message)
}

async fn is_native_list(element: &Element) -> bool {
    let progress = footlight_driver::Progress::with_timeout(std::time::Duration::from_secs(2));
    let count = async { element.locator().await?.narrowed("xpath=self::select").count(&progress).await };
    progress.bound(count).await.is_ok_and(|count| count > 0)
}

/// "Enter the password" means the one secret that there is. Any other value that is left unsaid is asked for.
async fn text_for(toolbox: &Toolbox, text: Option<String>, field: &str) -> Result<String> {
    let secrets = toolbox.session.secrets().values();
    let only_names_it =
        |text: &String| ["the password", "my password", "your password"].contains(&text.to_lowercase().as_str());
    match (text.filter(|text| !only_names_it(text)), secrets.keys().next()) {
        (Some(text), _) => Ok(text),
        (None, Some(name)) if secrets.len() == 1 && super::asks_for_secret(field) => Ok(format!("${{{name}}}")),
        (None, _) => toolbox.ask(&format!("What should be typed into {field:?}?")).await,
    }
}

struct Finder<'a> {
    toolbox: &'a Toolbox,
    page: &'a Page,
}

impl Finder<'_> {
    fn reference(&self, found: &Match) -> Target {
        Target::by_reference(self.toolbox.references.lock().name(found.element.reference()))
    }

    async fn target(&self, words: &str, purpose: Purpose) -> Result<Target> {
        Ok(self.reference(&self.one(&[(words, None)], purpose).await?))
    }

    async fn target_if_any(&self, words: Option<&str>) -> Result<Target> {
        if let Some(words) = words { self.target(words, Purpose::Any).await } else { Ok(Target::default()) }
    }

    /// In "the Save button is visible" the words name a thing, and in "Welcome is visible" they are text.
    async fn thing_or_text(&self, words: &str, text: String, that: Condition) -> Result<(Target, Option<String>)> {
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

    async fn one(&self, readings: &[Reading<'_>], purpose: Purpose) -> Result<Match> {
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
