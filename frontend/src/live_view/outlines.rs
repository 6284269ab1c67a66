//! Boxes over the picture. They are drawn here, so that looking never changes the page.

use crate::model::use_model;
use crate::widgets::percent;
use footlight_protocol::goal::GoalStatus;
use footlight_protocol::inspect::ElementSummary;
use footlight_protocol::view::Highlight;
use footlight_protocol::{Rect, Size};
use leptos::prelude::*;

/// The part of a box that is in the picture, as a style.
fn placement(rect: Rect, size: Size) -> Option<String> {
    let Rect { x, y, width, height } = rect.intersection(size.into())?;
    let (across, down) = (|part| percent(part, size.width), |part| percent(part, size.height));
    Some(format!("left:{};top:{};width:{};height:{}", across(x), down(y), across(width), down(height)))
}

#[component]
pub fn Outlines() -> impl IntoView {
    let model = use_model();
    let target = Memo::new(move |_| model.goal.read().target);
    // A locator that was left in the editor would pass for the target of a pick, a step or a goal.
    let is_at_other_work = Memo::new(move |_| {
        model.inspector.is_picking.get() || model.test_is_busy() || model.goal.read().status == GoalStatus::Running
    });
    let matches = move || {
        let boxes = if is_at_other_work.get() { Vec::new() } else { model.console.preview.read().boxes.clone() };
        let styles = boxes.into_iter().chain(target.get()).filter_map(|rect| placement(rect, model.page_size.get()));
        styles.map(|style| view! { <div class="outline" style=style /> }).collect_view()
    };
    let pointed = move || {
        let ElementSummary { role, name, rect, .. } = model.outlined_element()?;
        let (rect, size) = (rect?, model.page_size.get());
        let (is_near_top, is_near_end) = (rect.y < 0.08 * f64::from(size.height), rect.x > 0.6 * f64::from(size.width));
        Some(view! {
            <div class="outline" style=placement(rect, size)?>
                <span class="outline-label truncate" class:below=is_near_top class:end=is_near_end><b>{role}</b>" "{name}</span>
            </div>
        })
    };
    (view! { <Highlights /> }, matches, pointed)
}

/// Their styles are the user's, so they are kept inside the picture and out of the pointer's way.
#[component]
fn Highlights() -> impl IntoView {
    let model = use_model();
    let highlights = Memo::new(move |_| model.view.read().highlights.clone());
    let drawn = move |Highlight { rect, style }| {
        let style = format!("{};{}", placement(rect, model.page_size.get())?, style.unwrap_or_default());
        Some(view! { <div class="outline" style=style /> })
    };
    view! { <div class="highlights" inert>{move || highlights.get().into_iter().filter_map(drawn).collect_view()}</div> }
}
