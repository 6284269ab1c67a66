//! The browser tools. They act through the driver, within the guard, and write the Playwright that they amount to.

mod actions;
mod browsing;
mod checks;
mod definitions;
mod forms;
mod gestures;
mod landed;
mod logs;
mod outside;
mod perform;
mod pointer;
mod schema;
mod script;
mod selection;
mod settling;
mod target;
mod typing;

pub use definitions::{Condition, DEFINITIONS, FieldValue, FormField, Level, Options, Spot, TabAction, Target, Tool};
pub use footlight_protocol::agent::Direction;
pub(crate) use logs::{is_for_data, name_of};
pub use outside::OutsideServer;
pub(crate) use outside::OutsideTools;
pub use perform::NAVIGATION_TIMEOUT;
pub use schema::{Definition, definitions_of, parse_call};
pub(crate) use script::Script;

pub(crate) use target::matches;
pub use target::poll;

use crate::guard::Guard;
use crate::observation::{MAX_SCREENSHOT_SIDE, References, Seen, Told, outline};
use crate::user_interaction::{Answer, UserInteraction};
use crate::{Settings, invalid};
use footlight_driver::{Event, Frame, Id, Locator, Page, Progress};
use footlight_protocol::call_log::Caller;
use footlight_protocol::goal::QuestionKind;
use footlight_session::SideEffects;
use footlight_session::{Result, Session, Variables, clipped_to};
use parking_lot::Mutex;
use std::sync::Arc;
use tokio::sync::mpsc;

const SEARCH_MATCHES: usize = 12;

pub struct Toolbox {
    pub(crate) session: Session,
    pub(crate) settings: Settings,
    pub(crate) user: Arc<UserInteraction>,
    /// The steps of a user's own test have none, as their code would have none.
    pub(crate) guard: Option<Arc<Guard>>,
    pub(crate) references: Arc<Mutex<References>>,
    pub(crate) script: Script,
    pub(crate) caller: Caller,
    pub(crate) outside: Option<Arc<OutsideTools>>,
    /// Whether a call has gone in the call log since this was last cleared.
    pub(crate) has_logged: bool,
    /// The step that calls are for.
    pub(crate) step: Id,
    pub(crate) seen: Option<Seen>,
    pub(crate) has_acted: bool,
    pub(crate) told: Told,
    /// Whether the call is on a link that says it is a download.
    expects_download: bool,
    /// The file chooser that the last call has opened: its variable, and its input.
    pub(crate) chooser: Option<(String, Locator)>,
    events: mpsc::UnboundedReceiver<(Id, Event)>,
    pending: Option<perform::Pending>,
    overdue: Mutex<settling::Overdue>,
    /// Whether the script's last call has yet to end.
    is_unfinished: bool,
    side_effects: SideEffects,
    /// Whether the last call was on an element, which may have been a link.
    is_on_element: bool,
    /// Whether the last action was one that had to be allowed.
    is_confirmed: bool,
}

#[derive(Default)]
pub struct Reply {
    /// What there is to say beyond "done".
    pub text: String,
    /// As base64: JPEG, or from an outside tool also PNG.
    pub image: Option<String>,
    /// Whether the text is a look at the page, which need not be followed by another.
    pub is_observation: bool,
}

impl Reply {
    fn of(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}

impl Toolbox {
    pub(crate) fn new(session: &Session, settings: Settings, user: Arc<UserInteraction>, variables: Variables) -> Self {
        let mut toolbox = Self {
            script: Script::new(variables, session.base_url()),
            events: session.events(),
            session: session.clone(),
            settings,
            user,
            guard: None,
            caller: Caller::Autopilot,
            outside: None,
            has_logged: false,
            references: Arc::default(),
            step: 0,
            seen: None,
            has_acted: false,
            told: Told::default(),
            expects_download: false,
            chooser: None,
            pending: None,
            overdue: Mutex::default(),
            is_unfinished: false,
            side_effects: SideEffects::default(),
            is_on_element: false,
            is_confirmed: false,
        };
        toolbox.forget_events();
        toolbox
    }

