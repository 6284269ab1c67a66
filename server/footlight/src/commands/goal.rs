//! `footlight goal`: the autopilot, followed in a terminal.

use super::hosting::{Host, app_at};
use super::prompt::Prompt;
use super::terminal::{Colour, harmless, indented, painted, say};
use crate::cli::GoalArgs;
use crate::error::{Result, SetupError};
use footlight_protocol::call_log::Status;
use footlight_protocol::goal::{GoalResult, GoalStatus, GoalStep, Tokens};
use footlight_suite::Workbench;
use std::process::ExitCode;
use std::sync::Arc;

pub async fn goal(args: GoalArgs) -> Result<ExitCode> {
    let autopilot = &args.server.autopilot;
    if autopilot.mcp_server.is_some() && autopilot.model.is_none() {
        return Err(SetupError::setting(
            "--mcp-server",
            "an outside MCP server's tools need a model. Give one with --model.",
        ));
    }
    let (host, interrupted) = (Host::listen(&args.server, 0).await?, super::signals::shutdown_signal()?);
    let names_site = footlight_autopilot::site_named_in(&args.goal).is_some_and(|site| !site.starts_with('/'));
    let url = args
        .url
        .as_deref()
        .or(args.session.base_url.as_deref().filter(|_| !names_site))
        // An outside server has a browser of its own, and no use for the demo shop in ours.
        .or((names_site || autopilot.mcp_server.is_some()).then_some("about:blank"));
    let app = app_at(&host, url, &args.server, &args.session).await?;
    let run = async {
        let workbench = app.sessions.get(None).await?;
        let planner =
            workbench.autopilot().view().model.unwrap_or_else(|| "the built-in planner (no model)".to_owned());
        let opening = format!("Watch at {}\nUsing {planner}", host.url());
        if args.json {
            eprintln!("{opening}")
        } else {
            say(&opening)
        }
        tokio::spawn(host.serve(app.clone()));
        let session = workbench.session().clone();
        tokio::spawn(async move { (interrupted.await, session.stop()) });
        let result = follow(&workbench, &args).await?;
        report(&workbench, &result, args.json);
        if let Some(path) = args.save.as_deref().filter(|_| result.status == GoalStatus::Done) {
            workbench.save_goal_as_test().await?;
            eprintln!("Saved {}", workbench.save_test(Some(path), false).await?);
        }
        Ok(ExitCode::from(u8::from(result.status != GoalStatus::Done)))
    };
    let status = run.await;
    app.sessions.shut_down().await;
    status
}

async fn follow(workbench: &Arc<Workbench>, args: &GoalArgs) -> Result<GoalResult> {
    let (prompt, mut views, mut printed) = (Prompt::start(workbench.clone())?, workbench.autopilot().watch(), 0);
    let mut questions = std::pin::pin!(prompt.answer_questions(workbench));
    let mut run = std::pin::pin!(workbench.run_goal(&args.goal, None));
    loop {
        let result = tokio::select! {
            biased;
            _ = views.changed() => None,
            () = &mut questions => None,
            result = &mut run => Some(result),
        };
        for step in workbench
            .autopilot()
            .view()
            .steps
            .iter()
            .skip(printed)
            .take_while(|step| step.status != Status::InProgress && !args.json)
        {
            show_step(workbench, step);
            printed += 1;
        }
        if let Some(result) = result {
            return Ok(result?);
        }
    }
}

fn show_step(workbench: &Workbench, GoalStep { text, words, error, .. }: &GoalStep) {
    let mask = workbench.session().secrets().mask();
    let sign = if error.is_none() { painted(Colour::Green, "✓") } else { painted(Colour::Red, "✗") };
    say(&format!("  {sign} {}", harmless(&mask.text(&text.description))));
    let details = [
        (Colour::Faint, mask.text(words)),
        (Colour::Faint, mask.code(&text.code)),
        (Colour::Red, mask.text(error.as_deref().unwrap_or_default())),
    ];
    details
        .iter()
        .filter(|(_, text)| !text.is_empty())
        .for_each(|(colour, text)| say(&painted(*colour, &indented(text, 6))));
}

fn report(workbench: &Workbench, result: &GoalResult, as_json: bool) {
    let mask = workbench.session().secrets().mask();
    if as_json {
        return say(mask.redact(result.clone()).to_json().get());
    }
    let (colour, word) = match result.status {
        GoalStatus::Done => (Colour::Green, "Done"),
        GoalStatus::Stopped => (Colour::Yellow, "Stopped"),
        _ => (Colour::Red, "Failed"),
    };
    say(&painted(colour, &format!("\n{word}: {}", mask.text(&result.summary))));
    if let Tokens { input: input @ 1.., output } = result.tokens {
        say(&format!("Tokens: {input} in, {output} out"));
    }
    result.report.iter().for_each(|path| say(&format!("Report: {path}")));
}
