//! One step: its words, code and picture, how it ran, and what can be done with it.

use super::step_form::StepForm;
use crate::console::ExplanationView;
use crate::model::use_model;
use crate::widgets::{Icon, IconButton, Thumbnail, duration, flag, scroll_into_view, shortened};
use footlight_protocol::methods::{self};
use footlight_protocol::test::{Mode, RunKind, StepStatus, StepText, StepView, TestEdit, Verdict};
use footlight_protocol::{Failure, Id};
use leptos::ev::DragEvent;
use leptos::html::Li;
use leptos::prelude::*;
use std::collections::{HashMap, HashSet};

const CODE_LENGTH: usize = 1500;

/// `places` has the index of every step, and `dragged` the step that is being dragged to a new place.
#[component]
pub fn Step(
    id: Id,
    places: Memo<HashMap<Id, usize>>,
    dragged: StoredValue<Option<Id>>,
    chosen: RwSignal<HashSet<Id>>,
) -> impl IntoView {
    let model = use_model();
    let index = Memo::new(move |_| places.read().get(&id).copied().unwrap_or_default());
    let step = Memo::new(move |_| {
        let index = index.get();
        model.test.read().steps.get(index).filter(|step| step.id == id).cloned().unwrap_or_default()
    });
    let status = Memo::new(move |_| step.read().run.status);
    let (picture, error) = (Memo::new(move |_| step.read().picture), Memo::new(move |_| step.read().run.error.clone()));
    let is_next = Memo::new(move |_| model.test.read().next == Some(id));
    let (is_editing, is_drop_target) = (RwSignal::new(false), RwSignal::new(false));
    // Its buttons are most of what a step costs to draw, so they wait for the pointer or the focus.
    let was_visited = RwSignal::new(false);

    let row = NodeRef::<Li>::new();
    let is_being_recorded = model.test.read_untracked().mode == Mode::Recording;
    let has_offers = Memo::new(move |_| !step.read().run.offers.is_empty());
    Effect::new(move |shown: Option<()>| {
        let is_recording = model.test.read_untracked().mode == Mode::Recording;
        let signs = [
            matches!(status.get(), StepStatus::Running | StepStatus::Failed),
            is_next.get() && !is_recording,
            has_offers.get() && is_recording,
            shown.is_none() && is_being_recorded,
        ];
        // A frame later, its error or its offers have been drawn.
        if let Some(row) = row.get().filter(|_| signs.contains(&true)) {
            request_animation_frame(move || scroll_into_view(&row));
        }
    });
    let (name, label) = (move || status_words(status.get()).0, move || status_words(status.get()).1);
    let mark = move || match status.get() {
        StepStatus::NotRun => view! { <span class="step-dot" /> }.into_any(),
        StepStatus::Running => view! { <span class="spinner" /> }.into_any(),
        StepStatus::Passed => view! { <Icon name="check" /> }.into_any(),
        StepStatus::Failed => view! { <Icon name="x" /> }.into_any(),
    };
    let update = move |StepText { description, code }| {
        let edit = TestEdit::Update { step: id, description: Some(description), code: Some(code) };
        model.act_then(methods::EditTest(edit), move |_| is_editing.try_set(false).map_or((), drop));
    };
    let start_drag = move |event: DragEvent| {
        dragged.set_value(Some(id));
        event
            .data_transfer()
            .iter()
            .for_each(|data| drop(data.set_data("text/plain", &step.read_untracked().text.code)));
    };
    // The dragged step takes this one's place.
    let drop_here = move |event: DragEvent| {
        event.prevent_default();
        is_drop_target.set(false);
        dragged.get_value().into_iter().for_each(|step| model.move_step(step, index.get_untracked()));
    };
    view! {
        <li
            node_ref=row
            class="step"
            class:drop-target=move || is_drop_target.get()
            class:chosen=move || chosen.read().contains(&id)
            data-status=name
            aria-current=move || is_next.get().then_some("step")
            draggable=move || flag(!is_editing.get())
            on:pointerenter=move |_| was_visited.set(true)
            on:focusin=move |_| was_visited.set(true)
            on:dragstart=start_drag
            on:dragend=move |_| dragged.set_value(None)
            on:dragover=move |event: DragEvent| if dragged.get_value().is_some() { event.prevent_default(); is_drop_target.set(true); }
            on:dragleave=move |_| is_drop_target.set(false)
            on:drop=drop_here
        >
            <button
                class="breakpoint"
                title="Breakpoint"
                aria-label=move || format!("Breakpoint on step {}", index.get() + 1)
                aria-pressed=move || flag(step.read().breakpoint)
                on:click=move |_| model.edit_test(TestEdit::Breakpoint { step: id, on: !step.read_untracked().breakpoint })
            >
                {move || index.get() + 1}
            </button>
            <span class="step-mark" role="img" aria-label=label>{mark}</span>
            <div class="step-main">
                <Show when=move || is_editing.get() fallback=move || view! { <Text step /><Show when=move || was_visited.get()><Actions id index is_editing chosen /></Show> }>
                    <StepForm text=step.get_untracked().text button="Apply" on_submit=update on_cancel=move || is_editing.set(false) />
                </Show>
            </div>
            {move || picture.get().map(|picture| view! { <Thumbnail picture /> })}
            {move || error.get().map(|failure| view! { <StepError id failure /> })}
            {move || step.read().run.other_effect.clone().map(|words| view! { <OtherEffect id words /> })}
            <Show when=move || has_offers.get()><Offers id step /></Show>
        </li>
    }
}

