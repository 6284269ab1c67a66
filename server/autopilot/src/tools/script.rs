//! The Playwright test that the tool calls amount to.

use footlight_driver::{Id, Page};
use footlight_protocol::test::StepText;
use footlight_session::{Variables, Wording, relative_address};
use std::collections::HashSet;

/// An outside agent may work for days. As many are kept as a test may have.
const MAX_LINES: usize = 5000;

#[derive(Default)]
pub struct Script {
    pub variables: Variables,
    base_url: Option<String>,
    lines: Vec<Line>,
    /// How many of its oldest lines have been let go.
    dropped: usize,
}

struct Line {
    /// The step of the autopilot that it is for.
    step: Id,
    body: Body,
}

enum Body {
    /// With the variable of its tab. What it sets off is added as it happens.
    Call(String, Wording),
    Written(StepText),
    /// It only declares variables, and is a step only if a later one uses them.
    Declaration(StepText),
}

impl Script {
    pub fn new(variables: Variables, base_url: Option<String>) -> Self {
        Self { variables, base_url, lines: Vec::new(), dropped: 0 }
    }

    pub fn address(&self, url: &str) -> String {
        relative_address(url, self.base_url.as_deref())
    }

    /// A tab that the test does not know yet is first opened by it.
    pub fn variable(&mut self, page: &Page) -> String {
        if let Some(name) = self.variables.of_tab(page.id()) {
            return name.to_owned();
        }
        let name = self.variables.name_tab(page.id());
        self.write(
            0,
            StepText {
                description: "Open a new tab".to_owned(),
                code: format!("const {name} = await context.newPage();"),
            },
        );
        if page.address() != "about:blank" {
            self.add(0, &name, Wording::goto(&name, &self.address(&page.address())));
        }
        name
    }

    pub fn add(&mut self, step: Id, page: &str, wording: Wording) {
        self.push(Line { step, body: Body::Call(page.to_owned(), wording) });
    }

    fn push(&mut self, line: Line) {
        self.dropped += self.lines.drain(..(self.lines.len() + 1).saturating_sub(MAX_LINES)).count();
        self.lines.push(line);
    }

    /// It replaces an earlier version of the step.
    pub fn write(&mut self, step: Id, text: StepText) {
        self.lines.pop_if(|last| step != 0 && last.step == step && matches!(last.body, Body::Written(_)));
        self.push(Line { step, body: Body::Written(text) });
    }

    pub fn declare(&mut self, step: Id, text: StepText) {
        self.push(Line { step, body: Body::Declaration(text) });
    }

    /// The last call has failed.
    pub fn take_back(&mut self) {
        self.lines.pop();
    }

    pub fn last_call(&mut self) -> Option<&mut Wording> {
        self.lines.iter_mut().rev().find_map(|line| match &mut line.body {
            Body::Call(_, wording) if !wording.call.starts_with("expect(") => Some(wording),
            _ => None,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn steps(&self) -> impl Iterator<Item = (Id, StepText)> {
        let (mut steps, mut used) = (Vec::new(), HashSet::new());
        for line in self.lines.iter().rev() {
            let text = line.text();
            let outline = footlight_script::Outline::of(&text.code);
            if !matches!(line.body, Body::Declaration(_)) || outline.declared.iter().any(|it| used.contains(it)) {
                used.extend(outline.used);
                steps.push((line.step, text));
            }
        }
        steps.into_iter().rev()
    }

    /// The number that the next line will have.
    pub fn end(&self) -> usize {
        self.dropped + self.lines.len()
    }

    pub fn code_from(&self, number: usize) -> String {
        let lines = self.lines.iter().skip(number.saturating_sub(self.dropped));
        lines.map(|line| line.text().code).collect::<Vec<_>>().join("\n")
    }
}

impl Line {
    fn text(&self) -> StepText {
        match &self.body {
            Body::Call(page, wording) => StepText { description: wording.description(), code: wording.code(page) },
            Body::Written(text) | Body::Declaration(text) => text.clone(),
        }
    }
}
