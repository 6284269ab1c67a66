//! Hears what a person does in a page, and tells it from our own input.

use crate::bundles::{ENGINE, TOOLKIT};
use crate::cdp::commands::page;
use crate::context::InitScript;
use crate::engine::{ElementId, Op};
use crate::page::ENGINE_WORLD;
use crate::{Context, Credentials, Event, Frame, Id, Page, Preferences, Result, next_id};
use footlight_protocol::Point;
use footlight_protocol::inspect::Assertion;
use footlight_protocol::locator::Step;
use footlight_protocol::test::StepText;
use footlight_protocol::view::{Button, FilePayload};
use futures_util::future::join_all;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;
use ts_rs::TS;

pub(crate) const REPORT_BINDING: &str = "__footlightReport";
/// A page that is busy or shows a dialog must not hold up whoever only wants to have heard it out.
const FLUSH_TIMEOUT: Duration = Duration::from_millis(500);
/// A move through the history this soon after input is taken for the page's doing, and not the toolbar's.
const ECHO_TIME: Duration = Duration::from_secs(1);

tokio::task_local! {
    static BY_PERSON: ();
}

/// Marks the input that `work` sends as a person's, which a recording keeps.
pub async fn by_person<T>(work: impl Future<Output = T>) -> T {
    BY_PERSON.scope((), work).await
}

/// An element as it was before the page's own handlers ran.
#[derive(Debug, Clone, Deserialize, TS)]
pub struct GestureTarget {
    pub element: ElementId,
    /// The picker's first candidate in its document. It does not depend on what the gesture changes.
    pub locator: Vec<Step>,
    /// Its ARIA role, or its tag if it has none.
    pub role: String,
    /// What a person would call it: its name, or else a little of its text. May be empty.
    pub name: String,
}

#[derive(Debug, Clone, Deserialize, TS)]
pub struct Choice {
    pub value: String,
    pub label: String,
}

/// A part of what is typed key by key.
#[derive(Debug, Clone, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[ts(optional_fields)]
pub enum Keystroke {
    /// A click on the target, which gives it the focus or places its caret.
    Click { position: Option<Point>, count: u32 },
    /// Characters, each with its key events.
    Text { text: String, is_secret: bool },
    /// Text that came with no key events, as from a paste.
    Insert { text: String, is_secret: bool },
    /// As `keyboard.press` takes it.
    Key { key: String },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum FactKind {
    /// Its `state` is what the field or the editor holds.
    Field,
    /// Its `state` can follow "is", as `checked` does.
    State,
    /// Its `state` is the text. Its `subject` is the named list or the like that has it, `a message` for a toast or an alert, or empty.
    Text,
}

/// One thing that a document shows. It has no secret, and nothing that only the pointer's place has brought up.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct Fact {
    pub kind: FactKind,
    /// Such as `the "Amount" field`.
    pub subject: String,
    pub state: String,
}

