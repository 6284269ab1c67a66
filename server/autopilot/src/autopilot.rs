//! A session's autopilot: starts a run, takes the person's word while it goes, and keeps what it did.

use crate::guard::Guard;
use crate::observation::References;
use crate::pilot::{Ending, Pilot};
use crate::planner::{BuiltIn, Connection, ModelPlanner, Planner, site_named_in};
use crate::tools::{OutsideTools, Toolbox};
use crate::user_interaction::UserInteraction;
use crate::{MAX_STEPS, ModelChoice, Settings, SharedTools, invalid, note_passwords};
use footlight_driver::{Error, Page, lasting_id};
use footlight_protocol::ErrorCode;
use footlight_protocol::call_log::Status;
use footlight_protocol::goal::{GoalResult, GoalStatus, GoalView, QuestionKind};
use footlight_protocol::test::StepText;
use footlight_session::{
    Actor, Loan, Owner, Result, Session, SessionFolder, Variables, Wording, typed_address, write_atomically,
};
use parking_lot::Mutex;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use tokio::sync::watch;

const LONGEST_GOAL: usize = 20_000;
const REPORTS_KEPT: usize = 100;
const BUILT_IN: &str = "built-in planner";

pub struct Autopilot {
    pub(crate) session: Session,
    pub(crate) settings: Mutex<Settings>,
    pub(crate) user: Arc<UserInteraction>,
    references: Arc<Mutex<References>>,
    /// Where reports go.
    folder: Option<SessionFolder>,
    last: Mutex<Option<Performed>>,
    /// It stays connected between runs, and so keeps its page.
    outside: tokio::sync::Mutex<Option<Arc<OutsideTools>>>,
    shared_tools: Arc<SharedTools>,
}

/// The steps of a run that worked.
#[derive(Clone, Default)]
pub struct Performed {
    pub goal: String,
    /// Leads to the page that it started on.
    pub opening: Option<StepText>,
    pub steps: Vec<StepText>,
    pub variables: Variables,
}

impl Performed {
    /// With the opening, unless the first step leaves that page at once.
    pub fn as_test(&self) -> impl Iterator<Item = StepText> {
        let needs_opening = self.steps.first().is_some_and(|step| !step.code.starts_with("await page.goto("));
        self.opening.clone().filter(|_| needs_opening).into_iter().chain(self.steps.iter().cloned())
    }
}

pub(crate) struct Flight<'a> {
    /// The user's own words.
    pub goal: &'a str,
    /// What a model is told.
    pub task: String,
    pub max_steps: Option<usize>,
    /// Set in a conversation, whose steps continue a test.
    pub variables: Option<Variables>,
}

impl Autopilot {
    pub fn new(session: &Session, settings: Settings, folder: Option<SessionFolder>) -> Self {
        let (user, model) = (Arc::new(UserInteraction::new(Some(session.clone()))), settings.model.clone());
        let references = Arc::<Mutex<References>>::default();
        session.secrets().declare(&settings.app.secrets);
        settings.app.flows.iter().for_each(|flow| note_passwords(&flow.steps, session.secrets()));
        let autopilot = Self {
            shared_tools: Arc::new(SharedTools::new(session, settings.clone(), user.clone(), references.clone())),
            outside: tokio::sync::Mutex::default(),
            session: session.clone(),
            settings: Mutex::new(settings),
            user,
            references,
            folder,
            last: Mutex::default(),
        };
        autopilot.set_model(model);
        autopilot
    }

    /// What outside agents use. They share its references, and its way to ask the person.
    pub fn shared_tools(&self) -> &Arc<SharedTools> {
        &self.shared_tools
    }

    pub fn view(&self) -> GoalView {
        self.user.view.borrow().clone()
    }

    pub fn watch(&self) -> watch::Receiver<GoalView> {
        self.user.view.subscribe()
    }

    pub fn set_model(&self, model: Option<ModelChoice>) {
        self.user.show(|view| {
            (view.model, view.model_url) =
                (model.as_ref().map(|it| it.label.clone()), model.as_ref().and_then(|it| it.url.clone()))
        });
        self.settings.lock().model = model;
    }

    /// Says that someone at a terminal will answer its questions.
    pub fn attend_from_terminal(&self) {
        self.user.has_terminal.store(true, Ordering::Relaxed);
    }

