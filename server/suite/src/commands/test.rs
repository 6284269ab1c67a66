//! The commands that work on the test in hand.

use super::{first_word, plain, unquoted};
use crate::{Workbench, counted, invalid};
use footlight_driver::Id;
use footlight_protocol::call_log::Caller;
use footlight_protocol::test::slug;
use footlight_protocol::test::{ExportFormat, Mode, RunKind, StepStatus, StepText, StepView, TestEdit};
use footlight_protocol::{ErrorCode, Failure};
use footlight_session::Result;
use std::sync::Arc;

fn step_numbered(workbench: &Workbench, number: &str) -> Result<StepView> {
    let steps = workbench.test().steps;
    let step = number.parse::<usize>().ok().and_then(|number| steps.get(number.checked_sub(1)?));
    step.cloned()
        .ok_or_else(|| invalid(format!("There is no step {number:?}. The test has {}.", counted(steps.len(), "step"))))
}

fn listing(workbench: &Workbench) -> String {
    let test = workbench.test();
    let file = test.path.as_ref().map(|path| format!(", {path}")).unwrap_or_default();
    let mut lines = vec![format!(
        "{} ({}{file}{})",
        test.name,
        counted(test.steps.len(), "step"),
        if test.is_saved { "" } else { ", not saved" }
    )];
    for (number, step) in (1..).zip(&test.steps) {
        let sign = match step.run.status {
            StepStatus::Failed => '✗',
            _ if test.next == Some(step.id) => '→',
            StepStatus::Passed => '✓',
            _ => ' ',
        };
        lines.push(format!("{sign}{}{number:>2}. {}", if step.breakpoint { '●' } else { ' ' }, step.text.description));
        lines.extend(step.text.code.lines().map(|line| format!("        {line}")));
    }
    lines.join("\n")
}

/// By its path, its name or the name of its file. With no name, the test in hand stays.
async fn open(workbench: &Workbench, name: &str) -> Result {
    let (name, in_hand) = (plain(name), workbench.test());
    if name.is_empty() {
        return Ok(());
    }
    if in_hand.name == name {
        return workbench.refresh_from_file().await;
    }
    if name.to_lowercase().ends_with(".md") {
        return workbench.open_test(name).await;
    }
    let mut tests = workbench.list_tests().await;
    tests.retain(|test| {
        slug(&test.name) == slug(name) || format!("/{}", test.path).ends_with(&format!("/{}.md", slug(name)))
    });
    match tests.as_slice() {
        [test] => workbench.open_test(&test.path).await,
        [] => Err(invalid(format!("There is no test {name:?}. \"list tests\" shows those of this project."))),
        _ => Err(invalid(format!(
            "{name:?} could be {}.",
            tests.iter().map(|it| it.path.as_str()).collect::<Vec<_>>().join(" or ")
        ))),
    }
}

pub async fn list(workbench: &Arc<Workbench>, what: &str) -> Result<String> {
    let test = workbench.test();
    let has_draft = !test.steps.is_empty() || test.can_undo;
    if !matches!(what, "" | "steps" | "tests") {
        return Err(invalid("Write \"list\", \"list steps\" or \"list tests\"."));
    }
    let mut parts = Vec::from_iter((what == "steps" || (what.is_empty() && has_draft)).then(|| listing(workbench)));
    if what != "steps" {
        let line = |test: footlight_protocol::test::TestFile| {
            test.problem.unwrap_or_else(|| format!("{}  {} ({})", test.path, test.name, counted(test.steps, "step")))
        };
        let lines: Vec<_> = workbench.list_tests().await.into_iter().map(line).collect();
        parts.push(if lines.is_empty() {
            "This project has no Markdown tests yet.".to_owned()
        } else {
            lines.join("\n")
        });
    }
    Ok(parts.join("\n\n"))
}

pub async fn edit(workbench: &Arc<Workbench>, rest: &str) -> Result<String> {
    let id = |number| step_numbered(workbench, number).map(|step| step.id);
    let edit = match first_word(rest) {
        ("undo", "") => TestEdit::Undo,
        ("redo", "") => TestEdit::Redo,
        ("delete", number) if number.parse::<usize>().is_ok() => TestEdit::Delete { step: id(number)? },
        ("move", numbers) if numbers.starts_with(|it: char| it.is_ascii_digit()) => {
            let (from, to) = first_word(numbers);
            let (step, place) = (id(from)?, id(to.trim_start_matches("to "))?);
            let ids: Vec<Id> = workbench.test().steps.iter().map(|it| it.id).collect();
            let place = ids.iter().position(|id| *id == place).unwrap_or_default();
            TestEdit::Move { step, before: ids.into_iter().filter(|id| *id != step).nth(place) }
        }
        (number, "") if number.parse::<usize>().is_ok() => return Ok(step_numbered(workbench, number)?.text.code),
        (number, text) if number.parse::<usize>().is_ok() => {
            let description = unquoted(text).map(str::to_owned);
            TestEdit::Update { step: id(number)?, code: description.is_none().then(|| text.to_owned()), description }
        }
        _ => return open(workbench, rest).await.map(|()| listing(workbench)),
    };
    workbench.edit_test(edit).await.map(|()| listing(workbench))
}

pub async fn add(workbench: &Arc<Workbench>, text: &str) -> Result<String> {
    if text.is_empty() {
        let last = workbench.session().log().entries().into_iter().rfind(|entry| entry.operation == Caller::Person);
        workbench.add_to_test(last.ok_or_else(|| invalid("No code has been run yet."))?.id).await?;
    } else {
        let (description, code) = unquoted(text).map_or(("", text), |words| (words, ""));
        let text = StepText { description: description.to_owned(), code: code.to_owned() };
        workbench.edit_test(TestEdit::Add { text, before: workbench.test().next }).await?;
    }
    Ok(listing(workbench))
}

