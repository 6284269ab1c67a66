//! The tools that hold, drag, turn the wheel, and type on.

use super::perform::Call;
use super::{Direction, Reply, Target, Toolbox};
use footlight_driver::{ClickOptions, DragOptions, Locator, PointerOptions, Progress, WaitState};
use footlight_protocol::code::{Language, quote};
use footlight_protocol::{Point, Size};
use footlight_session::{Result, Wording};
use std::sync::Arc;

/// Pages tell a drag from a click by the moves on its way.
const DRAG_STEPS: u32 = 10;
const SCREENFUL: f64 = 0.8;
const TO_END: &str = "ControlOrMeta+End";

impl Toolbox {
    pub(super) async fn long_press(&mut self, target: &Target, hold_ms: u32) -> Result<Reply> {
        let found = self.find(target, "click").await?;
        let wording = found.subject.long_press(hold_ms.into());
        let click = ClickOptions { delay: Some(hold_ms.into()), ..ClickOptions::default() };
        let options = PointerOptions { click, ..PointerOptions::default() };
        self.on_element(
            &found,
            wording,
            "click",
            move |it, progress| async move { it.click(&options, &progress).await },
        )
        .await
    }

    pub(super) async fn drag(&mut self, from: &Target, to: &Target) -> Result<Reply> {
        let (from, to) = (self.find(from, "dragTo").await?, self.find(to, "dragTo").await?);
        let (wording, goal) =
            (from.subject.drag(&to.subject, None, None, Some(DRAG_STEPS)), to.element.locator().await?);
        let mut options = DragOptions::default();
        options.pointer.click.steps = Some(DRAG_STEPS);
        let work =
            move |it: Locator, progress: Arc<Progress>| async move { it.drag_to(&goal, &options, &progress).await };
        self.on_element(&from, wording, "dragTo", work).await
    }

    pub(super) async fn append_text(&mut self, target: &Target, text: &str) -> Result<Reply> {
        let value = self.with_secrets(text)?;
        let found = self.find_field(target, &value).await?;
        let wording = Wording {
            words: format!("Type on in {}", found.subject.words),
            sequel: Some(format!("{}.pressSequentially({})", found.subject.code, quote(&value, Language::JavaScript))),
            ..found.subject.press(TO_END)
        };
        let work = move |it: Locator, progress: Arc<Progress>| async move {
            // Keys by themselves are sent to a field that cannot take them.
            it.wait_for(WaitState::Visible, &progress).await?;
            it.wait_for(WaitState::Editable, &progress).await?;
            it.press(TO_END, None, true, &progress).await?;
            it.type_text(&value, None, &progress).await
        };
        self.on_element(&found, wording, "pressSequentially", work).await
    }

    /// With no amount, by most of a screenful.
    pub(super) async fn wheel(&mut self, target: &Target, direction: Direction, amount: Option<f64>) -> Result<Reply> {
        let page = self.free_page().await?;
        let found = if target.is_given() { Some(self.find(target, "hover").await?) } else { None };
        let sideways = matches!(direction, Direction::Left | Direction::Right);
        let progress = Progress::with_timeout(self.settings.timeout);
        let container = found.as_ref().map(|found| &found.element);
        let Point { x, y } = progress.bound(page.wheel_point(container, sideways)).await?;
        let at = Point { x: x.floor(), y: y.floor() };
        let Size { width, height } = page.viewport().unwrap_or(Size::USUAL_VIEWPORT);
        let mut room = f64::from(if sideways { width } else { height });
        if let Some(own) = match container {
            Some(element) => element.summary().await?.rect,
            None => None,
        } {
            room = room.min(if sideways { own.width } else { own.height });
        }
        let amount = amount.unwrap_or((room * SCREENFUL).round());
        let (way, across, down) = match direction {
            Direction::Up => ("up", 0.0, -amount),
            Direction::Down => ("down", 0.0, amount),
            Direction::Left => ("left", -amount, 0.0),
            Direction::Right => ("right", amount, 0.0),
        };
        let variable = self.script.variable(&page);
        let aim = match &found {
            Some(found) => {
                Wording { words: format!("Scroll {way} in {}", found.subject.words), ..found.subject.hover() }
            }
            None => Wording::new(format!("Scroll {way}"), format!("{variable}.mouse.move({}, {})", at.x, at.y)),
        };
        let (wording, own) =
            (Wording { sequel: Some(format!("{variable}.mouse.wheel({across}, {down})")), ..aim }, page.clone());
        let work = move |_| async move {
            own.mouse_move(at, None).await?;
            own.mouse_wheel(across, down).await?;
            Ok(own.frames_drawn().await?)
        };
        self.perform(&page, Call::on_page(wording, "wheel"), work).await
    }
}
