//! Follows "log in as NAME with PASSWORD" through the usual forms, of one page or two.

use crate::tools::{Condition, Target, Tool, Toolbox};
use footlight_driver::{Line, Page, Place};
use footlight_protocol::view::Button;
use footlight_protocol::{ErrorCode, Failure};
use footlight_session::Result;
use regex::Regex;
use std::sync::LazyLock;

const LINES_READ: usize = 300;
static OPENS_FORM: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"(?i)^(log|sign)[ -]?(in|on)$").ok());
static SUBMITS: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"(?i)^((log|sign)[ -]?(in|on)|submit|continue|next|ok|go|enter)\W*$").ok());
static ASKS_FOR_NAME: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"(?i)user|e-?mail|login|account").ok());

/// What is to be done next.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Stage {
    Open,
    Name,
    /// The password is asked for on a second page.
    SubmitName,
    Password,
    Submit,
    Check,
}

fn is_named(line: &Line, pattern: &Option<Regex>) -> bool {
    pattern.as_ref().is_some_and(|pattern| pattern.is_match(&line.name))
}

fn is_password(line: &Line) -> bool {
    line.states.iter().any(|state| state == "password")
}

fn is_name_field(line: &Line) -> bool {
    matches!(line.role.as_str(), "textbox" | "combobox") && !is_password(line)
}

fn is_pressable(line: &Line) -> bool {
    matches!(line.role.as_str(), "button" | "link" | "clickable")
}

pub struct LogIn<'a> {
    pub toolbox: &'a Toolbox,
    pub name: &'a str,
    pub password: &'a str,
}

impl LogIn<'_> {
    /// The tool for this stage, and the stage after it.
    pub async fn step(&self, page: &Page, stage: Stage) -> Result<(Tool, Option<Stage>)> {
        let look = || async {
            let mut lines = match page.outline(LINES_READ).await {
                Err(footlight_driver::Error::DocumentGone) => Vec::new(),
                outline => outline?.lines,
            };
            lines.retain(|line| line.place != Place::Behind && line.reference.is_some());
            Ok(self.choose(&lines, stage))
        };
        self.toolbox.free_page().await?;
        self.toolbox.poll(page, look).await?.ok_or_else(|| {
            let missing =
                if matches!(stage, Stage::Open | Stage::Name) { "form to log in with" } else { "password field" };
            Failure::new(ErrorCode::ElementNotFound, format!("The page has no {missing}. Spell the steps out."))
        })
    }

    fn target(&self, line: &Line) -> Target {
        line.reference.map(|it| Target::by_reference(self.toolbox.references.lock().name(it))).unwrap_or_default()
    }

    fn choose(&self, lines: &[Line], stage: Stage) -> Option<(Tool, Option<Stage>)> {
        let password = lines.iter().position(is_password);
        let name = match password {
            Some(password) => lines[..password].iter().rposition(is_name_field),
            None => lines.iter().position(|line| is_name_field(line) && is_named(line, &ASKS_FOR_NAME)),
        };
        let click = |line: &Line| Tool::click(self.target(line), false, Button::Left);
        let typing = |at: usize, text: &str| Tool::Type {
            text: text.to_owned(),
            submit: false,
            target: self.target(&lines[at]),
        };
        let button_after =
            |field: usize| lines[field..].iter().find(|line| is_pressable(line) && is_named(line, &SUBMITS));
        let submit = |field: usize| {
            button_after(field)
                .map_or_else(|| Tool::Press { key: "Enter".to_owned(), target: self.target(&lines[field]) }, click)
        };
        // A link after the field is its form's own button. One before it leads to the form, and the field is another's.
        let opener =
            lines[..name.unwrap_or(lines.len())].iter().find(|line| is_pressable(line) && is_named(line, &OPENS_FORM));
        Some(match (stage, opener) {
            (Stage::Open, Some(opener)) if password.is_none() => (click(opener), Some(Stage::Name)),
            (Stage::Open | Stage::Name, _) if password.is_some() => (typing(name?, self.name), Some(Stage::Password)),
            (Stage::Open | Stage::Name, _) => {
                button_after(name?)?;
                (typing(name?, self.name), Some(Stage::SubmitName))
            }
            (Stage::SubmitName, _) => (submit(name?), Some(Stage::Password)),
            (Stage::Password, _) => (typing(password?, self.password), Some(Stage::Submit)),
            (Stage::Submit, _) => (submit(password?), Some(Stage::Check)),
            // A form that is still there has refused the login.
            (Stage::Check, _) => {
                let target = Target { selector: Some("input[type=password]".to_owned()), ..Target::default() };
                (Tool::Assert { that: Condition::Hidden, expected: None, target }, None)
            }
        })
    }
}
