//! The bar over the page: where the test is, and the ways to go on.

use super::EditPreview;
use crate::connection::{self, Latest};
use crate::model::use_model;
use crate::widgets::{Icon, IconButton};
use footlight_protocol::debug::{Halt, HaltReason, Resume, ResumeAction, SourceEdit};
use footlight_protocol::methods::{self};
use leptos::prelude::*;

#[component]
pub fn DebugBar() -> impl IntoView {
    let model = use_model();
    let halt = Memo::new(move |_| model.test.read().halt.clone());
    let ending = Memo::new(move |_| model.test.read().debug.as_ref()?.ending.clone());
    let notice = Memo::new(move |_| model.test.read().debug.as_ref()?.notice.clone());
    let is_debugging = Memo::new(move |_| model.is_debugging());
    let bar = move || {
        match (ending.get(), halt.get()) {
        (Some(ending), _) => view! {
            <div class="page-bar" role="status" aria-label="Ended run" data-tone="info"><Icon name="info" />{ending}</div>
        }
        .into_any(),
        (None, Some(halt)) => view! { <HeldBar halt /> }.into_any(),
        (None, None) => view! { <RunningBar /> }.into_any(),
    }
    };
    view! {
        <Show when=move || is_debugging.get()>{bar}</Show>
        {move || notice.get().map(|notice| view! { <p class="page-bar" role="note" data-tone="warning">{notice}</p> })}
    }
}

#[component]
fn RunControls() -> impl IntoView {
    let model = use_model();
    view! {
        <IconButton icon="rotate-cw" label="Rerun test" on_click=move || model.resume(ResumeAction::Rerun) />
        <IconButton icon="square" label="Stop run" on_click=move || model.resume(ResumeAction::Stop) />
    }
}

#[component]
fn RunningBar() -> impl IntoView {
    let model = use_model();
    let text = move || {
        let test = model.test.read();
        let debug = test.debug.as_ref()?;
        let place = debug.stack.first().map(|frame| view! { " at "<code>{frame.to_string()}</code> });
        let waiting = model.log.waiting.get().map(|line| view! { <span class="muted">": "{line}</span> });
        Some(view! { <b>{debug.title.clone()}</b>" is running"{place}{waiting} })
    };
    view! {
        <div class="page-bar debug-bar" role="group" aria-label="Running test" data-tone="info">
            <span class="spinner" />
            <span class="truncate spacer">{text}</span>
            <button class="button small" title="Pause now, on the call that it is waiting for" on:click=move |_| model.resume(ResumeAction::Pause)>
                <Icon name="pause" />"Pause"
            </button>
            <RunControls />
        </div>
    }
}

#[component]
fn HeldBar(halt: Halt) -> impl IntoView {
    let model = use_model();
    let (tone, verb) = match halt.reason {
        HaltReason::Call | HaltReason::Test => ("error", "failed at"),
        HaltReason::Timeout => ("warning", "is about to time out at"),
        _ => ("info", "paused at"),
    };
    let title = format!("{} {verb} {}", halt.test, halt.place);
    let can_step = halt.reason != HaltReason::Test;
    let go_on = if halt.reason == HaltReason::Call { "Let the error reach the test" } else { "Run to the next pause" };
    view! {
        <div class="debug-hold" data-tone=tone>
            <div class="page-bar debug-bar" role="status" aria-label="Paused test">
                <Icon name="pause" />
                <span class="truncate spacer" title=title><b>{halt.test.clone()}</b>" "{verb}" "<code>{halt.place.clone()}</code></span>
                <button class="button small" class:primary=halt.error.is_none() || !halt.can_retry title=go_on on:click=move |_| model.resume(ResumeAction::Continue)>
                    <Icon name="play" />"Continue"
                </button>
                <IconButton icon="step-forward" label="Step to the next call" disabled=!can_step on_click=move || model.resume(ResumeAction::Step) />
                <RunControls />
            </div>
            {halt.can_retry.then(|| view! { <Mending halt /> })}
        </div>
    }
}

/// Follows the editor: whatever locator is suggested, picked or typed there is the one to retry with.
#[component]
fn Mending(halt: Halt) -> impl IntoView {
    let model = use_model();
    let Halt { has_locator, can_skip, reason, .. } = halt;
    let has_failed = halt.error.is_some();
    // With the editor's text that it is for.
    let fix = RwSignal::new(None::<(String, SourceEdit)>);
    let previews = Latest::default();
    Effect::new(move || {
        let locator = model.console.text.get();
        if has_locator {
            previews.run(async move {
                let edit = connection::call(methods::PreviewFix { locator: locator.clone() }).await;
                fix.try_set(edit.ok().filter(|edit| !edit.code.is_empty()).map(|edit| (locator, edit)));
            });
        }
    });
    let edit = Memo::new(move |_| fix.get().map(|(_, edit)| edit));
    let can_save = move || edit.read().as_ref().is_some_and(|edit| edit.problem.is_none());
    let retry = move |save| {
        let locator = fix.get_untracked().map(|(locator, _)| locator);
        model.act(model.resume_request(Resume { action: ResumeAction::Retry, locator, save, ..Resume::default() }));
    };
    let always = move |_| model.act(model.resume_request(Resume { always: true, ..Resume::default() }));
    let hint = move || match has_locator && edit.read().is_none() {
        true => "To fix it, put another locator in the editor.",
        false => "",
    };
    view! {
        <Show when=move || has_failed || edit.read().is_some()>
            <div class="mending" role="group" aria-label="Fix the call">
                {move || edit.get().map(|edit| view! { <EditPreview edit /> })}
                <div class="mending-actions">
                    <Show when=can_save>
                        <button class="button primary small" title="The source is changed once the call has worked" on:click=move |_| retry(true)>
                            <Icon name="save" />"Save and retry"
                        </button>
                    </Show>
                    <button class="button small" class:primary=move || !can_save() on:click=move |_| retry(false)>
                        <Icon name="redo-2" />{move || if edit.read().is_some() { "Retry without saving" } else { "Retry" }}
                    </button>
                    {can_skip.then(|| view! {
                        <button class="button quiet small" title="Continue as if it had worked. The run will not count as passed." on:click=move |_| model.resume(ResumeAction::Skip)>"Skip"</button>
                    })}
                    {(reason == HaltReason::Call).then(|| view! {
                        <button class="button quiet small" title="Let this line's failures through from now on" on:click=always>"Always let through"</button>
                    })}
                    <span class="muted truncate spacer">{hint}</span>
                </div>
            </div>
        </Show>
    }
}
