//! `footlight run`: runs Markdown tests, has the project's own Playwright run its specs, and reports.

mod attempt;
mod choice;
mod html;
mod junit;
mod markdown_tests;
mod pattern;
mod results;
mod schedule;
mod with_playwright;

pub use choice::split_line;
pub use pattern::{BadPattern, Pattern};
pub use results::{Attachment, Attempt, Case, CaseResult, Outcome, Report, TestStatus, TestStep, advice};
pub use schedule::share_of_cores;

use crate::Flags;
use crate::debug::Debugger;
use crate::playwright::messages::TestRef;
use choice::Choice;
use footlight_driver::{ContextOptions, Progress, StorageState};
use footlight_protocol::Failure;
use footlight_session::{BrowserKeeper, Secrets, Session, SessionOptions};
use std::cell::{OnceCell, RefCell};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tokio_util::sync::CancellationToken;

const PROFILE_TIMEOUT: Duration = Duration::from_secs(30);

pub struct RunOptions {
    pub paths: Vec<PathBuf>,
    /// The Playwright config, if the project has one.
    pub config: Option<PathBuf>,
    pub projects: Vec<String>,
    pub workers: Option<usize>,
    /// Which part, counted from 1, and of how many.
    pub shard: Option<(usize, usize)>,
    pub retries: Option<u32>,
    pub grep: Option<Pattern>,
    /// Whether tests that pass get a screenshot too.
    pub keeps_screenshots: bool,
    pub flags: Flags,
    pub session: SessionOptions,
    /// For the console of a halted test.
    pub console: footlight_autopilot::Settings,
}

/// Its texts are masked.
pub enum RunEvent<'a> {
    Notice(String),
    Started { tests: usize, workers: usize },
    Output { text: String, is_error: bool },
    Tried { label: String, address: Option<String>, attempt: &'a Attempt, retry: usize },
}

/// Why no test was run.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error("{}: there is no such file or folder.", .0.display())]
    NoSuchPath(PathBuf),
    #[error("{}: there is no such file or folder, and no test file's path matches it.", .0.display())]
    NoMatch(PathBuf),
    #[error("{}: there is no such file or folder, and it is not a regular expression: {}.", .0.display(), .1)]
    NeitherPathNorPattern(PathBuf, String),
    #[error("{}: a test is a .md file, or a .spec.ts or .spec.js file.", .0.display())]
    NotATest(PathBuf),
    #[error("No tests found{0}.")]
    NoTests(String),
    #[error("There is no project {0:?}, since there is no Playwright config.")]
    NoSuchProject(String),
    #[error("{0}: Markdown tests run in Chromium, and the Playwright config has no project for that in its folder.")]
    NoChromiumProject(String),
    #[error(
        "--http-credentials-origin needs Playwright 1.63 or later. Version {0} sends credentials to one origin only."
    )]
    OneLogin(String),
    #[error(
        "Specs and a Playwright config need the project's own Playwright Test, which is not installed here. If a package below this folder has it, name its config with --config. Otherwise install it with: {0}"
    )]
    NoPlaywright(&'static str),
    #[error("Could not start {program}: {cause}")]
    NotStarted { program: String, cause: std::io::Error },
    #[error("{}", .0.join("\n\n"))]
    Unreadable(Vec<String>),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Session(#[from] Failure),
}

struct Run<'a> {
    options: &'a RunOptions,
    choice: Choice,
    keeper: Arc<BrowserKeeper>,
    /// Shared by all tests, so that a password is masked in every one's report.
    secrets: Secrets,
    listener: &'a dyn Fn(RunEvent),
    debugger: Option<Arc<Debugger>>,
    /// The one test that is being run again. A Markdown test has no id.
    only: Option<TestRef>,
    stop: CancellationToken,
    idle: RefCell<Vec<Arc<footlight_script::Console>>>,
    /// The names of the tests that have left one, once for each time.
    traces: RefCell<Vec<String>>,
    /// What `--profile` is logged in with.
    profile_state: OnceCell<StorageState>,
}

struct Ending {
    results: Vec<CaseResult>,
    /// What went wrong outside any test.
    problems: Vec<String>,
}

