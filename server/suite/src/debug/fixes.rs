//! What can be changed in the source at a hold: the held call's locator, and steps before it.

use super::debugger::{DebugEvent, Debugger, State};
use super::insertion::{code_for, insertion};
use super::locator_edit::{language_of, locator_edit, printed};
use super::sources::{Edit, RevisedLine, read_for_edit};
use crate::invalid;
use crate::playwright::messages::{Hold, Mend, StackFrame};
use footlight_protocol::code::{self, Language};
use footlight_protocol::debug::{SourceEdit, SourceLine};
use footlight_protocol::locator::{Step, unfold};
use footlight_protocol::selector;
use footlight_session::{Owner, Result};
use tokio::sync::oneshot;

/// What it would take to put another locator in the place of the held call's.
pub(super) struct Fix {
    pub steps: Vec<Step>,
    pub shown: SourceEdit,
    pub edit: Option<Edit>,
    pub mend: Option<Mend>,
}

/// A call that is being made again with another locator.
pub(super) struct Retry {
    pub test: Option<String>,
    pub fix: SourceEdit,
    /// Where the link was made that is mended.
    pub origin: Option<RevisedLine>,
    /// The change to make once the call has worked. Dropping it tells the sender that the call has failed again.
    pub save: Option<(Edit, oneshot::Sender<Result>)>,
}

impl State {
    /// The retry has worked.
    pub fn keep_fix(&mut self, Retry { test, fix, origin, save }: Retry) {
        let mut is_saved = false;
        if let Some((edit, saved)) = save {
            let result = self.sources.apply(&edit);
            is_saved = result.is_ok();
            self.send_breakpoints();
            let _ = saved.send(result);
        }
        if is_saved {
            self.run.saved.extend(origin.map(|origin| (test, origin, self.sources.revision())));
        } else {
            let objection = format!("the locator at {} was not saved. It should be {}", fix.place, fix.code);
            self.run.objections.push((test, objection));
        }
    }
}

/// The mend of the earliest link that has all of the change in it. The last `kept_steps` of `new` are unchanged.
fn mend_of(hold: &Hold, new: &[Step], kept_steps: usize) -> Option<Mend> {
    let length = |selector: &str| unfold(&selector::parse(selector)).len();
    let (whole, new) = (length(hold.call.as_ref()?.selector.as_deref()?), unfold(new));
    hold.origins.iter().enumerate().rev().find_map(|(origin, made)| {
        let later_steps = whole.checked_sub(length(made.selector.as_deref()?)).filter(|it| *it <= kept_steps)?;
        Some(Mend { origin, selector: selector::print(new.get(..new.len().checked_sub(later_steps)?)?) })
    })
}

impl Debugger {
    /// It is `None` if the code has the held call's own locator.
    pub(super) async fn fix(&self, code: &str) -> Result<Option<Fix>> {
        let (old, hold, mut places) = {
            let state = &mut *self.state.lock();
            let held = state.held()?;
            let (old, link, hold) =
                (held.locator.clone().filter(|_| held.halt.has_locator), held.link, held.hold.clone());
            let origins: Vec<_> = hold.origins.iter().map(|origin| origin.frame.clone()).collect();
            (old, hold, state.current(link, &origins))
        };
        places.dedup();
        let old =
            old.ok_or_else(|| invalid("The test is not paused on a call with a locator on a page that can be shown."))?;
        let console = self.home.console();
        let no_locator = || invalid("There is no locator in that code. Give one such as getByRole('button').");
        let locator = console.read_locator(code).await?.ok_or_else(no_locator)?;
        let way = locator.frame().way(&self.session().preferences(locator.page())).await?;
        let new = [way.as_slice(), locator.steps()].concat();
        if printed(&new) == printed(&old) {
            return Ok(None);
        }
        let found = locator_edit(console, &places, &old, &new).await;
        let mend = mend_of(&hold, &new, found.as_ref().map_or(0, |found| found.kept_steps));
        let edit = found.map(|found| found.edit);
        let language = places.first().map_or(Language::JavaScript, |place| language_of(&place.file));
        let shown = self.show_edit(&edit, places.first(), code::locator(&new, language), "The locator cannot be saved");
        Ok(Some(Fix { steps: new, shown, edit: edit.ok(), mend }))
    }

    fn show_edit(
        &self,
        edit: &std::result::Result<Edit, String>,
        near: Option<&StackFrame>,
        code: String,
        refusal: &str,
    ) -> SourceEdit {
        let state = self.state.lock();
        match edit {
            Ok(edit) => {
                let (before, after) = edit.lines();
                let place = state.sources.place(&edit.file, edit.line()).to_string();
                SourceEdit { place, code, before, after, problem: None }
            }
            Err(problem) => {
                let place =
                    near.map(|frame| state.sources.place(&frame.file, frame.line).to_string()).unwrap_or_default();
                SourceEdit {
                    problem: Some(format!("{refusal} at {place}: {problem}.")),
                    place,
                    code,
                    ..SourceEdit::default()
                }
            }
        }
    }

    /// It is empty if the code has the held call's own locator.
    pub async fn preview_fix(&self, code: &str) -> Result<SourceEdit> {
        Ok(self.fix(code).await?.map(|fix| fix.shown).unwrap_or_default())
    }

    pub async fn insert_steps(&self, frame: usize, only_previews: bool) -> Result<SourceEdit> {
        let (place, known) = {
            let state = &mut *self.state.lock();
            let held = state.held()?;
            let (link, stack, known) = (held.link, held.hold.stack.clone(), held.known_steps.clone());
            let place = state.current(link, &stack).into_iter().nth(frame).filter(|_| link.is_some());
            (place.ok_or_else(|| invalid("There is no line of code there to put steps before."))?, known)
        };
        if !only_previews && self.session().owner() == Some(Owner::Recording) {
            self.home.stop_recording().await?;
        }
        self.home.publish().await;
        let recorded = self.home.test().steps.into_iter().filter(|step| !known.contains(&step.id));
        let (ids, steps): (Vec<_>, Vec<_>) = recorded.map(|step| (step.id, step.text)).unzip();
        if steps.is_empty() {
            return Err(invalid("No steps have been recorded during this pause."));
        }
        let (code, imports) = code_for(steps, &place).await.map_err(invalid)?;
        let text = read_for_edit(&place.file).map_err(|failure| failure.message);
        let tabs = self.session().pages().len();
        let edit = text.and_then(|text| insertion(text, &code, &imports, &place, tabs));
        let mut secrets: Vec<_> = self.session().secrets().values().into_keys().collect();
        secrets.retain(|name| code.contains(name.as_str()));
        let shown = self.show_edit(&edit, Some(&place), code, "The steps cannot be inserted");
        if !only_previews {
            let state = &mut *self.state.lock();
            state.sources.apply(&edit.map_err(|_| invalid(shown.problem.clone().unwrap_or_default()))?)?;
            state.send_breakpoints();
            if !secrets.is_empty() {
                let notice = format!("The new steps need {} in the test's environment.", secrets.join(" and "));
                self.tell(DebugEvent::Notice(&notice));
                state.run.notice = Some(notice);
            }
            let held = state.held()?;
            held.known_steps.extend(ids);
            let (link, stack) = (held.link, held.hold.stack.clone());
            let stack = state.current(link, &stack);
            state.run.stack = state.sources.shown_stack(&stack);
            let stack = state.run.stack.clone();
            let halt = &mut state.held()?.halt;
            halt.place = stack.first().map(SourceLine::to_string).unwrap_or_default();
            halt.stack = stack;
            self.changed.send_replace(());
        }
        Ok(shown)
    }
}
