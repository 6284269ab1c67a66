//! Decides who answers a dialog or a file chooser: a snippet's listener, a person, or nobody.

use crate::select_keys::{ListAction, TypeAhead};
use crate::session::SETUP_TIMEOUT;
use crate::{Result, Session, names_secret};
use footlight_driver::RecorderEvent;
use footlight_driver::{Dialog, Event, EventSender, Files, Id, Locator, OptionQuery, Page, Progress, next_id};
use footlight_protocol::view::{Prompt, PromptAnswer};
use footlight_protocol::{ErrorCode, Failure};
use serde::Deserialize;
use std::collections::HashSet;
use tokio::sync::mpsc;
use ts_rs::TS;

/// Who acted last, and so is taken to have caused what the page does next.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Actor {
    #[default]
    Snippet,
    Person,
    /// The autopilot or an outside agent. Its dialogs are held for it to answer.
    Agent,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Question {
    Dialog,
    FileChooser,
}

#[derive(Default)]
pub(crate) struct Prompts {
    actor: Actor,
    /// By the id of the page or the context that the listener is on.
    listening: HashSet<(Id, Question)>,
    listener: Option<EventSender>,
    /// A file chooser or a `<select>` list that is open, with its element.
    open: Option<(Prompt, Locator)>,
    held_dialogs: HashSet<Id>,
    type_ahead: TypeAhead,
    /// The open `prompt()` that asks for a secret, with its message.
    secret_prompt: Option<(Id, String)>,
    /// The last request for a login that has been answered.
    pub answered_login: Id,
}

impl Session {
    pub fn actor(&self) -> Actor {
        self.0.prompts.lock().actor
    }

    pub fn set_actor(&self, actor: Actor) {
        if std::mem::replace(&mut self.0.prompts.lock().actor, actor) != actor {
            self.secrets().pin();
            if actor != Actor::Person {
                self.contexts()
                    .iter()
                    .filter(|context| context.is_recording())
                    .for_each(|it| it.emit(&Event::Recorder(RecorderEvent::ScriptActed)));
            }
            self.refresh_view();
        }
    }

    /// The dialogs and file choosers that snippets listen for. It replaces any earlier listener.
    pub fn questions(&self) -> mpsc::UnboundedReceiver<(Id, Event)> {
        let (sender, receiver) = mpsc::unbounded_channel();
        let mut prompts = self.0.prompts.lock();
        prompts.listening.clear();
        prompts.listener = Some(sender);
        receiver
    }

    pub fn listen(&self, page_or_context: Id, question: Question, listening: bool) {
        let all = &mut self.0.prompts.lock().listening;
        all.remove(&(page_or_context, question));
        all.extend(listening.then_some((page_or_context, question)));
    }

    /// Whether a snippet's listener took it.
    fn offer(&self, context: Id, page: Id, question: Question, event: &Event) -> bool {
        let prompts = self.0.prompts.lock();
        [context, page].iter().any(|scope| prompts.listening.contains(&(*scope, question)))
            && prompts.listener.as_ref().is_some_and(|listener| listener.send((context, event.clone())).is_ok())
    }

