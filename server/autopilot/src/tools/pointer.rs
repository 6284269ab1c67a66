//! The tools that click, hover and drag, on an element or at a position.

use super::perform::Call;
use super::target::Found;
use super::{Reply, Spot, Toolbox};
use crate::invalid;
use footlight_driver::{ClickOptions, DragOptions, Element, Grip, Locator, Modifier, Page, PointerOptions, Progress};
use footlight_protocol::view::Button;
use footlight_protocol::{Point, Size};
use footlight_session::{Result, Wording};
use std::sync::Arc;

/// Pages tell a drag from a click by the moves on its way.
const DRAG_STEPS: u32 = 10;
/// A longer text is that of a whole region, and does not say what a drop there does.
const LONGEST_LABEL: usize = 40;

/// Where the pointer is to go.
pub(super) enum Aim {
    /// With no position, its middle.
    Element(Box<Found>, Option<Point>),
    Viewport(Point),
}

/// An `Aim` that a call under way can keep.
enum Stop {
    Element(Locator, Option<Point>),
    Viewport(Point),
}

impl Spot {
    /// Some models fill in every field, so with an element 0, 0 is no position.
    fn position(&self) -> Result<Option<Point>> {
        match (self.x, self.y) {
            (None, None) => Ok(None),
            (Some(0.0), Some(0.0)) if self.target.is_given() => Ok(None),
            (Some(x), Some(y)) => Ok(Some(Point { x: x.round(), y: y.round() })),
            _ => Err(invalid("Give both x and y, or neither.")),
        }
    }
}

fn check_within(Point { x, y }: Point, what: &str, width: f64, height: f64) -> Result {
    if (0.0..width).contains(&x) && (0.0..height).contains(&y) {
        return Ok(());
    }
    Err(invalid(format!("{x}, {y} is outside {what}, which is {width:.0}x{height:.0}.")))
}

fn check_in_viewport(page: &Page, point: Point) -> Result {
    let Size { width, height } = page.viewport().unwrap_or(Size::USUAL_VIEWPORT);
    check_within(point, "the viewport", width.into(), height.into())
}

fn names_of(modifiers: &[Modifier]) -> Vec<String> {
    modifiers.iter().map(|modifier| format!("{modifier:?}")).collect()
}

fn if_any(modifiers: &[Modifier]) -> Option<Vec<Modifier>> {
    (!modifiers.is_empty()).then(|| modifiers.to_vec())
}

/// The mouse's own calls take no modifiers, so the keys go down around them.
fn with_keys_down(page: &str, modifiers: &[Modifier], words: String, call: String) -> Wording {
    let keys =
        |verb: &'static str| names_of(modifiers).into_iter().map(move |key| format!("{page}.keyboard.{verb}('{key}')"));
    let held = if modifiers.is_empty() { String::new() } else { format!(" with {}", names_of(modifiers).join("+")) };
    Wording::series(words + &held, keys("down").chain([call]).chain(keys("up")).collect())
}

fn move_code(page: &str, Point { x, y }: Point, steps: Option<u32>) -> String {
    format!("{page}.mouse.move({x}, {y}{})", steps.map(|steps| format!(", {{ steps: {steps} }}")).unwrap_or_default())
}

impl Aim {
    fn words(&self) -> String {
        match self {
            Self::Element(found, _) => found.subject.words.clone(),
            Self::Viewport(Point { x, y }) => format!("{x}, {y}"),
        }
    }

    fn move_code(&self, page: &str, steps: Option<u32>) -> String {
        match self {
            Self::Element(found, position) => found.subject.hover_at(&[], *position).call,
            Self::Viewport(point) => move_code(page, *point, steps),
        }
    }

    async fn stop(&self) -> Result<Stop> {
        Ok(match self {
            Self::Element(found, position) => Stop::Element(found.element.locator().await?, *position),
            Self::Viewport(point) => Stop::Viewport(*point),
        })
    }
}

impl Stop {
    async fn reach(&self, page: &Page, steps: Option<u32>, progress: &Progress) -> footlight_driver::Result {
        match self {
            Self::Element(locator, position) => {
                locator.hover(&PointerOptions { position: *position, ..PointerOptions::default() }, progress).await
            }
            Self::Viewport(point) => page.mouse_move(*point, steps).await,
        }
    }
}

