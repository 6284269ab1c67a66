//! The commands of the shell and, behind a `/`, of the web console.

mod goal;
mod test;

use crate::Workbench;
use footlight_protocol::call_log::{Kind, Outcome};
use footlight_session::Result;
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use std::sync::Arc;
use std::time::Instant;

pub struct Command {
    pub name: &'static str,
    pub usage: &'static str,
    pub summary: &'static str,
    run: for<'a> fn(&'a Arc<Workbench>, &'a str) -> BoxFuture<'a, Result<String>>,
}

macro_rules! commands {
    ($($name:literal $usage:literal $summary:literal => $run:path,)*) => {
        &[$(Command { name: $name, usage: $usage, summary: $summary, run: |workbench, rest| $run(workbench, rest).boxed() }),*]
    };
}

pub const COMMANDS: &[Command] = commands![
    "new" "NAME" "Start a test, and design it by conversation" => goal::new,
    "list" "[tests]" "List the test's steps, or the project's tests" => test::list,
    "edit" "TEST | N CODE | N \"WORDS\" | delete N | move N M | undo | redo" "Open a test, or change a step" => test::edit,
    "add" "[CODE | \"WORDS\"]" "Add a step; with nothing after it, the last entry" => test::add,
    "record" "[stop]" "Record what you do in the live view" => test::record,
    "run" "[TEST]" "Run the test from its start, in a fresh context" => test::run,
    "debug" "[TEST] | N" "Pause before the first step, or switch a breakpoint on step N" => test::debug,
    "step" "" "Run the next step" => test::step,
    "continue" "" "Run on from where the test has paused" => test::go_on,
    "verify" "" "Replay the test three times, and mark unsteady steps" => test::verify,
    "save" "[FILE] [--overwrite]" "Save the test as Markdown" => test::save,
    "export" "[ts | js | python]" "Show the test as plain Playwright" => test::export,
    "checkpoint" "[save | restore | delete] [NAME]" "Keep or bring back the tabs, cookies, storage and test" => test::checkpoint,
    "say" "WORDS" "Answer the assistant, or tell it the next step" => goal::say,
    "goal" "WORDS | save" "Give the autopilot a goal, or keep its last run as the test" => goal::goal,
    "help" "" "List the commands" => help,
];

pub struct Call<'a> {
    command: &'static Command,
    line: &'a str,
    rest: &'a str,
}

/// The command that a line calls, behind its `/`. Any other line is code, such as `/run/.test(text)`.
pub fn find(line: &str) -> Option<Call<'_>> {
    let text = line.trim().strip_prefix('/')?;
    let (name, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let is_lone_word = rest.is_empty() && !name.is_empty() && name.chars().all(|it| it.is_ascii_alphabetic());
    match COMMANDS.iter().find(|command| command.name == name) {
        Some(command) => Some(Call { command, line, rest: rest.trim() }),
        None => is_lone_word.then_some(Call { command: &UNKNOWN, line, rest: name }),
    }
}

const UNKNOWN: Command = Command { name: "", usage: "", summary: "", run: |_, name| unknown(name).boxed() };

/// In the shell a command needs no `/`, unless it could be JavaScript, as `new Date()` and `step = 2` are.
pub fn with_slash(line: &str) -> String {
    let (name, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
    let rest = rest.trim_start();
    let is_code = rest.starts_with(['(', '.', '=', '[', '+', '*', '?']) && !rest.starts_with("./")
        || (name == "new" && rest.contains('(') && !rest.starts_with(['"', '\'']))
        || (name == "export" && rest.contains(' '));
    if COMMANDS.iter().any(|command| command.name == name) && !is_code {
        format!("/{}", line.trim())
    } else {
        line.to_owned()
    }
}

/// While a test is being designed, a line of plain words is said to the assistant.
pub fn is_talk(line: &str) -> bool {
    let line = line.trim();
    let is_address = line.starts_with("http://") || line.starts_with("https://");
    let looks_like_code = line.contains(" = ")
        || line.ends_with(';')
        || line.split('(').rev().skip(1).any(|before| before.ends_with(char::is_alphanumeric));
    is_address
        || (!looks_like_code
            && find(line).is_none()
            && line.starts_with(char::is_alphanumeric)
            && (line.contains(' ') || !line.contains('.')))
}

impl Call<'_> {
    pub async fn run(&self, workbench: &Arc<Workbench>) -> Result<Outcome> {
        let started = Instant::now();
        let result = (self.command.run)(workbench, self.rest).await;
        let duration_ms = started.elapsed().as_millis().try_into().unwrap_or(u64::MAX);
        let outcome = |text: String| Outcome {
            kind: Kind::Extraction,
            r#type: "text".to_owned(),
            value: Some(text.into()),
            duration_ms,
            javascript: None,
        };
        // It is logged at its end, so that the calls of the steps that it runs go to their own entries.
        let (result, session) = (result.map(outcome), workbench.session());
        session.log().end(
            session.log().begin("command", &session.secrets().mask().named(self.line)),
            &result,
            duration_ms,
        );
        result
    }
}

async fn help(_: &Arc<Workbench>, _: &str) -> Result<String> {
    Ok(help_text())
}

fn help_text() -> String {
    let line = |Command { name, usage, summary, .. }: &Command| match format!("{name} {usage}") {
        call if call.len() < 28 => format!("{call:<28}{summary}"),
        call => format!("{call}\n{:<28}{summary}", ""),
    };
    let lines: Vec<_> = COMMANDS.iter().map(line).collect();
    format!("{}\n\nIn the web console, put a / before a command. Anything else is Playwright code.", lines.join("\n"))
}

async fn unknown(name: &str) -> Result<String> {
    Err(crate::invalid(format!("There is no command /{name}. /help lists them.")))
}

/// Without the quotes around it, if it has them.
fn unquoted(text: &str) -> Option<&str> {
    [('"', '"'), ('\'', '\''), ('“', '”')]
        .iter()
        .find_map(|(open, close)| text.strip_prefix(*open)?.strip_suffix(*close))
}

fn plain(text: &str) -> &str {
    unquoted(text).unwrap_or(text)
}
