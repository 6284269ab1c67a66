//! The Test tab: the test in hand, as steps to record, edit and run.

mod checkpoints;
mod files;
mod secrets;
mod step;
mod step_form;

use crate::model::{Model, Panel, use_model};
use crate::widgets::{CopyButton, Icon, IconButton, SecretRequest, flag};
use footlight_protocol::Id;
use footlight_protocol::methods::{self};
use footlight_protocol::test::{Mode, RunKind, StepText, StepView, TestEdit};
use leptos::prelude::*;
use std::collections::HashSet;

#[derive(Clone, Copy, PartialEq)]
enum Dialog {
    Open,
    /// After a conflict, which it shows.
    Save,
    SaveAs,
    Export,
    Checkpoints,
    Secrets,
}

impl Model {
    fn edit_test(self, edit: TestEdit) {
        self.act(methods::EditTest(edit));
    }

    pub fn test_is_busy(self) -> bool {
        !matches!(self.test.read().mode, Mode::Idle | Mode::Paused)
    }

    fn start_recording(self, after: Option<u64>) {
        // At a hold, the steps show as a change to the source.
        self.panel.set(if untrack(|| self.is_debugging()) { Panel::Source } else { Panel::Test });
        self.inspector.stop_picking();
        self.act(methods::StartRecording { after });
    }
}

#[component]
pub fn RecordButton() -> impl IntoView {
    let model = use_model();
    let is_recording = Memo::new(move |_| model.test.read().mode == Mode::Recording);
    view! {
        <button
            class="button quiet record-button"
            title="Record what you do in the page as test steps"
            aria-pressed=move || flag(is_recording.get())
            disabled=move || model.test_is_busy() && !is_recording.get()
            on:click=move |_| if is_recording.get_untracked() { model.act(methods::StopRecording {}) } else { model.start_recording(None) }
        >
            <Icon name="circle-dot" />"Record"
        </button>
    }
}

#[component]
pub fn TestTab() -> impl IntoView {
    let model = use_model();
    let dialog = RwSignal::new(None);
    let ids = Memo::new(move |_| model.test.read().steps.iter().map(|step| step.id).collect::<Vec<_>>());
    let places = Memo::new(move |_| ids.get().into_iter().zip(0..).collect());
    let is_adding = RwSignal::new(false);
    let dragged = StoredValue::new(None);
    let chosen = RwSignal::new(HashSet::new());
    let chosen_ids =
        Memo::new(move |_| ids.get().into_iter().filter(|id| chosen.read().contains(id)).collect::<Vec<_>>());
    let add = move |text| {
        let before = model.test.read_untracked().next;
        model.act_then(methods::EditTest(TestEdit::Add { text, before }), move |_| {
            is_adding.try_set(false).map_or((), drop)
        });
    };
    let close = move || dialog.set(None);
    let shown = move || {
        dialog.get().map(|dialog| match dialog {
            Dialog::Open => view! { <files::OpenDialog close /> }.into_any(),
            Dialog::Save => view! { <files::SaveDialog close tries_at_once=true /> }.into_any(),
            Dialog::SaveAs => view! { <files::SaveDialog close tries_at_once=false /> }.into_any(),
            Dialog::Export => view! { <files::ExportDialog close chosen=chosen_ids.get_untracked() /> }.into_any(),
            Dialog::Secrets => view! { <secrets::SecretDialog close /> }.into_any(),
            Dialog::Checkpoints => view! { <checkpoints::CheckpointDialog close /> }.into_any(),
        })
    };
    view! {
        <div class="panel test-tab" role="tabpanel" aria-label="Test">
            <FileBar dialog />
            <RunBar />
            <Notices />
            <div class="panel-scroll">
                <ol class="steps" aria-label="Steps"><For each=move || ids.get() key=|id| *id children=move |id| view! { <step::Step id places dragged chosen /> } /></ol>
                <Show when=move || ids.read().is_empty() && !is_adding.get() && !model.test_is_busy()>
                    <div class="empty">
                        <Icon name="list-checks" />
                        <h2>"No steps yet"</h2>
                        <p>"Record what you do in the page, or open an entry of the call log and add it."</p>
                        <button class="button primary" on:click=move |_| model.start_recording(None)>"Start recording"</button>
                    </div>
                </Show>
                <Show
                    when=move || is_adding.get()
                    fallback=move || view! { <button class="button quiet add-step" on:click=move |_| is_adding.set(true)><Icon name="plus" />"Add step"</button> }
                >
                    <step_form::StepForm text=StepText::default() button="Add" on_submit=add on_cancel=move || is_adding.set(false) />
                </Show>
            </div>
            <Show when=move || !chosen_ids.read().is_empty()><ChoiceBar ids=chosen_ids chosen dialog /></Show>
            {shown}
        </div>
    }
}

