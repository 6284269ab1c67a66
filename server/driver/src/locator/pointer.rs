//! Actions with the pointer. None is reported as done unless it reached its element.

use super::{Attempt, Done, Files, Locator, Watch};
use crate::engine::{Expectation, Op, PointerGesture, PointerOp, Reply, Request, typed};
use crate::world::World;
use crate::{ClickOptions, Error, Grip, Modifier, Progress, Result};
use footlight_protocol::Point;
use footlight_protocol::view::{Button, FilePayload};
use futures_util::future::join_all;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::time::Duration;
use ts_rs::TS;

const NAVIGATIONS_AWAITED: &str = "  waiting for scheduled navigations to finish";
const NAVIGATIONS_FINISHED: &str = "  navigations have finished";

#[derive(Debug, Clone, Default, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
#[ts(optional_fields)]
pub struct PointerOptions {
    #[serde(flatten)]
    pub click: ClickOptions,
    pub force: bool,
    pub modifiers: Option<Vec<Modifier>>,
    pub no_wait_after: bool,
    pub position: Option<Point>,
    pub scroll: Option<String>,
    pub trial: bool,
}

#[derive(Debug, Clone, Default, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
#[ts(optional_fields)]
pub struct DragOptions {
    #[serde(flatten)]
    pub pointer: PointerOptions,
    pub source_position: Option<Point>,
    pub target_position: Option<Point>,
}

/// What to do at the element's point.
enum Act {
    Click,
    Tap,
    Hover,
    Grab,
    /// The second half of a drag. It cannot be repeated, so the hit test alone decides.
    Release,
    Drop(Vec<FilePayload>, BTreeMap<String, String>),
}

impl Act {
    fn gesture(&self) -> PointerGesture {
        match self {
            Self::Click | Self::Grab => PointerGesture::Mouse,
            Self::Tap => PointerGesture::Tap,
            Self::Hover | Self::Release | Self::Drop(..) => PointerGesture::Hover,
        }
    }

    fn needs_enabled(&self) -> bool {
        matches!(self, Self::Click | Self::Tap)
    }

    /// In the words of the call log.
    fn attempt(&self, options: &PointerOptions) -> Attempt {
        let states = if self.needs_enabled() { "visible, enabled and stable" } else { "visible and stable" };
        let mut attempt = Attempt::new(self.name(options), (!options.force).then_some(states));
        if options.trial {
            attempt.name.push_str(" (trial run)");
        }
        attempt.preparations.extend(attempt.states.map(|states| format!("  element is {states}")));
        attempt.preparations.extend(["  scrolling into view if needed", "  done scrolling"].map(str::to_owned));
        attempt
    }

    fn name(&self, options: &PointerOptions) -> &'static str {
        match self {
            Self::Click if options.click.click_count == Some(2) => "dblclick",
            Self::Click => "click",
            Self::Tap => "tap",
            Self::Hover => "hover",
            Self::Grab => "move and down",
            Self::Release => "move and up",
            Self::Drop(..) => "drop",
        }
    }
}

/// The documents in which a guard is set. It is removed however the action ends.
struct Guards(Vec<World>);

impl Guards {
    /// What took the gesture, if it missed.
    async fn verdict(&mut self) -> Option<String> {
        let worlds = std::mem::take(&mut self.0);
        let verdicts = join_all(worlds.iter().map(|world| world.ask::<Option<String>>(None, &Op::ReleaseGuard))).await;
        // A document that is gone was replaced by the action's own effect: a miss would have been swallowed.
        verdicts.into_iter().find_map(|verdict| verdict.ok().flatten())
    }
}

impl Drop for Guards {
    fn drop(&mut self) {
        self.0.iter().for_each(|world| world.tell(&Op::ReleaseGuard));
    }
}

#[derive(Deserialize)]
struct Checkable {
    checked: bool,
    radio: bool,
    /// The page shows a new state only some time after the click, as Flutter does.
    #[serde(default)]
    lags: bool,
}

/// Where to point, and the pace that the page needs to make out the gesture.
#[derive(Deserialize)]
struct Aim {
    #[serde(flatten)]
    point: Point,
    steps: Option<u32>,
}