pub async fn record(workbench: &Arc<Workbench>, rest: &str) -> Result<String> {
    if rest == "stop" || workbench.test().mode == Mode::Recording {
        return workbench.stop_recording().await.map(|_| listing(workbench));
    }
    workbench.start_recording(None).await?;
    Ok("Recording what you do in the live view. \"record stop\" ends it.".to_owned())
}

/// A step that has failed is the command's failure.
async fn run_as(workbench: &Arc<Workbench>, kind: RunKind) -> Result<String> {
    workbench.run_test(kind, None).await?;
    let test = workbench.test();
    let summary = test.summary.unwrap_or_default();
    match test.steps.into_iter().find(|step| Some(step.id) == test.next) {
        Some(StepView { text, run, .. }) => match run.error.filter(|_| run.status == StepStatus::Failed) {
            Some(mut failure) => {
                failure.details.line = None;
                failure.details.column = None;
                failure.message = format!("{summary} {}\n{}", text.description, failure.message);
                Err(failure)
            }
            None => Ok(format!("{summary} Next: {}", text.description)),
        },
        None => Ok([summary].into_iter().chain(test.caveat).collect::<Vec<_>>().join(" ")),
    }
}

pub async fn run(workbench: &Arc<Workbench>, name: &str) -> Result<String> {
    open(workbench, name).await?;
    run_as(workbench, RunKind::All).await
}

pub async fn debug(workbench: &Arc<Workbench>, rest: &str) -> Result<String> {
    if rest.parse::<usize>().is_ok() {
        let step = step_numbered(workbench, rest)?;
        return workbench
            .edit_test(TestEdit::Breakpoint { step: step.id, on: !step.breakpoint })
            .await
            .map(|()| listing(workbench));
    }
    open(workbench, rest).await?;
    run_as(workbench, RunKind::Debug).await
}

pub async fn step(workbench: &Arc<Workbench>, _: &str) -> Result<String> {
    run_as(workbench, RunKind::Step).await
}

pub async fn go_on(workbench: &Arc<Workbench>, _: &str) -> Result<String> {
    if let Some(debugger) = workbench.debugger().ok().filter(|_| workbench.test().halt.is_some()) {
        debugger.resume(Default::default()).await?;
        Ok("The run goes on.".to_owned())
    } else {
        run_as(workbench, RunKind::Continue).await
    }
}

pub async fn verify(workbench: &Arc<Workbench>, rest: &str) -> Result<String> {
    if !matches!(rest, "" | "slow") {
        return Err(invalid("Type verify, or verify slow."));
    }
    workbench.verify_test(rest == "slow").await?;
    let test = workbench.test();
    let effects = test.steps.iter().filter_map(|step| step.run.other_effect.clone());
    let summary = test.summary.into_iter().chain(test.caveat).chain(effects).collect::<Vec<_>>().join("\n");
    let mut verdicts = test.steps.iter().filter_map(|step| step.run.verdict);
    if verdicts.any(|verdict| verdict.passed < verdict.reached) {
        return Err(Failure::new(ErrorCode::AssertionFailed, summary));
    }
    Ok(summary)
}

pub async fn save(workbench: &Arc<Workbench>, rest: &str) -> Result<String> {
    let path = plain(rest.trim_end_matches("--overwrite").trim());
    let path = workbench.save_test(Some(path).filter(|path| !path.is_empty()), rest.ends_with("--overwrite")).await?;
    Ok(format!("Saved {path}."))
}

pub async fn export(workbench: &Arc<Workbench>, format: &str) -> Result<String> {
    workbench.export_test(&ExportFormat::named(if format.is_empty() { "ts" } else { format }), None).await
}

pub async fn checkpoint(workbench: &Arc<Workbench>, rest: &str) -> Result<String> {
    const CAVEAT: &str = "What the app's server knows is not restored.";
    const UNDO: &str = "\"checkpoint undo\" brings that one back.";
    match first_word(rest) {
        ("" | "list", "") => {
            let names = workbench.test().checkpoints;
            Ok(if names.is_empty() { "There are no checkpoints yet.".to_owned() } else { names.join("\n") })
        }
        ("undo", "") => workbench.undo_checkpoint().await.map(|name| format!("The checkpoint {name:?} is back.")),
        ("restore", name) => {
            let texts = || workbench.test().steps.into_iter().map(|step| step.text).collect::<Vec<_>>();
            let before = texts();
            workbench.restore_checkpoint(plain(name), false).await?;
            let undo = if texts() == before { "" } else { " \"edit undo\" brings back the test as it was." };
            Ok(format!("Restored {:?}. {CAVEAT}{undo}", plain(name)))
        }
        ("delete", name) => {
            workbench.delete_checkpoint(plain(name)).await.map(|()| format!("Deleted {:?}. {UNDO}", plain(name)))
        }
        (verb, name) => {
            let name = plain(if verb == "save" { name } else { rest });
            let exists = workbench.test().checkpoints.iter().any(|known| known == name);
            workbench.save_checkpoint(name).await?;
            let replaced = if exists { format!(" It replaces one of that name. {UNDO}") } else { String::new() };
            Ok(format!("Saved the checkpoint {name:?}. {CAVEAT}{replaced}"))
        }
    }
}
