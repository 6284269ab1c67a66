//! The commands of the shell and, behind a `/`, of the web console.

mod goal;
mod secret;
mod test;

use crate::Workbench;
use footlight_protocol::call_log::Caller;
use footlight_protocol::call_log::Outcome;
use footlight_protocol::test::ExportFormat;
use footlight_session::{Mask, Result, milliseconds};
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use std::sync::Arc;
use std::time::Instant;

struct Command {
    name: &'static str,
    usage: &'static str,
    summary: &'static str,
    run: for<'a> fn(&'a Arc<Workbench>, &'a str) -> BoxFuture<'a, Result<String>>,
}

macro_rules! commands {
    ($($name:literal $usage:literal $summary:literal => $run:path,)*) => {
        &[$(Command { name: $name, usage: $usage, summary: $summary, run: |workbench, rest| $run(workbench, rest).boxed() }),*]
    };
}

const COMMANDS: &[Command] = commands![
    "new" "NAME" "Start a test, and design it by conversation" => goal::new,
    "list" "[tests]" "List the test's steps, or the project's tests" => test::list,
    "edit" "TEST | N CODE | N \"WORDS\" | delete N | move N M | undo | redo" "Open a test, or change a step" => test::edit,
    "add" "[CODE | \"WORDS\"]" "Add a step; with nothing after it, the last entry" => test::add,
    "record" "[stop]" "Record what you do in the live view" => test::record,
    "run" "[TEST]" "Run the test from its start, in a fresh context" => test::run,
    "debug" "[TEST] | N" "Pause before the first step, or switch a breakpoint on step N" => test::debug,
    "step" "" "Run the next step" => test::step,
    "continue" "" "Run on from where the test has paused" => test::go_on,
    "verify" "[slow]" "Replay the test three times, and mark unsteady steps" => test::verify,
    "save" "[FILE] [--overwrite]" "Save the test as Markdown, or as a .spec.ts or .py file" => test::save,
    "export" "[ts | js | python]" "Show the test as plain Playwright" => test::export,
    "checkpoint" "[save | restore | delete | undo] [NAME]" "Keep or bring back the tabs, cookies, storage and test" => test::checkpoint,
    "secret" "[set | remove] [NAME]" "List the secrets by name, give one a value, or remove it" => secret::secret,
    "say" "WORDS" "Answer the assistant, or tell it the next step" => goal::say,
    "goal" "WORDS | save" "Give the autopilot a goal, or keep its last run as the test" => goal::goal,
    "help" "" "List the commands" => help,
];

pub struct Call<'a> {
    line: &'a str,
    name: &'a str,
    rest: &'a str,
}

/// The name and summary of each command, with those of the plugins.
pub fn all(workbench: &Workbench) -> impl Iterator<Item = (&str, &str)> {
    let added = workbench.console().plugins().commands().filter(|added| built_in(&added.name).is_none());
    COMMANDS.iter().map(|it| (it.name, it.summary)).chain(added.map(|it| (it.name.as_str(), it.summary.as_str())))
}

fn built_in(name: &str) -> Option<&'static Command> {
    COMMANDS.iter().find(|command| command.name == name)
}

pub(crate) fn report_clashes(workbench: &Workbench) {
    let plugins = workbench.console().plugins();
    let commands = plugins.commands().map(|it| it.name.clone()).filter(|name| built_in(name).is_some());
    let is_built_in = |name: &String| !matches!(ExportFormat::named(name), ExportFormat::OfPlugin(_));
    for name in commands.chain(plugins.export_formats().into_iter().map(|it| it.name).filter(is_built_in)) {
        let clash =
            crate::invalid(format!("A plugin's {name:?} is left out, since Footlight has its own of that name."));
        workbench.session().log().note_failure(Caller::Plugin, &format!("// {name}"), &clash);
    }
}