    pub(crate) async fn page(&self) -> Result<Page> {
        self.session.page_in_view().await
    }

    /// The time for one look at the page.
    pub(crate) fn looking(&self) -> Progress {
        Progress::with_timeout(self.settings.timeout)
    }

    /// The page, if it may be acted in now.
    pub(crate) async fn free_page(&self) -> Result<Page> {
        let page = self.page().await?;
        check_no_dialog(&page)?;
        self.check_presence(&page.main_frame()).await.map(|()| page)
    }

    pub(crate) async fn check_presence(&self, frame: &Frame) -> Result {
        match &self.guard {
            Some(guard) => guard.check_presence(frame.page(), &frame.url()).await,
            None => Ok(()),
        }
    }

    /// The reply is not masked yet. `done` and `give_up` are for the caller.
    pub async fn run(&mut self, tool: &Tool) -> Result<Reply> {
        // The person may have answered the dialog that held the last call.
        if self.page().await?.dialog().is_none() {
            self.finish_pending().await?;
        }
        self.share_variables();
        let mut reply = self.dispatch(tool).await;
        if let (Some(tab), Ok(reply)) = (self.collect_events(), &mut reply) {
            self.calm(&tab).await;
            reply.text.push_str(" A new tab has opened, and is now the current one.");
        }
        self.take_manual_steps();
        self.user.view.send_if_modified(|view| view.target.take().is_some());
        reply
    }

    async fn dispatch(&mut self, tool: &Tool) -> Result<Reply> {
        match tool {
            Tool::Navigate { url } => self.navigate(url).await,
            Tool::Click { double, button, modifiers, spot } => self.click(spot, *button, *double, modifiers).await,
            Tool::Type { text, submit, target } => self.type_text(target, text, *submit).await,
            Tool::Select { option: Options::One(option), target } => {
                self.select(target, std::slice::from_ref(option)).await
            }
            Tool::Select { option: Options::Several(options), target } => self.select(target, options).await,
            Tool::FillForm { fields } => self.fill_form(fields).await,
            Tool::Upload { paths, target } => self.upload(target, paths).await,
            Tool::SelectText { words, target } => {
                let reply = self.select_text(target, words.as_deref()).await?;
                Ok(Reply::of(format!("The text is selected. {}", reply.text)))
            }
            Tool::Resize { width, height } => self.resize(*width, *height).await,
            Tool::Console { level } => self.console(*level).await,
            Tool::Network { id } => self.network(*id).await,
            Tool::Count { within, of, count } => self.assert_count(within, of, *count).await,
            Tool::Check { checked, target } => self.check(target, *checked != Some(false)).await,
            Tool::Hover { modifiers, spot } => self.hover(spot, modifiers).await,
            Tool::Scroll { direction, target } => self.scroll(target, *direction).await,
            Tool::Press { key, target } => self.press(target, key).await,
            Tool::Back {} => self.go_back().await,
            Tool::Dialog { accept, text } => self.answer_dialog(*accept, text.as_deref()).await,
            Tool::Tabs { action, index, url } => self.tabs(*action, *index, url.as_deref()).await,
            Tool::Close {} => self.close().await,
            Tool::WaitFor { url: Some(url), target, .. } if !url.is_empty() => {
                self.assert("Wait until", Condition::Url, target, Some(url)).await
            }
            Tool::WaitFor { gone, target, .. } => {
                self.assert("Wait until", if *gone { Condition::Hidden } else { Condition::Visible }, target, None)
                    .await
            }
            Tool::Assert { that, expected, target } => {
                self.assert("Check that", *that, target, expected.as_deref()).await
            }
            Tool::State { page, target } => {
                let within = if target.is_given() { Some(self.find(target, "").await?.element) } else { None };
                let observation = self.observe_part(page.unwrap_or(1).clamp(1, 1000), within, false).await?;
                Ok(Reply { is_observation: true, ..Reply::of(observation.text) })
            }
            Tool::Screenshot(target) => {
                let found = if target.is_given() { Some(self.find(target, "screenshot").await?) } else { None };
                let image = self.screenshot(found.as_ref().map(|found| &found.element)).await?;
                let whole = found.map_or(self.page().await?.viewport().map(Into::into), |found| found.rect);
                let note = whole.filter(|it| it.width.max(it.height) > MAX_SCREENSHOT_SIDE).map(|it| {
                    format!("It is {:.0}x{:.0}, so the screenshot has only its first {MAX_SCREENSHOT_SIDE} px each way. Scroll for the rest.", it.width, it.height)
                });
                Ok(Reply { image: Some(image), ..Reply::of(note.unwrap_or_default()) })
            }
            Tool::Search { query } => self.search(query).await,
            Tool::Ask { question } => {
                self.ask(question).await.map(|answer| Reply::of(format!("The user answers: {answer}")))
            }
            Tool::Reload => self.reload().await,
            Tool::LongPress { hold_ms, target } => self.long_press(target, *hold_ms).await,
            Tool::Append { text, target } => self.append_text(target, text).await,
            Tool::Drag { from, via, to, target } => {
                let from = Spot { x: from.map(|it| it.x), y: from.map(|it| it.y), target: target.clone() };
                self.drag(&from, via, to).await
            }
            Tool::Wheel { direction, amount, target } => self.wheel(target, *direction, *amount).await,
            Tool::ClearState => self.clear_state().await,
            Tool::Outside { name, arguments } => self.call_outside(name, arguments).await,
            Tool::Done { .. } | Tool::GiveUp { .. } => Ok(Reply::default()),
        }
    }

