//! Lines as a person submits them, from the web console or the shell.

use super::Workbench;
use super::timeline::TriedEntry;
use crate::commands;
use crate::markdown::has_word;
use crate::stepper::{require_secrets, variables_in};
use footlight_protocol::Failure;
use footlight_protocol::call_log::{Kind, Outcome};
use footlight_protocol::inspect::Completion;
use footlight_protocol::inspect::CompletionKind;
use footlight_protocol::inspect::Completions;
use footlight_protocol::test::{Mode, Submitted};
use footlight_script::Outline;
use footlight_session::{Loan, Result};
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::watch;

const HISTORY_LENGTH: usize = 200;
const TRIED_KEPT: usize = 50;
const LONGEST_REMEMBERED: usize = 100_000;

impl Workbench {
    /// Runs code, or a command behind a `/`. The result is not masked yet.
    pub async fn submit(self: &Arc<Self>, line: &str) -> Submitted {
        let is_talk = commands::is_talk(line) && !self.autopilot.conversation().is_empty();
        let line = &if is_talk { format!("/say {}", line.trim()) } else { line.to_owned() };
        let result = match commands::find(self, line) {
            Some(call) => call.run(self).await,
            None => self.submit_code(line).await,
        };

        // Python's way to read a variable is not JavaScript's, so a line with a secret is kept as what it became.
        let translation = result
            .as_ref()
            .map_or_else(|failure| failure.details.javascript.as_deref(), |outcome| outcome.javascript.as_deref());
        let code = match commands::find(self, line) {
            Some(call) => call.remembered().to_owned(),
            None => translation.filter(|_| self.masked_line(line) != *line).unwrap_or(line).to_owned(),
        };
        if code.len() <= LONGEST_REMEMBERED && !code.trim().is_empty() {
            self.history.send_modify(|history| {
                history.retain(|earlier| *earlier != code);
                history.push(code.clone());
                history.drain(..history.len().saturating_sub(HISTORY_LENGTH));
            });
            let workbench = self.clone();
            tokio::spawn(async move { workbench.publish().await });
        }
        let error = result.as_ref().err().map(|failure| self.placed_in_masked(failure.clone(), &code));
        Submitted { code: self.masked_line(&code), error, outcome: result.ok() }
    }

    /// A variable is not as long as the secret that it stands for, and what follows it moves.
    fn placed_in_masked(&self, mut failure: Failure, code: &str) -> Failure {
        let Some((line, column)) = failure.position().filter(|_| self.masked_line(code) != code) else {
            return failure;
        };
        let start: usize = code.split_inclusive('\n').take(line.saturating_sub(1) as usize).map(str::len).sum();
        let length: usize = code[start..].chars().take(column.saturating_sub(1) as usize).map(char::len_utf8).sum();
        let before = self.masked_line(&code[..start + length]);
        failure.details.line = Some(before.matches('\n').count() + 1);
        failure.details.column = Some(before.rsplit('\n').next().unwrap_or_default().chars().count() + 1);
        failure
    }

    /// An entry from the history may read a secret whose value has gone with the last server.
    async fn submit_code(&self, code: &str) -> Result<Outcome> {
        let secrets = self.session().secrets();
        let (known, values) = (secrets.names(), secrets.values());
        let mut missing: Vec<_> = variables_in(code).map(str::to_owned).collect();
        missing.retain(|name| known.contains(name) && !values.contains_key(name));
        missing.dedup();
        require_secrets(self.session(), "This entry", &missing)?;
        self.execute(code, self.timeout).await
    }

    /// Runs a person's code. What it does while the autopilot or the test is paused counts for them.
    pub async fn execute(&self, code: &str, timeout: Duration) -> Result<Outcome> {
        let _running = self.autopilot.begin_entry().await;
        // A pause is about to begin, and even a declaration belongs in it.
        if self.session().loan() == Loan::Promised {
            let _ = self.session().admit_person().await;
        }
        let actions_before = self.session().action_count();
        let outcome = self.console.execute(code, timeout).await?;
        let actions = [actions_before, self.session().action_count()];
        let ran = outcome.javascript.as_deref().unwrap_or(code);
        let is_step = outcome.kind == Kind::Action || actions[0] != actions[1];
        if self.autopilot.has_lent_browser() {
            if is_step || !Outline::of(ran).declared.is_empty() {
                match self.plain_step(ran).await {
                    Ok(step) => self.autopilot.add_manual_step(step),
                    Err(failure) => self.session().log().print("notice", &format!("This is no step. {failure}")),
                }
            }
        } else if self.timeline.lock().mode == Mode::Paused {
            let plain = if is_step { self.plain_step(ran).await.ok() } else { None };
            let codes = [code.to_owned(), ran.to_owned()].into_iter().chain(plain.map(|step| step.code)).collect();
            {
                let mut timeline = self.timeline.lock();
                if timeline.tried.len() == TRIED_KEPT {
                    timeline.tried.remove(0);
                }
                timeline.tried.push(TriedEntry { codes, actions });
                let next = timeline.next;
                timeline.count_tried_step();
                let is_lent = |name: &String| timeline.steps().iter().any(|step| has_word(&step.text.code, name));
                timeline.was_helped |=
                    timeline.next == next && actions[0] == actions[1] && Outline::of(ran).declared.iter().any(is_lent);
            }
            self.publish().await;
        }
        Ok(outcome)
    }

    /// Completions for the text before the cursor: of a command, or of code.
    pub async fn complete(&self, before: &str) -> Result<Completions> {
        if !before
            .strip_prefix('/')
            .is_some_and(|name| name.chars().all(|it| matches!(it, 'a'..='z' | '0'..='9' | '-')))
        {
            return self.console.complete(before).await;
        }
        let option = |(label, summary): (&str, &str)| Completion {
            label: label.to_owned(),
            detail: Some(summary.to_owned()),
            kind: CompletionKind::Method,
            insert: None,
        };
        Ok(Completions { from: 1, options: commands::all(self).map(option).collect() })
    }

    fn masked_line(&self, line: &str) -> String {
        let mask = self.session().secrets().mask();
        commands::find(self, line).map_or_else(|| mask.code(line), |call| call.shown(&mask))
    }

    /// Oldest first, and masked.
    pub fn history(&self) -> Vec<String> {
        self.history.borrow().iter().map(|line| self.masked_line(line)).collect()
    }

    pub fn watch_history(&self) -> watch::Receiver<Vec<String>> {
        self.history.subscribe()
    }
}