/// The command that a line calls, behind its `/`. Any other line is code, such as `/run/.test(text)`.
pub fn find<'a>(workbench: &Workbench, line: &'a str) -> Option<Call<'a>> {
    let text = line.trim().strip_prefix('/')?;
    let (name, rest) = first_word(text);
    let is_lone_word = rest.is_empty() && !name.is_empty() && name.chars().all(|it| it.is_ascii_alphabetic());
    (is_lone_word || all(workbench).any(|(known, _)| known == name)).then_some(Call { line, name, rest })
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

/// In the shell a command needs no `/`, unless it could be JavaScript, as `new Date()` and `step = 2` are.
pub fn with_slash(workbench: &Workbench, line: &str) -> String {
    let (name, rest) = first_word(line.trim());
    let is_code = rest.starts_with(['(', '.', '=', '[', '+', '*', '?']) && !rest.starts_with("./")
        || (name == "new" && rest.contains('(') && !rest.starts_with(['"', '\'']))
        || (name == "export" && rest.contains(' '));
    if all(workbench).any(|(known, _)| known == name) && !is_code {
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
        || (!looks_like_code && line.starts_with(char::is_alphanumeric) && (line.contains(' ') || !line.contains('.')))
}

impl Call<'_> {
    /// The line without the value that it gives a secret.
    pub fn remembered(&self) -> &str {
        let value = secret::value_in(self.rest).filter(|_| self.name == "secret").unwrap_or_default();
        self.line
            .trim_end()
            .strip_suffix(value)
            .unwrap_or(self.line)
            .trim_end_matches(|it: char| it.is_whitespace() || (it == '=' && !value.is_empty()))
    }

    /// The line as it may be shown, and run again.
    pub fn shown(&self, mask: &Mask) -> String {
        match self.name {
            "goal" | "say" => mask.goal(self.line),
            _ if self.has_code() => mask.code(self.line),
            _ => mask.words(self.remembered()),
        }
    }

    fn has_code(&self) -> bool {
        let text = if self.name == "edit" { first_word(self.rest).1 } else { self.rest };
        matches!(self.name, "add" | "edit") && unquoted(text).is_none()
    }

    pub async fn run(&self, workbench: &Arc<Workbench>) -> Result<Outcome> {
        // The command may fail before it has looked at its text.
        let secrets = workbench.session().secrets();
        if self.has_code() {
            secrets.suspect_typed_by(self.line);
            secrets.suspect_sent_by(self.line);
        } else if self.name != "secret" {
            footlight_autopilot::note_passwords(self.rest, secrets);
        }
        let started = Instant::now();
        let unknown = || Err(crate::invalid(format!("There is no command /{}. /help lists them.", self.name)));
        let (log, plugins) = (workbench.session().log(), workbench.console().plugins());
        let begin = || log.begin(Caller::Command, &self.shown(&secrets.mask()));
        let (entry, result) = match built_in(self.name) {
            // It is logged at its end, so that the calls of the steps that it runs go to their own entries.
            Some(command) => (None, (command.run)(workbench, self.rest).await),
            None if let Err(failure) = workbench.session().admit_person().await => (None, Err(failure)),
            None => (Some(begin()), plugins.run_command(self.name, self.rest).await.unwrap_or_else(unknown)),
        };
        let duration_ms = milliseconds(started.elapsed());
        let result = result.map(|text| Outcome::of_text(text, duration_ms));
        log.end(entry.unwrap_or_else(begin), &result, duration_ms);
        result
    }
}

async fn help(workbench: &Arc<Workbench>, _: &str) -> Result<String> {
    let line = |(name, summary)| match format!("{name} {}", built_in(name).map_or("", |command| command.usage)) {
        call if call.len() < 28 => format!("{call:<28}{summary}"),
        call => format!("{call}\n{:<28}{summary}", ""),
    };
    let lines: Vec<_> = all(workbench).map(line).collect();
    Ok(format!(
        "{}\n\nIn the web console, put a / before a command. Anything else is Playwright code.",
        lines.join("\n")
    ))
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
