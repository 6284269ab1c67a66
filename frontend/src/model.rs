//! What the console knows. The server's events write it, and the panels read it.

use crate::call_log::LogModel;
use crate::connection::{self, Incoming};
use crate::console::ConsoleModel;
use crate::inspect::InspectorModel;
use crate::toasts::{Toasts, Tone};
use footlight_protocol::Failure;
use footlight_protocol::Size;
use footlight_protocol::goal::GoalView;
use footlight_protocol::message::{Event, JOURNAL_LENGTH, entry_to_drop};
use footlight_protocol::methods::{self, Method, Request};
use footlight_protocol::test::{SessionSummary, TestView};
use footlight_protocol::view::{Browse, ViewState};
use leptos::prelude::*;
use leptos::task::spawn_local;
use std::rc::Rc;

const DEFAULT_SESSION: &str = "default";

#[derive(Clone, Copy, PartialEq)]
pub enum Link {
    Opening,
    Open,
    Lost,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Panel {
    Source,
    CallLog,
    Timeline,
    Test,
    Autopilot,
    Inspect,
}

#[derive(Clone, Copy)]
pub struct Model {
    pub link: RwSignal<Link>,
    /// Where the demo shop is, if the examples can run.
    pub shop: RwSignal<Option<String>>,
    pub view: RwSignal<ViewState>,
    /// An object URL. It changes whenever the page looks different.
    pub picture: RwSignal<Option<String>>,
    /// For a change that the picture may not show.
    page_changes: Trigger,
    pub page_size: RwSignal<Size>,
    pub panel: RwSignal<Panel>,
    pub session: RwSignal<String>,
    pub sessions: RwSignal<Vec<SessionSummary>>,
    pub test: RwSignal<TestView>,
    pub goal: RwSignal<GoalView>,
    /// The first hold brings up the Source tab, and later ones leave the panel alone.
    has_been_held: StoredValue<bool>,
    pub toasts: Toasts,
    pub log: LogModel,
    pub console: ConsoleModel,
    pub inspector: InspectorModel,
    pub timeline: crate::timeline::TimelineModel,
}

pub fn use_model() -> Model {
    expect_context()
}

impl Model {
    pub fn connect() -> Self {
        let toasts = Toasts::default();
        let model = Self {
            link: RwSignal::new(Link::Opening),
            shop: RwSignal::default(),
            view: RwSignal::default(),
            picture: RwSignal::default(),
            page_changes: Trigger::new(),
            page_size: RwSignal::new(Size { width: 1280, height: 720 }),
            panel: RwSignal::new(Panel::CallLog),
            session: RwSignal::new(crate::browser::load("session").unwrap_or_else(|| DEFAULT_SESSION.to_owned())),
            sessions: RwSignal::default(),
            test: RwSignal::default(),
            goal: RwSignal::default(),
            has_been_held: StoredValue::new(false),
            toasts,
            log: LogModel::default(),
            console: ConsoleModel::new(toasts),
            inspector: InspectorModel::default(),
            timeline: Default::default(),
        };
        connection::open(Rc::new(move |incoming| model.receive(incoming)));
        model
    }

    fn receive(self, incoming: Incoming) {
        match incoming {
            Incoming::Connected => spawn_local(self.watch()),
            Incoming::Event(Event::SessionClosed {}) => {
                self.console.leave_session();
                crate::browser::save_draft(crate::console::DRAFT, "");
                spawn_local(self.watch());
            }
            Incoming::Event(Event::Test(test)) => self.show_test(*test),
            Incoming::Event(Event::Goal(goal)) => self.show_goal(*goal),
            Incoming::Event(Event::History { entries }) => self.console.set_history(entries),
            Incoming::Event(Event::Sessions { sessions }) => self.sessions.set(sessions),
            Incoming::Event(Event::PageError { .. }) => {}
            Incoming::Event(Event::PageChanged {}) => self.page_changes.notify(),
            Incoming::Lost => self.link.set(Link::Lost),
            Incoming::Picture(size, jpeg) => self.show_picture(size, &jpeg),
            Incoming::Event(Event::View(view)) => self.view.set(*view),
            Incoming::Event(Event::CallLog { entries, reset }) => self.log.merge(entries, reset),
            Incoming::Event(Event::PageMessages { entries, reset }) => {
                self.inspector.messages.merge(entries, reset, |it| it.id, |it| it.is_error())
            }
            Incoming::Event(Event::PageRequests { entries, reset }) => {
                self.inspector.requests.merge(entries, reset, |it| it.id, |it| it.has_failed())
            }
        }
    }

    async fn watch(self) {
        let watch = async |session: String| {
            connection::use_session(&session);
            connection::call(methods::Watch { pictures: Some(true) }).await
        };
        let mut watched = watch(self.session.get_untracked()).await;
        if watched.as_ref().is_err_and(|failure| failure.code == footlight_protocol::ErrorCode::InvalidRequest) {
            self.forget_session(DEFAULT_SESSION);
            watched = watch(DEFAULT_SESSION.to_owned()).await;
        }
        if let Ok(facts) = watched {
            self.shop.set(facts.shop_url);
            self.link.set(Link::Open);
            crate::autopilot::restore_choice().await;
        }
    }