async fn fire_drop(target: &Done, op: &Op) -> Result {
    const REFUSED: &str = "Drop target did not accept the drop — its dragover handler did not call preventDefault()";
    let is_taken: bool = target.world.ask(Some(target.element_id()?), op).await?;
    target.frame.page().provoke();
    if is_taken { Ok(()) } else { Err(Error::Element(REFUSED.into())) }
}

impl Locator {
    pub async fn click(&self, options: &PointerOptions, progress: &Progress) -> Result {
        self.log_waiting(progress);
        self.point(&Act::Click, options, progress).await.map(drop)
    }

    pub async fn hover(&self, options: &PointerOptions, progress: &Progress) -> Result {
        self.log_waiting(progress);
        self.point(&Act::Hover, options, progress).await.map(drop)
    }

    pub async fn tap(&self, options: &PointerOptions, progress: &Progress) -> Result {
        if !self.page().options().has_touch {
            return Err(Error::invalid(
                "The page does not support tap. Use hasTouch context option to enable touch support.",
            ));
        }
        self.log_waiting(progress);
        self.point(&Act::Tap, options, progress).await.map(drop)
    }

    pub async fn set_checked(&self, wanted: bool, options: &PointerOptions, progress: &Progress) -> Result {
        let before: Checkable = self.until(&Op::Checkable, Watch::finding(), progress).await?.value()?;
        if before.checked == wanted {
            return Ok(());
        }
        if before.radio && !wanted {
            let advice = "Radio buttons can only be unchecked by selecting another radio button in the same group.";
            return Err(Error::Element(format!("Cannot uncheck radio button. {advice}")));
        }
        let clicked = self.point(&Act::Click, options, progress).await?;
        if options.trial {
            return Ok(());
        }
        if before.lags {
            let expectation = Expectation { matcher: "toBeChecked".to_owned(), not: !wanted, ..Expectation::default() };
            progress.log("  waiting for the click to change the state");
            return self.now(&Op::Expect { expectation }, progress).await.map(drop);
        }
        // The locator may match something else by now, so ask the element that was clicked, if it is still there.
        let after = match clicked.world.ask::<Checkable>(Some(clicked.element_id()?), &Op::Checkable).await {
            Err(Error::ElementDetached | Error::DocumentGone) => self.now(&Op::Checkable, progress).await?.value()?,
            after => after?,
        };
        if after.checked == wanted {
            Ok(())
        } else {
            Err(Error::Element("Clicking the checkbox did not change its state".into()))
        }
    }

    pub async fn drag_to(&self, target: &Self, options: &DragOptions, progress: &Progress) -> Result {
        let at = |position| PointerOptions { position, ..options.pointer.clone() };
        self.log_waiting(progress);
        self.point(&Act::Grab, &at(options.source_position), progress).await?;
        let grip = Grip::new(self.page());
        target.log_waiting(progress);
        target.point(&Act::Release, &at(options.target_position), progress).await?;
        grip.finish();
        Ok(())
    }

    /// Drops files or data, as if dragged from outside the browser.
    pub async fn drop_onto(
        &self,
        files: Option<Files>,
        data: &BTreeMap<String, String>,
        position: Option<Point>,
        progress: &Progress,
    ) -> Result {
        let files = match files {
            Some(files) => files.into_payloads().await?,
            None => Vec::new(),
        };
        let act = Act::Drop(files, data.clone());
        self.log_waiting(progress);
        self.point(&act, &PointerOptions { position, ..PointerOptions::default() }, progress).await.map(drop)
    }

    async fn point(&self, act: &Act, options: &PointerOptions, progress: &Progress) -> Result<Done> {
        let watch = Watch::attempting(act.attempt(options));
        let op = PointerOp {
            gesture: act.gesture(),
            enabled: act.needs_enabled(),
            position: options.position,
            force: options.force,
            scroll: options.scroll.as_deref() != Some("none"),
            trial: options.trial,
            guard: !options.force && !matches!(act, Act::Release | Act::Drop(..)),
            retries: 0,
            framed: false,
            unprovoked_ms: 0,
            clicks: options.click.click_count.unwrap_or(1),
            hold_ms: options.click.delay.unwrap_or_default(),
            drags: matches!(act, Act::Grab | Act::Release),
        };
        let attempt = async |retries: u32| {
            let op = PointerOp { retries, ..op.clone() };
            let done = self.retry(&Op::Pointer(op.clone()), &watch, progress).await?;
            let miss = match self.perform(act, &op, &done, options, progress).await {
                Ok(None) => return Ok(Some(done)),
                Ok(Some(miss)) => miss,
                Err(error) if error.is_transient() => error.to_string(),
                Err(error) => return Err(error),
            };
            watch.missed(&miss, progress);
            tokio::time::sleep(Duration::from_millis(u64::from(retries.min(5)) * 20)).await;
            Ok(None)
        };
        let mut tries = 0..;
        crate::retry(Duration::ZERO, |_| false, || attempt(tries.next().unwrap_or_default())).await
    }