    pub(crate) fn track_prompts(&self, context: Id, event: Event) {
        match &event {
            // In a browser's own window, this is how we hear of a person.
            Event::Recorder(RecorderEvent::GestureBegan)
            | Event::Recorder(RecorderEvent::Gesture { is_synthetic: false, .. }) => {
                return self.set_actor(Actor::Person);
            }
            Event::Copied => return self.note_copy(),
            Event::ContextClosed => self.0.prompts.lock().listening.retain(|(scope, _)| *scope != context),
            Event::PageClosed { page } => {
                let mut prompts = self.0.prompts.lock();
                prompts.listening.retain(|(scope, _)| scope != page);
                prompts.open.take_if(|(_, element)| element.page().id() == *page);
            }
            Event::Dialog { page, dialog, kind, message, .. } => {
                if asks_for_secret(kind, message) {
                    self.0.prompts.lock().secret_prompt = Some((*dialog, message.clone()));
                }
                if self.offer(context, *page, Question::Dialog, &event) {
                    return;
                }
                let Some(page) = self.page(*page).ok().filter(|page| !self.is_bystander(page)) else { return };
                // We do not hear of input in a browser's own window, so there an idle console assumes a person.
                let has_window = !page.context().browser().is_headless();
                // As a guest we answer nothing: that is for the test, or its Playwright.
                if page.context().browser().is_guest()
                    || self.actor() != Actor::Snippet
                    || (has_window && !self.log().is_busy())
                {
                    self.0.prompts.lock().held_dialogs.insert(*dialog);
                    self.show(page.id());
                } else {
                    self.dismiss_unheard(page, *dialog, kind, message);
                }
            }
            Event::DialogClosed { dialog, accepted, text, .. } => {
                let mut prompts = self.0.prompts.lock();
                prompts.held_dialogs.remove(dialog);
                if let Some((_, message)) = prompts.secret_prompt.take_if(|(id, _)| id == dialog && *accepted) {
                    self.secrets().suspect(&message, text);
                }
            }
            Event::FileChooser { page, element, multiple } => {
                if self.offer(context, *page, Question::FileChooser, &event) {
                    return;
                }
                if let (Actor::Person, Ok(input)) = (self.actor(), Locator::of_handle(element.clone())) {
                    tokio::spawn(self.clone().ask_for_files(input, *multiple));
                } else if self.actor() != Actor::Agent {
                    let advice = "Use setInputFiles(), or page.waitForEvent('filechooser') before the click.";
                    self.log().print("notice", &format!("A file chooser opened with no listener. {advice}"));
                }
            }
            Event::FrameNavigated { frame, new_document: true, .. } | Event::FrameDetached { frame } => {
                let closed = self.0.prompts.lock().open.take_if(|(_, element)| element.frame().id() == *frame);
                drop(closed);
            }
            _ => return,
        }
        self.refresh_view();
    }

    /// As in Playwright, a page that asks before unloading is left all the same.
    fn dismiss_unheard(&self, page: Page, dialog: Id, kind: &str, message: &str) {
        let accept = kind == "beforeunload";
        let done = if accept { "accepted" } else { "dismissed" };
        let advice = "To answer it, add page.once('dialog', dialog => dialog.accept()) first.";
        self.log().print(
            "notice",
            &format!("The {kind} dialog {message:?} was {done}, since nothing listens for it. {advice}"),
        );
        tokio::spawn(async move { page.context().answer_dialog(dialog, accept, None).await });
    }

    pub(crate) fn open_prompt(&self, prompt: Prompt, element: Locator) {
        self.0.prompts.lock().type_ahead = TypeAhead::default();
        self.0.prompts.lock().open = Some((prompt, element));
        self.refresh_view();
    }

    async fn ask_for_files(self, input: Locator, multiple: bool) {
        let progress = crate::picker::looking();
        let read = async |name: &str| progress.bound(input.attribute(name.to_owned(), &progress)).await.ok().flatten();
        let (accept, is_folder) = (read("accept").await.unwrap_or_default(), read("webkitdirectory").await.is_some());
        self.open_prompt(Prompt::FileChooser { id: next_id(), multiple, accept, is_folder }, input);
    }

    /// Gives the prompt that was open, if it is one that is meant.
    pub(crate) fn close_prompt(&self, is_meant: impl Fn(&Prompt) -> bool) -> Option<Prompt> {
        let (prompt, _) = self.0.prompts.lock().open.take_if(|(prompt, _)| is_meant(prompt))?;
        self.refresh_view();
        Some(prompt)
    }

    /// Whether a field's suggestions are open, and have taken the key.
    pub(crate) async fn press_in_suggestions(&self, key: &str) -> Result<bool> {
        let answer = {
            let open = &mut self.0.prompts.lock().open;
            let Some((Prompt::Suggestions { id, options, active, .. }, _)) = open else { return Ok(false) };
            let last = options.len().saturating_sub(1);
            match key {
                "ArrowDown" => *active = Some(active.filter(|index| *index < last).map_or(0, |index| index + 1)),
                "ArrowUp" => *active = Some(active.and_then(|index| index.checked_sub(1)).unwrap_or(last)),
                "Enter" | "Tab" | "Escape" => {}
                _ => return Ok(false),
            }
            PromptAnswer { id: *id, accept: key != "Escape" && active.is_some(), index: *active, ..Default::default() }
        };
        if key.starts_with("Arrow") {
            self.refresh_view();
            return Ok(true);
        }
        let is_taken = key == "Escape" || (key == "Enter" && answer.accept);
        self.answer_prompt(answer).await.map(|()| is_taken)
    }

