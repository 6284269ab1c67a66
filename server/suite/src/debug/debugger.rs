//! What the debugger knows of a run, and how it follows that while nothing is held.

use super::call_log::TestLog;
use super::fixes::Retry;
use super::holds::Held;
use super::sources::{RevisedLine, Sources};
use crate::Workbench;
use crate::playwright::messages::{Breakpoint, Call, Message, Push, StackFrame, TestRef};
use crate::playwright::{Link, page_of};
use crate::run::TestStatus;
use footlight_driver::Id;
use footlight_protocol::debug::{DebugView, Halt, SourceLine};
use footlight_session::{Lease, Owner, Result, Session};
use parking_lot::Mutex;
use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

/// For the last state of the run to reach those who watch it.
const FAREWELL_TIME: Duration = Duration::from_millis(120);

/// Its project and its titles, which unlike its id stay the same from one run to the next.
type TestName = (String, Vec<String>);

pub enum DebugEvent<'a> {
    /// From now on this is the session to show.
    Shown(&'a Arc<Workbench>),
    Halted(&'a Halt),
    Notice(&'a str),
}

pub struct Debugger {
    /// Its session is a guest in the run's browsers.
    pub(super) home: Arc<Workbench>,
    listener: Box<dyn Fn(DebugEvent) + Send + Sync>,
    pub(super) state: Mutex<State>,
    /// Tests of several workers are held one after another.
    pub(super) turn: tokio::sync::Mutex<()>,
    pub(super) changed: watch::Sender<()>,
}

pub(super) struct State {
    command: String,
    pub sources: Sources,
    /// The lines whose failures are let through.
    pub let_through: Vec<StackFrame>,
    /// The tests that the command has chosen and that have not passed, in any of its runs.
    unpassed: HashSet<TestName>,
    /// As that, for a runner that only counts them: a rerun has left some behind.
    pub has_left_tests: bool,
    ending: Option<String>,
    pub run: RunState,
}

/// It starts afresh at a rerun.
#[derive(Default)]
pub(super) struct RunState {
    pub stop: CancellationToken,
    pub processes: HashMap<Id, Process>,
    /// The process whose page is in the live view.
    pub followed: Option<Id>,
    pub test: Option<TestRef>,
    pub stack: Vec<SourceLine>,
    pub held: Option<Held>,
    /// While a test is running, nobody else may act on its page.
    pub lease: Option<Lease>,
    pub rerun: Option<Rerun>,
    /// Why a pass would not be one, each with the id of its test.
    pub objections: Vec<(Option<String>, String)>,
    /// The origins of the locators that have worked as they were written.
    pub used: HashSet<RevisedLine>,
    /// The origins that have been mended in the source, each with its test and the revision that this made.
    pub saved: Vec<(Option<String>, RevisedLine, usize)>,
    pub wants_pause: bool,
    pub was_helped: bool,
    /// By Playwright's id.
    chosen: HashMap<String, TestName>,
    pub notice: Option<String>,
}

pub(super) struct Process {
    link: Link,
    /// That of the sources when it began.
    pub revision: usize,
    pub log: TestLog,
    /// By the id of the call.
    pub retries: HashMap<u64, Retry>,
}

pub struct Rerun {
    /// With none, the whole command runs again.
    pub test: Option<TestRef>,
}

impl State {
    pub fn title_of(&self, test: Option<&TestRef>) -> String {
        test.map_or_else(|| self.command.clone(), |test| test.titles.join(" › "))
    }

    /// The frames as they are in the files now.
    pub fn current(&mut self, link: Option<Id>, frames: &[StackFrame]) -> Vec<StackFrame> {
        let process = link.and_then(|link| self.run.processes.get(&link));
        let revision = process.map_or(self.sources.revision(), |process| process.revision);
        frames.iter().map(|frame| self.sources.current(frame, revision)).collect()
    }

    pub fn send_breakpoints(&self) {
        for process in self.run.processes.values() {
            process.link.send(None, &Push::Breakpoints(self.sources.breakpoints(process.revision)));
        }
    }

    pub fn ask_to_pause(&mut self) {
        let followed = self.run.followed.and_then(|link| self.run.processes.get(&link));
        match followed {
            _ if self.run.held.is_some() => {}
            Some(process) => process.link.send(None, &Push::Pause {}),
            None => self.run.wants_pause = true,
        }
    }

    /// A call that ran on the locator as it was may pass where the saved one would fail.
    fn stale_uses(&self) -> Vec<(Option<String>, String)> {
        let objection = |(test, saved, revision): &(Option<String>, RevisedLine, usize)| {
            let line = self.sources.line_now(saved);
            let is_stale = |used: &RevisedLine| {
                used.file == saved.file && used.revision < *revision && self.sources.line_now(used) == line
            };
            let place = self.sources.place(&saved.file, line);
            let text =
                format!("the locator at {place} is saved, but other calls have used it as it was. Run the test again.");
            self.run.used.iter().any(is_stale).then(|| (test.clone(), text))
        };
        self.run.saved.iter().filter_map(objection).collect()
    }

    fn has_tests_with_no_result(&self) -> bool {
        let chosen: HashSet<_> = self.run.chosen.values().collect();
        self.has_left_tests || self.unpassed.iter().any(|test| !chosen.contains(test))
    }
}

impl Debugger {
    pub fn new(
        home: Arc<Workbench>,
        command: String,
        listener: impl Fn(DebugEvent) + Send + Sync + 'static,
    ) -> Arc<Self> {
        let sources = Sources::new(home.session().policy().project());
        let state = State {
            command,
            sources,
            let_through: Vec::new(),
            unpassed: HashSet::new(),
            has_left_tests: false,
            ending: None,
            run: RunState::default(),
        };
        let debugger = Arc::new(Self {
            home,
            listener: Box::new(listener),
            state: Mutex::new(state),
            turn: tokio::sync::Mutex::default(),
            changed: watch::Sender::default(),
        });
        debugger.home.attach_debugger(&debugger);
        debugger.tell(DebugEvent::Shown(&debugger.home));
        debugger
    }

    pub fn session(&self) -> &Session {
        self.home.session()
    }

    pub(crate) fn tell(&self, event: DebugEvent) {
        (self.listener)(event);
    }

    pub fn watch(&self) -> watch::Receiver<()> {
        self.changed.subscribe()
    }

    /// `steps` are those of the workbench's test.
    pub fn view(&self, steps: &[Id]) -> (Option<Halt>, DebugView) {
        let state = self.state.lock();
        let held = state.run.held.as_ref();
        let view = DebugView {
            title: state.title_of(state.run.test.as_ref()),
            stack: state.run.stack.clone(),
            breakpoints: state.sources.shown_breakpoints(),
            source_revision: state.sources.revision(),
            recorded_steps: held.map_or(0, |held| steps.iter().filter(|step| !held.known_steps.contains(step)).count()),
            notice: state.run.notice.clone(),
            ending: state.ending.clone(),
        };
        (held.map(|held| held.halt.clone()), view)
    }

    /// Gives the signal that ends this run of the command.
    pub(crate) async fn begin_run(&self, interrupted: &CancellationToken) -> CancellationToken {
        let stop = interrupted.child_token();
        self.state.lock().run = RunState { stop: stop.clone(), ..RunState::default() };
        let lease = self.session().lease(Owner::TestRun).await.ok();
        self.state.lock().run.lease = lease;
        self.changed.send_replace(());
        let (closed, stopping) = (self.session().closed().clone(), stop.clone());
        tokio::spawn(stop.clone().run_until_cancelled_owned(async move {
            closed.cancelled().await;
            stopping.cancel();
        }));
        stop
    }

    /// Stop in the console is for the run, unless that is held and so something else is running.
    pub(crate) fn stop_if_running(&self) {
        let state = self.state.lock();
        if state.run.held.is_none() {
            state.run.stop.cancel();
        }
    }

    /// Whether Pause has been pressed while no call of Playwright's was being followed.
    pub(crate) fn take_pause(&self) -> bool {
        std::mem::take(&mut self.state.lock().run.wants_pause)
    }

    /// A Markdown test has begun, so a pause is for that.
    pub(crate) fn stop_following(&self) {
        self.state.lock().run.followed = None;
    }

    pub(crate) fn take_rerun(&self) -> Option<Rerun> {
        self.state.lock().run.rerun.take()
    }

    /// Why that test has not passed whatever Playwright says, or with none, why the run has not.
    pub(crate) fn objections(&self, test: Option<&str>) -> Vec<String> {
        let state = self.state.lock();
        let stale_uses = state.stale_uses();
        let own =
            state.run.objections.iter().chain(&stale_uses).filter(|(id, _)| test.is_none() || id.as_deref() == test);
        let mut all: Vec<_> = own.map(|(_, objection)| objection.clone()).collect();
        if test.is_none() && state.run.stop.is_cancelled() {
            all.push("the run was stopped.".to_owned());
        } else if test.is_none() && state.has_tests_with_no_result() {
            all.push("only one test was run again, and others of the command have not passed.".to_owned());
        }
        let mask = self.session().secrets().mask();
        all.into_iter().map(|objection| mask.text(&format!("Not a pass: {objection}"))).collect()
    }

    pub(crate) fn caveat(&self) -> Option<String> {
        self.state
            .lock()
            .run
            .was_helped
            .then(|| "The page was acted on during a pause, so run the test again to be sure of it.".to_owned())
    }

    pub(crate) async fn finish(&self, ending: String) {
        self.state.lock().ending = Some(ending);
        self.changed.send_replace(());
        tokio::time::sleep(FAREWELL_TIME).await;
    }

    pub fn source(&self, path: &str) -> Result<String> {
        self.state.lock().sources.read(path)
    }

    pub fn set_breakpoint(&self, path: &str, line: usize, on: bool) -> Result {
        let mut state = self.state.lock();
        state.sources.set_breakpoint(path, line, on)?;
        state.send_breakpoints();
        self.changed.send_replace(());
        Ok(())
    }

    /// From the command line, before any test has run.
    pub fn add_breakpoint(&self, file: &Path, line: usize) -> Result {
        let real = dunce::canonicalize(file).map_err(|error| crate::invalid(format!("{}: {error}", file.display())))?;
        self.state.lock().sources.admit(real.clone());
        self.set_breakpoint(&real.to_string_lossy(), line, true)
    }

    pub(crate) fn breakpoints_for(&self, link: Id) -> Vec<Breakpoint> {
        let state = self.state.lock();
        state.sources.breakpoints(state.run.processes.get(&link).map_or(0, |process| process.revision))
    }

    /// Follows a message of the hook's, whoever else has to answer it.
    pub(crate) fn observe(&self, link: &Link, message: &Message) {
        let (session, state) = (self.session(), &mut *self.state.lock());
        match message {
            Message::Opened => {
                let process = Process {
                    link: link.clone(),
                    revision: state.sources.revision(),
                    log: TestLog::default(),
                    retries: HashMap::new(),
                };
                state.run.processes.insert(link.id, process);
            }
            Message::Closed => {
                if let Some(process) = state.run.processes.remove(&link.id) {
                    process.log.close(session);
                }
                state.run.followed.take_if(|followed| *followed == link.id);
                state.run.held.take_if(|held| held.link == Some(link.id));
            }
            Message::CallBegan { call, test } => self.follow_call(state, link.id, call, test.as_ref()),
            Message::CallLogged { call, line } => {
                if let Some(process) = state.run.processes.get(&link.id) {
                    process.log.add_line(*call, line);
                }
                return;
            }
            Message::CallEnded { call, failed, as_written } => {
                let Some(process) = state.run.processes.get_mut(&link.id) else { return };
                process.log.end_call(session, *call, *failed);
                let (retry, revision) = (process.retries.remove(call), process.revision);
                if !failed {
                    state.run.used.extend(as_written.iter().map(|frame| RevisedLine::of(frame, revision)));
                    if let Some(retry) = retry {
                        state.keep_fix(retry);
                    }
                }
            }
            Message::RunBegan { tests, .. } => {
                state.run.chosen =
                    tests.iter().map(|test| (test.id.clone(), (test.project.clone(), test.titles.clone()))).collect();
                state.unpassed.extend(state.run.chosen.values().cloned());
            }
            Message::TestEnded(result)
                if matches!(result.status, TestStatus::Passed | TestStatus::Skipped)
                    && !state.run.stop.is_cancelled() =>
            {
                if let Some(name) = state.run.chosen.get(&result.id) {
                    state.unpassed.remove(name);
                }
            }
            Message::BrowserLaunched { browser_name } => {
                let notice = format!(
                    "The test runs in {browser_name}, which cannot be shown: Footlight shows only Chromium. Its calls are still logged, and it still pauses."
                );
                let notice = Some(notice).filter(|_| browser_name != "chromium");
                if let Some(notice) = notice.as_ref().filter(|_| notice != state.run.notice) {
                    self.tell(DebugEvent::Notice(notice));
                }
                state.run.notice = notice;
            }
            _ => return,
        }
        self.changed.send_replace(());
    }

    fn follow_call(&self, state: &mut State, link: Id, call: &Call, test: Option<&TestRef>) {
        let session = self.session();
        session.secrets().suspect_sent_by(&call.code.print(None));
        let stack = state.current(Some(link), &call.stack);
        let (stack, title) = (state.sources.shown_stack(&stack), state.title_of(test));
        let is_held = state.run.held.is_some();
        if let Some(process) = state.run.processes.get_mut(&link) {
            process.log.begin_call(session, &title, call, stack.first().map(SourceLine::to_string));
            if is_held {
                process.log.mark_ended(session, None);
            }
            if std::mem::take(&mut state.run.wants_pause) {
                process.link.send(None, &Push::Pause {});
            }
        }
        if !is_held && *state.run.followed.get_or_insert(link) == link {
            state.run.test = test.cloned();
            state.run.stack = stack;
            if let Some(page) =
                page_of(session, call.page.as_ref()).filter(|page| session.current_page_id() != Some(page.id()))
            {
                session.select(&page);
            }
        }
    }
}