/// One thing that was done. The session merges them into steps: it drops a click that only gave a field the focus,
/// keeps the last of a run of fills on one element, and lets a click with a higher `count` replace the one before it.
#[derive(Debug, Clone, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[ts(optional_fields)]
pub enum Gesture {
    /// Sent just ahead of a gesture whose target it revealed, outermost first.
    Hover { target: GestureTarget },
    Click {
        target: GestureTarget,
        button: Button,
        /// Of `Control`, `Alt`, `Meta` and `Shift`.
        modifiers: Vec<String>,
        count: u32,
        /// Only where the point matters, as on a canvas.
        position: Option<Point>,
        /// Of a long press, in milliseconds.
        delay: Option<f64>,
    },
    /// The field's whole text, after each edit. Sliders, dates and colours too.
    Fill {
        target: GestureTarget,
        value: String,
        is_secret: bool,
        /// It goes on with the secret of the last fill, after a Show button has replaced the field.
        continues_secret: bool,
    },
    /// In place of `Fill`, where that would not do the same. It has all of a run of edits, and is sent after each.
    Keys {
        target: GestureTarget,
        strokes: Vec<Keystroke>,
        /// They go to whatever has the focus, and not to the target.
        by_keyboard: bool,
    },
    /// A key that is not typing, as `keyboard.press` takes it. With no target, nothing has the focus.
    Press { target: Option<GestureTarget>, key: String },
    /// Instead of the click or the key that changed a checkbox or a radio button.
    Check { target: GestureTarget, checked: bool },
    Select {
        target: GestureTarget,
        options: Vec<Choice>,
        /// The labels name these options and no others.
        by_label: bool,
    },
    /// A file input has changed. It has no target if it is hidden or outside the document. `Files` follows.
    Upload { target: Option<GestureTarget>, names: Vec<String> },
    /// The contents, unless they are too large or cannot be read. In a folder, a name is a path that starts with its own.
    Files { files: Option<Vec<FilePayload>>, is_folder: bool },
    /// Instead of the click. Positions are set where the centres would not do.
    Drag {
        target: GestureTarget,
        to: GestureTarget,
        position: Option<Point>,
        to_position: Option<Point>,
        steps: Option<u32>,
    },
    /// Sent just ahead of a key that takes this suggestion, which a replay must wait for.
    Wait { target: GestureTarget },
    /// A drag whose path matters, through these points of the target.
    Draw { target: GestureTarget, points: Vec<Point> },
    /// Sent just ahead of a gesture on an element that exists only once it is scrolled to. With no `list`, the page
    /// scrolls. The wheel turns once by `jump`, and then by `step` until the element is there, `turns` times at most.
    Scroll { list: Option<GestureTarget>, until: GestureTarget, jump: Option<Point>, step: Point, turns: u32 },
}

#[derive(Clone)]
pub enum RecorderEvent {
    /// A person's pointer or focus has come into this frame.
    Arrived {
        frame: Id,
    },
    /// A gesture is under way, and may open a dialog before it is reported.
    GestureBegan,
    Gesture {
        frame: Id,
        gesture: Box<Gesture>,
        is_synthetic: bool,
        replaces: bool,
    },
    /// How a document stood just before a gesture.
    Facts {
        frame: Id,
        facts: Vec<Fact>,
    },
    /// How the document of a step stood a while after it.
    Looked {
        step: Id,
        facts: Vec<Fact>,
    },
    /// An assertion to add, whose code calls its tab `page`.
    Checked {
        page: Id,
        text: StepText,
    },
    /// A person has given the login that the last step's request was asked for.
    LoggedIn(Credentials),
    Browsed {
        page: Id,
        action: Browsing,
    },
    /// What the pages do from here on is no longer a person's doing.
    ScriptActed,
    /// To be cancelled once every step before it has been kept.
    Barrier(tokio_util::sync::CancellationToken),
    Ended,
}

/// A use of the browser's own controls.
#[derive(Debug, Clone)]
pub enum Browsing {
    Open(String),
    Back,
    Forward,
    Reload,
    Close,
}

/// A password field's text, after an edit.
pub struct TypedSecret {
    /// The same for edits that are on the way to one value.
    pub burst: (Id, u64),
    pub label: String,
    pub value: String,
}

/// An assertion that holds now, about something that has changed.
#[derive(Debug, Deserialize, TS)]
pub struct Change {
    pub locator: Vec<Step>,
    /// Such as `Check that the heading "Your cart" is shown`.
    pub words: String,
    #[serde(flatten)]
    pub assertion: Assertion,
}

