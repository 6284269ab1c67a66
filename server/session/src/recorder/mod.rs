//! Turns what a person does into steps. The page engine finds the gestures; this merges them and adds their effects.

mod browsing;
mod effect;
mod effect_tracker;
mod offers;
mod side_effects;
mod uploads;
mod variables;
mod wording;

pub use effect::{Given, StepEffect};
pub use offers::Scene;
pub use side_effects::{SideEffect, SideEffects};
pub use variables::Variables;
pub use wording::{Subject, Wording, on_tab, one_or_list, relative_address};

use crate::picker::looking;
use crate::{Actor, Result, Session};
use effect_tracker::EffectTracker;
use footlight_driver::{Browsing, Context, Event, Frame, Gesture, GestureTarget, Id, RecorderEvent, lasting_id};
use footlight_protocol::locator::Step;
use footlight_protocol::test::StepText;
use footlight_protocol::view::Button;
use std::collections::HashMap;
use tokio::sync::mpsc;

pub enum Recorded {
    /// A step that is new, or a new version of the last one.
    Step { id: Id, text: StepText, scene: Option<Scene> },
    /// In place of any that the step had.
    Effect { step: Id, effect: Option<StepEffect> },
}

pub struct Recorder {
    session: Session,
    context: Context,
    events: mpsc::UnboundedReceiver<(Id, Event)>,
    pub variables: Variables,
    /// Found early, since a gesture may end its frame.
    ways: HashMap<Id, (Frame, Vec<Step>)>,
    /// Of each main frame, as of the event in hand. The page itself may be further on.
    addresses: HashMap<Id, String>,
    last: Option<Last>,
    /// The last step that typed a secret, with its field.
    secret_fill: Option<(Id, Subject)>,
    /// Whether what the pages do now follows from the last step.
    is_person_acting: bool,
    side_effects: SideEffects,
    /// While a gesture has begun and is not reported yet, the answers to the dialogs that it has opened.
    early_dialogs: Option<Vec<SideEffect>>,
    effects: EffectTracker,
    ready: Vec<Recorded>,
    has_ended: bool,
    barrier: Option<tokio_util::sync::DropGuard>,
}

struct Last {
    id: Id,
    kind: Kind,
    /// The frame and the element in it.
    target: Option<(Id, u64)>,
    wording: Wording,
    scene: Scene,
    /// Where the page has gone since.
    moved_to: Option<String>,
    /// The gesture in hand takes its place.
    is_needless: bool,
}

#[derive(Clone, PartialEq)]
enum Kind {
    /// `only_focuses` if typing into the same element makes it needless.
    Click {
        count: u32,
        only_focuses: bool,
    },
    Press,
    Fill,
    /// It adds to what went before, so only the engine can tell what it supersedes.
    Keys,
    Select,
    /// The call that takes the files, up to its opening bracket.
    Upload(String),
    Browse,
    /// It only brings the next step's element about, and has no effect of its own.
    Approach,
    Other,
}

impl Session {
    /// With `opens_page`, the first step goes to where the page is now.
    pub async fn start_recording(&self, variables: Variables, opens_page: bool) -> Result<Recorder> {
        let page = self.page_in_view().await?;
        let (context, mut events) = (page.context().clone(), self.events());
        while events.try_recv().is_ok() {}
        looking().bound(context.start_recording(&self.preferences(&page))).await?;
        let (session, ways, ready) = (self.clone(), HashMap::new(), Vec::new());
        let addresses = context.pages().iter().map(|page| (page.main_frame().id(), page.url())).collect();
        let mut recorder = Recorder {
            session,
            context,
            events,
            variables,
            ways,
            addresses,
            last: None,
            secret_fill: None,
            is_person_acting: false,
            side_effects: SideEffects::default(),
            early_dialogs: None,
            effects: EffectTracker::default(),
            ready,
            has_ended: false,
            barrier: None,
        };
        if opens_page && page.address() != "about:blank" {
            recorder.browse(&page, Browsing::Open(page.address()));
        }
        Ok(recorder)
    }
}

impl Recorder {
    /// `Context::stop_recording` ends the recording.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// The steps that have come or changed, or `None` at the end. The caller has kept them when it asks again.
    pub async fn next(&mut self) -> Option<Vec<Recorded>> {
        self.barrier = None;
        while self.ready.is_empty() && self.barrier.is_none() {
            if self.has_ended {
                return None;
            }
            match self.events.recv().await? {
                (context, _) if context != self.context.id() => {}
                (_, Event::ContextClosed) => return None,
                (_, event) => self.on_event(event).await,
            }
        }
        Some(std::mem::take(&mut self.ready))
    }

    async fn on_event(&mut self, event: Event) {
        match event {
            Event::Recorder(event) => self.on_recorder_event(event).await,
            Event::FrameNavigated { frame, url, new_document, .. } => self.navigated(frame, url, new_document),
            // The answer to a dialog belongs to the step that opened it, whatever has come between.
            event if self.is_person_acting || matches!(event, Event::DialogClosed { .. }) => {
                let is_on_element = self.last.as_ref().is_some_and(|last| last.target.is_some());
                let Some(effect) = self.side_effects.collect(&self.session, &event, is_on_element) else { return };
                match &mut self.early_dialogs {
                    Some(early) if matches!(effect, SideEffect::Dialog { .. }) => early.push(effect),
                    _ => self.add_effects(vec![effect]),
                }
            }
            _ => {}
        }
    }