fn status_words(status: StepStatus) -> (&'static str, &'static str) {
    match status {
        StepStatus::NotRun => ("not-run", "Not run"),
        StepStatus::Running => ("running", "Running"),
        StepStatus::Passed => ("done", "Passed"),
        StepStatus::Failed => ("error", "Failed"),
    }
}

impl crate::model::Model {
    fn move_step(self, step: Id, to: usize) {
        let before = self.test.read_untracked().steps.iter().map(|it| it.id).filter(|other| *other != step).nth(to);
        self.edit_test(TestEdit::Move { step, before });
    }
}

#[component]
fn Text(step: Memo<StepView>) -> impl IntoView {
    let model = use_model();
    let verdict = move |verdict: Verdict| {
        let Verdict { passed, reached } = verdict;
        let (tone, word) = if step.read().run.other_effect.is_some() {
            ("error", "differs")
        } else if verdict.is_unsteady() {
            ("warning", "unsteady")
        } else if passed == 0 {
            ("error", "fails")
        } else {
            ("success", "steady")
        };
        view! { <span class="badge" data-tone=tone>{if word == "differs" { word.to_owned() } else { format!("{word} {passed}/{reached}") }}</span> }
    };
    let keep_code = move |_| {
        model.edit_test(TestEdit::Update {
            step: step.read_untracked().id,
            description: None,
            code: step.get_untracked().run.resolved,
        })
    };
    let code = move || {
        match step.get() {
        StepView { text, .. } if !text.code.is_empty() => view! { <code class="step-code" title=shortened(&text.code, CODE_LENGTH)>{shortened(&text.code, CODE_LENGTH)}</code> }.into_any(),
        StepView { run, .. } => view! {
            <span class="badge">"found from its words"</span>
            {run.resolved.map(|code| view! { <code class="step-code">{code}</code><button class="button quiet small" on:click=keep_code>"Keep this code"</button> })}
        }.into_any(),
    }
    };
    view! {
        <p class="step-words">
            <span class="spacer">{move || step.read().text.description.clone()}</span>
            {move || step.read().run.verdict.map(verdict)}
            <span class="duration">{move || step.read().run.duration_ms.map(duration)}</span>
        </p>
        {code}
    }
}

