//! Snippets to click, for a first run.

use crate::model::use_model;
use crate::widgets::Icon;
use leptos::prelude::*;
use serde::Deserialize;

#[derive(Deserialize)]
struct Example {
    title: String,
    code: String,
}

#[component]
pub fn Examples() -> impl IntoView {
    let model = use_model();
    let has_shop = move || model.shop.read().is_some();
    let examples = move || {
        let list = if has_shop() {
            include_str!("../../../assets/examples.json")
        } else {
            include_str!("../../../assets/examples-any-page.json")
        };
        serde_json::from_str::<Vec<Example>>(list).unwrap_or_default()
    };
    let example = move |Example { title, code }| {
        let last_line = code.lines().last().unwrap_or_default().to_owned();
        let run = move |_| {
            model.log.wants_examples.set(false);
            model.console.offer(&code);
            model.console.run();
        };
        view! { <li><button class="example" on:click=run><span>{title}</span><code class="truncate">{last_line}</code><Icon name="play" /></button></li> }
    };
    view! {
        <section class="examples" aria-label="Examples">
            <h2>"Try an example"</h2>
            <p>{move || if has_shop() { "Each one runs on the demo shop." } else { "Each one reads the page that is open, and changes nothing." }}</p>
            <ul>{move || examples().into_iter().map(example).collect_view()}</ul>
        </section>
    }
}