#[component]
fn FileBar(dialog: RwSignal<Option<Dialog>>) -> impl IntoView {
    let model = use_model();
    let name = Memo::new(move |_| model.test.read().name.clone());
    let is_busy = Signal::derive(move || model.test_is_busy());
    let is_empty = Signal::derive(move || model.test.read().steps.is_empty());
    let file = move || {
        let test = model.test.read();
        let state = if test.is_saved { None } else { Some("not saved") };
        state.into_iter().chain(test.path.as_deref()).collect::<Vec<_>>().join(" · ")
    };
    // A test that has its file is saved at once. The dialog is for a first save, and for a conflict.
    let save = move || {
        if model.test.read_untracked().path.is_none() {
            return dialog.set(Some(Dialog::SaveAs));
        }
        files::save(model, None, false, move |result| {
            dialog.try_set(result.err().map(|_| Dialog::Save));
        });
    };
    view! {
        <div class="panel-toolbar test-file">
            <div class="test-title">
                <input class="test-name" aria-label="Test name" prop:value=name on:change=move |event| model.edit_test(TestEdit::Rename { name: event_target_value(&event) }) />
                <span class="test-path muted truncate" title=file>{file}</span>
            </div>
            <IconButton icon="file-plus" label="New test" disabled=is_busy on_click=move || model.act(methods::NewTest { name: None }) />
            <IconButton icon="folder-open" label="Open test" disabled=is_busy on_click=move || dialog.set(Some(Dialog::Open)) />
            <IconButton icon="save" label="Save test" disabled=is_empty on_click=save />
            <IconButton icon="save-as" label="Save as" disabled=is_empty on_click=move || dialog.set(Some(Dialog::SaveAs)) />
            <IconButton icon="file-output" label="Export" disabled=is_empty on_click=move || dialog.set(Some(Dialog::Export)) />
            <IconButton icon="key-round" label="Secrets" on_click=move || dialog.set(Some(Dialog::Secrets)) />
            <IconButton icon="flag" label="Checkpoints" disabled=is_busy on_click=move || dialog.set(Some(Dialog::Checkpoints)) />
        </div>
    }
}