#[component]
fn Actions(id: Id, index: Memo<usize>, is_editing: RwSignal<bool>, chosen: RwSignal<HashSet<Id>>) -> impl IntoView {
    let model = use_model();
    let is_busy = Signal::derive(move || model.test_is_busy());
    let is_last = Signal::derive(move || index.get() + 1 >= model.test.read().steps.len());
    // A row that moves in the document loses the focus, so its button takes it back.
    let pressed = StoredValue::new_local(None::<web_sys::Element>);
    let choose = move |event| {
        chosen.write().remove(&id);
        chosen.write().extend(event_target_checked(&event).then_some(id));
    };
    let move_to = move |to: usize| {
        pressed.set_value(document().active_element());
        model.move_step(id, to);
    };
    Effect::new(move || {
        let _ = index.get();
        if let Some(button) = pressed.try_update_value(Option::take).flatten() {
            request_animation_frame(move || crate::widgets::focus(Some(button)));
        }
    });
    view! {
        <div class="step-actions" role="group" aria-label=move || format!("Step {}", index.get() + 1)>
            <input type="checkbox" aria-label="Choose" title="Choose it, to copy or export" prop:checked=move || chosen.read().contains(&id) on:change=choose />
            <IconButton icon="pencil" label="Edit" on_click=move || is_editing.set(true) />
            <IconButton icon="arrow-down-to-line" label="Run to here" disabled=is_busy on_click=move || model.act(methods::RunTest { kind: Some(RunKind::Continue), through: Some(id) }) />
            <IconButton icon="circle-dot" label="Record from here" disabled=is_busy on_click=move || model.start_recording(Some(id)) />
            <IconButton icon="chevron-up" label="Move up" repeats=true disabled=Signal::derive(move || index.get() == 0) on_click=move || move_to(index.get_untracked().saturating_sub(1)) />
            <IconButton icon="chevron-down" label="Move down" repeats=true disabled=is_last on_click=move || move_to(index.get_untracked() + 1) />
            <IconButton icon="trash" label="Delete" on_click=move || model.edit_test(TestEdit::Delete { step: id }) />
        </div>
    }
}

#[component]
fn StepError(id: Id, failure: Failure) -> impl IntoView {
    let model = use_model();
    let code = move || {
        model
            .test
            .read_untracked()
            .steps
            .iter()
            .find(|step| step.id == id)
            .map(|step| step.text.code.clone())
            .unwrap_or_default()
    };
    let take_from_console =
        move |_| model.edit_test(TestEdit::Adopt { step: id, code: model.console.text.get_untracked() });
    let repair = move |suggestion| model.edit_test(TestEdit::Repair { step: id, suggestion });
    let log = ["\nCall log:", "\n====="].iter().find_map(|heading| failure.message.find(heading));
    let message = failure.message[..log.unwrap_or(failure.message.len())].trim_end().to_owned();
    view! {
        <div class="step-error" role="group" aria-label="Step error">
            <pre data-tone="error">{shortened(&message, CODE_LENGTH)}</pre>
            {failure.explanation().map(|explanation| view! { <ExplanationView explanation on_repair=repair /> })}
            <div class="step-error-actions">
                <button class="button small" on:click=move |_| model.console.offer(&code())>"Try in the console"</button>
                <button class="button small" disabled=move || model.console.text.read().trim().is_empty() on:click=take_from_console>"Use the console's code"</button>
            </div>
        </div>
    }
}

#[component]
fn OtherEffect(id: Id, words: String) -> impl IntoView {
    let model = use_model();
    view! {
        <div class="step-error" role="group" aria-label="Other effect">
            <pre data-tone="error">{words}</pre>
            <div class="step-error-actions">
                <button class="button small" title="Verify no longer compares this step" on:click=move |_| model.edit_test(TestEdit::ForgetEffect { step: id })>"That may vary"</button>
            </div>
        </div>
    }
}

/// Assertions that could follow the step. Only those of the newest step that has any are open.
#[component]
fn Offers(id: Id, step: Memo<StepView>) -> impl IntoView {
    let model = use_model();
    let offers = Memo::new(move |_| step.read().run.offers.clone());
    let is_newest = Memo::new(move |_| {
        model.test.read().steps.iter().rfind(|step| !step.run.offers.is_empty()).is_some_and(|step| step.id == id)
    });
    let offer = move |(offer, StepText { description, code })| {
        view! { <button class="offer" title=code on:click=move |_| model.edit_test(TestEdit::Accept { step: id, offer })><Icon name="plus" /><span>{description}</span></button> }
    };
    view! {
        <details class="offers" open=is_newest>
            <summary>"Add a check"</summary>
            <div role="group" aria-label="Suggested assertions">{move || offers.get().into_iter().enumerate().map(offer).collect_view()}</div>
        </details>
    }
}