    /// Makes the effect that calls it follow the page.
    pub fn track_page(self) {
        self.picture.track();
        self.page_changes.track();
    }

    pub fn switch_session(self, id: &str) {
        self.forget_session(id);
        spawn_local(self.watch());
    }

    /// Clears what belongs to the session that is left.
    fn forget_session(self, next: &str) {
        crate::browser::save("session", &next);
        self.session.set(next.to_owned());
        self.picture.set(None);
        self.console.leave_session();
        self.inspector.forget_pick();
        self.timeline.list.set(Default::default());
    }

    fn show_test(self, test: TestView) {
        let known = self.test.read_untracked().halt.as_ref().map(|halt| halt.id);
        if let Some(halt) = test.halt.as_ref().filter(|halt| Some(halt.id) != known) {
            if !halt.code.is_empty() {
                self.console.offer(&halt.code);
            }
            if !std::mem::replace(&mut *self.has_been_held.write_value(), true) {
                self.panel.set(Panel::Source);
            }
            self.console.last.set(halt.error.clone().map(|failure| (halt.code.clone(), Err(failure))));
        }
        if test.debug.is_none() && self.panel.get_untracked() == Panel::Source {
            self.panel.set(Panel::CallLog);
        }
        // The error of a hold is no longer the console's to show once the test has gone on.
        if test.halt.is_none() && known.is_some() {
            self.console.last.set(None);
        }
        self.test.set(test);
    }

    /// A question must be seen, or the autopilot waits in vain.
    fn show_goal(self, goal: GoalView) {
        if goal.question.is_some() && goal.question != self.goal.read_untracked().question {
            self.panel.set(Panel::Autopilot);
        }
        self.goal.set(goal);
    }

    fn show_picture(self, size: Size, jpeg: &js_sys::Uint8Array) {
        let options = web_sys::BlobPropertyBag::new();
        options.set_type("image/jpeg");
        let blob = web_sys::Blob::new_with_u8_array_sequence_and_options(&js_sys::Array::of1(jpeg), &options);
        let url = blob.and_then(|blob| web_sys::Url::create_object_url_with_blob(&blob)).ok();
        if let Some(old) = std::mem::replace(&mut *self.picture.write(), url) {
            // It may still be loading.
            set_timeout(move || drop(web_sys::Url::revoke_object_url(&old)), std::time::Duration::from_secs(1));
        }
        if self.page_size.get_untracked() != size {
            self.page_size.set(size);
        }
    }

    /// Sends a request, and shows a failure as a toast.
    pub fn act(self, request: impl Into<Request>) {
        self.await_reply(connection::call_any(request.into()), drop);
    }

    pub fn act_then<M: Method + Into<Request> + 'static>(
        self,
        params: M,
        on_success: impl FnOnce(M::Result) + 'static,
    ) {
        self.await_reply(connection::call(params), on_success);
    }

    fn await_reply<T>(
        self,
        reply: impl Future<Output = Result<T, Failure>> + 'static,
        on_success: impl FnOnce(T) + 'static,
    ) {
        spawn_local(async move {
            match reply.await {
                Ok(result) => on_success(result),
                Err(failure) if failure.code == footlight_protocol::ErrorCode::Cancelled => {}
                Err(failure) => self.toasts.show(Tone::Error, failure.message),
            }
        });
    }

    pub fn browse(self, command: Browse) {
        self.act(methods::Browse(command));
    }
}

/// Our copy of one of the server's bounded lists, oldest first. A change to one row redraws only that row.
pub struct Rows<T: 'static>(RwSignal<Vec<(u64, ArcRwSignal<T>)>>);

impl<T> Clone for Rows<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Rows<T> {}

impl<T: Send + Sync> Default for Rows<T> {
    fn default() -> Self {
        Self(RwSignal::default())
    }
}

impl<T: Send + Sync> Rows<T> {
    pub fn merge(self, changed: Vec<T>, reset: bool, id_of: fn(&T) -> u64, is_error: fn(&T) -> bool) {
        self.0.update(|rows| {
            // A restarted server counts its ids afresh, so a row that is kept by id must take the new content.
            if reset {
                rows.retain(|(id, _)| changed.iter().any(|item| id_of(item) == *id));
            }

            for item in changed {
                match rows.binary_search_by_key(&id_of(&item), |(id, _)| *id) {
                    Ok(known) => rows[known].1.set(item),
                    Err(place) => rows.insert(place, (id_of(&item), ArcRwSignal::new(item))),
                }
            }
            while rows.len() > JOURNAL_LENGTH {
                rows.remove(entry_to_drop(rows.iter().map(|(_, row)| row.with_untracked(is_error))));
            }
        });
    }

    pub fn get(self) -> Vec<(u64, ArcRwSignal<T>)> {
        self.0.get()
    }

    /// At most `count` of them, newest first.
    pub fn newest(self, count: usize) -> Vec<(u64, ArcRwSignal<T>)> {
        self.0.with(|rows| rows.iter().rev().take(count).cloned().collect())
    }

    pub fn len(self) -> usize {
        self.0.with(Vec::len)
    }

    pub fn is_empty(self) -> bool {
        self.0.with(Vec::is_empty)
    }
}
