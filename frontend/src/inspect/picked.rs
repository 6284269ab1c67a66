//! The picked element: its locators and assertions, in any of Playwright's languages.

use super::Subject;
use super::internals::{FACETS, Facet, Internals};
use super::model::describe;
use crate::browser;
use crate::connection::{self, Latest};
use crate::model::use_model;
use crate::toasts::Tone;
use crate::widgets::{CopyButton, Icon, IconButton, Segmented, Tabs};
use footlight_protocol::code::{self, Language};
use footlight_protocol::inspect::{Assertion, Picked, Spot, Strategy};
use footlight_protocol::locator::Step;
use footlight_protocol::methods::{self};
use leptos::prelude::*;

const LANGUAGES: &[(Language, &str)] =
    &[(Language::JavaScript, "JS"), (Language::Python, "Python"), (Language::Java, "Java"), (Language::CSharp, "C#")];

#[component]
pub fn PickedCard() -> impl IntoView {
    let model = use_model();
    let inspector = model.inspector;
    let language = RwSignal::new(browser::load("language").unwrap_or_default());
    Effect::new(move || browser::save("language", &language.get()));
    let facet = RwSignal::new(Facet::Locators);
    let element = Memo::new(move |_| inspector.picked_element());
    // Its outline keeps up with scrolling, and its locators and assertions follow at a slower pace.
    let outlines = Latest::default();
    Effect::new(move || {
        let Some(element) = element.get().filter(|_| model.shows(Subject::Elements)) else { return };
        model.track_page();
        outlines.run(async move {
            let now = describe(Spot::Element { element }).await;
            if untrack(|| inspector.picked_element()) == Some(element) {
                inspector.selected.set(now);
            }
        });
    });
    let fresh = model.follow(Subject::Elements, move || {
        model.track_page();
        Some(methods::SuggestLocators(Spot::Element { element: element.get()? }))
    });
    Effect::new(move || {
        let is_of_it =
            |fresh: &Picked| fresh.element.as_ref().is_some_and(|it| Some(it.r#ref) == element.get_untracked());
        if let Some(fresh) = fresh.get().filter(is_of_it) {
            inspector.picked.set(Some(fresh));
        }
    });
    let is_gone = move || {
        let has_box = inspector.selected.read().as_ref().is_some_and(|element| element.rect.is_some());
        !has_box && fresh.read().as_ref().is_some_and(|fresh| fresh.element.is_none())
    };
    let candidates = Memo::new(move |_| inspector.picked.get().unwrap_or_default().candidates);
    let checks = Memo::new(move |_| inspector.picked.get().unwrap_or_default().assertions);

    let picked = move || inspector.picked.get().unwrap_or_default();
    let locator_row = move |steps: &[Step]| {
        let code = code::locator(steps, language.get());
        view! { <CodeRow shown=code.clone() code step=None /> }
    };
    let locators = move || candidates.get().iter().map(|it| locator_row(&it.steps)).collect_view();
    let assertions = move || {
        let (candidates, assertions) = (candidates.get(), checks.get());
        let steps = &candidates.first()?.steps;
        let locator = code::locator(steps, language.get());
        let row = |it: &Assertion| {
            let written = |language| code::assertion(steps, &it.matcher, it.not, &it.arguments, language);
            let code = written(language.get());
            view! { <CodeRow shown=code.replacen(&locator, "…", 1) code step=Some(written(Language::JavaScript)) /> }
        };
        Some(assertions.iter().map(row).collect_view())
    };
    let heading = move || {
        picked().element.map(|it| view! { <span class="role">{it.role}</span>" "{(!it.name.is_empty()).then(|| format!("\"{}\"", it.name))} })
    };
    view! {
        <Show when=move || inspector.picked.read().is_some()>
            <section class="picked" aria-label="Picked element">
                <div class="picked-row">
                    <h2 class="truncate">{heading}</h2>
                    <Show when=is_gone><span class="badge" data-tone="warning">"no longer on the page"</span></Show>
                    <IconButton icon="x" label="Close" on_click=move || inspector.forget_pick() />
                </div>
                <div class="picked-row"><Tabs class="segmented" label="About the element" chosen=facet tabs=FACETS /></div>
                <Show when=move || facet.get() == Facet::Locators>
                    <div class="picked-row">
                        <h3 class="caption spacer">"Locators"</h3>
                        <Segmented label="Language" chosen=language choices=LANGUAGES.to_vec() />
                    </div>
                    <ol class="candidates ranked" aria-label="Locators">{locators}</ol>
                    <h3 class="caption">"Assertions"</h3>
                    <ul class="candidates" aria-label="Assertions">{assertions}</ul>
                    <Preference />
                </Show>
                <Internals facet />
            </section>
        </Show>
    }
}

/// `step` is its code as a step of the test, if it can be one.
#[component]
fn CodeRow(code: String, shown: String, step: Option<String>) -> impl IntoView {
    let model = use_model();
    let console = model.console;
    let add = move |code: String| {
        let added = move |_| model.toasts.show(Tone::Success, "Added to the test".to_owned());
        view! { <IconButton icon="list-plus" label="Add to test" on_click=move || model.act_then(methods::AddAssertion { code: code.clone() }, added) /> }
    };
    let (title, copied) = (code.clone(), code.clone());
    view! {
        <li class="candidate">
            <code title=title>{shown}</code>
            <button class="button quiet small" on:click=move |_| console.offer(&code)>"Use"</button>
            {step.map(add)}
            <CopyButton label="Copy" text=copied />
        </li>
    }
}

#[component]
fn Preference() -> impl IntoView {
    let model = use_model();
    let order = Memo::new(move |_| model.view.read().locator_order.clone());
    let move_earlier = move |strategy| {
        let mut order = order.get_untracked();
        let Some(place) = order.iter().position(|each| *each == strategy).filter(|place| *place > 0) else { return };
        order.swap(place - 1, place);
        connection::send(methods::SetLocatorOrder { order });
        untrack(|| model.inspector.picked_element())
            .into_iter()
            .for_each(|element| model.pick(Spot::Element { element }));
    };
    let item = move |strategy| {
        let name = match strategy {
            Strategy::Role => "role",
            Strategy::Label => "label",
            Strategy::Placeholder => "placeholder",
            Strategy::Text => "text",
            Strategy::TestId => "test id",
        };
        view! {
            <li>
                <button class="button small" aria-label=format!("Move {name} earlier") disabled=move || order.read().first() == Some(&strategy) on:click=move |_| move_earlier(strategy)>
                    <Icon name="chevron-left" />{name}
                </button>
            </li>
        }
    };
    view! {
        <details class="preference">
            <summary>"Locator preference"</summary>
            <ol><For each=move || order.get() key=|strategy| *strategy children=item /></ol>
        </details>
    }
}
