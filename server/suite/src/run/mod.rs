//! `footlight run`: finds tests, spreads them over workers, and reports.

mod attempt;
mod choice;
mod discovery;
mod html;
mod junit;
mod pattern;
mod plan;
mod results;
mod schedule;
mod source;
mod web_server;

pub use pattern::{BadPattern, Pattern};
pub use results::{Attempt, Case, CaseResult, Outcome, Report, advice};
pub use schedule::share_of_cores;

use crate::Workbench;
use footlight_protocol::Failure;
use footlight_script::Console;
use footlight_session::{BrowserKeeper, Secrets, SessionOptions};
use serde_json::{Map, Value};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tokio_util::sync::CancellationToken;

pub struct RunOptions {
    pub paths: Vec<PathBuf>,
    pub config: Option<PathBuf>,
    pub projects: Vec<String>,
    pub workers: Option<usize>,
    /// Which part, counted from 1, and of how many.
    pub shard: Option<(usize, usize)>,
    pub retries: Option<u32>,
    pub grep: Option<Pattern>,
    /// Whether tests that pass get a screenshot too.
    pub keeps_screenshots: bool,
    pub debug: bool,
    /// Context options from flags, under Playwright's names.
    pub flags: Map<String, Value>,
    pub session: SessionOptions,
    /// For the console of a halted test.
    pub console: footlight_autopilot::Settings,
}

pub enum RunEvent<'a> {
    Notice(String),
    Started {
        tests: usize,
        workers: usize,
    },
    Tried {
        case: &'a Case,
        attempt: &'a Attempt,
        retry: usize,
    },
    /// It waits for `Workbench::resume_run`.
    Halted {
        workbench: &'a Arc<Workbench>,
        halt: &'a footlight_protocol::test::Halt,
    },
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
    #[error("{place}: Footlight does not support {}.{advice}", settings.join(", "))]
    Refused { place: String, settings: Vec<String>, advice: String },
    #[error("There is no project {0:?} in the config.")]
    NoSuchProject(String),
    #[error("{0} is marked with only, which the config's forbidOnly forbids.")]
    ForbiddenOnly(String),
    #[error("{}", .0.join("\n\n"))]
    Unreadable(Vec<String>),
    #[error("webServer {0}")]
    WebServer(String),
    #[error("{0}")]
    Pattern(#[from] BadPattern),
    #[error(transparent)]
    Session(#[from] Failure),
}

struct Run<'a> {
    options: &'a RunOptions,
    keeper: Arc<BrowserKeeper>,
    /// Shared by all workers, so that a password is masked in every test's report.
    secrets: Secrets,
    listener: &'a dyn Fn(RunEvent),
}

impl Run<'_> {
    /// A session of its own, with a new worker process.
    async fn workbench(&self) -> footlight_session::Result<Arc<Workbench>> {
        let options = SessionOptions {
            is_trusted: true,
            uses_profile: false,
            secrets: Some(self.secrets.clone()),
            ..self.options.session.clone()
        };
        let console = Console::new(self.keeper.clone(), options).await?;
        Ok(Workbench::open(console, self.options.console.clone(), None).await)
    }
}

/// When `interrupted`, it reports what has been run so far.
pub async fn run(
    options: &RunOptions,
    keeper: Arc<BrowserKeeper>,
    listener: &dyn Fn(RunEvent),
    interrupted: &CancellationToken,
) -> Result<Report, RunError> {
    let started = Instant::now();
    let run = Run { options, keeper, secrets: Secrets::new(&options.session.project), listener };
    let prepare = async {
        let first = run.workbench().await?;
        let config = run.config(&first).await?;
        let plan = run.plan(&first, &config).await?;
        let environment = run.environment(&first).await?;
        let servers = web_server::start_all(&config.web_servers, &environment).await?;
        Ok::<_, RunError>((first, config, plan, environment, servers))
    };
    let both = async { tokio::try_join!(prepare, async { Ok(run.keeper.browser().await.map_err(Failure::from)?) }) };
    let stopped = || RunError::Session(footlight_driver::Error::Cancelled.into());
    let ((first, config, plan, environment, servers), _) =
        interrupted.run_until_cancelled(both).await.ok_or_else(stopped)??;
    let (results, cut_short) = run.execute(first, &config, plan, &environment, interrupted).await;
    web_server::stop_all(servers).await;
    Ok(Report { results, cut_short, duration: started.elapsed(), mask: run.secrets.mask() })
}

/// Zero means no limit.
fn duration(milliseconds: f64) -> Duration {
    Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default()
}

async fn within<T>(limit: Duration, work: impl Future<Output = T>) -> Option<T> {
    if limit.is_zero() { Some(work.await) } else { tokio::time::timeout(limit, work).await.ok() }
}
