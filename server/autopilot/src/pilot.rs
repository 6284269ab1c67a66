//! The loop: observe, decide, act, verify.

use crate::planner::{BuiltIn, Call, Decision, Look, ModelPlanner, Planner};
use crate::report::Record;
use crate::tools::{Reply, Tool, Toolbox};
use crate::user_interaction::UserInteraction;
use footlight_driver::{Picture, lasting_id};
use footlight_protocol::Failure;
use footlight_protocol::call_log::Status;
use footlight_protocol::goal::{GoalStatus, GoalStep};
use footlight_protocol::test::StepText;
use footlight_session::{Result, clipped_to};
use std::collections::HashMap;
use std::sync::Arc;

use tokio::sync::watch;

/// The same call on the same page, this many times, is going in circles.
const REPEATS: usize = 3;

pub struct Pilot {
    pub toolbox: Toolbox,
    pub record: Record,
    user: Arc<UserInteraction>,
    /// In a conversation, a question or a plain remark ends the turn.
    is_conversing: bool,
    steps_taken: usize,
    tried: HashMap<(String, String), usize>,
    /// Why the last action failed, unless one has worked since.
    last_failure: Option<String>,
    has_doubted: bool,
    /// Holding it keeps pictures of the page coming, for thumbnails.
    pictures: Option<watch::Receiver<Option<Picture>>>,
}

/// How a run has ended by the planner's own account.
pub struct Ending {
    pub is_success: bool,
    pub summary: String,
}

impl Pilot {
    pub fn new(toolbox: Toolbox, is_conversing: bool) -> Self {
        let user = toolbox.user.clone();
        Self {
            toolbox,
            record: Record::default(),
            user,
            is_conversing,
            steps_taken: 0,
            tried: HashMap::new(),
            last_failure: None,
            has_doubted: false,
            pictures: None,
        }
    }

    pub async fn fly(&mut self, planner: &mut Planner) -> Result<Ending> {
        let (user, limit) = (self.user.clone(), self.toolbox.settings.time_limit);
        let work = async {
            match planner {
                Planner::BuiltIn(planner) => self.follow(planner).await,
                Planner::Model(planner) => self.consult(planner).await,
            }
        };
        tokio::select! {
            ending = work => ending,
            () = user.working_time(limit) => Err(Failure::over_limit(format!("The time limit of {} s has run out. Raise it with --time-limit.", limit.as_secs_f64()))),
        }
    }

    /// The built-in planner cannot mend a step, so its first failure ends the run.
    async fn follow(&mut self, planner: &mut BuiltIn) -> Result<Ending> {
        loop {
            self.hand_over().await;
            let observation = self.toolbox.observe().await?;
            self.record.observed(&observation);
            let words = planner.next_words().to_owned();
            if !planner.is_finished() {
                self.count_step()?;
            }
            self.user.show(|view| view.thinking = Some(words.clone()));
            let tool = planner.decide(&self.toolbox).await;
            if let Ok(Tool::Done { result }) = tool {
                return Ok(Ending { is_success: true, summary: result });
            }
            self.begin_step(&words, "").await;
            let result = match &tool {
                Ok(tool) => self.toolbox.run(tool).await,
                Err(failure) => Err(failure.clone()),
            };
            self.end_step(&result).await;
            result.map_err(|failure| Failure {
                message: if words.is_empty() { failure.message } else { format!("Could not {words}: {failure}") },
                ..failure
            })?;
        }
    }