/// What a document tells the driver of its own accord.
#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
#[ts(optional_fields)]
pub(crate) enum Report {
    /// The pointer or the focus has come into this frame, so the driver can find the way to it while it still exists.
    Arrived,
    /// A gesture may be starting. Some are known only after the page's handlers have run (a click after `mousedown`, a
    /// check after `change`), so a dialog that opens between this and the next gesture belongs to that gesture.
    Began,
    /// From trusted events, whoever caused them. A `synthetic` one is from the engine's own `SelectOption` or
    /// `SetFiles`, which is how a person's answer in the live view reaches the page. One that `replaces` makes the last
    /// step needless, whatever its target.
    Gesture { gesture: Box<Gesture>, synthetic: bool, replaces: Option<bool> },
    /// Sent when a gesture or a turn of the wheel starts, ahead of the page's handlers and of the gesture's report.
    Facts { facts: Vec<Fact> },
    /// From the watcher, which runs in every document, recording or not. Sent on each edit of a secret field, ahead of
    /// the fill. `burst` stays the same while the edits are on the way to one value, and changes once the field has
    /// lost the focus (other than to a Show button), got Enter, or had all its text replaced. `label` is its label,
    /// placeholder, name or id.
    Secret { burst: u64, label: String, value: String },
    /// From the watcher too: where a secret of this document can be read, sent when that changes and before it is
    /// drawn. The boxes are in fractions of the top page's visual viewport with its scrollbars. An empty list is
    /// nowhere, and no list is somewhere in a cross-origin frame. A document that goes away sends no last report.
    Shown { boxes: Option<Vec<footlight_protocol::Rect>> },
    /// The document has changed. It is sent a few times a second at most, and once after the last change.
    Changed,
    /// From the watcher: a gesture has put something on the clipboard.
    Copied,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct NavigationStart {
    frame_id: String,
    url: String,
    navigation_type: String,
}

type SecretKeeper = Box<dyn Fn(TypedSecret) + Send + Sync>;

#[derive(Default)]
pub(crate) struct Listening {
    /// The init script that starts the recorder in each new document.
    script: Mutex<Option<Id>>,
    /// The call with which that does it.
    start_call: Mutex<String>,
    scripted_inputs: AtomicUsize,
    /// Whether the last gesture was kept, and so whether the contents of its files are.
    kept_last: AtomicBool,
    secret_keeper: Mutex<Option<SecretKeeper>>,
}

/// While it lives, the context's gestures are ours and not a person's.
pub(crate) struct ScriptedInput(Page);

impl ScriptedInput {
    /// The acknowledgement of input may overtake the page's report of it.
    pub async fn end(self) {
        self.0.flush().await;
        self.0.frames().iter().for_each(Frame::end_edits);
    }
}

impl Drop for ScriptedInput {
    fn drop(&mut self) {
        self.0.context().listening().scripted_inputs.fetch_sub(1, Ordering::Relaxed);
    }
}

impl Context {
    /// It is called before any later event or reply is seen.
    pub fn keep_secrets_with(&self, keeper: impl Fn(TypedSecret) + Send + Sync + 'static) {
        *self.listening().secret_keeper.lock() = Some(Box::new(keeper));
    }

    pub fn is_recording(&self) -> bool {
        self.listening().script.lock().is_some()
    }

    pub async fn start_recording(&self, preferences: &Preferences) -> Result {
        let id = next_id();
        let call = format!("record({})", json!(preferences));
        let source = format!("{}{}__footlight.{call}", *ENGINE, *TOOLKIT);
        *self.listening().start_call.lock() = call;
        let earlier = self.listening().script.lock().replace(id);
        self.change(|settings| {
            settings.init_scripts.retain(|script| Some(script.id) != earlier);
            settings.init_scripts.push(InitScript { id, page: None, source: source.into(), world: Some(ENGINE_WORLD) });
        })
        .await
    }

    /// Raises `RecorderEvent::Ended` after the last gesture.
    pub async fn stop_recording(&self) {
        self.flush().await;
        let Some(script) = self.listening().script.lock().take() else { return };
        self.emit(&Event::Recorder(RecorderEvent::Ended));
        for frame in self.pages().iter().flat_map(Page::frames) {
            frame.tell_recorder("record(null)");
        }
        let context = self.clone();
        tokio::spawn(async move { context.remove_init_script(script).await });
    }

    /// Returns once what the pages have reported so far has been heard.
    pub async fn flush(&self) {
        join_all(self.pages().iter().map(Page::flush)).await;
    }
}

impl Page {
    /// `None` unless a recording must be kept from the input that is about to be sent.
    pub(crate) fn scripted_input(&self) -> Option<ScriptedInput> {
        (self.context().is_recording() && BY_PERSON.try_with(|()| ()).is_err()).then(|| {
            self.context().listening().scripted_inputs.fetch_add(1, Ordering::Relaxed);
            ScriptedInput(self.clone())
        })
    }

