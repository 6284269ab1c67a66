//! The picture of the page, and the pointer on it.

use super::keyboard::Keyboard;
use super::outlines::Outlines;
use super::select_list::SelectList;
use crate::connection::{self, Latest};
use crate::model::use_model;
use crate::widgets::flag;
use footlight_protocol::Point;
use footlight_protocol::inspect::Spot;
use footlight_protocol::methods::{self};
use footlight_protocol::view::{Button, ButtonInput, Input};
use leptos::ev::{MouseEvent, PointerEvent, WheelEvent};
use leptos::html::{Img, Textarea};
use leptos::prelude::*;

const LINE_HEIGHT: f64 = 40.0;

#[component]
pub fn Screen() -> impl IntoView {
    let model = use_model();
    let inspector = model.inspector;
    let (picture, keyboard) = (NodeRef::<Img>::new(), NodeRef::<Textarea>::new());
    let moves = StoredValue::new_local(Latest::default());
    let scrolls = StoredValue::new_local(Latest::default());
    let unsent_scroll = StoredValue::new((0.0, 0.0));
    // The page hears of a release only if it heard of the press.
    let pressed = StoredValue::new(Vec::<Button>::new());

    let in_page = move |event: &MouseEvent| {
        let (size, rect) = (model.page_size.get_untracked(), picture.get_untracked()?.get_bounding_client_rect());
        let x = (f64::from(event.client_x()) - rect.left()) * f64::from(size.width) / rect.width();
        let y = (f64::from(event.client_y()) - rect.top()) * f64::from(size.height) / rect.height();
        Some(Point { x: x.round(), y: y.round() }).filter(|_| x.is_finite() && y.is_finite())
    };
    let button_input = move |event: &MouseEvent| {
        let Point { x, y } = in_page(event)?;
        let button = *[Button::Left, Button::Middle, Button::Right].get(usize::try_from(event.button()).ok()?)?;
        moves.read_value().clear();
        Some(ButtonInput { x: Some(x), y: Some(y), button, click_count: event.detail().max(1).try_into().ok() })
    };
    let on_move = move |event: PointerEvent| {
        let Some(Point { x, y }) = in_page(&event) else { return };
        if inspector.is_picking.get_untracked() {
            return inspector.hover(Some(Spot::Point { x, y }));
        }
        moves
            .read_value()
            .run(async move { drop(connection::call(methods::SendInput(Input::MouseMove { x, y })).await) });
    };
    let on_down = move |event: MouseEvent| {
        event.prevent_default();
        match (button_input(&event), in_page(&event)) {
            (_, Some(Point { x, y })) if inspector.is_picking.get_untracked() => model.pick(Spot::Point { x, y }),
            (Some(input), _) => {
                keyboard.get_untracked().iter().for_each(|keyboard| drop(keyboard.focus()));
                pressed.write_value().push(input.button);
                model.act(methods::SendInput(Input::MouseDown(input)));
            }
            _ => {}
        }
    };
    let on_up = move |event: MouseEvent| {
        if let Some(input) = button_input(&event).filter(|input| pressed.read_value().contains(&input.button)) {
            pressed.write_value().retain(|button| *button != input.button);
            model.act(methods::SendInput(Input::MouseUp(input)));
        }
    };
    let on_wheel = move |event: WheelEvent| {
        event.prevent_default();
        let Some(Point { x, y }) = in_page(&event) else { return };
        let unit = if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { LINE_HEIGHT };
        unsent_scroll.update_value(|(across, down)| {
            (*across, *down) = (*across + event.delta_x() * unit, *down + event.delta_y() * unit)
        });
        scrolls.read_value().run(async move {
            let Some((delta_x, delta_y)) = unsent_scroll.try_update_value(std::mem::take) else { return };
            let _ =
                connection::call(methods::SendInput(Input::Wheel { x: Some(x), y: Some(y), delta_x, delta_y })).await;
        });
    };
    view! {
        <div
            class="screen"
            data-picking=move || flag(inspector.is_picking.get())
            style=("--page-width", move || model.page_size.get().width.to_string())
            style=("--page-height", move || model.page_size.get().height.to_string())
        >
            <img
                node_ref=picture
                class="screen-picture"
                alt="The live page"
                draggable="false"
                src=move || model.picture.get()
                style:visibility=move || model.picture.read().is_none().then_some("hidden")
                on:pointerdown=move |event| drop(event_target::<web_sys::Element>(&event).set_pointer_capture(event.pointer_id()))
                on:pointermove=on_move
                on:pointerleave=move |_| inspector.hover(None)
                on:mousedown=on_down
                on:mouseup=on_up
                on:wheel=on_wheel
                on:contextmenu=|event| event.prevent_default()
            />
            <Keyboard field=keyboard />
            <Outlines />
            <SelectList />
        </div>
    }
}