    async fn consult(&mut self, planner: &mut ModelPlanner) -> Result<Ending> {
        // What the last tool has shown, in place of a fresh look.
        let mut shown = Reply::default();
        loop {
            if self.hand_over().await {
                shown = Reply::default();
            }
            let observation = self.toolbox.observe().await?;
            self.record.observed(&observation);
            let image = match shown.image.take() {
                // Only fields can be covered in a picture, and not all that the page says.
                _ if !planner.takes_images() || observation.shows_secret => None,
                None if self.toolbox.outside.is_none() => self.toolbox.screenshot(None).await.ok(),
                image => image,
            };
            let mask = self.toolbox.session.secrets().mask();
            let text = if shown.is_observation { mask.named(&shown.text) } else { observation.text };
            self.user.show(|view| view.thinking = Some(String::new()));
            let Decision { words, calls, fault } = tokio::select! {
                decision = planner.decide(Look { text: &text, image: image.as_deref() }, &mask, &self.user) => decision?,
                // The page may be another by the time that the person hands it back.
                () = self.user.until(GoalStatus::Paused) => continue,
            };
            if calls.is_empty() && self.is_conversing && fault.is_none() && !words.is_empty() {
                return Ok(Ending { is_success: true, summary: words });
            }
            let mut results = Vec::new();
            if calls.is_empty() {
                self.count_step()?;
                self.check_for_circles("", &observation.state).map_err(|mut failure| {
                    failure.message.extend(fault.as_ref().map(|fault| format!(" {fault}.")));
                    failure
                })?;
                let problem = fault.unwrap_or_else(|| "The reply called no tool".to_owned());
                self.begin_step("Think", &words).await;
                self.end_step(&Err(crate::invalid(format!("{problem}.")))).await;
                results.push(format!("{problem}. Call a tool. To end, call done or give_up."));
            }
            shown = Reply::default();
            for (index, call) in calls.iter().enumerate() {
                if let Some(ending) = self.ending_of(call, &words) {
                    return Ok(ending);
                }
                self.count_step()?;
                self.check_for_circles(&format!("{:?}", call.tool), &observation.state)?;
                let result = self.run_call(call, if index == 0 { &words } else { "" }).await;
                results.push(match &result {
                    Ok(reply) if reply.is_observation => "Done.".to_owned(),
                    Ok(reply) if reply.image.is_some() && !planner.takes_images() => {
                        "No picture can be sent to this model.".to_owned()
                    }
                    Ok(reply) => format!("Done. {}", reply.text.trim()).trim_end().to_owned(),
                    Err(failure) => format!("Failed: {}", clipped_to(&failure.message, 1200)),
                });
                match result {
                    Ok(reply) if !self.user.is_paused() => shown = reply,
                    _ => break,
                }
            }
            planner.learn(results);
        }
    }

    /// A `done` straight after a failure is doubted once. If it comes again, the run has failed.
    fn ending_of(&mut self, call: &Call, words: &str) -> Option<Ending> {
        let (is_success, summary) = match (call.tool.as_ref().ok()?, &self.last_failure) {
            (Tool::GiveUp { reason }, _) => (false, reason.clone()),
            (Tool::Ask { question }, _) if self.is_conversing => {
                (true, format!("{words}\n\n{question}").trim().to_owned())
            }
            (Tool::Done { result }, None) => (true, result.clone()),
            (Tool::Done { result }, Some(failure)) if std::mem::replace(&mut self.has_doubted, true) => {
                (false, format!("The model says that it is done ({result}), but its last action failed: {failure}"))
            }
            _ => return None,
        };
        Some(Ending { is_success, summary })
    }

    async fn run_call(&mut self, Call { name, tool }: &Call, words: &str) -> Result<Reply> {
        let title = match tool {
            Ok(Tool::Search { query }) => format!("Search the page for {query:?}"),
            Ok(Tool::State { .. }) => "Look at the page".to_owned(),
            Ok(Tool::Console { .. }) => "Read the console".to_owned(),
            Ok(Tool::Network { .. }) => "Read the requests".to_owned(),
            Ok(Tool::Screenshot(_)) => "Take a screenshot".to_owned(),
            Ok(Tool::Ask { question }) => format!("Ask: {question}"),
            _ => clipped_to(name, 60),
        };
        self.begin_step(&title, words).await;
        let result = match tool {
            Ok(Tool::Done { .. }) => Err(crate::invalid(format!(
                "The last action failed. Show {}that the goal is reached all the same, or call give_up.",
                if self.toolbox.outside.is_none() { "with browser_assert " } else { "" }
            ))),
            Ok(tool) => self.toolbox.run(tool).await,
            Err(problem) => Err(crate::invalid(problem)),
        };
        if !tool.as_ref().is_ok_and(|tool| tool.only_looks() || matches!(tool, Tool::Done { .. })) {
            self.last_failure = result.as_ref().err().map(|failure| clipped_to(&failure.message, 300));
        }
        self.end_step(&result).await;
        result
    }

