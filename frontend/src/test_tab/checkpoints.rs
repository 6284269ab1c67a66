//! Saving and restoring named checkpoints.

use crate::connection;
use crate::model::use_model;
use crate::toasts::Tone;
use crate::widgets::{IconButton, LineForm, Modal, problem_view};
use footlight_protocol::message::Request;
use leptos::prelude::*;
use serde_json::Value;

#[component]
pub fn CheckpointDialog(close: impl Fn() + Copy + Send + Sync + 'static) -> impl IntoView {
    let model = use_model();
    let (name, problem) = (RwSignal::new(String::new()), RwSignal::new(None));
    // A checkpoint may hold a secret whose value has gone with the last server.
    let missing = move || {
        problem.with(|it: &Option<footlight_protocol::Failure>| {
            Some(it.as_ref()?.details.get("secrets")?[0].as_str()?.to_owned())
        })
    };
    let send = move |request: Request| {
        let reply = connection::call::<Value>(&request);
        leptos::task::spawn_local(async move {
            let failure = reply.await.err();
            match request {
                _ if failure.is_some() => {}
                Request::RestoreCheckpoint { name } => {
                    model
                        .toasts
                        .show(Tone::Success, format!("Restored {name}. What the app's server knows is not restored."));
                    close();
                }
                _ => drop(name.try_set(String::new())),
            }
            problem.try_set(failure);
        });
    };
    let row = move |name: String| {
        let (restored, deleted) = (name.clone(), name.clone());
        view! {
            <li class="checkpoint">
                <span class="truncate spacer">{name.clone()}</span>
                <button class="button small" aria-label=format!("Restore {name}") on:click=move |_| send(Request::RestoreCheckpoint { name: restored.clone() })>"Restore"</button>
                <IconButton icon="trash" label=format!("Delete {name}") on_click=move || send(Request::DeleteCheckpoint { name: deleted.clone() }) />
            </li>
        }
    };
    let ask = move |name: String| view! { <LineForm label=format!("Value of {name}") button="Set" is_secret=true on_submit=move |value| send(Request::SetSecret { name: name.clone(), value }) /> };
    view! {
        <Modal title="Checkpoints" on_close=close>
            <p class="muted">"A checkpoint keeps the tabs, cookies, storage, the test and the conversation. What the app's server knows, such as its database, is not restored."</p>
            <LineForm label="Name of a new checkpoint" button="Save" text=name on_submit=move |name| send(Request::SaveCheckpoint { name }) />
            <ul class="file-list" aria-label="Checkpoints"><For each=move || model.test.read().checkpoints.clone() key=Clone::clone children=row /></ul>
            {problem_view(problem)}
            {move || missing().map(ask)}
        </Modal>
    }
}
