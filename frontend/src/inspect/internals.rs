//! The picked element's HTML, attributes, box and computed styles, as they are now.

use super::{Pairs, Search, Subject};
use crate::model::use_model;
use crate::widgets::Icon;
use footlight_protocol::methods::{self};
use footlight_protocol::panels::{BoxModel, ElementInternals, Pair};
use leptos::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Facet {
    Locators,
    Html,
    Layout,
    Styles,
}

pub const FACETS: &[(Facet, &str)] =
    &[(Facet::Locators, "Locators"), (Facet::Html, "HTML"), (Facet::Layout, "Box"), (Facet::Styles, "Styles")];

fn pixels(length: f64) -> String {
    let tenths = (length * 10.0).round() as i64;
    if tenths % 10 == 0 { (tenths / 10).to_string() } else { format!("{}.{}", tenths / 10, tenths.abs() % 10) }
}

fn measures(BoxModel { rect, margin, border, padding }: &BoxModel) -> Vec<Pair> {
    let all = [
        ("position", format!("{}, {}", pixels(rect.x), pixels(rect.y))),
        ("size", format!("{} × {}", pixels(rect.width), pixels(rect.height))),
        ("margin", margin.map(pixels).join(" ")),
        ("border", border.map(pixels).join(" ")),
        ("padding", padding.map(pixels).join(" ")),
    ];
    all.into_iter().map(|(name, value)| Pair { name: name.to_owned(), value }).collect()
}

#[component]
pub fn Internals(facet: RwSignal<Facet>) -> impl IntoView {
    let (model, filter) = (use_model(), Search::default());
    let reply = model.follow(Subject::Elements, move || {
        model.track_page();
        Some(methods::InspectElement { element: model.inspector.picked_element()? })
            .filter(|_| facet.get() != Facet::Locators)
    });
    let content = move || {
        let ElementInternals { html, attributes, r#box, mut styles } = reply.get()??;
        Some(match facet.get() {
            Facet::Locators => return None,
            Facet::Html => {
                view! { <Pairs label="Attributes" pairs=attributes /><pre aria-label="HTML">{html}</pre> }.into_any()
            }
            Facet::Layout => view! { <Pairs label="Box" pairs=measures(&r#box) /> }.into_any(),
            Facet::Styles => {
                styles.retain(|style| filter.finds(&[&style.name, &style.value]));
                view! { <Pairs label="Computed styles" pairs=styles /> }.into_any()
            }
        })
    };
    view! {
        <div class="field" hidden=move || facet.get() != Facet::Styles>
            <Icon name="search" /><input aria-label="Filter styles" placeholder="Filter styles" bind:value=filter.0 />
        </div>
        {content}
    }
}
