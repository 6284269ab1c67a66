//! The accessibility tree. A row outlines its element in the live view, and a picked element selects its row.

use super::{Search, SearchBar};
use crate::model::use_model;
use crate::widgets::{flag, focus, scroll_into_view};
use footlight_protocol::inspect::{Spot, Tree, TreeNode};
use footlight_protocol::methods::{self};
use leptos::ev::KeyboardEvent;
use leptos::html::Div;
use leptos::prelude::*;
use std::collections::HashMap;

/// The nodes that match, with their ancestors. Each has a number that tells it from its twins.
fn found(tree: &Tree, search: Search) -> Vec<(TreeNode, usize)> {
    let mut kept = Vec::new();
    let mut needs_parent_above = 0;
    for node in tree.nodes.iter().rev() {
        if node.depth < needs_parent_above || search.finds(&[&node.role, &node.name]) {
            needs_parent_above = node.depth;
            kept.push(node);
        }
    }
    let mut twins = HashMap::new();
    kept.into_iter()
        .rev()
        .map(|node| (node.clone(), *twins.entry(node).and_modify(|count| *count += 1).or_insert(0)))
        .collect()
}

#[component]
pub fn AccessibilityTree() -> impl IntoView {
    let model = use_model();
    let search = Search::default();
    let tree = model.follow(super::Subject::Elements, move || {
        model.track_page();
        Some(methods::GetAccessibilityTree { search: Some(search.0.get()) })
    });
    let rows = Memo::new(move |_| tree.read().as_ref().map(|tree| found(tree, search)).unwrap_or_default());
    let note = move || match &*tree.read() {
        None => Some("Reading the page…"),
        Some(_) if rows.read().is_empty() && search.is_empty() => Some("The page is empty."),
        Some(_) if rows.read().is_empty() => Some("Nothing matches the search."),
        Some(tree) => {
            tree.truncated.then_some("The page has more than is listed here. Search, or pick an element, to reach it.")
        }
    };
    let enter = |event: leptos::ev::FocusEvent| {
        let tree = event_target::<web_sys::Element>(&event);
        focus(tree.query_selector("[aria-selected=true]").ok().flatten().or(tree.first_element_child()));
    };
    view! {
        <SearchBar search />
        <div class="panel-scroll" role="tabpanel" aria-label="Elements">
            <div class="tree" role="tree" aria-label="Accessibility tree" tabindex="0" on:focus=enter on:pointerleave=move |_| model.inspector.hover(None)>
                <For each=move || rows.get() key=Clone::clone children=|(node, _)| view! { <Row node /> } />
            </div>
            {move || note().map(|note| view! { <p class="empty">{note}</p> })}
        </div>
    }
}

#[component]
fn Row(node: TreeNode) -> impl IntoView {
    let model = use_model();
    let inspector = model.inspector;
    let TreeNode { element, depth, role, name, states } = node;
    let spot = element.map(|element| Spot::Element { element });
    let is_picked = Memo::new(move |_| element.is_some() && inspector.picked_element() == element);
    let is_pointed_at =
        Memo::new(move |_| element.is_some() && inspector.is_picking.get() && inspector.hovered_element() == element);
    let row = NodeRef::<Div>::new();
    Effect::new(move || {
        if let Some(row) = row.get().filter(|_| is_picked.get() || is_pointed_at.get()) {
            scroll_into_view(&row);
        }
    });
    let pick = move || spot.into_iter().for_each(|spot| model.pick(spot));
    let on_key = move |event: KeyboardEvent| {
        let row = event_target::<web_sys::Element>(&event);
        match event.key().as_str() {
            "ArrowDown" => focus(row.next_element_sibling()),
            "ArrowUp" => focus(row.previous_element_sibling()),
            "Enter" | " " => pick(),
            // The tree hands its focus to a row, which would trap a way back.
            "Tab" if event.shift_key() => {
                focus(document().query_selector(".panel:has(> * > .tree) input[type=search]").ok().flatten())
            }
            _ => return,
        }
        event.prevent_default();
    };
    view! {
        <div
            node_ref=row
            class="tree-item"
            role="treeitem"
            tabindex="-1"
            aria-selected=move || flag(is_picked.get() || is_pointed_at.get())
            style=("--depth", depth.to_string())
            on:pointerenter=move |_| inspector.hover(spot)
            on:focus=move |_| inspector.hover(spot)
            on:blur=move |_| inspector.hover(None)
            on:click=move |_| pick()
            on:keydown=on_key
        >
            <span class="role">{role}</span>" "
            {(!name.is_empty()).then(|| view! { <span class="truncate">{format!("\"{name}\"")}</span>" " })}
            {states.into_iter().map(|state| view! { <span class="badge">{state}</span> }).collect_view()}
        </div>
    }
    .attr("aria-level", (depth + 1).to_string())
}
