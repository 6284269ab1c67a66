//! Why a call fails: the matches at each link, the causes with the way to their evidence, and fixes to click.

use crate::model::use_model;
use crate::widgets::{Icon, MatchCount};
use footlight_protocol::inspect::{Explanation, Link, Source, Suggestion};
use leptos::prelude::*;

#[component]
pub fn ExplanationView(
    explanation: Explanation,
    /// Takes the place of the fix, to repair a step with. Without it, a fix goes in the editor.
    #[prop(optional, into)]
    on_repair: Option<Callback<usize>>,
) -> impl IntoView {
    let model = use_model();
    let Explanation { links, reasons, evidence, suggestions, .. } = explanation;
    let link = |Link { step, count, .. }| view! { <li><code>{step}</code><MatchCount count /></li> };
    let show = move |source| {
        let label = match source {
            Source::Request(_) => "Show request",
            Source::Message(_) => "Show message",
            Source::Element(_) => "Show element",
            Source::Tab(_) => "Show tab",
        };
        view! { " "<button class="evidence" on:click=move |_| model.reveal(source)>{label}</button> }
    };
    let reason = |(index, text): (usize, String)| {
        let source = evidence.iter().find(|it| it.reason == index).map(|it| it.source);
        view! { <li><span>{text}</span>{source.map(show)}</li> }
    };
    let fix = move |(index, Suggestion { code, entry, opens, .. })| {
        // While a test is held, what is in the editor is taken for the call's new locator.
        let runs_now = opens && model.test.read_untracked().halt.is_some();
        let (title, verb) = match (on_repair, opens) {
            _ if runs_now => ("Make this click now. Then retry the call.", "Run"),
            (Some(_), true) => ("Put this click before the step's call", "Repair"),
            (Some(_), false) => ("Change the step's locator to this", "Repair"),
            (None, true) => ("Put this click before the call, in the editor", "First"),
            (None, false) => ("Put in the editor", "Use"),
        };
        let click = code.clone();
        let apply = move |_| match on_repair {
            _ if runs_now => model.console.submit(click.clone()),
            Some(repair) => repair.run(index),
            None => model.console.offer(&entry),
        };
        view! {
            <button class="fix" title=title on:click=apply>
                <Icon name=if on_repair.is_some() { "wrench" } else { "lightbulb" } />
                <span>{verb}</span>
                <code>{code}</code>
            </button>
        }
    };
    // It may scroll, and with no fix there may be nothing else in it for the keyboard to reach.
    let tab_stop = suggestions.is_empty().then_some("0");
    view! {
        <section class="explanation" aria-label="Explanation" tabindex=tab_stop>
            {(!links.is_empty()).then(|| view! { <ol class="chain" aria-label="Matches at each link">{links.into_iter().map(link).collect_view()}</ol> })}
            {(!reasons.is_empty()).then(|| view! { <ul class="reasons">{reasons.into_iter().enumerate().map(reason).collect_view()}</ul> })}
            {(!suggestions.is_empty()).then(|| view! { <div class="fixes" role="group" aria-label="Suggested fixes">{suggestions.into_iter().enumerate().map(fix).collect_view()}</div> })}
        </section>
    }
}