    async fn flush(&self) {
        let sessions: Vec<_> = self.state().frames.iter().map(|frame| frame.session.clone()).collect();
        let answered = join_all(sessions.iter().map(|session| session.run(page::EnableParams::default())));
        tokio::select! {
            _ = tokio::time::timeout(FLUSH_TIMEOUT, answered) => {}
            _ = self.blocked_by_dialog() => {}
        }
    }

    pub(crate) fn on_report(&self, frame: Id, document: Id, payload: &str) {
        let listening = self.context().listening();
        crate::cdp::on(payload, |report| match report {
            Report::Secret { burst, label, value } => {
                if let Some(keep) = &*listening.secret_keeper.lock() {
                    keep(TypedSecret { burst: (document, burst), label, value });
                }
            }
            Report::Changed => self.emit(&Event::PageChanged { page: self.id() }),
            Report::Copied => self.emit(&Event::Copied),
            Report::Shown { boxes } => self.state().shown_secrets.report(frame, boxes),
            _ if !self.context().is_recording() => {}
            Report::Began | Report::Facts { .. } if listening.scripted_inputs.load(Ordering::Relaxed) > 0 => {}
            Report::Began => self.context().emit(&Event::Recorder(RecorderEvent::GestureBegan)),
            Report::Arrived => self.context().emit(&Event::Recorder(RecorderEvent::Arrived { frame })),
            Report::Facts { facts } => self.context().emit(&Event::Recorder(RecorderEvent::Facts { frame, facts })),
            Report::Gesture { gesture, synthetic, replaces } => {
                if !matches!(*gesture, Gesture::Files { .. }) {
                    let is_persons = listening.scripted_inputs.load(Ordering::Relaxed) == 0;
                    listening.kept_last.store(is_persons, Ordering::Relaxed);
                }
                if listening.kept_last.load(Ordering::Relaxed) {
                    self.provoke();
                    self.context().emit(&Event::Recorder(RecorderEvent::Gesture {
                        frame,
                        gesture,
                        is_synthetic: synthetic,
                        replaces: replaces == Some(true),
                    }));
                }
            }
        });
    }

    /// In a browser's own window, a navigation that neither we nor the page asked for came from the toolbar.
    pub(crate) fn on_navigation_start(&self, NavigationStart { frame_id, url, navigation_type }: NavigationStart) {
        let is_ours = std::mem::take(&mut self.state().navigation_ordered);
        let is_window = self.context().is_recording() && !self.context().browser().is_headless();
        if !is_window
            || is_ours
            || frame_id != self.target_id()
            || self.state().navigation_pending
            || !self.is_announced()
        {
            return;
        }
        let action = match navigation_type.as_str() {
            "reload" | "reloadBypassingCache" => Browsing::Reload,
            kind if kind.starts_with("history") && self.unprovoked_time() < ECHO_TIME => return,
            _ => Browsing::Open(url),
        };
        self.context().emit(&Event::Recorder(RecorderEvent::Browsed { page: self.id(), action }));
    }
}

impl Frame {
    /// The last step is no longer what its recorder has last reported, so no later gesture may replace that.
    pub fn end_edits(&self) {
        let context = self.page().context();
        if context.is_recording() {
            self.tell_recorder(&context.listening().start_call.lock());
        }
    }

    fn tell_recorder(&self, call: &str) {
        if let Ok(Some(world)) = self.with(|frame| frame.engine_world.clone()) {
            drop(world.evaluate(format!("globalThis.__footlight?.{call}").into()));
        }
    }

    pub async fn facts(&self) -> Result<Vec<Fact>> {
        self.ask(&Op::Facts).await
    }

    /// Assertions that hold now about what has changed since the last gesture. Their locators are for this document.
    pub async fn changes(&self, preferences: &Preferences, limit: usize) -> Result<Vec<Change>> {
        self.ask(&Op::Changes { preferences: preferences.clone(), limit }).await
    }
}