    /// A person's console entry holds this while it runs.
    pub async fn begin_entry(&self) -> tokio::sync::RwLockReadGuard<'_, ()> {
        self.user.begin_entry().await
    }

    /// Whether what a person does now belongs among its steps.
    pub fn has_lent_browser(&self) -> bool {
        self.user.is_lent()
    }

    pub fn add_manual_step(&self, text: StepText) {
        self.user.keep_manual_step(lasting_id(), text);
    }

    /// An action that is under way is finished first. A request to a model is dropped.
    pub fn set_paused(&self, is_paused: bool) -> Result {
        if !self.user.view.borrow().status.is_under_way() {
            return Err(invalid("The autopilot is not at work."));
        }
        match (is_paused, self.session.loan()) {
            (true, Loan::Withheld) => self.session.set_loan(Loan::Promised),
            (false, Loan::Promised) => self.session.set_loan(Loan::Withheld),
            _ => {}
        }
        self.user.show(|view| view.status = if is_paused { GoalStatus::Paused } else { GoalStatus::Running });
        Ok(())
    }

    /// An approval is given only by `approve`, never by text.
    pub fn answer(&self, approve: Option<bool>, text: Option<String>) -> Result {
        let kind = self.user.view.borrow().question.as_ref().map(|question| question.kind);
        match (kind, approve, text) {
            (_, Some(false), _) | (None, ..) => self.user.answer(None),
            (Some(QuestionKind::Approval), Some(true), _) => self.user.answer(Some(String::new())),
            (Some(QuestionKind::Approval), None, _) => Err(invalid("Answer with approve: true or false.")),
            (_, _, text) => self
                .user
                .answer(Some(text.ok_or_else(|| invalid("Answer with text, or decline with approve: false."))?)),
        }
    }

    pub fn last_run(&self) -> Option<Performed> {
        self.last.lock().clone()
    }

    pub fn report(&self, id: u64) -> Option<Vec<u8>> {
        std::fs::read(self.folder.as_ref()?.path(&format!("goals/{id}.html"))).ok()
    }

    pub async fn run_goal(&self, goal: &str, max_steps: Option<usize>) -> Result<GoalResult> {
        let _lease = self.session.lease(Owner::Autopilot).await?;
        self.end_conversation();
        let (result, performed) =
            self.fly(Flight { goal, task: format!("Goal: {goal}"), max_steps, variables: None }).await?;
        *self.last.lock() = Some(performed);
        Ok(result)
    }

    /// The caller has the lease. Only a request that cannot be started is an error. How a run has ended is in its result.
    pub(crate) async fn fly(
        &self,
        Flight { goal, task, max_steps, variables }: Flight<'_>,
    ) -> Result<(GoalResult, Performed)> {
        let (session, stop, mut settings) = (&self.session, self.session.stop_signal(), self.settings.lock().clone());
        settings.max_steps = max_steps.unwrap_or(settings.max_steps);
        if goal.trim().is_empty() || goal.len() > LONGEST_GOAL {
            return Err(invalid(format!("A goal needs words, and at most {LONGEST_GOAL} bytes of them.")));
        }
        if !(1..=MAX_STEPS).contains(&settings.max_steps) {
            return Err(invalid(format!("maxSteps must be from 1 to {MAX_STEPS}.")));
        }
        let page = session.page_in_view().await?;
        note_passwords(goal, session.secrets());
        session.secrets().suspect_in(&page.address());
        self.user.handover.steps.lock().clear();
        self.user.show(|view| {
            let GoalView { model, model_url, conversation, .. } = std::mem::take(view);
            *view = GoalView {
                // By name, so that the goal can be run again as it is shown.
                goal: session.secrets().mask().goal(goal),
                run: Some(lasting_id()),
                status: GoalStatus::Running,
                model,
                model_url,
                conversation,
                ..GoalView::default()
            };
        });

        let guard = Arc::new(Guard::new(settings.clone(), self.user.clone(), self.home(&page, goal).as_deref()));
        let is_conversing = variables.is_some();
        let mut toolbox = Toolbox::new(
            session,
            settings.clone(),
            self.user.clone(),
            variables.unwrap_or_else(|| Variables::starting_at(page.id())),
        );
        (toolbox.guard, toolbox.references) = (Some(guard.clone()), self.references.clone());
        let opening = Some(page.address())
            .filter(|address| address.starts_with("http"))
            .map(|address| Wording::goto("page", &toolbox.script.address(&address)));
        let mut pilot = Pilot::new(toolbox, is_conversing);
        let work = async {
            pilot.toolbox.outside = self.outside_tools(&settings).await?;
            // Its browser is not where ours is.
            let start = pilot.toolbox.outside.as_ref().and_then(|_| self.home(&page, goal));
            let task = task + &start.map(|start| format!("\nThe app is at {start}")).unwrap_or_default();
            let mut planner = self.planner(goal, task, &settings, pilot.toolbox.outside.as_deref())?;
            guard.check_presence(&page, &page.address()).await?;
            let _gate = guard.gate(&page).await?;
            pilot.fly(&mut planner).await
        };
        let ending = stop.run_until_cancelled(work).await.unwrap_or(Err(Error::Cancelled.into()));
        let planner = settings.model.map_or(BUILT_IN.to_owned(), |model| model.label);
        let (result, variables) = self.land(pilot, ending, planner).await;
        let opening = opening.map(|it| StepText { description: it.description(), code: it.code("page") });
        Ok((
            result.clone(),
            Performed { goal: session.secrets().mask().goal(goal), opening, steps: result.steps, variables },
        ))
    }

    /// Where it starts. From a blank page, that is the first site that the goal names, or else the base URL.
    fn home(&self, page: &Page, goal: &str) -> Option<String> {
        let named = site_named_in(goal).map(|address| page.context().resolve_url(&typed_address(&address)));
        Some(page.address()).filter(|address| !address.starts_with("about:")).or(named).or(self.session.base_url())
    }

    async fn outside_tools(&self, settings: &Settings) -> Result<Option<Arc<OutsideTools>>> {
        let Some(server) = &settings.outside_server else { return Ok(None) };
        settings
            .model
            .as_ref()
            .ok_or_else(|| invalid("An outside MCP server's tools need a model. Give one with --model."))?;
        let mut outside = self.outside.lock().await;
        if !outside.as_ref().is_some_and(|tools| tools.is_connected()) {
            *outside = Some(Arc::new(server.connect(&settings.outside_code_tools).await?));
        }
        Ok(outside.clone())
    }

    fn planner(
        &self,
        goal: &str,
        task: String,
        settings: &Settings,
        outside: Option<&OutsideTools>,
    ) -> Result<Planner> {
        let Some(model) = settings.model.clone() else {
            return BuiltIn::new(goal, &settings.app).map(Planner::BuiltIn);
        };
        let connection = Connection::new(
            model,
            self.session.policy().project(),
            settings.model_timeout,
            settings.sends_screenshots,
        )?;
        let names: Vec<_> = self.session.secrets().values().keys().map(|name| format!("${{{name}}}")).collect();
        let secrets =
            if names.is_empty() { String::new() } else { format!("\nSecrets that you may type: {}", names.join(", ")) };
        Ok(Planner::Model(Box::new(ModelPlanner::new(
            connection,
            task + &secrets + &settings.app.flows_in_words(),
            outside,
        ))))
    }

    async fn land(&self, mut pilot: Pilot, ending: Result<Ending>, planner: String) -> (GoalResult, Variables) {
        let (status, summary) = match ending {
            Ok(Ending { is_success: true, summary }) => (GoalStatus::Done, summary),
            Ok(Ending { summary, .. }) => (GoalStatus::Failed, summary),
            Err(failure) => (
                if failure.code == ErrorCode::Cancelled { GoalStatus::Stopped } else { GoalStatus::Failed },
                failure.message,
            ),
        };
        pilot.toolbox.collect_events();
        pilot.toolbox.drop_unfinished();
        pilot.toolbox.take_manual_steps();
        pilot.record_steps();
        if let Some(page) = self.session.shown_page() {
            pilot.record.page_failed(pilot.toolbox.news(&page).await.page_errors);
        }
        pilot.show_code();
        // A dialog that it has left open is the person's to answer.
        self.session.set_actor(Actor::Person);
        let mut view = GoalView { status, summary, thinking: None, question: None, target: None, ..self.view() };
        for step in view.steps.iter_mut().filter(|step| step.status == Status::InProgress) {
            (step.status, step.error) = (Status::Error, Some(view.summary.clone()));
        }
        let (id, html) = (lasting_id(), pilot.record.html(&view, &planner, &self.session));
        let written = self.folder.clone().map(|folder| {
            tokio::task::spawn_blocking(move || {
                let path = folder.path(&format!("goals/{id}.html"));
                folder.keep_newest("goals", REPORTS_KEPT);
                write_atomically(&path, html.as_bytes()).map(|()| path.display().to_string())
            })
        });
        let report = match written {
            Some(written) => written.await.ok().and_then(|written| {
                written
                    .inspect_err(|failure| view.summary.push_str(&format!("\nNo report was written: {failure}")))
                    .ok()
            }),
            None => None,
        };
        view.report = report.as_ref().map(|_| id);
        let mask = self.session.secrets().mask();
        let steps = pilot.toolbox.script.steps().map(|(_, text)| mask.step(&text)).collect();
        let result = GoalResult { status, summary: view.summary.clone(), steps, planner, tokens: view.tokens, report };
        self.user.show(|shown| *shown = view);
        (result, pilot.toolbox.script.variables)
    }
}
