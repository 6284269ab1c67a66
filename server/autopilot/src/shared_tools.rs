//! The tools as outside agents use them, by the agent methods and over MCP: one turn at a time.

use crate::Performed;
use crate::Settings;
use crate::guard::{Gate, Guard};
use crate::observation::References;
use crate::tools::{Reply, Tool, Toolbox};
use crate::user_interaction::UserInteraction;
use footlight_driver::{Error, lasting_id};
use footlight_protocol::call_log::Caller;
use footlight_protocol::code::{Language, quote};
use footlight_protocol::inspect::ElementRef;
use footlight_protocol::test::StepText;
use footlight_session::Session;
use footlight_session::{Fence, Lease, Owner, Result, Variables, Wording};
use std::sync::Arc;
use std::sync::OnceLock;
use std::time::{Duration, Instant};
use tokio::sync::{MappedMutexGuard, MutexGuard};
use tokio_util::sync::CancellationToken;

pub struct SharedTools {
    session: Session,
    settings: Settings,
    user: Arc<UserInteraction>,
    references: Arc<parking_lot::Mutex<References>>,
    /// Held for each action, so that they happen one at a time. It keeps their steps.
    toolbox: tokio::sync::Mutex<Option<Toolbox>>,
    /// That of MCP, made at its first call.
    guard: OnceLock<Arc<Guard>>,
    /// The MCP client that made the last call.
    reader: parking_lot::Mutex<Option<String>>,
}

pub struct Turn<'a> {
    tools: &'a SharedTools,
    toolbox: MappedMutexGuard<'a, Toolbox>,
    stop: CancellationToken,
    _gate: Option<Gate>,
    _lease: Lease,
}

/// It is not masked yet.
pub struct ToolAnswer {
    pub reply: Reply,
    /// The Playwright that the call amounted to.
    pub code: String,
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.toolbox.rest();
    }
}

impl SharedTools {
    pub(crate) fn new(
        session: &Session,
        settings: Settings,
        user: Arc<UserInteraction>,
        references: Arc<parking_lot::Mutex<References>>,
    ) -> Self {
        Self {
            session: session.clone(),
            settings,
            user,
            references,
            toolbox: Default::default(),
            guard: OnceLock::new(),
            reader: Default::default(),
        }
    }

    /// Such as `e12`, by which the tools know the element.
    pub fn name_of(&self, element: ElementRef) -> String {
        self.references.lock().name(element)
    }

    pub fn element_named(&self, name: &str) -> Option<ElementRef> {
        self.references.lock().element(name)
    }

    /// Within the autopilot's limits.
    pub async fn guarded_turn(&self, stop: CancellationToken) -> Result<Turn<'_>> {
        let turn = stop.run_until_cancelled(self.turn(Caller::Mcp, stop.clone())).await;
        let mut turn = turn.ok_or(Error::Cancelled)??;
        turn.toolbox.share_variables();
        let page = turn.toolbox.page().await?;
        let guard = self.guard.get_or_init(|| {
            let home = Some(page.address()).filter(|address| address.starts_with("http")).or(self.session.base_url());
            Arc::new(Guard::for_agent(self.settings.clone(), self.user.clone(), home.as_deref()))
        });
        guard.take_refusal();
        turn._gate = Some(guard.gate(&page).await?);
        turn.toolbox.guard = Some(guard.clone());
        Ok(turn)
    }

    pub async fn turn(&self, caller: Caller, stop: CancellationToken) -> Result<Turn<'_>> {
        let held = self.toolbox.lock().await;
        let lease = self.session.lease(Owner::Agent).await?;
        let fresh = || Toolbox::new(&self.session, self.settings.clone(), self.user.clone(), Variables::default());
        let mut toolbox = MutexGuard::map(held, |held| held.get_or_insert_with(fresh));
        toolbox.wake();
        toolbox.caller = caller;
        toolbox.guard = None;
        toolbox.references = self.references.clone();
        toolbox.step = lasting_id();
        toolbox.has_logged = false;
        toolbox.settings.timeout = self.settings.timeout;
        let mut turn = Turn { tools: self, toolbox, stop, _gate: None, _lease: lease };
        if turn.toolbox.script.is_empty() {
            turn.start_script().await?;
        }
        Ok(turn)
    }

    /// Puts in the call log what has ended with no call of the driver's to show for it.
    pub fn note(&self, code: &str, result: &Result, started: Instant) {
        self.session.log().note_since(started, Caller::Agent, code, result.as_ref().map(|()| None));
    }
}

/// For a tool that only looks, and so adds nothing to the test.
fn looking_code(tool: &Tool) -> Option<String> {
    match tool {
        Tool::State { .. } => Some("await page.ariaSnapshot();".to_owned()),
        Tool::Screenshot(_) => Some("await page.screenshot();".to_owned()),
        Tool::Console { .. } => Some("await page.consoleMessages();".to_owned()),
        Tool::Network { .. } => Some("await page.requests();".to_owned()),
        Tool::Search { query } => Some(format!("await page.getByText({}).all();", quote(query, Language::JavaScript))),
        _ => None,
    }
}

