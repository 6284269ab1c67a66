//! The planner that needs no model: it follows steps that are spelled out, matching their words to the page.

use super::finder::Finder;
use super::grammar::{Clause, Intent, parse};
use super::log_in::LogIn;
use crate::tools::{Condition, Options, TabAction, Target, Tool, Toolbox};
use crate::{AppHints, invalid};
use footlight_driver::{Field, FieldKind, Page, Purpose};
use footlight_protocol::view::Button;
use footlight_protocol::{ErrorCode, Failure};
use footlight_session::Result;
use std::collections::VecDeque;

pub struct BuiltIn {
    left: VecDeque<(String, Intent)>,
    total: usize,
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
                Tool::click(finder.target(&target, Purpose::Click).await?, is_double, button)
            }
            Intent::Hover(target) => {
                Tool::Hover { modifiers: Vec::new(), spot: finder.target(&target, Purpose::Hover).await?.into() }
            }
            Intent::Point { at, modifiers, click: None } => {
                Tool::Hover { modifiers, spot: finder.spot(&at, Purpose::Hover).await? }
            }
            Intent::Point { at, modifiers, click: Some((button, double)) } => {
                Tool::Click { double, button, modifiers, spot: finder.spot(&at, Purpose::Click).await? }
            }
            Intent::Drag { from, to } => {
                let (target, to) =
                    (finder.spot(&from, Purpose::Any).await?.target, finder.spot(&to, Purpose::Any).await?);
                Tool::Drag { from: from.position, via: Vec::new(), to, target }
            }
            Intent::SelectText { words, target } => {
                Tool::SelectText { words, target: finder.target_if_any(target.as_deref()).await? }
            }
            Intent::Upload { paths, target: Some(words) } => {
                Tool::Upload { paths, target: finder.target(&words, Purpose::Click).await? }
            }
            Intent::Upload { paths, target: None } => {
                let selector = toolbox.chooser.is_none().then(|| "input[type=file]".to_owned());
                Tool::Upload { paths, target: Target { selector, ..Target::default() } }
            }
            Intent::Resize { width, height } => Tool::Resize { width, height },
            Intent::Count { within, role, name, count } => {
                let within = match within {
                    Some(words) => finder.collection(&words).await?,
                    None => Target::default(),
                };
                let role =
                    if role == "listitem" && within.role.as_deref() == Some("listbox") { "option" } else { role };
                Tool::Count { within, of: Target { role: Some(role.to_owned()), name, ..Target::default() }, count }
            }
            Intent::LogIn { name, password, stage } => {
                let password = text_for(toolbox, password, "Password").await?;
                let (tool, next) = LogIn { toolbox, name: &name, password: &password }.step(page, stage).await?;
                if let Some(stage) = next {
                    self.left.push_front((
                        format!("log in as {name}"),
                        Intent::LogIn { name, password: Some(password), stage },
                    ));
                }
                tool
            }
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
                let click = |target| Tool::click(target, false, Button::Left);
                let list =
                    toolbox.looking().bound(found.element.field()).await.ok().filter(|it| it.kind == FieldKind::Select);
                if let Some(list) = list {
                    return Ok(Tool::Select { option: options_in(option, &list), target });
                }
                match found.fit.role.as_str() {
                    "radio" | "checkbox" => Tool::Check { checked: None, target },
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

/// "Ham and Egg" are two options, unless the list takes only one or has one of that name.
fn options_in(words: String, list: &Field) -> Options {
    if !list.is_multiple || list.options.iter().any(|option| option.label.eq_ignore_ascii_case(&words)) {
        return Options::One(words);
    }
    let names = words.replace(", and ", ", ").replace(" and ", ", ");
    Options::Several(names.split(", ").map(|name| name.trim_matches('"').to_owned()).collect())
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
