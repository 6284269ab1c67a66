//! Lines as a person submits them, from the web console or the shell.

use super::Workbench;
use crate::commands;
use footlight_protocol::test::Submitted;
use std::sync::Arc;
use tokio::sync::watch;

const HISTORY_LENGTH: usize = 200;
const LONGEST_REMEMBERED: usize = 100_000;

impl Workbench {
    /// Runs code, or a command behind a `/`. The result is not masked yet.
    pub async fn submit(self: &Arc<Self>, line: &str) -> Submitted {
        let is_talk = commands::is_talk(line) && !self.autopilot.conversation().is_empty();
        let line = &if is_talk { format!("/say {}", line.trim()) } else { line.to_owned() };
        let result = match commands::find(self, line) {
            Some(call) => call.run(self).await,
            None => self.console.execute(line, self.timeout).await,
        };
        if result.is_err() && commands::find(self, line).is_some() {
            self.session().secrets().suspect_typed_by(line);
        }
        // Python's way to read a variable is not JavaScript's, so a line with a secret is kept as what it became.
        let translation =
            result.as_ref().map_or_else(|failure| failure.javascript(), |outcome| outcome.javascript.as_deref());
        let code =
            translation.filter(|_| self.session().secrets().mask().code(line) != *line).unwrap_or(line).to_owned();
        if code.len() <= LONGEST_REMEMBERED && !code.trim().is_empty() {
            self.history.send_modify(|history| {
                history.retain(|earlier| *earlier != code);
                history.push(code.clone());
                history.drain(..history.len().saturating_sub(HISTORY_LENGTH));
            });
            let workbench = self.clone();
            tokio::spawn(async move { workbench.publish().await });
        }
        Submitted { code: self.masked_line(&code), error: result.as_ref().err().cloned(), outcome: result.ok() }
    }

    /// Completions for the text before the cursor: of a command, or of code.
    pub async fn complete(&self, before: &str) -> footlight_session::Result<serde_json::Value> {
        if !before
            .strip_prefix('/')
            .is_some_and(|name| name.chars().all(|it| matches!(it, 'a'..='z' | '0'..='9' | '-')))
        {
            return self.console.complete(before).await;
        }
        let option = |(name, summary)| serde_json::json!({ "label": name, "detail": summary, "kind": "method" });
        Ok(serde_json::json!({ "from": 1, "options": commands::all(self).map(option).collect::<Vec<_>>() }))
    }

    fn masked_line(&self, line: &str) -> String {
        let mask = self.session().secrets().mask();
        if commands::find(self, line).is_some() { mask.named(line) } else { mask.code(line) }
    }

    /// Oldest first, and masked.
    pub fn history(&self) -> Vec<String> {
        self.history.borrow().iter().map(|line| self.masked_line(line)).collect()
    }

    pub fn watch_history(&self) -> watch::Receiver<Vec<String>> {
        self.history.subscribe()
    }
}
