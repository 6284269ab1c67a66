//! Runs a command with the hook in it, and sees to all that is the same whatever it is run for.

use super::findings::{Finding, Findings, explained, wait_for_page};
use super::hook::{Hook, HookSettings};
use super::links::{self, Incoming, Responder};
use super::messages::{Decision, Hold, Message};
use super::process::{ProcessGroup, exit_code, signal_group};
use crate::Flags;
use crate::debug::Debugger;
use crate::run::RunError;
use footlight_driver::{Id, LaunchOptions};
use footlight_protocol::debug::{HaltReason, ResumeAction};
use footlight_session::Session;
use parking_lot::Mutex;
use std::collections::{HashMap, HashSet};
use std::net::Ipv4Addr;
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;
use tokio::io::{AsyncBufReadExt, AsyncRead, BufReader};
use tokio::net::TcpListener;
use tokio::process::Command;
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

/// For Playwright to close its browsers and web servers, once it has been interrupted.
const STOP_TIMEOUT: Duration = Duration::from_secs(10);
/// For the last output to be read. A daemon that the command has left may keep the pipes open for ever.
const OUTPUT_TIMEOUT: Duration = Duration::from_millis(200);

/// For the links of processes that have ended with the command to be seen closed.
const CLOSE_TIMEOUT: Duration = Duration::from_millis(200);

/// By a test's id, and which retry it is.
type FindingsByAttempt = Arc<Mutex<HashMap<(String, u32), Findings>>>;

pub struct HookedCommand {
    session: Session,
    debugger: Option<Arc<Debugger>>,
    keeps_screenshots: bool,
    process: ProcessGroup,
    incoming: mpsc::UnboundedReceiver<Incoming>,
    output: mpsc::UnboundedReceiver<Message>,
    output_sender: Option<mpsc::UnboundedSender<Message>>,
    stop: CancellationToken,
    links: HashSet<Id>,
    /// The process groups that hooked processes have started, each with the link that has said so.
    groups: HashMap<u32, Id>,
    findings: FindingsByAttempt,
    /// When what is left of the command is killed.
    deadline: Option<Instant>,
    exit_code: Option<u8>,
    /// When the processes that have outlived the command are interrupted.
    lingering_until: Option<Instant>,
    /// Output waits until the secrets of the config's environment are known.
    holds_output: bool,
    has_lent_browser: bool,
    pub has_launched_browser: bool,
    tasks: JoinSet<()>,
    _hook: Hook,
}

/// What the caller has to see to.
pub struct Event {
    pub message: Message,
    /// Absent for a line of the command's own output.
    pub responder: Option<Responder>,
}

impl HookedCommand {
    /// `session` visits the command's browsers, and learns its secrets. `stop` interrupts it.
    pub async fn spawn(
        mut command: Command,
        settings: &HookSettings,
        flags: &Flags,
        session: &Session,
        debugger: Option<&Arc<Debugger>>,
        stop: CancellationToken,
    ) -> Result<Self, RunError> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let token = uuid::Uuid::new_v4().to_string();
        let hook = Hook::write(settings, flags, listener.local_addr()?.port(), &token)?;
        hook.add_to(&mut command, !settings.owns_terminal);
        if settings.owns_terminal {
            command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        }
        let program = command.as_std().get_program().to_string_lossy().into_owned();
        let mut process = ProcessGroup::spawn(&mut command, hook.folder())
            .map_err(|cause| RunError::NotStarted { program, cause })?;

