//! The routes that snippets have set, each of which can be taken away.

use super::Subject;
use crate::model::use_model;
use crate::widgets::IconButton;
use footlight_protocol::methods::{self};
use footlight_protocol::panels::{ActiveRoute, Routes};
use leptos::prelude::*;

#[component]
pub fn RouteList() -> impl IntoView {
    let model = use_model();
    let reply = model.follow(Subject::Network, move || {
        model.log.track();
        model.inspector.requests.len();
        Some(methods::ListRoutes {})
    });
    let routes = Memo::new(move |_| reply.get().map(|Routes { routes }| routes).unwrap_or_default());
    let row = move |ActiveRoute { id, code, hits }| {
        let remove = move || model.act_then(methods::RemoveRoute { route: id }, move |left| reply.set(Some(left)));
        view! {
            <li>
                <code class="truncate spacer" title=code.clone()>{code.clone()}</code>
                <span class="badge">{format!("{hits} {}", if hits == 1 { "hit" } else { "hits" })}</span>
                <IconButton icon="trash" label=format!("Remove {code}") on_click=remove />
            </li>
        }
    };
    view! {
        <Show when=move || !routes.read().is_empty()>
            <ul class="routes" aria-label="Active routes"><For each=move || routes.get() key=|it| (it.id, it.hits) children=row /></ul>
        </Show>
    }
}