/// When `interrupted`, it reports what has been run so far.
pub async fn run(
    options: &RunOptions,
    keeper: Arc<BrowserKeeper>,
    listener: &dyn Fn(RunEvent),
    debugger: Option<&Arc<Debugger>>,
    interrupted: &CancellationToken,
) -> Result<Report, RunError> {
    let guest = match debugger {
        Some(debugger) => debugger.session().clone(),
        None => Session::new(keeper.clone(), SessionOptions { is_guest: true, ..options.session.clone() }),
    };
    let mut only: Option<TestRef> = None;
    loop {
        let started = Instant::now();
        let markdown_only = only.as_ref().filter(|test| test.id.is_empty()).map(|test| vec![test.file.clone()]);
        let run = Run {
            options,
            choice: Choice::parse(markdown_only.as_ref().unwrap_or(&options.paths))?,
            keeper: keeper.clone(),
            secrets: guest.secrets().clone(),
            listener,
            debugger: debugger.cloned(),
            only,
            stop: match debugger {
                Some(debugger) => debugger.begin_run(interrupted).await,
                None => interrupted.clone(),
            },
            idle: RefCell::default(),
            traces: RefCell::default(),
            profile_state: OnceCell::new(),
        };
        let ending = match options.config.is_some() || run.choice.has_specs(&options.session.project) {
            true => run.with_playwright(options.config.as_deref(), &guest).await,
            false => run.schedule().await,
        };
        match debugger.and_then(|debugger| debugger.take_rerun()).filter(|_| !interrupted.is_cancelled()) {
            Some(rerun) => only = rerun.test,
            None => return Ok(run.finish(ending?, started).await),
        }
    }
}

/// Each test starts from a copy of the cookies of `--profile`, and of its storage for the app's addresses.
pub(crate) async fn profile_state<'a>(
    keeper: &BrowserKeeper,
    flags: &'a Flags,
    addresses: impl Iterator<Item = &'a str>,
) -> Result<Option<StorageState>, Failure> {
    if keeper.options().profile.is_none() || flags.context.contains_key("storageState") {
        return Ok(None);
    }
    let (context, _) = keeper.browser().await?.profile_context(ContextOptions::default()).await?;
    for address in addresses.chain(flags.base_url()) {
        context.note_visit(address);
    }
    let progress = Progress::with_timeout(PROFILE_TIMEOUT);
    Ok(Some(progress.bound(context.storage_state(false, &progress)).await?))
}

impl Run<'_> {
    fn workers(&self) -> Option<usize> {
        if self.debugger.is_some() { Some(1) } else { self.options.workers }
    }

    fn retries(&self) -> Option<u32> {
        if self.debugger.is_some() { Some(0) } else { self.options.retries }
    }

    fn no_tests(&self) -> RunError {
        let RunOptions { paths, grep, session, .. } = self.options;
        let places = if paths.is_empty() { std::slice::from_ref(&session.project) } else { paths };
        let places: Vec<_> = places.iter().map(|path| path.display().to_string()).collect();
        let grep = grep.as_ref().map(|pattern| format!(" that match --grep {pattern}")).unwrap_or_default();
        RunError::NoTests(format!(" in {}{grep}", places.join(", ")))
    }

    async fn read_profile<'a>(&'a self, addresses: impl Iterator<Item = &'a str>) -> Result<(), Failure> {
        if let Some(state) = profile_state(&self.keeper, &self.options.flags, addresses).await? {
            let _ = self.profile_state.set(state);
        }
        Ok(())
    }

    fn report(&self, result: &mut CaseResult, attempt: Attempt) {
        let mask = self.secrets.mask();
        let address = attempt.address.as_deref().map(|address| mask.text(address));
        (self.listener)(RunEvent::Tried {
            label: mask.text(&result.case.label()),
            address,
            attempt: &attempt,
            retry: result.attempts.len(),
        });
        result.attempts.push(attempt);
    }

    async fn finish(&self, Ending { results, mut problems }: Ending, started: Instant) -> Report {
        match &self.debugger {
            Some(debugger) => problems.extend(debugger.objections(None)),
            None if self.stop.is_cancelled() => problems.push("The run was interrupted.".to_owned()),
            None => {}
        }
        let mask = self.secrets.mask();
        let cut_short = (!problems.is_empty()).then(|| mask.text(&problems.join("\n\n")));
        let report = Report { results, cut_short, duration: started.elapsed(), mask };
        if let Some(debugger) = &self.debugger {
            if let Some(caveat) = debugger.caveat() {
                (self.listener)(RunEvent::Notice(caveat));
            }
            debugger
                .finish(format!(
                    "The run has ended: {}. {}",
                    report.summary(),
                    report.cut_short.as_deref().unwrap_or_default()
                ))
                .await;
        }
        report
    }
}