    /// Whether a `<select>` list is open, and has taken the key.
    pub(crate) async fn press_in_list(&self, key: &str) -> Result<bool> {
        let shown = self.shown_page().map(|page| page.id());
        let answer = {
            let Prompts { open, type_ahead, .. } = &mut *self.0.prompts.lock();
            let Some((Prompt::Select { id, options, active, .. }, element)) = open else { return Ok(false) };
            if Some(element.page().id()) != shown || matches!(key, "Shift" | "Control" | "Alt" | "ControlOrMeta") {
                return Ok(false);
            }
            let action = type_ahead.press(key, options, *active);
            if let ListAction::MoveTo(index) = action {
                *active = index;
                self.refresh_view();
                return Ok(true);
            }
            PromptAnswer { id: *id, accept: action == ListAction::Choose, index: Some(*active), ..Default::default() }
        };
        self.answer_prompt(answer).await.map(|()| true)
    }

    /// What waits for a person in this tab. A dialog that a listener has taken and left open is theirs to answer too.
    pub(crate) fn prompt_in(&self, page: &Page) -> Option<Prompt> {
        let prompts = self.0.prompts.lock();
        let is_left_open =
            |dialog: &Dialog| prompts.held_dialogs.contains(&dialog.id) || prompts.actor == Actor::Person;
        let dialog = page.dialog().filter(is_left_open);
        let dialog = dialog.map(|Dialog { id, kind, message, default_value }| Prompt::Dialog {
            id,
            asks_for_secret: asks_for_secret(&kind, &message),
            kind,
            message,
            default_value,
        });
        dialog
            .or_else(|| prompts.open.clone().filter(|(_, element)| element.page().id() == page.id()).map(|open| open.0))
    }

    pub async fn answer_prompt(&self, answer: PromptAnswer) -> Result {
        self.set_actor(Actor::Person);
        let pages = self.pages();
        if let Some(page) = pages.iter().find(|page| page.dialog().is_some_and(|dialog| dialog.id == answer.id)) {
            return Ok(page.answer_dialog(answer.accept, answer.text.as_deref()).await?);
        }
        if let Some(result) = self.answer_login(&answer).await {
            return result;
        }
        let open = self.0.prompts.lock().open.take_if(|(prompt, _)| prompt.id() == answer.id);
        let (prompt, element) =
            open.ok_or_else(|| Failure::new(ErrorCode::InvalidRequest, "That prompt is no longer open."))?;
        self.refresh_view();
        let progress = Progress::with_timeout(SETUP_TIMEOUT);
        let apply = async {
            match (prompt, answer.index) {
                _ if !answer.accept => Ok(()),
                (Prompt::Select { options, .. }, Some(index)) if options.get(index).is_some_and(|it| !it.selected) => {
                    let option = OptionQuery { index: index.try_into().ok(), ..OptionQuery::default() };
                    element.select_option(vec![(option, None)], true, &progress).await.map(drop)
                }
                (Prompt::Suggestions { options, .. }, Some(index)) if index < options.len() => {
                    element.fill(&options[index].label, true, &progress).await
                }
                (Prompt::FileChooser { is_folder: true, .. }, _) => {
                    let folder = Files::folder_of(answer.files, element.page().context().browser()).await?;
                    element.set_input_files(folder, &progress).await
                }
                (Prompt::FileChooser { .. }, _) => {
                    element.set_input_files(Files::Payloads(answer.files), &progress).await
                }
                _ => Ok(()),
            }
        };
        crate::input::until_dialog(element.page(), progress.bound(apply)).await
    }
}

/// A message is a sentence, which may go on after the name: "Enter your password to continue".
fn asks_for_secret(kind: &str, message: &str) -> bool {
    let ends = message.match_indices(char::is_whitespace).map(|(end, _)| end).take(50).chain([message.len()]);
    kind == "prompt" && ends.into_iter().any(|end| names_secret(&message[..end]))
}
