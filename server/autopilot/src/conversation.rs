//! Designing a test by conversation. Each thing that the user says is a short run of the same loop.

use crate::autopilot::{Autopilot, Flight, Performed};
use crate::planner::{asks_for_secret, is_address, parse};
use crate::tools::Toolbox;
use crate::{invalid, note_passwords};
use footlight_driver::{Line, Place};
use footlight_protocol::goal::{GoalStatus, GoalView, Remark};
use footlight_protocol::test::StepText;
use footlight_session::{Owner, Result, Variables, clipped_to};

const REMARKS_KEPT: usize = 200;
const REMARKS_SENT: usize = 20;
const CONTROLS_LISTED: usize = 15;
const CONTROLS: &[&str] = &[
    "textbox",
    "searchbox",
    "spinbutton",
    "combobox",
    "listbox",
    "checkbox",
    "radio",
    "switch",
    "button",
    "link",
    "tab",
];

/// The test that is being designed.
pub struct TestSoFar {
    pub name: String,
    pub steps: Vec<StepText>,
    pub variables: Variables,
}

impl Autopilot {
    pub fn conversation(&self) -> Vec<Remark> {
        self.user.view.borrow().conversation.clone()
    }

    pub fn set_conversation(&self, conversation: Vec<Remark>) {
        self.user.show(|view| {
            *view = GoalView {
                conversation,
                model: view.model.take(),
                model_url: view.model_url.take(),
                ..GoalView::default()
            }
        });
    }

    pub fn end_conversation(&self) {
        self.set_conversation(Vec::new());
    }

    fn remark(&self, is_from_user: bool, text: &str) {
        self.user.show(|view| {
            view.conversation.push(Remark { is_from_user, text: text.to_owned() });
            view.conversation.drain(..view.conversation.len().saturating_sub(REMARKS_KEPT));
        });
    }

    /// With no words, it opens the conversation. Gives the assistant's reply, and the steps that it did.
    pub async fn converse(&self, test: TestSoFar, words: Option<&str>) -> Result<(String, Performed)> {
        let _lease = self.session.lease(Owner::Autopilot).await?;
        let words = words.map(str::trim);
        match (words, self.conversation().last()) {
            (Some(""), _) => return Err(invalid("There is nothing in that to answer.")),
            (Some(_), None) => return Err(invalid("No test is being designed. Start one with: new \"NAME\".")),
            (Some(words), Some(last))
                if asks_for_secret(last.text.lines().last().unwrap_or_default())
                    && !words.contains(' ')
                    && !is_address(words)
                    && !words.starts_with('$') =>
            {
                if !["yes", "no", "ok", "next", "suggest", "skip"].contains(&words.to_lowercase().as_str()) {
                    self.session.secrets().suspect("", words);
                }
            }
            (Some(words), _) => note_passwords(words, self.session.secrets()),
            (None, _) => self.end_conversation(),
        }
        self.set_conversation(self.conversation());
        self.remark(true, &words.map_or_else(|| format!("New test: {}", test.name), str::to_owned));
        let has_model = self.settings.lock().model.is_some();
        let (reply, performed) =
            if has_model { self.ask_model(test, words).await? } else { self.take_words(test, words).await? };
        self.remark(false, &reply);
        Ok((reply, performed))
    }

    async fn ask_model(&self, test: TestSoFar, words: Option<&str>) -> Result<(String, Performed)> {
        let steps: Vec<_> =
            (1..).zip(&test.steps).map(|(number, step)| format!("{number}. {}", step.description)).collect();
        let conversation = self.conversation();
        let said = |it: &Remark| format!("{}: {}", if it.is_from_user { "User" } else { "You" }, it.text);
        let talk: Vec<_> =
            conversation.iter().skip(conversation.len().saturating_sub(REMARKS_SENT)).map(said).collect();
        let task = format!(
            "You are designing the test {:?} with the user. Each action and assertion of yours that works is added to it.\n\
             At the start, say what you see on the page. Use ask_user for what you need and do not know: the URL, test data, the expected result.\n\
             Do the steps that the user asks for and no others. Then call done with what you did, and suggest the next step.\n\n\
             Its steps so far:\n{}\n\nThe conversation so far:\n{}",
            test.name,
            if steps.is_empty() { "none".to_owned() } else { steps.join("\n") },
            talk.join("\n"),
        );
        let (result, performed) = self
            .fly(Flight { goal: words.unwrap_or(&test.name), task, max_steps: None, variables: Some(test.variables) })
            .await?;
        Ok((result.summary, performed))
    }