    fn count_step(&mut self) -> Result {
        self.steps_taken += 1;
        match self.toolbox.settings.max_steps {
            limit if self.steps_taken > limit => Err(Failure::over_limit(format!(
                "The limit of {limit} steps is reached. Raise it with --max-steps, to at most {}.",
                crate::MAX_STEPS
            ))),
            _ => Ok(()),
        }
    }

    fn check_for_circles(&mut self, call: &str, state: &str) -> Result {
        let times = self.tried.entry((call.to_owned(), state.to_owned())).or_default();
        *times += 1;
        let why = self.last_failure.as_ref().map(|failure| format!(" Its last failure: {failure}")).unwrap_or_default();
        if *times <= REPEATS {
            Ok(())
        } else {
            Err(Failure::over_limit(format!(
                "The model is going in circles: it has tried the same thing {REPEATS} times on a page that has not changed.{why}"
            )))
        }
    }

    async fn begin_step(&mut self, title: &str, words: &str) {
        let (id, text) = (lasting_id(), StepText { description: title.to_owned(), code: String::new() });
        self.toolbox.step = id;
        self.pictures = self.toolbox.page().await.ok().map(|page| page.pictures());
        self.user.show(|view| {
            view.thinking = None;
            view.steps.push(GoalStep {
                id,
                text,
                words: words.to_owned(),
                status: Status::InProgress,
                error: None,
                picture: None,
            });
        });
    }

    async fn end_step(&mut self, result: &Result<Reply>) {
        let session = &self.toolbox.session;
        let picture = session
            .shown_page()
            .and_then(|page| page.latest_picture())
            .and_then(|picture| session.log().keep_picture(picture));
        self.user.show_step(|step| {
            step.status = if result.is_ok() { Status::Done } else { Status::Error };
            (step.error, step.picture) = (result.as_ref().err().map(|failure| failure.message.clone()), picture);
        });
        self.record_steps();
        self.show_code();
    }

    /// A step's code may change after its end, as when its dialog is answered.
    pub fn show_code(&self) {
        let lines: Vec<_> = self.toolbox.script.steps().collect();
        self.user.show(|view| {
            for step in &mut view.steps {
                let own: Vec<_> = lines.iter().filter(|(id, _)| *id == step.id).map(|(_, text)| text).collect();
                let join =
                    |part: fn(&StepText) -> &str, gap| own.iter().map(|text| part(text)).collect::<Vec<_>>().join(gap);
                if !own.is_empty() {
                    step.text = StepText {
                        description: join(|it| &it.description, ", then "),
                        code: join(|it| &it.code, "\n"),
                    };
                }
            }
        });
    }

    /// While paused, the browser is the person's. Says whether it was.
    async fn hand_over(&mut self) -> bool {
        if !self.user.is_paused() {
            return false;
        }
        self.toolbox.collect_events();
        self.toolbox.share_variables();
        self.user.show(|view| view.thinking = None);
        self.user.hand_over(self.user.until(GoalStatus::Running)).await;
        self.toolbox.forget_events();
        self.toolbox.take_manual_steps();
        self.record_steps();
        true
    }

    /// Puts in the report the steps that it lacks, the person's among them.
    pub fn record_steps(&mut self) {
        for step in &self.user.view.borrow().steps {
            self.record.acted(step.id);
        }
    }
}
