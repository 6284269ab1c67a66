//! `footlight shell`: the console and its commands in a terminal.

use super::hosting::{Host, app_at};
use super::prompt::Prompt;
use super::terminal::{Colour, described, harmless, painted, say};
use crate::cli::ShellArgs;
use crate::error::Result;
use footlight_protocol::call_log::Kind;
use footlight_protocol::test::Submitted;
use footlight_suite::{Workbench, commands};
use std::process::ExitCode;
use std::sync::Arc;

pub async fn shell(args: ShellArgs) -> Result<ExitCode> {
    let host = Host::listen(&args.server, 0).await?;
    let app = app_at(&host, args.url.as_deref(), &args.server, &args.session).await?;
    let converse = async {
        let workbench = app.sessions.get(None).await?;
        say(&format!("Watch at {}. Type Playwright code, help, or exit.", host.url()));
        tokio::spawn(host.serve(app.clone()));
        converse(&workbench).await
    };
    let result = tokio::select! {
        result = converse => result,
        result = super::signals::termination() => result.map(|()| ExitCode::SUCCESS),
    };
    app.sessions.shut_down().await;
    result
}

/// A script on standard input fails if any of its lines does.
async fn converse(workbench: &Arc<Workbench>) -> Result<ExitCode> {
    let (prompt, mut has_failed) = (Prompt::start(workbench.clone())?, false);
    while let Some(line) = prompt
        .line(workbench.history())
        .await
        .filter(|line| !matches!(line.trim().trim_start_matches('/'), "exit" | "quit"))
    {
        if line.trim().is_empty() {
            continue;
        }
        let mut submitted = submit(workbench, &prompt, &line).await;
        if let Some(failure) = submitted.error.clone().filter(|_| prompt.can_hide_text()) {
            let mut answered = Vec::new();
            for name in failure.missing_secrets() {
                let value = prompt.secret(&name).await.unwrap_or_default();
                answered.push(workbench.set_secret(&name, &value).await.is_ok());
            }
            match answered.as_slice() {
                [] => {}
                [true] if failure.details.only_asks.is_some() => continue,
                _ => submitted = submit(workbench, &prompt, &line).await,
            }
        }
        has_failed |= submitted.error.is_some();
        show(workbench, &submitted);
    }
    Ok(ExitCode::from(u8::from(has_failed && !prompt.is_interactive())))
}

/// Ctrl-C stops what is running, and not the shell.
async fn submit(workbench: &Arc<Workbench>, prompt: &Prompt, line: &str) -> Submitted {
    let (line, seen) =
        (commands::with_slash(workbench, line), workbench.session().log().entries().last().map_or(0, |entry| entry.id));
    let mut submitted = std::pin::pin!(workbench.submit(&line));
    let mut questions = std::pin::pin!(prompt.answer_questions(workbench));
    let submitted = loop {
        tokio::select! {
            submitted = &mut submitted => break submitted,
            () = &mut questions => {}
            Ok(()) = tokio::signal::ctrl_c() => workbench.session().stop(),
        }
    };
    let (entries, mask) = (workbench.session().log().entries(), workbench.session().secrets().mask());
    for line in entries.iter().filter(|entry| entry.id > seen).flat_map(|entry| &entry.output) {
        say(&painted(Colour::Faint, &mask.text(&line.text)));
    }
    submitted
}

fn show(workbench: &Workbench, submitted: &Submitted) {
    match workbench.session().secrets().mask().redact(submitted.clone()).into_inner() {
        Submitted { error: Some(failure), .. } => say(&painted(Colour::Red, &described(&failure))),
        Submitted { outcome: Some(outcome), .. } if outcome.kind == Kind::Action => {
            say(&painted(Colour::Green, &format!("✓ {} ms", outcome.duration_ms)))
        }
        Submitted { outcome: Some(outcome), .. } if outcome.r#type == "image" => {
            say("A picture. Give it a path to save it, or see it in the web console.")
        }
        Submitted { outcome: Some(outcome), .. } => say(&harmless(&outcome.text())),
        _ => {}
    }
}
