//! Saves another locator for a trace's failing call into the project's source.

use crate::Workbench;
use crate::debug::{Sources, language_of, locator_edit, printed, read_for_edit};
use crate::playwright::messages::StackFrame;
use footlight_protocol::debug::SourceEdit;
use footlight_protocol::{code, invalid};
use footlight_session::Result;

impl Workbench {
    /// It is empty if the code has the call's own locator.
    pub async fn fix_traced_call(&self, code: &str, saves: bool) -> Result<SourceEdit> {
        let (session, console) = (self.session(), self.console());
        let call = session.trace_view().and_then(|view| session.traced_call(view.failure?.action?));
        let call = call.filter(|call| !call.steps().is_empty());
        let call = call.ok_or_else(|| invalid("No trace is open whose failing call has a locator."))?;
        let no_locator = || invalid("There is no locator in that code. Give one such as getByRole('button').");
        let (old, new) = (call.steps(), console.read_locator(code).await?.ok_or_else(no_locator)?.steps().to_vec());
        if printed(&old) == printed(&new) {
            return if saves { Err(invalid("That is the call's own locator.")) } else { Ok(SourceEdit::default()) };
        }

        let own = |frame: &footlight_trace::StackFrame| {
            Some(StackFrame { file: session.project_file(&frame.file)?, line: frame.line, function: None })
        };
        let stack: Vec<_> = call.stack.iter().filter_map(own).collect();
        let mut sources = Sources::new(session.policy().project());
        let edit = match stack.first() {
            None => Err("its file is not in this project".to_owned()),
            Some(top) => match locator_edit(console, &stack, &old, &new).await {
                Ok(found) => Ok(found.edit),
                Err(problem) => self.only_edit_in(top, &old, &new).await.ok_or(problem),
            },
        };
        let code = code::locator(&new, stack.first().map_or(code::Language::JavaScript, |top| language_of(&top.file)));
        match edit {
            Ok(edit) => {
                if saves {
                    sources.apply(&edit)?;
                }
                let ((before, after), place) = (edit.lines(), sources.place(&edit.file, edit.line()).to_string());
                Ok(SourceEdit { place, code, before, after, problem: None })
            }
            Err(problem) if saves => Err(invalid(format!("The locator cannot be saved: {problem}."))),
            Err(problem) => Ok(SourceEdit {
                problem: Some(format!("The locator cannot be saved: {problem}.")),
                code,
                ..SourceEdit::default()
            }),
        }
    }

    /// A trace does not say where a locator was made. A page object makes it elsewhere in the file that uses it.
    async fn only_edit_in(
        &self,
        top: &StackFrame,
        old: &[footlight_protocol::locator::Step],
        new: &[footlight_protocol::locator::Step],
    ) -> Option<crate::debug::Edit> {
        let (text, mut edits) = (read_for_edit(&top.file).ok()?, Vec::new());
        let is_candidate = |line: &str| ["getBy", "get_by_", "ocator("].iter().any(|word| line.contains(word));
        for (line, _) in (1..).zip(text.lines()).filter(|(_, text)| is_candidate(text)) {
            let found = locator_edit(self.console(), &[StackFrame { line, ..top.clone() }], old, new).await;
            edits.extend(
                found.map(|found| found.edit).ok().filter(|edit| edit.text[edit.range.clone()] != edit.replacement),
            );
        }
        edits.dedup_by_key(|edit| edit.range.clone());
        edits.pop().filter(|_| edits.is_empty())
    }
}