impl Turn<'_> {
    /// The test starts on the page that the agent finds.
    async fn start_script(&mut self) -> Result {
        let page = self.toolbox.page().await?;
        self.toolbox.script =
            crate::tools::Script::new(Variables::starting_at(page.id()), self.tools.session.base_url());
        if page.address().starts_with("http") {
            self.tools.session.secrets().suspect_in(&page.address());
            let opening = Wording::goto("page", &self.toolbox.script.address(&page.address()));
            self.toolbox.script.add(0, "page", opening);
        }
        Ok(())
    }

    pub fn set_timeout(&mut self, timeout: Duration) {
        self.toolbox.settings.timeout = timeout;
    }

    pub async fn run(&mut self, tool: &Tool) -> Result<ToolAnswer> {
        let (session, started, first_line) = (&self.tools.session, Instant::now(), self.toolbox.script.end());
        let result = self.stop.run_until_cancelled(Box::pin(self.toolbox.run(tool))).await;
        let result = result.unwrap_or(Err(Error::Cancelled.into()));
        // The answer to a dialog is a part of the call that opened it.
        let first_line = first_line.saturating_sub(usize::from(matches!(tool, Tool::Dialog { .. }) && result.is_ok()));
        let code = looking_code(tool).unwrap_or_else(|| self.toolbox.script.code_from(first_line));
        if !self.toolbox.has_logged {
            let shown = if code.is_empty() { format!("// {}", tool.name()) } else { code.clone() };
            let said = result.as_ref().map(|reply| Some(reply.text.as_str()).filter(|_| reply.is_observation));
            session.log().note_since(started, self.toolbox.caller, &shown, said);
        }
        result.map(|reply| ToolAnswer { reply, code })
    }

    /// The page as it is now. With `may_be_brief`, a small change may stand for it.
    pub async fn observe(&mut self, may_be_brief: bool) -> Result<String> {
        if !may_be_brief {
            self.toolbox.seen = None;
        }
        self.toolbox.observe_part(1, None, true).await.map(|observation| observation.text)
    }

    /// A client knows only the outlines that it was given itself.
    pub fn set_reader(&mut self, reader: Option<String>) {
        if std::mem::replace(&mut *self.tools.reader.lock(), reader.clone()) != reader {
            self.toolbox.seen = None;
        }
    }

    pub async fn reason_to_withhold_pictures(&mut self) -> Result<Option<&'static str>> {
        if !self.toolbox.settings.sends_screenshots {
            return Ok(Some("No picture is given, because of --no-screenshots."));
        }
        let shows_secret = self.toolbox.shows_secret().await?;
        Ok(shows_secret.then_some("No picture is given: the page shows a secret, and a picture cannot be masked."))
    }

    /// Fails unless the tab in view may be read.
    pub async fn check_page(&self) -> Result {
        self.toolbox.free_page().await.map(drop)
    }

    pub fn fence(&self) -> Option<Arc<dyn Fence>> {
        self.toolbox.guard.clone().map(|guard| guard as _)
    }

    /// After a snippet: lets the page calm down, and fails if a navigation of it was refused.
    pub async fn settle(&mut self) -> Result {
        if let Ok(page) = self.toolbox.page().await {
            self.toolbox.calm(&page).await;
        }
        // Its dialogs and popups are in its own code.
        self.toolbox.forget_events();
        self.toolbox.take_manual_steps();
        self.toolbox.has_acted = true;
        self.toolbox.guard.as_ref().and_then(|guard| guard.take_refusal()).map_or(Ok(()), Err)
    }

    pub fn add_step(&mut self, text: StepText) {
        let step = self.toolbox.step;
        self.toolbox.script.variables.avoid(&text.code);
        self.toolbox.script.write(step, text);
    }

    /// For a snippet that has not acted.
    pub fn add_declaration(&mut self, text: StepText) {
        let step = self.toolbox.step;
        self.toolbox.script.variables.avoid(&text.code);
        self.toolbox.script.declare(step, text);
    }

    /// The steps so far, masked.
    pub fn performed(&self) -> Performed {
        let (mask, mut steps) = (self.tools.session.secrets().mask(), self.toolbox.script.steps().peekable());
        let opening = steps.next_if(|(step, _)| *step == 0).map(|(_, text)| mask.step(&text));
        Performed { opening, steps: steps.map(|(_, text)| mask.step(&text)).collect(), ..Performed::default() }
    }

    /// What follows is another test.
    pub fn forget_steps(&mut self) {
        self.toolbox.script = crate::tools::Script::default();
    }
}