impl Toolbox {
    async fn aim(&mut self, spot: &Spot, method: &str) -> Result<Aim> {
        let position = spot.position()?;
        if let Some(point) = position.filter(|_| !spot.target.is_given()) {
            let page = self.free_page().await?;
            check_in_viewport(&page, point)?;
            let aim = Aim::Viewport(point);
            return self.element_at(&aim).await.map(|_| aim);
        }
        let found = self.find(&spot.target, method).await?;
        if let (Some(point), Some(rect)) = (position, found.rect) {
            check_within(point, &found.subject.words, rect.width, rect.height)?;
        }
        Ok(Aim::Element(Box::new(found), position))
    }

    /// What lies at the aim, which at a position may be a small part of the element that was named.
    async fn element_at(&self, aim: &Aim) -> Result<Option<Element>> {
        let (page, progress) = (self.page().await?, self.looking());
        let (point, named) = match aim {
            Aim::Viewport(point) => (Some(*point), None),
            Aim::Element(found, position) => {
                let rect = progress.bound(found.element.summary()).await?.rect;
                let point = rect.zip(*position).map(|(rect, at)| Point { x: rect.x + at.x, y: rect.y + at.y });
                (point, Some(found.element.clone()))
            }
        };
        let element = match point {
            Some(point) => progress.bound(page.element_at(point)).await?.or(named),
            None => named,
        };
        if let Some(element) = &element {
            self.check_presence(element.frame()).await?;
        }
        Ok(element)
    }

    /// For the end of a drag or of a selection, where long words are content and say nothing of what happens.
    pub(super) async fn confirm_at(&mut self, aim: &Aim, action: &str) -> Result {
        let Some(element) = self.element_at(aim).await? else { return Ok(()) };
        let used = element.consequence(false).await?;
        let is_control = used.href.is_some() || matches!(used.role.as_str(), "button" | "menuitem");
        if is_control || used.name.chars().count() <= LONGEST_LABEL {
            self.confirm_use(&element, action, false).await
        } else {
            self.confirm(action, &[]).await
        }
    }

    /// A click at a position is judged as one on the element that is named, and as one on what is there.
    async fn confirm_click(&mut self, aim: &Aim, action: &str) -> Result {
        if let Aim::Element(found, position) = aim {
            self.confirm_use(&found.element, action, false).await?;
            if position.is_none() || self.is_confirmed {
                return Ok(());
            }
            let progress = self.looking();
            progress.bound(async { found.element.locator().await?.reveal(true, &progress).await }).await?;
        }
        match self.element_at(aim).await? {
            // One with no words of its own is the background of a region.
            Some(element) if !element.summary().await?.name.is_empty() => {
                self.confirm_use(&element, action, false).await
            }
            _ => self.confirm_at(aim, action).await,
        }
    }

    pub(super) async fn click(
        &mut self,
        spot: &Spot,
        button: Button,
        is_double: bool,
        modifiers: &[Modifier],
    ) -> Result<Reply> {
        let (aim, count) = (self.aim(spot, "click").await?, 1 + u32::from(is_double));
        let click = ClickOptions { button, click_count: Some(count), ..ClickOptions::default() };
        let held = if_any(modifiers);
        match &aim {
            Aim::Element(found, position) => {
                let wording = found.subject.click(button, &names_of(modifiers), count, *position);
                self.confirm_click(&aim, &wording.words).await?;
                let options = PointerOptions { click, modifiers: held, position: *position, ..Default::default() };
                let work =
                    move |it: Locator, progress: Arc<Progress>| async move { it.click(&options, &progress).await };
                self.on_element(found, wording, "click", work).await
            }
            &Aim::Viewport(point @ Point { x, y }) => {
                let page = self.page().await?;
                let variable = self.script.variable(&page);
                let (verb, method) = if is_double { ("Double-click", "dblclick") } else { ("Click", "click") };
                let options = match button {
                    Button::Left => "",
                    Button::Middle => ", { button: 'middle' }",
                    Button::Right => ", { button: 'right' }",
                };
                let call = format!("{variable}.mouse.{method}({x}, {y}{options})");
                let wording = with_keys_down(&variable, modifiers, format!("{verb} at {x}, {y}"), call);
                self.confirm_click(&aim, &wording.words).await?;
                let own = page.clone();
                let work = move |_| async move {
                    Ok(own.with_modifiers(held.as_deref(), own.mouse_click(point, &click)).await?)
                };
                self.perform(&page, Call::on_page(wording, "click"), work).await
            }
        }
    }

