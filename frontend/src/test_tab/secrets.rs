//! The session's secrets by name, to be corrected or removed. Their values are never shown.

use crate::connection;
use crate::model::use_model;
use crate::widgets::{IconButton, LineForm, Modal, problem_view};
use footlight_protocol::methods::{self, Request};
use leptos::prelude::*;

#[component]
pub fn SecretDialog(close: impl Fn() + Copy + Send + Sync + 'static) -> impl IntoView {
    let model = use_model();
    let names = Memo::new(move |_| model.test.read().all_secrets.iter().map(|it| it.name.clone()).collect::<Vec<_>>());
    let (problem, news) = (RwSignal::new(None), RwSignal::new(String::new()));
    let send = move |request: Request, done: String, value: RwSignal<String>| {
        let reply = connection::call_any(request.clone());
        leptos::task::spawn_local(async move {
            let failure = reply.await.err();
            news.try_set(if failure.is_none() { done } else { String::new() });
            if failure.is_none() {
                value.try_set(String::new());
            }
            problem.try_set(failure);
        });
    };
    let row = move |name: String| {
        let (name, value) = (StoredValue::new(name), RwSignal::new(String::new()));
        let lacks_value =
            move || model.test.read().all_secrets.iter().any(|it| it.name == name.get_value() && !it.has_value);
        let set = move |text| {
            let name = name.get_value();
            send(
                Request::from(methods::SetSecret { name: name.clone(), value: text }),
                format!("{name} has its new value."),
                value,
            );
        };
        let remove = move || {
            let name = name.get_value();
            send(Request::from(methods::RemoveSecret { name: name.clone() }), format!("{name} is removed."), value);
        };
        view! {
            <li class="secret">
                <code class="truncate spacer">{name.get_value()}</code>
                <Show when=lacks_value><span class="badge" data-tone="warning">"no value"</span></Show>
                <LineForm label=format!("New value of {}", name.get_value()) placeholder="New value" button="Set" is_secret=true text=value on_submit=set />
                <IconButton icon="trash" label=format!("Remove {}", name.get_value()) on_click=remove />
            </li>
        }
    };
    view! {
        <Modal title="Secrets" on_close=close>
            <p class="muted">"Code reads each as "<code>"process.env.NAME"</code>". Values are kept in memory only. After a restart they come from the environment or .env."</p>
            <ul class="file-list" aria-label="Secrets"><For each=move || names.get() key=Clone::clone children=row /></ul>
            <Show when=move || names.read().is_empty()><p class="empty">"There are none yet. What you type into a password field becomes one."</p></Show>
            <p class="muted" role="status">{news}</p>
            {problem_view(problem)}
        </Modal>
    }
}
