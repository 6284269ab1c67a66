//! The mouse, with native drag and drop, and touch.

use crate::cdp::commands::input::DispatchDragEventType as DragEvent;
use crate::cdp::commands::{DispatchDragEvent, DispatchTouchEvent};
use crate::cdp::commands::{input, page};
use crate::progress::pause;
use crate::{Error, Page, Result};
use footlight_protocol::Point;
use footlight_protocol::view::Button;
use futures_util::future::try_join_all;
use serde::Deserialize;
use serde_json::Value;
use ts_rs::TS;

#[derive(Debug, Clone, Default, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
#[ts(optional_fields)]
pub struct ClickOptions {
    pub button: Button,
    pub click_count: Option<u32>,
    pub delay: Option<f64>,
    pub steps: Option<u32>,
}

#[derive(Deserialize)]
pub(crate) struct DragStarted {
    data: Value,
}

/// A button that is down during a delay. It comes up even if the click is stopped.
struct HeldButton<'a>(Option<(&'a Page, Button)>);

impl Drop for HeldButton<'_> {
    fn drop(&mut self) {
        if let Some((page, button)) = self.0 {
            drop(page.send_button(button, false, 0));
        }
    }
}

/// Lets go of the button if a drag fails halfway.
pub struct Grip(Option<Page>);

impl Grip {
    pub fn new(page: &Page) -> Self {
        Self(Some(page.clone()))
    }

    /// The drag has ended with its drop.
    pub fn finish(mut self) {
        self.0.take();
    }
}

impl Drop for Grip {
    fn drop(&mut self) {
        if let Some(page) = self.0.take() {
            tokio::spawn(async move { page.abandon_drag().await });
        }
    }
}

fn cdp_button(button: Button) -> input::MouseButton {
    match button {
        Button::Left => input::MouseButton::Left,
        Button::Right => input::MouseButton::Right,
        Button::Middle => input::MouseButton::Middle,
    }
}

impl Page {
    pub fn pointer_position(&self) -> Point {
        self.state().input.position
    }

    pub fn is_pressed(&self, button: Button) -> bool {
        self.state().input.buttons.contains(&button)
    }

    /// With the pointer's position and whatever is held down.
    fn mouse_event(&self, kind: input::DispatchMouseEventType) -> input::DispatchMouseEventParams {
        let held = &self.state().input;
        input::DispatchMouseEventParams {
            modifiers: Some(held.modifier_mask()),
            buttons: Some(held.button_mask()),
            force: Some(if held.buttons.is_empty() { 0.0 } else { 0.5 }),
            ..input::DispatchMouseEventParams::new(kind, held.position.x, held.position.y)
        }
    }

    fn send_move(&self, to: Point) -> impl Future<Output = Result> + use<> {
        let button = self.update(|state| {
            state.input.position = to;
            state.input.buttons.last().copied()
        });
        let mut event = self.mouse_event(input::DispatchMouseEventType::MouseMoved);
        event.button = Some(button.map_or(input::MouseButton::None, cdp_button));
        self.send_input(event.into())
    }

    fn send_button(&self, button: Button, down: bool, click_count: u32) -> impl Future<Output = Result> + use<> {
        self.update(|state| {
            state.input.buttons.retain(|held| *held != button);
            state.input.buttons.extend(down.then_some(button));
        });
        let kind = if down {
            input::DispatchMouseEventType::MousePressed
        } else {
            input::DispatchMouseEventType::MouseReleased
        };
        let mut event = self.mouse_event(kind);
        event.button = Some(cdp_button(button));
        event.click_count = Some(click_count.into());
        self.send_input(event.into())
    }

    pub async fn mouse_move(&self, to: Point, steps: Option<u32>) -> Result {
        let (from, steps) = (self.pointer_position(), steps.unwrap_or(1).max(1));
        for step in 1..=steps {
            let part = f64::from(step) / f64::from(steps);
            self.move_once(Point { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part }).await?;
        }
        Ok(())
    }

    /// Moves the pointer without waiting for the frame that delivers the move. What is sent next follows it in order.
    pub fn mouse_glide(&self, to: Point) -> Option<impl Future<Output = Result> + use<>> {
        let is_free = self.state().input.buttons.is_empty();
        is_free.then(|| self.send_move(to))
    }

