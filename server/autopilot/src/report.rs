//! A run's report: its actions, what it saw before each, and the page's errors.

use crate::observation::Observation;
use base64::prelude::{BASE64_STANDARD, Engine};
use footlight_protocol::Id;
use footlight_protocol::goal::{GoalStatus, GoalStep, GoalView, Tokens};
use footlight_session::Session;
use footlight_session::html::{escape, page};

#[derive(Default)]
pub struct Record(Vec<Entry>);

#[derive(PartialEq)]
enum Entry {
    Observation(String),
    PageError(String),
    Step(Id),
}

impl Record {
    pub fn observed(&mut self, observation: &Observation) {
        self.page_failed(observation.page_errors.clone());
        self.0.push(Entry::Observation(observation.text.clone()));
    }

    pub fn page_failed(&mut self, errors: Vec<String>) {
        self.0.extend(errors.into_iter().map(Entry::PageError));
    }

    pub fn acted(&mut self, step: Id) {
        if !self.0.contains(&Entry::Step(step)) {
            self.0.push(Entry::Step(step));
        }
    }

    pub fn html(&self, view: &GoalView, planner: &str, session: &Session) -> String {
        let mask = session.secrets().mask();
        let text = |text: &str| escape(&mask.text(text));
        let block = |class: &str, body: String| {
            if body.is_empty() { body } else { format!("<pre class=\"{class}\">{body}</pre>") }
        };
        let section = |is_open: bool, (class, badge): (&str, &str), title: &str, body: String, aside: String| {
            let open = if is_open { " open" } else { "" };
            format!(
                "<details class=\"test\"{open}><summary><span class=\"badge {class}\">{badge}</span><span class=\"title\">{}</span></summary>\
                 <div class=\"attempt\"><div>{body}</div>{aside}</div></details>",
                text(title)
            )
        };
        let step = |step: &GoalStep| {
            let picture = step.picture.and_then(|id| session.log().picture(id));
            let figure = picture.map(|it| {
                format!(
                    "<figure><img alt=\"The page after this step\" src=\"data:image/jpeg;base64,{}\"></figure>",
                    BASE64_STANDARD.encode(it.jpeg)
                )
            });
            let body = [
                block("advice", text(&step.words)),
                block("source", escape(&mask.code(&step.text.code))),
                block("error", text(step.error.as_deref().unwrap_or_default())),
            ];
            section(
                true,
                if step.error.is_none() { ("passed", "done") } else { ("failed", "failed") },
                &step.text.description,
                body.concat(),
                figure.unwrap_or_default(),
            )
        };
        let entry = |entry: &Entry| match entry {
            Entry::Observation(seen) => section(
                false,
                ("observation", "observation"),
                seen.lines().nth(1).unwrap_or_default(),
                block("source", text(seen)),
                String::new(),
            ),
            Entry::PageError(error) => section(
                true,
                ("flaky", "page error"),
                error.lines().next().unwrap_or_default(),
                String::new(),
                String::new(),
            ),
            Entry::Step(id) => view.steps.iter().filter(|it| it.id == *id).map(step).collect(),
        };
        let (class, status) = match view.status {
            GoalStatus::Done => ("passed", "done"),
            GoalStatus::Stopped => ("flaky", "stopped"),
            _ => ("failed", "failed"),
        };
        let Tokens { input, output } = view.tokens;
        let tokens = if input + output == 0 { String::new() } else { format!(", {input} tokens in, {output} out") };
        let head = format!(
            "<header><h1>Goal report</h1><span class=\"badge {class}\">{status}</span><time>{}{tokens}</time></header>",
            escape(planner)
        );
        page(
            "Goal report",
            &format!(
                "{head}<p><b>{}</b></p><p>{}</p>{}",
                text(&view.goal),
                text(&view.summary),
                self.0.iter().map(entry).collect::<String>()
            ),
        )
    }
}
