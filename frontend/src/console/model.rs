//! The console's state: its text, what is running, and the last result.

use super::editor::{DRAFT, Editor};
use super::history::History;
use super::value::json_excerpt;
use crate::connection::{self, Latest};
use crate::toasts::{Toasts, Tone};
use crate::widgets::shortened;
use footlight_protocol::call_log::{Kind, Outcome};
use footlight_protocol::inspect::Preview;
use footlight_protocol::methods::{self};
use footlight_protocol::test::Submitted;
use footlight_protocol::{ErrorCode, Failure};
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde_json::Value;

const TOAST_LENGTH: usize = 100;

#[derive(Clone, Copy)]
pub struct ConsoleModel {
    toasts: Toasts,
    pub(super) editor: StoredValue<Option<Editor>, LocalStorage>,
    pub(super) history: StoredValue<History>,
    pub text: RwSignal<String>,
    /// The entries from this tab that have yet to end in this session, each with its number.
    waiting: RwSignal<Vec<(u64, String)>>,
    last_number: StoredValue<u64>,
    /// The last entry's code, and how it ended.
    pub last: RwSignal<Option<(String, Result<Outcome, Failure>)>>,
    /// The last code that the server has taken, with its secrets masked.
    pub(super) has_run: RwSignal<Option<String>>,
    pub preview: RwSignal<Preview>,
    previews: StoredValue<Latest, LocalStorage>,
}

impl ConsoleModel {
    pub fn new(toasts: Toasts) -> Self {
        Self {
            toasts,
            editor: StoredValue::new_local(None),
            history: StoredValue::new(History::default()),
            text: RwSignal::default(),
            waiting: RwSignal::default(),
            last_number: StoredValue::new(0),
            last: RwSignal::default(),
            has_run: RwSignal::default(),
            preview: RwSignal::default(),
            previews: StoredValue::new_local(Latest::default()),
        }
    }

    fn with_editor(self, act: impl FnOnce(&Editor)) {
        if let Some(editor) = self.editor.get_value() {
            act(&editor);
        }
    }

    pub fn set_history(self, entries: Vec<String>) {
        self.history.update_value(|history| history.replace(entries));
    }

    pub fn focus(self) {
        self.with_editor(Editor::focus);
    }

    /// Puts code in the editor, ready to run.
    pub fn offer(self, code: &str) {
        self.with_editor(|editor| {
            editor.set_text(code);
            editor.focus();
        });
    }

    pub fn is_waiting(self) -> bool {
        !self.waiting.read().is_empty()
    }

    /// What is running goes on there, and its result is no longer this console's to show.
    pub fn leave_session(self) {
        self.waiting.set(Vec::new());
        self.last.set(None);
        self.toasts.clear();
    }

    pub fn run(self) {
        self.submit(self.text.get_untracked());
    }

    /// An entry that is sent while another runs waits its turn. The same one again is a second press of the key.
    pub fn submit(self, code: String) {
        if code.trim().is_empty() || self.waiting.read_untracked().iter().any(|(_, sent)| *sent == code) {
            return;
        }
        *self.last_number.write_value() += 1;
        let number = self.last_number.get_value();
        self.waiting.write().push((number, code.clone()));
        self.toasts.clear();
        if *self.text.read_untracked() == code {
            self.with_editor(Editor::mark_run);
        }
        let reply = connection::call(methods::Submit { code: code.clone() });
        spawn_local(async move {
            let typed = code;
            let reply = reply.await;
            let is_in_history = reply.is_ok();
            let (code, result) = match reply {
                Ok(Submitted { code, outcome: Some(outcome), .. }) => (code, Ok(outcome)),
                Ok(Submitted { code, error, .. }) => {
                    (code, Err(error.unwrap_or_else(|| Failure::new(ErrorCode::ScriptError, "No result came."))))
                }
                Err(failure) => (typed.clone(), Err(failure)),
            };
            // A password that was typed as a literal gives way to its variable.
            if code != typed && *self.text.read_untracked() == typed {
                self.with_editor(|editor| editor.set_text(&code));
                self.with_editor(Editor::mark_run);
            }
            if *self.text.read_untracked() == code && is_in_history {
                crate::browser::save_draft(DRAFT, "");
                self.has_run.set(Some(code.clone()));
            }
            let Some(place) = self.waiting.read_untracked().iter().position(|(sent, _)| *sent == number) else {
                return;
            };
            self.waiting.write().remove(place);
            self.history.update_value(|history| history.add(&code));
            self.announce(&code, &result);
            self.last.set(Some((code, result)));
            self.refresh_preview();
        });
    }

    pub fn allow_evaluate_and_run(self, code: String) {
        spawn_local(async move {
            if connection::call(methods::SetAllowEvaluate { allow: true }).await.is_ok() {
                self.focus();
                self.submit(code);
            }
        });
    }

    fn announce(self, code: &str, result: &Result<Outcome, Failure>) {
        match result {
            // The editor has moved on, and a bare success would seem to be that of its text.
            Ok(_) if *self.text.read_untracked() != code => {
                self.toasts.show(Tone::Info, format!("Finished: {}", shortened(code.trim(), TOAST_LENGTH)));
            }
            Err(failure) if failure.details.only_asks.is_some() => {}
            Ok(Outcome { kind: Kind::Action, .. }) => self.toasts.show(Tone::Success, "Operation succeeded".to_owned()),
            Ok(outcome) if outcome.r#type == "text" => {}
            Ok(outcome) => self.toasts.show(Tone::Info, format!("Result: {}", one_line(outcome))),
            Err(failure) => {
                self.toasts.show(Tone::Error, failure.message.clone());
                if let Some((line, column)) = failure.position().filter(|_| *self.text.read_untracked() == code) {
                    self.with_editor(|editor| {
                        editor.mark_error(line, column, failure.message.lines().next().unwrap_or_default())
                    });
                }
            }
        }
    }

    /// Asks what the editor's locator matches now.
    pub fn refresh_preview(self) {
        self.previews.read_value().run(async move {
            let code = self.text.get_untracked();
            let preview = match code.trim() {
                "" => Preview::default(),
                _ => connection::call(methods::PreviewLocator { code }).await.unwrap_or_default(),
            };
            if *self.preview.read_untracked() != preview {
                self.preview.set(preview);
            }
        });
    }
}

/// A value for where there is room for one line.
fn one_line(outcome: &Outcome) -> String {
    match &outcome.value {
        _ if outcome.r#type == "image" => "a picture".to_owned(),
        Some(Value::String(text)) => shortened(text, TOAST_LENGTH),
        Some(value) => json_excerpt(value, TOAST_LENGTH),
        None => outcome.text(),
    }
}
