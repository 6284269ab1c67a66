//! Switching, making, naming and closing sessions.

use crate::model::use_model;
use crate::widgets::{Icon, LineForm, flag};
use footlight_protocol::methods::{self};
use footlight_protocol::test::SessionSummary;
use leptos::html::Div;
use leptos::prelude::*;

#[component]
pub fn SessionMenu() -> impl IntoView {
    let model = use_model();
    let menu = NodeRef::<Div>::new();
    let hide = move || menu.get_untracked().iter().for_each(|menu| drop(menu.hide_popover()));
    let name = Memo::new(move |_| model.view.read().session_name.clone());
    let (new_name, own_name) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    Effect::new(move || own_name.set(name.get()));

    let row = move |SessionSummary { session_id, name }| {
        let id = session_id.clone();
        let switch = move |_| {
            hide();
            model.switch_session(&session_id);
        };
        view! { <li><button class="menu-item" aria-current=move || flag(*model.session.read() == id) on:click=switch><Icon name="check" /><span class="truncate">{name}</span></button></li> }
    };
    // It opens on the site that is in view, as a new window of the same app would.
    let create = move |name: String| {
        let address =
            model.view.read_untracked().shown_tab().map(|tab| tab.url.clone()).filter(|url| url.starts_with("http"));
        // An address may have a mask in it, which only its own session can undo.
        let address = address
            .map(|url| if url.contains('•') { url.splitn(4, '/').take(3).collect::<Vec<_>>().join("/") } else { url });
        model.act_then(methods::CreateSession { base_url: address.clone(), name: Some(name) }, move |created| {
            hide();
            new_name.set(String::new());
            let id = &created.session_id;
            model.switch_session(id);
            crate::connection::use_session(id);
            address.into_iter().for_each(|address| model.browse(footlight_protocol::view::Browse::Open { address }));
        });
    };
    view! {
        <button class="button quiet session-button" popovertarget="session-menu" aria-label=move || format!("Session: {}", name.get())>
            <span class="truncate">{name}</span>
            <Icon name="chevron-down" />
        </button>
        <div node_ref=menu id="session-menu" class="menu" popover="auto" role="dialog" aria-label="Sessions">
            <ul><For each=move || model.sessions.get() key=|it| (it.session_id.clone(), it.name.clone()) children=row /></ul>
            <LineForm label="Name of a new session" button="Create" text=new_name on_submit=create />
            <h2 class="caption">"This session"</h2>
            <LineForm label="Name of this session" button="Rename" text=own_name on_submit=move |name| model.act_then(methods::RenameSession { name }, move |_| hide()) />
            <button class="button" on:click=move |_| model.act_then(methods::CloseSession {}, move |_| hide())>"Close session"</button>
            <p class="muted">"Its tabs and call log go. Its draft test and checkpoints come back if you use its name again."</p>
        </div>
    }
}
