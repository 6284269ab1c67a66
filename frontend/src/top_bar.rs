//! The top bar: the browser's controls, the picker, the evaluate switch and the theme.

use crate::browser;
use crate::model::use_model;
use crate::widgets::{Icon, IconButton, flag};
use footlight_protocol::methods::{self};
use footlight_protocol::view::{Browse, Tab};
use leptos::html::Input;
use leptos::prelude::*;

#[component]
pub fn TopBar() -> impl IntoView {
    let model = use_model();
    let lacks = move |can: fn(&Tab) -> bool| Signal::derive(move || !model.view.read().shown_tab().is_some_and(can));
    let allows_evaluate = move || model.view.read().allow_evaluate;
    view! {
        <header class="top-bar">
            <h1 class="brand"><img src="/favicon.svg" alt="" />"Footlight"</h1>
            <crate::session_menu::SessionMenu />
            <div class="top-bar-group">
                <IconButton icon="arrow-left" label="Back" repeats=true large=true disabled=lacks(|tab| tab.can_go_back) on_click=move || model.browse(Browse::Back) />
                <IconButton icon="arrow-right" label="Forward" repeats=true large=true disabled=lacks(|tab| tab.can_go_forward) on_click=move || model.browse(Browse::Forward) />
                <IconButton icon="rotate-cw" label="Reload" large=true on_click=move || model.browse(Browse::Reload) />
            </div>
            <Address />
            <div class="top-bar-group">
                <button
                    class="button quiet"
                    title="Pick an element to get its locator"
                    aria-pressed=move || flag(model.inspector.is_picking.get())
                    on:click=move |_| model.inspector.toggle_picking()
                >
                    <Icon name="crosshair" />"Pick"
                </button>
                <crate::test_tab::RecordButton />
                <button
                    class="switch"
                    role="switch"
                    title="Let snippets run script in the page"
                    aria-checked=move || flag(allows_evaluate())
                    on:click=move |_| model.act(methods::SetAllowEvaluate { allow: !untrack(allows_evaluate) })
                >
                    "Allow evaluate"
                </button>
                <ThemeSwitch />
            </div>
        </header>
    }
}

#[component]
fn Address() -> impl IntoView {
    let model = use_model();
    let field = NodeRef::<Input>::new();
    let page_address = Memo::new(move |_| model.view.read().shown_tab().map(|tab| tab.url.clone()).unwrap_or_default());
    // While a person types, the page's own navigations must not take their text away.
    let draft = RwSignal::new(None::<String>);
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        let address = draft.get_untracked().unwrap_or_else(|| page_address.get_untracked());
        if !address.trim().is_empty() {
            model.browse(Browse::Open { address });
        }
        draft.set(None);
    };
    view! {
        <form class="field address" on:submit=submit>
            <Icon name="globe" />
            <input
                node_ref=field
                aria-label="Address"
                placeholder="Enter a URL"
                spellcheck="false"
                autocomplete="off"
                prop:value=move || draft.get().unwrap_or_else(|| page_address.get())
                on:input=move |event| draft.set(Some(event_target_value(&event)))
                on:focus=move |_| field.get().iter().for_each(|field| field.select())
                on:blur=move |_| draft.set(None)
                on:keydown=move |event| if event.key() == "Escape" { draft.set(None) }
            />
        </form>
    }
}

#[component]
fn ThemeSwitch() -> impl IntoView {
    // With none chosen, the styles follow the system.
    let chosen = RwSignal::new(browser::load::<String>("theme"));
    let system_is_dark = browser::prefers_dark();
    let is_dark = move || chosen.get().map_or_else(|| system_is_dark.get(), |theme| theme == "dark");
    Effect::new(move || {
        if let Some((theme, root)) = chosen.get().zip(document().document_element()) {
            let _ = root.set_attribute("data-theme", &theme);
            browser::save("theme", &theme);
        }
    });
    view! {
        <IconButton
            icon=Signal::derive(move || if is_dark() { "sun" } else { "moon" })
            label="Switch theme"
            large=true
            on_click=move || chosen.set(Some(if untrack(is_dark) { "light" } else { "dark" }.to_owned()))
        />
    }
}
