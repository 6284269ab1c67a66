//! Values that open: JSON, and the page's own objects. What is inside is drawn only once it is asked for.

use crate::connection;
use crate::console::json_excerpt;
use footlight_protocol::methods::{self};
use footlight_protocol::panels::{PageValue, Properties};
use leptos::prelude::*;
use serde_json::Value;

const PREVIEW_LENGTH: usize = 80;
const LEAF_LENGTH: usize = 5000;
const BATCH: usize = 100;

fn label(name: String, preview: String) -> impl IntoView {
    view! { {(!name.is_empty()).then(|| view! { <span class="value-name">{name}": "</span> })}{preview} }
}

#[component]
fn Branch(name: String, preview: String, starts_open: bool, children: ChildrenFn) -> impl IntoView {
    let was_opened = RwSignal::new(starts_open);
    view! {
        <details class="value" open=starts_open on:toggle=move |_| if !was_opened.get_untracked() { was_opened.set(true) }>
            <summary class="truncate">{label(name, preview)}</summary>
            <Show when=move || was_opened.get()>{children()}</Show>
        </details>
    }
}

#[component]
pub fn JsonTree(name: String, data: Value, #[prop(optional)] starts_open: bool) -> AnyView {
    let preview = json_excerpt(&data, PREVIEW_LENGTH);
    let parts: Vec<_> = match data {
        Value::Object(fields) if !fields.is_empty() => fields.into_iter().collect(),
        Value::Array(items) if !items.is_empty() => (0..).map(|index: usize| index.to_string()).zip(items).collect(),
        leaf => return view! { <div class="value">{label(name, json_excerpt(&leaf, LEAF_LENGTH))}</div> }.into_any(),
    };
    let (count, parts, shown) = (parts.len(), StoredValue::new(parts), RwSignal::new(BATCH));
    let part = move |index: usize| {
        let (name, data) = parts.read_value()[index].clone();
        view! { <JsonTree name data /> }
    };
    view! {
        <Branch name preview starts_open>
            <For each=move || 0..shown.get().min(count) key=|index| *index children=part />
            <Show when=move || shown.get() < count>
                <button class="button quiet small" on:click=move |_| *shown.write() *= 5>{move || format!("Show more of {count}")}</button>
            </Show>
        </Branch>
    }
    .into_any()
}

#[component]
pub fn ObjectTree(value: PageValue) -> AnyView {
    let PageValue { name, preview, object } = value;
    match object {
        Some(object) => view! { <Branch name preview starts_open=false><PropertyList object /></Branch> }.into_any(),
        None => view! { <div class="value">{label(name, preview)}</div> }.into_any(),
    }
}

#[component]
fn PropertyList(object: u64) -> impl IntoView {
    let reply = RwSignal::new(None);
    leptos::task::spawn_local(async move {
        reply.try_set(Some(connection::call(methods::GetProperties { object }).await));
    });
    move || {
        Some(match reply.get()? {
            Ok(Properties { properties, omitted }) => view! {
                {properties.into_iter().map(|value| view! { <ObjectTree value /> }).collect_view()}
                {(omitted > 0).then(|| view! { <div class="value muted">{format!("and {omitted} more")}</div> })}
            }
            .into_any(),
            Err(failure) => view! { <div class="value muted">{failure.message}</div> }.into_any(),
        })
    }
}