    async fn on_recorder_event(&mut self, event: RecorderEvent) {
        match event {
            RecorderEvent::Arrived { frame } => {
                let earlier = self.ways.remove(&frame);
                if self.way(frame).await.is_none() {
                    self.ways.extend(earlier.map(|way| (frame, way)));
                }
            }
            RecorderEvent::Gesture { is_synthetic: true, .. } if self.session.actor() != Actor::Person => {}
            RecorderEvent::Gesture { frame: id, gesture, replaces, .. } => match self.way(id).await {
                Some((frame, way)) => self.gesture(&frame, &way, *gesture, replaces),
                None => self.session.log().print("notice", "A step was not recorded: its frame was gone too soon."),
            },
            RecorderEvent::Browsed { page, action: Browsing::Close } => self.close(page),
            RecorderEvent::Browsed { page, action } => {
                if let Ok(page) = self.context.page(page) {
                    self.browse(&page, action);
                }
            }
            RecorderEvent::Barrier(passed) => self.barrier = Some(passed.drop_guard()),
            RecorderEvent::GestureBegan => {
                self.is_person_acting = true;
                self.early_dialogs.get_or_insert_default();
            }
            RecorderEvent::Facts { frame, facts } => self.ready.extend(self.effects.reported(frame, facts).await),
            RecorderEvent::Looked { step, facts } => self.ready.extend(self.effects.looked(step, &facts)),
            RecorderEvent::Checked { page, text } => {
                if let Ok(page) = self.context.page(page) {
                    let code = on_tab(&text.code, &self.tab_variable(&page));
                    self.add_finished(&text.description, code);
                }
            }
            RecorderEvent::LoggedIn(login) => {
                let secret = self.session.secrets().name_of(&login.password);
                self.amend(|wording| wording.log_in_first(&login, &secret));
            }
            RecorderEvent::ScriptActed => {
                self.is_person_acting = false;
                self.effects.let_go();
            }
            RecorderEvent::Ended => {
                self.ready.extend(self.effects.look().await);
                self.effects.let_go();
                self.has_ended = true;
            }
        }
    }

    fn add_effects(&mut self, effects: Vec<SideEffect>) {
        if let Some(last) = self.last.as_ref().filter(|last| last.kind == Kind::Keys && !effects.is_empty()) {
            last.scene.frame.end_edits();
        }
        let mut variables = std::mem::take(&mut self.variables);
        self.amend(|wording| {
            for effect in effects {
                wording.add(effect, &mut variables);
            }
        });
        self.variables = variables;
    }

    async fn way(&mut self, id: Id) -> Option<(Frame, Vec<Step>)> {
        if let Some(known) = self.ways.get(&id) {
            return Some(known.clone());
        }
        let frame = self.context.frame(id).ok()?;
        let way = looking().bound(frame.way(&self.session.preferences(frame.page()))).await.ok()?;
        self.ways.insert(id, (frame.clone(), way.clone()));
        Some((frame, way))
    }

    fn navigated(&mut self, frame: Id, url: String, new_document: bool) {
        let is_main = self.context.frame(frame).is_ok_and(|frame| frame.parent().is_none());
        if new_document {
            self.effects.document_changed(frame);
        }
        if let Some(last) = &mut self.last {
            // A new document numbers its elements anew.
            last.target.take_if(|(own, _)| new_document && *own == frame);
            if self.is_person_acting
                && last.scene.frame.page().main_frame().id() == frame
                && !matches!(last.kind, Kind::Fill | Kind::Keys)
            {
                last.moved_to = Some(url.clone()).filter(|url| *url != last.scene.url);
            }
        }
        self.addresses.extend(is_main.then_some((frame, url)));
    }

