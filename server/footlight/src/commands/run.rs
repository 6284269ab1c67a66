//! `footlight run`: runs tests, shows how each ends, and writes the reports.

use super::hosting::{Host, open_in_browser};
use super::terminal::{Colour, described, harmless, indented, painted, say};
use crate::cli::RunArgs;
use crate::error::Result;
use crate::server::{App, Sessions};
use footlight_protocol::test::Halt;
use footlight_session::{BrowserKeeper, write_atomically};
use footlight_suite::run::{Attempt, Case, Outcome, Report, RunEvent, RunOptions};
use footlight_suite::{Workbench, counted};
use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use tokio_util::sync::CancellationToken;

const HTML_FILE: &str = "index.html";

/// The web console in which a halted test is looked at.
struct Debugger {
    app: Arc<App>,
    url: String,
    should_open: Cell<bool>,
}

/// However this run ends, the last one's reports must not be taken for its own. Another kind of file is left alone.
pub fn remove_reports(junit: Option<&Path>, html: Option<&Path>) {
    let reports =
        [(junit.map(Path::to_owned), "<testsuite"), (html.map(|it| it.join(HTML_FILE)), "default-src 'none'")];
    for (file, sign) in reports {
        let is_report =
            |file: &PathBuf| file.is_file() && std::fs::read_to_string(file).is_ok_and(|it| it.contains(sign));
        if let Some(file) = file.filter(is_report)
            && let Err(error) = std::fs::remove_file(&file)
        {
            eprintln!("footlight: {}: the last report could not be removed: {error}", file.display());
        }
    }
}

pub async fn run(args: RunArgs) -> Result<ExitCode> {
    let mut launch = args.session.launch_options()?;
    // Playwright's own default. It has no window to build for each test.
    launch.prefers_shell = !launch.headed && launch.profile.is_none();
    launch.has_no_viewer = !args.debug;
    let keeper = Arc::new(BrowserKeeper::new(launch));
    let host = if args.debug { Some(Host::listen(&args.server, 0).await?) } else { None };
    let options = RunOptions {
        paths: args.paths.clone(),
        config: args.config.clone(),
        projects: args.project.clone(),
        workers: args.workers.map(usize::from),
        shard: args.shard,
        retries: args.retries,
        grep: args.grep.clone(),
        keeps_screenshots: args.html.is_some(),
        debug: args.debug,
        flags: args.session.context_flags()?,
        session: args.session.session_options(None)?,
        console: args.server.autopilot.settings(args.session.timeout(), host.as_ref().map(|host| host.bound))?,
    };
    let debugger = host.map(|host| Debugger::start(host, &args, &options, &keeper));
    let (interrupted, signal) = (CancellationToken::new(), super::signals::shutdown_signal()?);
    let guard = interrupted.clone().drop_guard();
    tokio::spawn(async move { (signal.await, drop(guard)) });

    let listener = |event: RunEvent| match event {
        RunEvent::Notice(text) => eprintln!("{}", harmless(&text)),
        RunEvent::Started { tests, workers } => {
            say(&format!("Running {} on {}\n", counted(tests, "test"), counted(workers, "worker")))
        }
        RunEvent::Tried { case, attempt, retry } => show_attempt(case, attempt, retry),
        RunEvent::Halted { workbench, halt } => debugger.iter().for_each(|debugger| debugger.show(workbench, halt)),
    };
    let report = footlight_suite::run::run(&options, keeper.clone(), &listener, &interrupted).await;
    let status = report.map_err(Into::into).and_then(|report| finish(&report, &args));
    keeper.close().await;
    status
}

fn show_attempt(case: &Case, attempt: &Attempt, retry: usize) {
    for line in &attempt.output {
        let text = harmless(&attempt.mask.text(&line.text));
        if matches!(line.level.as_str(), "error" | "warn" | "notice") { eprintln!("{text}") } else { say(&text) }
    }
    let sign = match (attempt.has_passed(), attempt.has_failed()) {
        (true, _) => painted(Colour::Green, "✓"),
        (_, true) => painted(Colour::Red, "✗"),
        _ => painted(Colour::Yellow, "-"),
    };
    let retry = if retry > 0 { format!("retry {retry}, ") } else { String::new() };
    let time = painted(Colour::Faint, &format!("({retry}{})", Report::time(attempt.duration)));
    say(&format!("  {sign} {} {time}", harmless(&attempt.mask.text(&case.label()))));
}

fn finish(report: &Report, args: &RunArgs) -> Result<ExitCode> {
    let troubled = report.results.iter().filter(|result| matches!(result.outcome(), Outcome::Failed | Outcome::Flaky));
    for (number, result) in (1..).zip(troubled) {
        let (colour, note) =
            if result.outcome() == Outcome::Flaky { (Colour::Yellow, " (flaky)") } else { (Colour::Red, "") };
        say(&painted(colour, &format!("\n  {number}) {}{note}", report.mask.text(&result.case.label()))));
        let Some(attempt) = result.attempts.iter().rfind(|attempt| attempt.has_failed()) else { continue };
        let page_errors = attempt.page_errors.iter().map(|error| format!("Page error: {}", report.mask.text(error)));
        for text in attempt.errors.iter().map(|fault| fault.text(&report.mask)).chain(page_errors) {
            say(&format!("\n{}", indented(&harmless(&text), 5)));
        }
    }
    report.cut_short.iter().for_each(|cause| say(&painted(Colour::Red, &format!("\n{cause}"))));
    say(&painted(if report.is_success() { Colour::Green } else { Colour::Red }, &format!("\n{}", report.summary())));
    let files = [
        args.junit.clone().map(|file| (file, report.junit())),
        args.html.as_ref().map(|folder| (folder.join(HTML_FILE), report.html())),
    ];
    for (file, text) in files.into_iter().flatten() {
        write_atomically(&std::path::absolute(&file)?, text.as_bytes())?;
        say(&format!("Wrote {}", file.display()));
    }
    Ok(ExitCode::from(u8::from(!report.is_success())))
}

impl Debugger {
    fn start(host: Host, args: &RunArgs, options: &RunOptions, keeper: &Arc<BrowserKeeper>) -> Self {
        let sessions = Sessions::new(keeper.clone(), options.session.clone(), options.console.clone(), None, None);
        let (app, url) = (Arc::new(App { sessions, shop: None }), host.url());
        tokio::spawn(host.serve(app.clone()));
        Self { app, url, should_open: Cell::new(!args.server.no_open) }
    }

    fn show(&self, workbench: &Arc<Workbench>, halt: &Halt) {
        self.app.sessions.make_default(workbench.clone());
        let mask = workbench.session().secrets().mask();
        say(&format!(
            "\n{} at {}. The console is at {}",
            if halt.error.is_some() { "Failed" } else { "Paused" },
            halt.place,
            self.url
        ));
        halt.error.iter().for_each(|failure| say(&indented(&mask.text(&described(failure)), 2)));
        say("Press Resume there to go on, or Ctrl-C here to stop.\n");
        if self.should_open.replace(false) {
            open_in_browser(&self.url);
        }
    }
}
