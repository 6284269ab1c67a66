//! One tab.

mod console;
mod dialog;
mod frame;
mod frame_events;
mod navigation;
mod pdf;
mod screencast;
mod screenshot;
mod settings;
mod shown_secrets;
mod state;
mod targets;
mod traffic;

pub(crate) use console::ConsoleCalled;
pub use dialog::Dialog;
pub use frame::Frame;
pub(crate) use frame_events::{ENGINE_WORLD, WorldCreated};
pub use navigation::History;
pub use pdf::PdfOptions;
pub use screencast::Picture;
pub use screenshot::ScreenshotOptions;
pub use settings::ChooserHold;
pub(crate) use state::PageState;

use crate::browser::TargetInfo;
use crate::cdp::Session;
use crate::cdp::commands::{heap_profiler, page, runtime, target};
use crate::watched::Watched;
use crate::world::World;
use crate::{Context, Error, Event, Id, Result, next_id};
use footlight_protocol::Size;
use parking_lot::MutexGuard;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

#[derive(Clone)]
pub struct Page(Arc<Shared>);

struct Shared {
    id: Id,
    main_frame: Id,
    target_id: String,
    context: Context,
    session: Session,
    opener: Option<Id>,
    /// Ours alone: it raises no events, and its requests never reach the network.
    hidden: bool,
    /// Whether subscribers have been told of it.
    announced: AtomicBool,
    state: Watched<PageState>,
}

impl Page {
    /// Takes charge of a new tab, which waits for its set-up.
    pub(crate) fn attach(context: &Context, session: Session, info: TargetInfo) {
        let opener = context.all_pages().into_iter().find(|page| Some(page.target_id()) == info.opener_id.as_deref());
        let main_frame = next_id();
        let mut state = PageState::new(main_frame, &info, &session);
        state.overrides.extend(
            opener
                .as_ref()
                .and_then(|opener| opener.state().popup_size.take())
                .map(|size| ("viewport".to_owned(), size)),
        );
        let page = Self(Arc::new(Shared {
            id: next_id(),
            main_frame,
            context: context.clone(),
            hidden: context.settings().hiding_pages && opener.is_none(),
            opener: opener.map(|opener| opener.id()),
            announced: false.into(),
            state: Watched::new(state),
            target_id: info.target_id,
            session: session.clone(),
        }));
        context.add_page(page.clone());
        page.set_up_document_target(session);
    }

    pub fn id(&self) -> Id {
        self.0.id
    }

    pub fn context(&self) -> &Context {
        &self.0.context
    }

    pub fn opener(&self) -> Option<Id> {
        self.0.opener
    }

    pub fn target_id(&self) -> &str {
        &self.0.target_id
    }

    pub(crate) fn session(&self) -> &Session {
        &self.0.session
    }

    pub(crate) fn is_hidden(&self) -> bool {
        self.0.hidden
    }

