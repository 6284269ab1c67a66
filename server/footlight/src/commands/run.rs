//! `footlight run`: runs tests, shows how each ends, and writes the reports.

use super::debug::DebugConsole;
use super::hosting::Host;
use super::terminal::{Colour, harmless, indented, painted, say};
use crate::cli::RunArgs;
use crate::error::Result;
use footlight_session::{BrowserKeeper, SessionOptions, write_atomically};
use footlight_suite::counted;
use footlight_suite::run::{Attempt, Outcome, Report, RunEvent, RunOptions};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

const HTML_FILE: &str = "index.html";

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

/// `config` is the Playwright config, if the project has one.
pub async fn run(args: RunArgs, config: Option<PathBuf>) -> Result<ExitCode> {
    let mut launch = args.session.launch_options()?;
    // Playwright's own default. It has no window to build for each test.
    launch.prefers_shell = !launch.headed && launch.profile.is_none();

    let keeper = Arc::new(BrowserKeeper::new(launch));
    let host = if args.debug { Some(Host::listen(&args.server, 0).await?) } else { None };
    let usual_url = std::env::var("PLAYWRIGHT_TEST_BASE_URL").ok();
    let options = RunOptions {
        paths: args.paths.clone(),
        config,
        projects: args.project.clone(),
        workers: args.workers.map(usize::from),
        shard: args.shard,
        retries: args.retries,
        grep: args.grep.clone(),
        keeps_screenshots: args.html.is_some(),
        flags: args.session.flags()?,
        session: args.session.session_options(usual_url.as_deref())?,
        console: args.server.autopilot.settings(args.session.timeout(), host.as_ref().map(|host| host.bound))?,
    };
    let interrupted = super::signals::interruption()?;
    let console = DebugConsole {
        server: &args.server,
        breakpoints: &args.breakpoints,
        keeper: keeper.clone(),
        session: SessionOptions { is_trusted: true, ..options.session.clone() },
        settings: options.console.clone(),
        flags: options.flags.clone(),
    };
    let debugger = match host {
        Some(host) => Some(console.start(host, "footlight run".to_owned()).await?),
        None => None,
    };

    let report = footlight_suite::run::run(&options, keeper.clone(), &show, debugger.as_ref(), &interrupted).await;
    let status = report.map_err(Into::into).and_then(|report| finish(&report, &args));
    keeper.close().await;
    status
}

fn show(event: RunEvent) {
    match event {
        RunEvent::Notice(text) | RunEvent::Output { text, is_error: true } => eprintln!("{}", harmless(&text)),
        RunEvent::Output { text, .. } => say(&harmless(&text)),
        RunEvent::Started { tests, workers } => {
            say(&format!("Running {} on {}\n", counted(tests, "test"), counted(workers, "worker")))
        }
        RunEvent::Tried { label, address, attempt, retry } => show_attempt(&label, address, attempt, retry),
    }
}

fn show_attempt(label: &str, address: Option<String>, attempt: &Attempt, retry: usize) {
    let sign = match (attempt.has_passed(), attempt.has_failed()) {
        (true, _) => painted(Colour::Green, "✓"),
        (_, true) => painted(Colour::Red, "✗"),
        _ => painted(Colour::Yellow, "-"),
    };
    let retry = if retry > 0 { format!("retry {retry}, ") } else { String::new() };
    let address = address.map(|address| format!("on {address}, ")).unwrap_or_default();
    let time = painted(Colour::Faint, &format!("({address}{retry}{})", Report::time(attempt.duration)));
    say(&format!("  {sign} {} {time}", harmless(label)));
    let traces = attempt.attachments.iter().filter(|it| it.name == "trace" && attempt.has_failed());
    for path in traces.filter_map(|trace| trace.path.as_ref()) {
        say(&painted(Colour::Faint, &format!("    footlight trace {}", path.display())));
    }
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