    /// One try at the point that the engine found. Gives the reason if it missed.
    async fn perform(
        &self,
        act: &Act,
        op: &PointerOp,
        found: &Done,
        options: &PointerOptions,
        progress: &Progress,
    ) -> Result<Option<String>> {
        let page = self.page();
        let mut guards = Guards(op.guard.then(|| found.world.clone()).into_iter().collect());
        let (mut frame, Aim { mut point, steps }) = (found.frame.clone(), typed(found.value.clone())?);
        while let Some(parent) = frame.parent() {
            let (world, owner) = frame.owner().await?;
            let map = Op::MapFromFrame { points: vec![point], hit: !op.force, guard: op.guard.then_some(op.gesture) };
            guards.0.extend(op.guard.then(|| world.clone()));
            point = match world.request(&Request::once(Some(owner), &map)).await? {
                Reply::Done { value, .. } => typed::<[Point; 1]>(value)?[0],
                Reply::Waiting { reason: Some(reason), .. } => return Ok(Some(reason)),
                _ => return Err(Error::FrameDetached),
            };
            frame = parent;
        }
        // With no guard to swallow it, a trial must not happen at all.
        if op.trial && (!op.guard || matches!(act, Act::Grab)) {
            return Ok(None);
        }

        let name = act.name(options);
        progress.log(format!("  performing {name} action"));
        progress.before_input(page, Some(point)).await;
        let mark = page.before_action();
        let held = page.hold_modifiers(options.modifiers.as_deref()).await?;
        let performed = match act {
            Act::Click => page.mouse_click(point, &options.click).await,
            Act::Tap => page.tap(point).await,
            Act::Hover => page.mouse_move(point, None).await,
            Act::Grab => page.mouse_move(point, None).await.and(page.mouse_down(Button::Left, 1).await),
            Act::Release => {
                let moved = page.mouse_move(point, options.click.steps.max(steps)).await;
                if steps.is_some() {
                    let _ = page.frames_drawn().await;
                }
                moved.and(page.mouse_up(Button::Left, 1).await)
            }
            Act::Drop(files, data) => {
                fire_drop(found, &Op::Drop { files: files.clone(), data: data.clone(), point }).await
            }
        };
        match performed.and(held.restore().await) {
            // A button that closes its page has been clicked.
            Err(Error::Closed) => return Ok(None),
            performed => performed?,
        }
        let trial = if options.trial { "trial " } else { "" };
        let log_done =
            || progress.log_details(vec![format!("  {trial}{name} action done"), NAVIGATIONS_AWAITED.into()]);
        if matches!(act, Act::Grab) {
            if let Some(miss) = guards.verdict().await {
                return page.mouse_up(Button::Left, 0).await.map(|()| Some(miss));
            }
            log_done();
            progress.log_details(vec![NAVIGATIONS_FINISHED.into()]);
            return Ok(None);
        }

        // While a navigation is under way the page answers nothing, but then the gesture has clearly arrived.
        let awaits_navigation = matches!(act, Act::Click) && !options.no_wait_after;
        let mut verdict = std::pin::pin!(async {
            if guards.0.is_empty() {
                page.round_trip().await;
            }
            guards.verdict().await
        });
        let miss = tokio::select! {
            biased;
            miss = &mut verdict => {
                if miss.is_none() {
                    log_done();
                }
                miss
            }
            _ = page.navigation_requested(mark) => {
                log_done();
                if awaits_navigation { verdict.await } else { None }
            }
        };
        if miss.is_some() {
            return Ok(miss);
        }
        if awaits_navigation {
            page.navigation_settled(mark, progress).await;
        }
        progress.log_details(vec![NAVIGATIONS_FINISHED.into()]);
        Ok(None)
    }
}