    async fn search(&mut self, query: &str) -> Result<Reply> {
        let (page, progress) = (self.free_page().await?, self.looking());
        let (lines, count) = progress.bound(page.search(query, SEARCH_MATCHES)).await?;
        let mut room = self.settings.observation_tokens * outline::BYTES_PER_TOKEN / 2;
        let fitting = lines
            .iter()
            .take_while(|line| room.checked_sub(outline::cost(line)).inspect(|left| room = *left).is_some());
        let text: Vec<_> = fitting.map(|line| outline::write_line(line, &mut self.references.lock())).collect();
        let note = if count > SEARCH_MATCHES || text.len() < lines.len() {
            " These are the first; add words to narrow it down."
        } else {
            ""
        };
        Ok(Reply {
            is_observation: true,
            ..Reply::of(format!("Matches: {count}.{note}\n<page>\n{}\n</page>", text.join("\n")))
        })
    }

    pub(crate) async fn ask_plainly(&self, question: String) -> Option<String> {
        if let Answer::Given(answer) = self.user.ask(QuestionKind::Text, question).await { Some(answer) } else { None }
    }

    /// An answer to a question about a password is kept as a secret.
    pub(crate) async fn ask(&self, question: &str) -> Result<String> {
        let is_secret = crate::planner::asks_for_secret(question);
        match self
            .user
            .ask(if is_secret { QuestionKind::Secret } else { QuestionKind::Text }, question.to_owned())
            .await
        {
            Answer::Given(answer) => {
                if is_secret && !answer.trim().contains(' ') {
                    self.session.secrets().suspect("", answer.trim());
                }
                crate::note_passwords(&answer, self.session.secrets());
                Ok(answer)
            }
            Answer::Declined => Err(invalid(format!("The user did not answer: {question}"))),
            Answer::NobodyThere => Err(invalid(format!("Nobody is there to answer: {question}"))),
        }
    }
}

pub fn check_no_dialog(page: &Page) -> Result {
    let blocked = |dialog: footlight_driver::Dialog| {
        invalid(format!(
            "The {} dialog {:?} is open. Accept or dismiss it first.",
            dialog.kind,
            clipped_to(&dialog.message, 120)
        ))
    };
    page.dialog().map_or(Ok(()), |dialog| Err(blocked(dialog)))
}