        let (sender, incoming) = mpsc::unbounded_channel();
        let (output_sender, output) = mpsc::unbounded_channel();
        let mut tasks = JoinSet::new();
        tasks.spawn(links::accept(listener, token, session.clone(), sender));
        if let Some((stdout, stderr)) = process.child.stdout.take().zip(process.child.stderr.take()) {
            tasks.spawn(read_output(stdout, false, output_sender.clone()));
            tasks.spawn(read_output(stderr, true, output_sender.clone()));
        }
        Ok(Self {
            session: session.clone(),
            debugger: debugger.cloned(),
            keeps_screenshots: settings.keeps_screenshots,
            process,
            incoming,
            output,
            output_sender: Some(output_sender),
            stop,
            links: HashSet::new(),
            groups: HashMap::new(),
            findings: Arc::default(),
            deadline: None,
            exit_code: None,
            lingering_until: None,
            holds_output: settings.owns_terminal,
            has_lent_browser: false,
            has_launched_browser: false,
            tasks,
            _hook: hook,
        })
    }

    /// `None` once the command and every hooked process have ended. It may be dropped before it is ready.
    pub async fn next(&mut self) -> Option<Event> {
        while self.exit_code.is_none() || !self.links.is_empty() || !self.incoming.is_empty() {
            let deadline = self.deadline.unwrap_or_else(Instant::now);
            let lingering = self.lingering_until.unwrap_or(deadline);
            tokio::select! {
                biased;
                () = self.stop.cancelled(), if self.deadline.is_none() => self.interrupt(),
                Some(incoming) = self.incoming.recv() => {
                    if let Some(event) = self.handle(incoming) {
                        return Some(event);
                    }
                }
                Some(message) = self.output.recv(), if !self.holds_output => return Some(Event { message, responder: None }),
                status = self.process.child.wait(), if self.exit_code.is_none() => {
                    self.exit_code = Some(status.map_or(1, exit_code));
                    self.lingering_until = Some(Instant::now() + CLOSE_TIMEOUT);
                }
                // A wrapper such as npm may have gone before Playwright has.
                () = tokio::time::sleep_until(lingering), if self.lingering_until.is_some() && self.deadline.is_none() => {
                    self.interrupt();
                }
                () = tokio::time::sleep_until(deadline), if self.deadline.is_some() => {
                    self.process.kill();
                    self.deadline = Some(Instant::now() + STOP_TIMEOUT);
                    self.links.clear();
                }
            }
        }
        self.clean_up();
        let message = tokio::time::timeout(OUTPUT_TIMEOUT, self.output.recv()).await.ok()??;
        Some(Event { message, responder: None })
    }

    pub fn exit_code(&self) -> u8 {
        self.exit_code.unwrap_or(1)
    }

    pub fn take_findings(&self, test: &str, retry: u32) -> Findings {
        self.findings.lock().remove(&(test.to_owned(), retry)).unwrap_or_default()
    }

    fn interrupt(&mut self) {
        self.process.interrupt();
        self.deadline = Some(Instant::now() + STOP_TIMEOUT);
    }

    fn clean_up(&mut self) {
        self.output_sender = None;
        if self.stop.is_cancelled() || self.exit_code() > 128 {
            self.process.kill();
        }
        self.process.release();
        self.groups.drain().for_each(|(group, _)| signal_group(group, true));
    }

    fn handle(&mut self, Incoming { message, responder }: Incoming) -> Option<Event> {
        let (secrets, link) = (self.session.secrets(), responder.link.id);
        if let Some(debugger) = &self.debugger {
            debugger.observe(&responder.link, &message);
        }
        self.holds_output &= !matches!(message, Message::Configure { .. });
        match message {
            Message::Opened => drop(self.links.insert(link)),
            Message::Closed => {
                self.links.remove(&link);
                self.groups.extract_if(|_, owner| *owner == link).for_each(|(group, _)| signal_group(group, true));
            }
            Message::Group { pid, is_running: true } => drop(self.groups.insert(pid, link)),
            Message::Group { pid, .. } => drop(self.groups.remove(&pid)),
            Message::Values { pairs } => secrets.hide_credentials(&pairs),
            Message::Typed { password: Some(password), .. } => secrets.suspect_or_hide("", &password),
            Message::Typed { code, .. } => secrets.suspect_typed_by(&code.print(None)),
            Message::PageError { test, text } => {
                self.findings.lock().entry((test.id, test.retry)).or_default().page_errors.push(text);
            }
            Message::BrowserLaunched { .. } => self.has_launched_browser = true,
            Message::FindBrowser { headless } => self.lend_browser(headless, responder),
            Message::Breakpoints {} => responder.reply(&self.debugger.as_ref().map(|it| it.breakpoints_for(link))),
            Message::Hold(hold) => self.answer_hold(*hold, responder),
            Message::CallBegan { .. } | Message::CallLogged { .. } | Message::CallEnded { .. } => {}
            message => return Some(Event { message, responder: Some(responder) }),
        }
        None
    }

    fn lend_browser(&mut self, headless: bool, responder: Responder) {
        let options = LaunchOptions { prefers_shell: headless, ..self.session.keeper().options().clone() };
        let Ok(path) = options.find_executable() else { return };
        if let Some(output) = self.output_sender.as_ref().filter(|_| !self.has_lent_browser) {
            let text = format!("Playwright has no browser downloaded, so it uses {}.", path.display());
            let _ = output.send(Message::Output { test: None, text, is_error: true });
        }
        self.has_lent_browser = true;
        responder.reply(&path);
    }

    fn answer_hold(&mut self, hold: Hold, responder: Responder) {
        let (session, debugger, findings) = (self.session.clone(), self.debugger.clone(), self.findings.clone());
        let wants_screenshot = self.keeps_screenshots && (hold.error.is_some() || hold.reason == HaltReason::End);
        while self.tasks.try_join_next().is_some() {}
        self.tasks.spawn(async move {
            let link = responder.link.id;
            if debugger.as_ref().is_some_and(|debugger| debugger.lets_through(&hold)) {
                return responder.reply(&Decision::from(ResumeAction::Continue));
            }
            let page = wait_for_page(&session, hold.page.as_ref()).await;
            let failure = explained(&session, page.as_ref(), &hold).await;
            let screenshot = match page.as_ref().filter(|_| wants_screenshot) {
                Some(page) => Findings::screenshot_of(page).await,
                None => None,
            };
            if let Some(test) = &hold.test {
                let mut all = findings.lock();
                let found = all.entry((test.id.clone(), test.retry)).or_default();
                found.failures.extend(failure.clone().map(|failure| Finding { failure, stack: hold.stack.clone() }));
                found.screenshot = screenshot.or(found.screenshot.take());
            }
            let decision = match debugger.filter(|_| hold.reason != HaltReason::End) {
                Some(debugger) => debugger.hold_call(link, Hold { error: failure, ..hold }, page).await,
                None => ResumeAction::Continue.into(),
            };
            responder.reply(&decision);
        });
    }
}

async fn read_output(pipe: impl AsyncRead + Unpin, is_error: bool, output: mpsc::UnboundedSender<Message>) {
    let mut lines = BufReader::new(pipe).split(b'\n');
    while let Ok(Some(line)) = lines.next_segment().await {
        let text = strip_ansi_escapes::strip_str(String::from_utf8_lossy(&line));
        let _ = output.send(Message::Output { test: None, text, is_error });
    }
}
