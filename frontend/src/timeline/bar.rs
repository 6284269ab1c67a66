//! The bar over a page of the past: which moment it is, the ways to another, and the saving of a fix.

use crate::connection::{self, Latest};
use crate::debug::EditPreview;
use crate::model::use_model;
use crate::toasts::Tone;
use crate::widgets::{Icon, IconButton, flag};
use footlight_protocol::debug::SourceEdit;
use footlight_protocol::methods::{self};
use footlight_protocol::timeline::Phase;
use leptos::prelude::*;

#[component]
pub fn MomentBar() -> impl IntoView {
    let model = use_model();
    let moment = Memo::new(move |_| model.view.read().moment.clone());
    let is_trace = Memo::new(move |_| model.view.read().trace.is_some());
    let title = move || moment.get().map(|moment| moment.title);
    let phase = move |phase: Phase, name: &'static str| {
        let choose = move |_| {
            if let Some((action, _)) = model.timeline.chosen.get_untracked() {
                model.show_moment(action, phase);
            }
        };
        view! { <button aria-pressed=move || flag(moment.get().is_some_and(|it| it.phase == phase)) on:click=choose>{name}</button> }
    };
    view! {
        <Show when=move || moment.read().is_some()>
            <div class="debug-hold" data-tone="warning">
                <div class="page-bar moment-bar" role="group" aria-label="Moment shown">
                    <Icon name="undo-2" />
                    <b>{move || if moment.get().is_some_and(|it| it.has_snapshot) { "Snapshot" } else { "No snapshot" }}</b>
                    <div class="segmented" role="group" aria-label="Phase">{phase(Phase::Before, "Before")}{phase(Phase::After, "After")}</div>
                    <code class="truncate spacer" title=title>{title}</code>
                    <IconButton icon="chevron-left" label="Previous action" repeats=true on_click=move || model.walk(-1) />
                    <IconButton icon="chevron-right" label="Next action" repeats=true on_click=move || model.walk(1) />
                    <Show when=move || !is_trace.get()>
                        <button class="button primary small" on:click=move |_| model.go_to(None)>"Back to the live page"</button>
                    </Show>
                </div>
                <Show when=move || is_trace.get()><Mending /></Show>
            </div>
        </Show>
    }
}

/// At the failing call, a locator in the editor that matches something is offered for the source.
#[component]
fn Mending() -> impl IntoView {
    let model = use_model();
    let is_wanted = Memo::new(move |_| {
        let failing = model.timeline.list.read().trace.as_ref().and_then(|trace| trace.failure.as_ref()?.action);
        failing.is_some_and(|action| model.timeline.is_chosen(action)) && model.console.preview.read().count > Some(0)
    });
    // With the editor's text that it is for.
    let fix = RwSignal::new(None::<(String, SourceEdit)>);
    let previews = Latest::default();
    Effect::new(move || {
        let (locator, is_wanted) = (model.console.text.get(), is_wanted.get());
        previews.run(async move {
            let edit = if is_wanted {
                connection::call(methods::PreviewFix { locator: locator.clone() }).await.ok()
            } else {
                None
            };
            let is_change = |edit: &SourceEdit| edit.problem.is_some() || edit.before != edit.after;
            fix.try_set(edit.filter(is_change).map(|edit| (locator, edit)));
        });
    });
    move || {
        let (locator, edit) = fix.get()?;
        let save = move |_| {
            model.act_then(methods::SaveFix { locator: locator.clone() }, move |saved| {
                fix.try_set(None);
                model.toasts.show(Tone::Success, format!("Saved in {}. Run the test to see it pass.", saved.place));
            });
        };
        let can_save = edit.problem.is_none();
        Some(view! {
            <div class="mending" role="group" aria-label="Fix the call">
                <EditPreview edit />
                {can_save.then(|| view! {
                    <div class="mending-actions"><button class="button primary small" on:click=save><Icon name="save" />"Save to the source"</button></div>
                })}
            </div>
        })
    }
}