    fn gesture(&mut self, frame: &Frame, way: &[Step], gesture: Gesture, replaces: bool) {
        let page = self.tab_variable(frame.page());
        let subject = |target: &GestureTarget| Subject::of(&page, way, target);
        let mut secret_field = None;
        let (kind, wording, target) = match gesture {
            Gesture::Hover { target } => (Kind::Approach, subject(&target).hover(), Some(target)),
            Gesture::Click { target, delay: Some(delay), .. } => {
                (Kind::Other, subject(&target).long_press(delay), Some(target))
            }
            Gesture::Click { target, button, modifiers, count, position, .. } => {
                let only_focuses = button == Button::Left && modifiers.is_empty() && target.role != "combobox";
                (
                    Kind::Click { count, only_focuses },
                    subject(&target).click(button, &modifiers, count, position),
                    Some(target),
                )
            }
            Gesture::Fill { target, value, is_secret, continues_secret } => {
                let secret = is_secret.then(|| self.session.secrets().name_of(&value));
                if let Some((id, field)) = self.secret_fill.as_ref().filter(|_| continues_secret) {
                    let wording = field.fill(&value, secret.as_deref());
                    let text = StepText { description: wording.description(), code: wording.code(&page) };
                    return self.ready.push(Recorded::Step { id: *id, text, scene: None });
                }
                secret_field = is_secret.then(|| subject(&target));
                (Kind::Fill, subject(&target).fill(&value, secret.as_deref()), Some(target))
            }
            Gesture::Keys { target, strokes, by_keyboard } => {
                let secret_name = |value: &str| self.session.secrets().name_of(value);
                (Kind::Keys, subject(&target).keys(&strokes, by_keyboard.then_some(&page), secret_name), Some(target))
            }
            Gesture::Wait { target } => (Kind::Approach, subject(&target).wait(), Some(target)),
            Gesture::Draw { target, points } => (Kind::Other, subject(&target).draw(&page, &points), Some(target)),
            Gesture::Scroll { list, until, jump, step, turns } => {
                let list = list.as_ref().map(subject);
                (Kind::Approach, subject(&until).scroll_to(&page, list.as_ref(), jump, step, turns), Some(until))
            }
            Gesture::Press { target: Some(target), key } => (Kind::Press, subject(&target).press(&key), Some(target)),
            Gesture::Press { target: None, key } => (Kind::Press, Wording::key(&page, &key), None),
            Gesture::Check { target, checked } => (Kind::Other, subject(&target).check(checked), Some(target)),
            Gesture::Select { target, options, by_label } => {
                (Kind::Select, subject(&target).select(&options, by_label), Some(target))
            }
            Gesture::Drag { target, to, position, to_position, steps } => {
                (Kind::Other, subject(&target).drag(&subject(&to), position, to_position, steps), Some(target))
            }
            Gesture::Upload { target, names } => {
                return self.upload(frame, target.as_ref().map(|it| (it.element, subject(it))), &names);
            }
            Gesture::Files { files, is_folder } => return self.keep_files(files.as_deref(), is_folder),
        };
        if let Some(last) =
            self.last.as_mut().filter(|last| replaces && last.target.is_some_and(|it| it.0 == frame.id()))
        {
            last.is_needless = true;
        }
        self.add(frame, kind, target.map(|target| target.element), wording);
        if let Some((last, field)) = self.last.as_ref().zip(secret_field) {
            self.secret_fill = Some((last.id, field));
        }
    }

    fn add_finished(&mut self, description: &str, code: String) {
        self.last.take().inspect(|last| last.scene.frame.end_edits());
        self.effects.let_go();
        self.ready.push(Recorded::Step {
            id: lasting_id(),
            text: StepText { description: description.to_owned(), code },
            scene: None,
        });
    }

    fn add(&mut self, frame: &Frame, kind: Kind, element: Option<u64>, wording: Wording) {
        let target = element.map(|element| (frame.id(), element));
        let is_superseded = |last: &Last| {
            let follows = match (&last.kind, &kind) {
                (Kind::Fill, Kind::Fill)
                | (Kind::Select, Kind::Select)
                | (Kind::Click { .. } | Kind::Press, Kind::Upload(_)) => true,
                (Kind::Click { only_focuses, .. }, Kind::Fill) => *only_focuses,
                (Kind::Click { count: earlier, .. }, Kind::Click { count, .. }) => *count == earlier + 1,
                _ => false,
            };
            let is_absorbed = last.is_needless || (follows && target.is_some() && last.target == target);
            is_absorbed && last.wording.is_plain() && last.moved_to.is_none()
        };
        if let Some(last) =
            self.last.as_ref().filter(|last| kind == Kind::Browse || last.scene.frame.id() != frame.id())
        {
            last.scene.frame.end_edits();
        }
        let (id, scene) = match self.last.take().filter(is_superseded) {
            Some(last) => (last.id, last.scene),
            None => {
                let page = self.variables.of_tab(frame.page().id()).unwrap_or("page").to_owned();
                let url =
                    self.addresses.get(&frame.page().main_frame().id()).cloned().unwrap_or_else(|| frame.page().url());
                (lasting_id(), Scene { frame: frame.clone(), page, url })
            }
        };
        if matches!(kind, Kind::Browse | Kind::Approach) {
            self.effects.let_go();
            self.ready.push(Recorded::Effect { step: id, effect: None });
        } else {
            self.effects.follow(id, frame);
        }
        self.last = Some(Last { id, kind, target, wording, scene, moved_to: None, is_needless: false });
        self.is_person_acting = true;
        let early = self.early_dialogs.take().unwrap_or_default();
        self.add_effects(early);
    }

    fn amend(&mut self, change: impl FnOnce(&mut Wording)) {
        let Some(Last { id, wording, scene, .. }) = &mut self.last else { return };
        change(wording);
        let text = StepText { description: wording.description(), code: wording.code(&scene.page) };
        self.ready.push(Recorded::Step { id: *id, text, scene: Some(scene.clone()) });
    }
}
