//! The terminal's line editor, on a thread of its own, with history and completion.

use crate::error::Result;
use footlight_protocol::goal::QuestionKind;
use footlight_suite::Workbench;
use rustyline::completion::{Completer, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::history::DefaultHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{CompletionType, Config, Context, Editor};
use std::borrow::Cow;
use std::io::IsTerminal;
use std::sync::{Arc, mpsc};
use tokio::runtime::Handle;
use tokio::sync::oneshot;

enum Question {
    /// With the history as it may be shown.
    Line(Vec<String>),
    Secret(String),
    Plain,
}

pub struct Prompt(mpsc::Sender<(Question, oneshot::Sender<Option<String>>)>);

struct Helper {
    workbench: Arc<Workbench>,
    runtime: Handle,
    hides_text: bool,
}

impl Prompt {
    pub fn start(workbench: Arc<Workbench>) -> Result<Self> {
        let config = Config::builder().completion_type(CompletionType::List).build();
        let mut editor = Editor::<Helper, DefaultHistory>::with_config(config).map_err(std::io::Error::other)?;
        editor.set_helper(Some(Helper { workbench, runtime: Handle::current(), hides_text: false }));
        let (sender, questions) = mpsc::channel::<(Question, oneshot::Sender<_>)>();
        std::thread::spawn(move || {
            questions.iter().for_each(|(question, answer)| drop(answer.send(ask(&mut editor, question))))
        });
        Ok(Self(sender))
    }

    pub fn is_interactive(&self) -> bool {
        std::io::stdin().is_terminal()
    }

    /// On these terminals the line editor stands aside, and what is typed would be shown.
    pub fn can_hide_text(&self) -> bool {
        let terminal = std::env::var("TERM").unwrap_or_default().to_lowercase();
        self.is_interactive() && !matches!(terminal.as_str(), "dumb" | "cons25" | "emacs")
    }

    /// `None` at the end of input.
    pub async fn line(&self, history: Vec<String>) -> Option<String> {
        self.ask(Question::Line(history)).await
    }

    pub async fn secret(&self, name: &str) -> Option<String> {
        self.ask(Question::Secret(name.to_owned())).await
    }

    /// Puts the autopilot's questions to whoever is at the terminal. It never ends.
    pub async fn answer_questions(&self, workbench: &Workbench) {
        let (autopilot, mut asked) = (workbench.autopilot(), None);
        let mut views = autopilot.watch();
        if self.is_interactive() {
            autopilot.attend_from_terminal();
        }
        while self.is_interactive() && views.changed().await.is_ok() {
            let Some(question) =
                autopilot.view().question.filter(|question| asked.replace(question.id) != Some(question.id))
            else {
                continue;
            };
            let is_approval = question.kind == QuestionKind::Approval;
            let text = workbench.session().secrets().mask().text(&question.text);
            eprintln!("{}{}", super::terminal::harmless(&text), if is_approval { " (y/N)" } else { "" });
            let answer = self
                .ask(if question.kind == QuestionKind::Secret {
                    Question::Secret("Answer".to_owned())
                } else {
                    Question::Plain
                })
                .await
                .unwrap_or_default();
            let is_given = if is_approval {
                matches!(answer.trim().to_lowercase().as_str(), "y" | "yes")
            } else {
                !answer.is_empty()
            };
            // It may have been answered in the web console meanwhile, and the next one must not get this answer.
            if autopilot.view().question.is_some_and(|open| open.id == question.id) {
                let _ = autopilot.answer(Some(is_given), Some(answer));
            }
        }
        std::future::pending().await
    }

    async fn ask(&self, question: Question) -> Option<String> {
        let (sender, answer) = oneshot::channel();
        self.0.send((question, sender)).ok()?;
        answer.await.ok()?
    }
}

fn ask(editor: &mut Editor<Helper, DefaultHistory>, question: Question) -> Option<String> {
    use rustyline::config::Configurer;
    let hides_text = matches!(question, Question::Secret(_));
    editor.helper_mut()?.hides_text = hides_text;
    // The text is hidden by highlighting it, which must then happen even with NO_COLOR.
    editor.set_color_mode(if hides_text { rustyline::ColorMode::Forced } else { rustyline::ColorMode::Enabled });
    editor.clear_history().ok()?;
    let prompt = match question {
        Question::Secret(name) => format!("{name}: "),
        Question::Plain => "? ".to_owned(),
        Question::Line(history) => {
            history.into_iter().for_each(|line| drop(editor.add_history_entry(line)));
            "› ".to_owned()
        }
    };
    match editor.readline(&prompt) {
        Err(ReadlineError::Interrupted) => Some(String::new()),
        line => line.ok().map(|line| line.trim_start_matches('\u{feff}').to_owned()),
    }
}

impl rustyline::Helper for Helper {}

impl rustyline::hint::Hinter for Helper {
    type Hint = String;
}

impl Highlighter for Helper {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        if self.hides_text { "•".repeat(line.chars().count()).into() } else { line.into() }
    }

    fn highlight_char(&self, _: &str, _: usize, _: CmdKind) -> bool {
        self.hides_text
    }
}

impl Validator for Helper {
    /// Enter adds a line while a bracket is open. An empty line runs the text as it is.
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        let text = context.input();
        let is_command = footlight_suite::commands::with_slash(&self.workbench, text).starts_with('/');
        let is_open =
            !self.hides_text && !is_command && !text.ends_with('\n') && footlight_session::bracket_depth(text) > 0;
        Ok(if is_open { ValidationResult::Incomplete } else { ValidationResult::Valid(None) })
    }
}

impl Completer for Helper {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<Pair>)> {
        let (before, (sender, answer), workbench) =
            (line[..cursor].to_owned(), mpsc::channel(), self.workbench.clone());
        let text = before.clone();
        self.runtime.spawn(async move { sender.send(workbench.complete(&text).await) });
        let found = answer.recv().ok().and_then(std::result::Result::ok).unwrap_or_default();
        let units: Vec<_> = before.encode_utf16().take(found.from).collect();
        let from = String::from_utf16_lossy(&units).len().min(cursor);
        let offered = found.options.iter().filter_map(|option| {
            Some((option.label.as_str(), option.insert.as_ref().unwrap_or(&option.label).split("$0").next()?))
        });
        let commands =
            footlight_suite::commands::all(&self.workbench).map(|(name, _)| (name, name)).filter(|_| from == 0);
        let typed = before.get(from..).unwrap_or_default().to_lowercase();
        let fitting =
            offered.chain(commands).filter(|(label, _)| label.to_lowercase().starts_with(&typed) && !self.hides_text);
        let harmless = crate::commands::terminal::harmless;
        Ok((
            from,
            fitting.map(|(label, text)| Pair { display: harmless(label), replacement: harmless(text) }).collect(),
        ))
    }
}