    pub(crate) fn state(&self) -> MutexGuard<'_, PageState> {
        self.0.state.lock()
    }

    /// Changes the state, and wakes whoever waits on it.
    pub(crate) fn update<T>(&self, change: impl FnOnce(&mut PageState) -> T) -> T {
        self.0.state.update(change)
    }

    /// Waits until `check` gives an answer. Fails if the page closes or crashes first.
    pub(crate) async fn wait<T>(&self, mut check: impl FnMut(&mut PageState) -> Option<Result<T>>) -> Result<T> {
        self.0.state.wait(|state| state.ended.clone().map(Err).or_else(|| check(state))).await
    }

    /// Waits for the page to close or crash, and says which.
    pub async fn ended(&self) -> Error {
        self.wait(|_| None::<Result>).await.err().unwrap_or(Error::Closed)
    }

    pub(crate) fn emit(&self, event: &Event) {
        // A popup's first request may have to be routed before there is a page to tell of.
        let is_traffic = matches!(
            event,
            Event::Request { .. }
                | Event::Route { .. }
                | Event::Response { .. }
                | Event::RequestFinished { .. }
                | Event::RequestFailed { .. }
        );
        // What a snapshot fetches, or fails to, is nothing that its page has done.
        if self.0.context.is_past() && (is_traffic || matches!(event, Event::Console { .. })) {
            return;
        }
        if self.is_announced() || (is_traffic && !self.0.hidden) {
            self.0.context.emit(event);
        }
    }

    pub(crate) fn is_announced(&self) -> bool {
        self.0.announced.load(Ordering::Relaxed)
    }

    pub(crate) fn announcement(&self) -> Event {
        let viewport = self.viewport();
        let frames = self.state().frames.iter().map(state::FrameState::facts).collect();
        Event::Page { page: self.0.id, opener: self.0.opener, viewport, frames }
    }

    fn announce(&self) {
        if !self.0.hidden && !self.0.announced.swap(true, Ordering::Relaxed) {
            self.0.context.emit(&self.announcement());
        }
        self.update(|state| state.has_document = true);
    }

    pub(crate) async fn ready(&self) -> Result {
        self.wait(|state| state.set_up.clone().filter(|set_up| set_up.is_err() || state.has_document)).await
    }

    pub fn main_frame(&self) -> Frame {
        Frame::new(self.clone(), self.0.main_frame)
    }

    /// The main frame first.
    pub fn frames(&self) -> Vec<Frame> {
        self.state().frames.iter().map(|frame| Frame::new(self.clone(), frame.id)).collect()
    }

    pub(crate) fn frame(&self, id: Id) -> Option<Frame> {
        self.state().frame(id).map(|_| Frame::new(self.clone(), id))
    }

    pub fn frame_by_cdp_id(&self, cdp_id: &str) -> Option<Frame> {
        self.state().frame_by_cdp_id(cdp_id).map(|frame| Frame::new(self.clone(), frame.id))
    }

    pub(crate) async fn worker_world(&self, id: Id) -> Result<World> {
        self.wait(|state| match state.workers.iter().find(|worker| worker.id == id) {
            Some(worker) => worker.world.clone().filter(|_| worker.is_loaded).map(Ok),
            None => Some(Err(Error::Closed)),
        })
        .await
    }

    pub(crate) fn has_worker(&self, id: Id) -> bool {
        self.state().workers.iter().any(|worker| worker.id == id)
    }

    pub fn url(&self) -> String {
        self.main_frame().url()
    }

    /// The address for an address bar: the one that was asked for, when an error page stands in for it.
    pub fn address(&self) -> String {
        let unreachable = self.state().unreachable_url.clone();
        unreachable.unwrap_or_else(|| self.url())
    }

    pub fn is_loading(&self) -> bool {
        self.state().loading
    }

    pub fn is_crashed(&self) -> bool {
        matches!(self.state().ended, Some(Error::Crashed))
    }

    /// Notes that the page may just have been made to start something, such as an animation.
    pub(crate) fn provoke(&self) {
        self.state().provoked = std::time::Instant::now();
    }

    pub(crate) fn unprovoked_time(&self) -> Duration {
        self.state().provoked.elapsed()
    }

    /// Sends an input event at once.
    pub(crate) fn send_input(&self, event: crate::cdp::Command) -> impl Future<Output = Result> + use<> {
        let (page, scripted) = (self.clone(), self.scripted_input());
        let delivered = self.0.session.run(event);
        async move {
            let result = delivered.await.inspect(|()| page.provoke());
            if let Some(scripted) = scripted {
                scripted.end().await;
            }
            result
        }
    }

    pub async fn responds(&self) -> bool {
        self.target_responds(self.session()).await
    }

    async fn target_responds(&self, session: &Session) -> bool {
        let answer = self.state().targets.iter_mut().find(|it| it.session == *session).map(|it| it.responds());
        match answer {
            Some(answer) => answer.await,
            None => false,
        }
    }

    pub fn viewport(&self) -> Option<Size> {
        self.options().viewport
    }

    pub async fn bring_to_front(&self) -> Result {
        self.0.session.run(page::BringToFrontParams::default()).await
    }

    pub async fn collect_garbage(&self) -> Result {
        self.0.session.run(heap_profiler::CollectGarbageParams::default()).await
    }

    /// Ends any script that keeps one of the page's processes from answering within `patience`. Says whether it did.
    pub async fn end_runaway_scripts(&self, patience: Duration) -> bool {
        let sessions: Vec<_> = self.state().targets.iter().map(|target| target.session.clone()).collect();
        let mut has_ended_one = false;
        for session in sessions {
            let probe = session.run(runtime::EvaluateParams::new("0"));
            if tokio::time::timeout(patience, probe).await.is_err() && self.dialog().is_none() {
                session.fire(runtime::TerminateExecutionParams::default());
                // A page that is navigating does not answer either, with no script to blame.
                has_ended_one |= !self.is_loading();
            }
        }
        has_ended_one
    }

    /// With `run_before_unload` the page may refuse, so this does not wait.
    pub async fn close(&self, run_before_unload: bool) -> Result {
        if run_before_unload {
            self.0.session.fire(page::CloseParams::default());
            return Ok(());
        }
        self.state().is_unwanted = true;
        // Chromium drops a request to close that meets a navigation's commit, so it is repeated.
        while self.0.context.page(self.0.id).is_ok() {
            let changed = self.0.state.next_update();
            self.0.context.browser().session().fire(target::CloseTargetParams::new(self.0.target_id.clone()));
            let _ = tokio::time::timeout(Duration::from_secs(1), changed).await;
        }
        Ok(())
    }

    pub(crate) fn did_close(&self, why: &Error) {
        // A popup that its opener closes at once has still been opened.
        if self.opener().is_some_and(|opener| self.0.context.page(opener).is_ok()) && !self.state().is_unwanted {
            self.announce();
        }
        self.0.context.remove_page(self.0.id);
        self.end(why);
        self.emit(&Event::PageClosed { page: self.0.id });
    }

    fn did_crash(&self) {
        self.0.context.note_crash(self);
        self.end(&Error::Crashed);
        self.emit(&Event::PageCrashed { page: self.0.id });
    }

    fn end(&self, why: &Error) {
        let (targets, held) = self.update(|state| {
            // A crashed tab is closed soon after, perhaps before each of its calls has heard of the crash.
            state.ended.get_or_insert_with(|| why.clone());
            state.pictures = None;
            state.dialog = None;
            (std::mem::take(&mut state.targets), std::mem::take(&mut state.locator_handlers))
        });
        // Handlers refer back to the page, and dropping one may lock it.
        drop(held);
        targets.iter().for_each(|target| target.session.end(why.clone()));
    }
}
