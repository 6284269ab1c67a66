//! The tools that hold and that turn the wheel.

use super::perform::Call;
use super::{Direction, Reply, Target, Toolbox};
use footlight_driver::{ClickOptions, PointerOptions, WheelSpot};
use footlight_protocol::Point;
use footlight_session::{Result, Wording};

const SCREENFUL: f64 = 0.8;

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

    /// With no amount, by most of what is in view of the thing that scrolls.
    pub(super) async fn wheel(&mut self, target: &Target, direction: Direction, amount: Option<f64>) -> Result<Reply> {
        let page = self.free_page().await?;
        let found = if target.is_given() { Some(self.find(target, "hover").await?) } else { None };
        let sideways = matches!(direction, Direction::Left | Direction::Right);
        let container = found.as_ref().map(|found| &found.element);
        let WheelSpot { point: Point { x, y }, room } =
            self.looking().bound(page.wheel_spot(container, sideways)).await?;
        let at = Point { x: x.floor(), y: y.floor() };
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