    async fn take_words(&self, test: TestSoFar, words: Option<&str>) -> Result<(String, Performed)> {
        let nothing = Performed { variables: test.variables.clone(), ..Performed::default() };
        let goal = match words {
            None => {
                return Ok((
                    format!(
                        "With no model, I take steps in plain words, and add each to the test.\n{}",
                        self.describe_page(&test).await?
                    ),
                    nothing,
                ));
            }
            Some(address) if is_address(address) => format!("go to {address}"),
            Some(words)
                if parse(words).iter().all(|it| it.intent.is_none())
                    && ["suggest", "next", "what", "help"].iter().any(|it| words.to_lowercase().contains(it)) =>
            {
                return Ok((self.describe_page(&test).await?, nothing));
            }
            Some(words) => words.to_owned(),
        };
        let (result, performed) = self
            .fly(Flight { goal: &goal, task: String::new(), max_steps: None, variables: Some(test.variables.clone()) })
            .await?;
        let added = performed.steps.iter().map(|step| format!("Added: {}", step.description));
        let sequel = if result.status == GoalStatus::Done { self.describe_page(&test).await? } else { result.summary };
        Ok((added.chain([sequel]).collect::<Vec<_>>().join("\n"), performed))
    }

    /// The page's controls, and a step that could come next.
    async fn describe_page(&self, test: &TestSoFar) -> Result<String> {
        let mut toolbox =
            Toolbox::new(&self.session, self.settings.lock().clone(), self.user.clone(), test.variables.clone());
        let page = toolbox.page().await?;
        if let Some(dialog) = page.dialog() {
            return Ok(format!(
                "The page asks {:?}. Say \"accept the dialog\" or \"dismiss the dialog\".",
                dialog.message
            ));
        }
        let mut lines = toolbox.observe().await?.outline.lines;
        lines.retain(|line| line.place != Place::Behind && !line.name.is_empty());
        if lines.is_empty() {
            return Ok("The page is blank. Which URL does the test start at?".to_owned());
        }
        let name = |line: &Line| format!("{:?}", clipped_to(&line.name, 40));
        let rank = |line: &Line| CONTROLS.iter().position(|role| *role == line.role);
        let mut controls: Vec<_> = lines.iter().filter(|line| rank(line).is_some()).collect();
        controls.sort_by_key(|line| (line.place, line.role == "link"));
        let mut listed: Vec<_> = controls.iter().map(|line| format!("{} {}", line.role, name(line))).collect();
        let mut seen = std::collections::HashSet::new();
        listed.retain(|control| seen.insert(control.clone()));
        let more = listed
            .len()
            .checked_sub(CONTROLS_LISTED + 1)
            .map(|more| format!(", and {} more", more + 1))
            .unwrap_or_default();
        listed.truncate(CONTROLS_LISTED);

        let is_field = |line: &Line| matches!(line.role.as_str(), "textbox" | "spinbutton");
        let is_filled =
            |line: &Line| line.states.iter().any(|state| state.starts_with("value") || state.contains("filled"));
        let empty_field = controls
            .iter()
            .find(|line| is_field(line) && !is_filled(line))
            .map(|line| format!("type … into {}", name(line)));
        let after_fields =
            lines.iter().rposition(is_field).and_then(|last| lines[last..].iter().find(|line| line.role == "button"));
        let heading = lines
            .iter()
            .find(|line| line.role == "heading")
            .map(|line| format!("check that the page says {}", name(line)));
        let next = empty_field
            .or(after_fields.map(|line| format!("click {}", name(line))))
            .or(heading)
            .map(|step| format!(" For instance: {step}"))
            .unwrap_or_default();
        Ok(format!(
            "On {} I see: {}{more}.\nWhat is the next step, or the result that you expect?{next}",
            page.address(),
            if listed.is_empty() { "no controls".to_owned() } else { listed.join(", ") }
        ))
    }
}