#[component]
fn RunBar() -> impl IntoView {
    let model = use_model();
    let mode = Memo::new(move |_| model.test.read().mode);
    let cannot_run = Signal::derive(move || model.test_is_busy() || model.test.read().steps.is_empty());
    let run = move |kind| model.act(methods::RunTest { kind: Some(kind), through: None });
    let main = move || {
        match mode.get() {
        Mode::Idle | Mode::Paused => view! {
            <button class="button primary small" title="Run every step, in a fresh context" disabled=cannot_run on:click=move |_| run(RunKind::All)><Icon name="play" />"Run all"</button>
        }.into_any(),
        Mode::Recording => view! { <button class="button danger small" on:click=move |_| model.act(methods::StopRecording {})><Icon name="square" />"Stop recording"</button> }.into_any(),
        Mode::Running | Mode::Verifying => view! { <button class="button danger small" on:click=move |_| model.act(methods::Cancel {})><Icon name="square" />"Stop test"</button> }.into_any(),
    }
    };
    view! {
        <div class="panel-toolbar test-controls">
            {main}
            <IconButton icon="step-forward" label="Step" repeats=true disabled=cannot_run on_click=move || run(RunKind::Step) />
            <IconButton icon="fast-forward" label="Continue" disabled=Signal::derive(move || mode.get() != Mode::Paused) on_click=move || run(RunKind::Continue) />
            <button class="button quiet small" title="Replay three times in fresh contexts" disabled=cannot_run on:click=move |_| model.act(methods::VerifyTest { slow: None })><Icon name="shield-check" />"Verify"</button>
            <IconButton icon="hourglass" label="Replay with a slow network and CPU" disabled=cannot_run on_click=move || model.act(methods::VerifyTest { slow: Some(true) }) />
            <span class="spacer" />
            <IconButton icon="undo-2" label="Undo" repeats=true disabled=Signal::derive(move || !model.test.read().can_undo) on_click=move || model.edit_test(TestEdit::Undo) />
            <IconButton icon="redo-2" label="Redo" repeats=true disabled=Signal::derive(move || !model.test.read().can_redo) on_click=move || model.edit_test(TestEdit::Redo) />
        </div>
    }
}

#[component]
fn ChoiceBar(ids: Memo<Vec<Id>>, chosen: RwSignal<HashSet<Id>>, dialog: RwSignal<Option<Dialog>>) -> impl IntoView {
    let model = use_model();
    let code_of = |step: &StepView| match step.text.code.as_str() {
        "" => step.run.resolved.clone().unwrap_or_else(|| format!("// {}", step.text.description)),
        code => code.to_owned(),
    };
    let text = Signal::derive(move || {
        let steps = &model.test.read().steps;
        steps.iter().filter(|step| ids.read().contains(&step.id)).map(code_of).collect::<Vec<_>>().join("\n")
    });
    view! {
        <div class="panel-toolbar choice-bar" role="group" aria-label="Chosen steps">
            <span class="spacer">{move || format!("{} chosen", ids.read().len())}</span>
            <CopyButton label="Copy their code" text />
            <IconButton icon="file-output" label="Export them" on_click=move || dialog.set(Some(Dialog::Export)) />
            <IconButton icon="x" label="Choose none" on_click=move || chosen.write().clear() />
        </div>
    }
}

#[component]
fn Notices() -> impl IntoView {
    let model = use_model();
    let summary = move || {
        let test = model.test.read();
        let has_failure = test.steps.iter().any(|step| step.run.error.is_some() || step.run.other_effect.is_some());
        let summary = test.summary.clone().map(|text| format!("{text} {}", test.caveat.as_deref().unwrap_or_default()));
        match (test.mode, summary.map(|text| text.trim_end().to_owned())) {
            (Mode::Recording, _) => Some(("error", "Recording what you do in the page.".to_owned())),
            (_, Some(summary)) if test.has_passed && test.caveat.is_none() => Some(("success", summary)),
            (Mode::Idle, Some(summary)) if !has_failure => Some(("warning", summary)),
            (_, summary) => Some((if has_failure { "error" } else { "info" }, summary?)),
        }
    };
    view! {
        <div role="status" aria-label="Test status">{move || summary().map(|(tone, text)| view! { <p class="notice" data-tone=tone>{text}</p> })}</div>
        {move || model.test.read().warning.clone().map(|warning| view! { <p class="notice" role="alert" data-tone="warning">{warning}</p> })}
        {move || model.test.read().storage_problem.clone().map(|problem| view! { <p class="notice" role="alert" data-tone="error">"The draft is only in memory: "{problem}</p> })}
        <For each=move || model.test.read().missing_secrets.clone() key=Clone::clone children=|name| view! { <SecretRequest name /> } />
    }
}
