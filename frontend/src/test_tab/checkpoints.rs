//! Saving and restoring named checkpoints.

use crate::connection;
use crate::model::use_model;
use crate::toasts::Tone;
use crate::widgets::{IconButton, LineForm, Modal, focus, problem_view};
use footlight_protocol::Failure;
use footlight_protocol::methods::{self, Request};
use leptos::prelude::*;

/// What is asked before work is lost.
#[derive(Clone)]
struct Question {
    text: String,
    verb: &'static str,
    request: Request,
}

#[component]
pub fn CheckpointDialog(close: impl Fn() + Copy + Send + Sync + 'static) -> impl IntoView {
    let model = use_model();
    let (name, problem) = (RwSignal::new(String::new()), RwSignal::new(None));
    // A checkpoint may hold a secret whose value has gone with the last server.
    let missing = move || problem.with(|it: &Option<Failure>| it.as_ref()?.missing_secrets().into_iter().next());
    let question = RwSignal::new(None);
    let send = move |request: Request| {
        let reply = connection::call_any(request.clone());
        question.set(None);
        leptos::task::spawn_local(async move {
            let mut failure = reply.await.err();
            match request {
                Request::RestoreCheckpoint(methods::RestoreCheckpoint { name, .. })
                    if let Some(refusal) = failure.take_if(|it| it.details.dropped_steps.is_some()) =>
                {
                    let text = format!("{refusal} Undo in the Test tab will bring the test back.");
                    let request =
                        Request::from(methods::RestoreCheckpoint { name, unless_steps_are_dropped: Some(false) });
                    question.try_set(Some(Question { text, verb: "Restore anyway", request }));
                }
                _ if failure.is_some() => {}
                Request::RestoreCheckpoint(methods::RestoreCheckpoint { name, .. }) => {
                    let text = format!("Restored {name}. What the app's server knows is not restored.");
                    model.toasts.show(Tone::Success, text);
                    close();
                }
                Request::SaveCheckpoint(methods::SaveCheckpoint { .. }) => drop(name.try_set(String::new())),
                _ => {}
            }
            problem.try_set(failure);
        });
    };
    let save = move |name: String| {
        if !model
            .test
            .read_untracked()
            .checkpoints
            .iter()
            .any(|known| known.to_lowercase() == name.trim().to_lowercase())
        {
            return send(Request::from(methods::SaveCheckpoint { name }));
        }
        let text = format!("There is a checkpoint named “{}” already.", name.trim());
        question.set(Some(Question {
            text,
            verb: "Overwrite",
            request: Request::from(methods::SaveCheckpoint { name }),
        }));
    };
    let confirm = move |Question { text, verb, request }| {
        view! {
            <div class="notice checkpoint-question" role="alert" data-tone="warning">
                <span class="spacer">{text}</span>
                <button class="button small" on:click=move |_| { question.set(None); focus(document().query_selector(".modal input").ok().flatten()) }>"Cancel"</button>
                <button class="button danger small" on:click=move |_| send(request.clone())>{verb}</button>
            </div>
        }
    };
    let lost = Memo::new(move |_| model.test.read().lost_checkpoint.clone());
    let undo = move |name: String| {
        view! {
            <div class="notice checkpoint-question" role="status" data-tone="info">
                <span class="spacer">"The earlier “"{name}"” can be brought back until Footlight ends."</span>
                <button class="button small" on:click=move |_| send(Request::from(methods::UndoCheckpoint {}))>"Bring it back"</button>
            </div>
        }
    };
    let row = move |name: String| {
        let (restored, deleted) = (name.clone(), name.clone());
        view! {
            <li class="checkpoint">
                <span class="truncate spacer">{name.clone()}</span>
                <button class="button small" aria-label=format!("Restore {name}") on:click=move |_| send(Request::from(methods::RestoreCheckpoint { name: restored.clone(), unless_steps_are_dropped: Some(true) }))>"Restore"</button>
                <IconButton icon="trash" label=format!("Delete {name}") on_click=move || send(Request::from(methods::DeleteCheckpoint { name: deleted.clone() })) />
            </li>
        }
    };
    let ask = move |name: String| view! { <LineForm label=format!("Value of {name}") button="Set" is_secret=true on_submit=move |value| send(Request::from(methods::SetSecret { name: name.clone(), value })) /> };
    view! {
        <Modal title="Checkpoints" on_close=close>
            <p class="muted">"A checkpoint keeps the tabs, cookies, storage, the test and the conversation. What the app's server knows, such as its database, is not restored."</p>
            <LineForm label="Name of a new checkpoint" button="Save" text=name on_submit=save />
            <ul class="file-list" aria-label="Checkpoints"><For each=move || model.test.read().checkpoints.clone() key=Clone::clone children=row /></ul>
            {move || question.get().map(confirm)}
            {move || lost.get().map(undo)}
            {problem_view(problem)}
            {move || missing().map(ask)}
        </Modal>
    }
}