    pub(super) async fn hover(&mut self, spot: &Spot, modifiers: &[Modifier]) -> Result<Reply> {
        let held = if_any(modifiers);
        match self.aim(spot, "hover").await? {
            Aim::Element(found, position) => {
                let options = PointerOptions { modifiers: held, position, ..PointerOptions::default() };
                let work =
                    move |it: Locator, progress: Arc<Progress>| async move { it.hover(&options, &progress).await };
                self.on_element(&found, found.subject.hover_at(&names_of(modifiers), position), "hover", work).await
            }
            Aim::Viewport(point) => {
                let page = self.page().await?;
                let (variable, own) = (self.script.variable(&page), page.clone());
                let words = format!("Move the pointer to {}, {}", point.x, point.y);
                let wording = with_keys_down(&variable, modifiers, words, move_code(&variable, point, None));
                let work =
                    move |_| async move { Ok(own.with_modifiers(held.as_deref(), own.mouse_move(point, None)).await?) };
                self.perform(&page, Call::on_page(wording, "move"), work).await
            }
        }
    }

    pub(super) async fn drag(&mut self, from: &Spot, via: &[Point], to: &Spot) -> Result<Reply> {
        let (from, to) = (self.aim(from, "dragTo").await?, self.aim(to, "dragTo").await?);
        let words = format!("Drag {} to {}", from.words(), to.words());
        // A drop on the bin deletes, and a drag that stays on a button clicks it.
        self.confirm_at(&to, &words).await?;
        if let (Aim::Element(source, start), Aim::Element(goal, end), []) = (&from, &to, via) {
            return self.drag_between(source, *start, goal, *end).await;
        }
        let page = self.page().await?;
        for point in via {
            check_in_viewport(&page, *point)?;
        }
        let variable = self.script.variable(&page);
        let mut calls = vec![from.move_code(&variable, None), format!("{variable}.mouse.down()")];
        calls.extend(via.iter().map(|point| move_code(&variable, *point, Some(DRAG_STEPS))));
        // `hover` makes one move, and a page may take the first for the start of the drag.
        let arrivals = if matches!(to, Aim::Element(..)) { 2 } else { 1 };
        calls.extend(std::iter::repeat_n(to.move_code(&variable, Some(DRAG_STEPS)), arrivals));
        calls.push(format!("{variable}.mouse.up()"));

        let (start, via, end, own) = (from.stop().await?, via.to_vec(), to.stop().await?, page.clone());
        let work = move |progress: Arc<Progress>| async move {
            start.reach(&own, None, &progress).await?;
            let grip = Grip::new(&own);
            own.mouse_down(Button::Left, 1).await?;
            for point in via {
                own.mouse_move(point, Some(DRAG_STEPS)).await?;
            }
            for _ in 0..arrivals {
                end.reach(&own, Some(DRAG_STEPS), &progress).await?;
            }
            own.mouse_up(Button::Left, 1).await?;
            grip.finish();
            Ok(())
        };
        self.perform(&page, Call::on_page(Wording::series(words, calls), "dragTo"), work).await
    }

    async fn drag_between(
        &mut self,
        from: &Found,
        start: Option<Point>,
        to: &Found,
        end: Option<Point>,
    ) -> Result<Reply> {
        let (wording, goal) =
            (from.subject.drag(&to.subject, start, end, Some(DRAG_STEPS)), to.element.locator().await?);
        let mut options = DragOptions { source_position: start, target_position: end, ..DragOptions::default() };
        options.pointer.click.steps = Some(DRAG_STEPS);
        let work =
            move |it: Locator, progress: Arc<Progress>| async move { it.drag_to(&goal, &options, &progress).await };
        self.on_element(from, wording, "dragTo", work).await
    }
}