    async fn move_once(&self, to: Point) -> Result {
        if self.state().input.drag.is_none() {
            let may_drag = self.is_pressed(Button::Left);
            if may_drag {
                // Otherwise the system's drag loop would take over, and it does not hear our events.
                self.intercept_drags(true);
            }
            self.send_move(to).await?;
            if may_drag {
                // A drag that this move began is reported within a round trip to the renderer.
                self.round_trip().await;
            }
        }
        self.state().input.position = to;
        let has_entered = self.state().input.drag_has_entered;
        self.send_drag(if has_entered { DragEvent::DragOver } else { DragEvent::DragEnter }).await.map(drop)
    }

    /// Whatever the renderer had to say before this has been heard when it returns.
    pub(crate) async fn round_trip(&self) {
        let _ = self.session().run(page::EnableParams::default()).await;
    }

    fn intercept_drags(&self, enabled: bool) {
        if std::mem::replace(&mut self.state().input.intercepts_drags, enabled) != enabled {
            self.session().fire(input::SetInterceptDragsParams { enabled });
        }
    }

    pub(crate) fn on_drag(&self, event: DragStarted) {
        self.state().input.drag = Some(event.data);
    }

    /// Whether there was a drag to send it for.
    async fn send_drag(&self, kind: DragEvent) -> Result<bool> {
        let event = self.update(|state| {
            let input = &mut state.input;
            let goes_on = matches!(kind, DragEvent::DragEnter | DragEvent::DragOver);
            let data = if goes_on { input.drag.clone() } else { input.drag.take() }?;
            input.drag_has_entered = goes_on;
            let Point { x, y } = input.position;
            Some(DispatchDragEvent { r#type: kind, x, y, data, modifiers: input.modifier_mask() })
        });
        let Some(event) = event else { return Ok(false) };
        self.send_input(event.into()).await.map(|()| true)
    }

    pub(super) async fn cancel_drag(&self) -> Result<bool> {
        self.send_drag(DragEvent::DragCancel).await
    }

    /// Lets go with no drop and no click.
    async fn abandon_drag(&self) -> Result {
        self.cancel_drag().await?;
        self.mouse_up(Button::Left, 0).await
    }

    /// Sends at once.
    pub fn mouse_down(&self, button: Button, click_count: u32) -> impl Future<Output = Result> + use<> {
        self.send_button(button, true, click_count)
    }

    pub async fn mouse_up(&self, button: Button, click_count: u32) -> Result {
        self.intercept_drags(false);
        if self.send_drag(DragEvent::Drop).await? {
            self.state().input.buttons.retain(|held| *held != button);
            return Ok(());
        }
        self.send_button(button, false, click_count).await
    }

    pub async fn mouse_click(&self, at: Point, options: &ClickOptions) -> Result {
        let mut sent = Vec::new();
        match options.steps.is_none_or(|steps| steps <= 1).then(|| self.mouse_glide(at)).flatten() {
            Some(moved) => sent.push(futures_util::FutureExt::boxed(moved)),
            None => self.mouse_move(at, options.steps).await?,
        }
        let clicks = options.click_count.unwrap_or(1);
        for click in 1..=clicks {
            // Awaiting each event would cost a frame, since the browser holds a move until the next one.
            sent.push(Box::pin(self.send_button(options.button, true, click)));
            let mut held = HeldButton(Some((self, options.button)));
            if options.delay.is_some_and(|delay| delay > 0.0) {
                // The delay counts from when the page has the press, or a busy page would see a shorter one.
                try_join_all(std::mem::take(&mut sent)).await?;
            }
            pause(options.delay).await?;
            held.0.take();
            sent.push(Box::pin(self.send_button(options.button, false, click)));
            pause(options.delay.filter(|_| click < clicks)).await?;
        }
        try_join_all(sent).await.map(drop)
    }

    pub async fn mouse_wheel(&self, delta_x: f64, delta_y: f64) -> Result {
        let mut event = self.mouse_event(input::DispatchMouseEventType::MouseWheel);
        event.delta_x = Some(delta_x);
        event.delta_y = Some(delta_y);
        self.send_input(event.into()).await
    }

    pub async fn tap(&self, at: Point) -> Result {
        if !self.options().has_touch {
            return Err(Error::invalid(
                "hasTouch must be enabled on the browser context before using the touchscreen.",
            ));
        }
        let modifiers = self.state().input.modifier_mask();
        let touch =
            |r#type, touch_points| self.send_input(DispatchTouchEvent { r#type, touch_points, modifiers }.into());
        let start = touch(input::DispatchTouchEventType::TouchStart, vec![input::TouchPoint::new(at.x, at.y)]);
        try_join_all([start, touch(input::DispatchTouchEventType::TouchEnd, Vec::new())]).await.map(drop)
    }
}
