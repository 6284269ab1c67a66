//! A page as the autopilot sees it, across its frames. No password is ever in an answer.

use crate::engine::{ElementId, Op};
use crate::world::World;
use crate::{Element, Frame, Id, Page, Result};
use footlight_protocol::Rect;
use footlight_protocol::inspect::ElementRef;
use futures_util::FutureExt;
use futures_util::future::{BoxFuture, join_all};
use serde::{Deserialize, Serialize};
use std::time::Duration;
use ts_rs::TS;

/// A frame that does not answer, such as a busy advert, must not hide the rest of the page.
const FRAME_TIME: Duration = Duration::from_secs(2);
/// Of a page, for whatever asks them all.
pub const MAX_FRAMES: usize = 20;

/// Ordered by how much it matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Place {
    Dialog,
    View,
    Below,
    Above,
    Behind,
}

/// A line of the outline: a control, a heading, a run of text, or a container that gives them their meaning.
#[derive(Debug, Clone, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Line {
    #[serde(skip)]
    pub reference: Option<ElementRef>,
    /// Absent for a run of text.
    element: Option<ElementId>,
    /// Counts only the containers that have a line.
    pub depth: usize,
    /// Its ARIA role; `text`; or `clickable` for an element with no role that looks made to be clicked.
    pub role: String,
    /// One line, cut to about 100 characters; a run of text to about 300.
    pub name: String,
    /// Such as `disabled`, `checked`, `focused`, `invalid`, `value "demo"` or `options "S", "M" and 4 more`.
    pub states: Vec<String>,
    /// Against the frame's viewport. While a modal dialog is open, what is outside it is `Behind`.
    pub place: Place,
    /// In the page's viewport, for what is in view and is used at a position.
    pub rect: Option<Rect>,
    /// The driver puts the frame's own lines under it.
    is_frame: bool,
}

/// Roughly how many lines the limit left out. Those of a dialog are kept first, then the view, then the nearest.
#[derive(Debug, Clone, Copy, Default, Deserialize, TS)]
pub struct Omitted {
    pub above: usize,
    pub below: usize,
    pub other: usize,
}

#[derive(Debug, Clone, Default, Deserialize, TS)]
pub struct Outline {
    /// In document order.
    pub lines: Vec<Line>,
    pub omitted: Omitted,
}

/// What is to be done to the element that a step's words name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Purpose {
    Click,
    Type,
    Check,
    Select,
    Hover,
    Any,
}

#[derive(Debug, Clone, Deserialize, TS)]
pub struct Fit {
    pub role: String,
    pub name: String,
    /// From 0 to 1, and comparable across frames. Equal scores mean that the words cannot tell them apart.
    pub score: f64,
    /// A few words of the row, card or section that it is in, to tell it from its twins.
    pub context: String,
    element: ElementId,
}

/// The words that a person would take as saying what activating an element does.
#[derive(Debug, Clone, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Consequence {
    pub name: String,
    pub role: String,
    pub href: Option<String>,
    /// It is a link with a `download` attribute.
    pub downloads: bool,
}

/// Gives the lines of a frame's own answer their references, and their boxes in the page.
async fn place_in_page(lines: &mut [Line], frame: &Frame, world: &World) -> Result {
    for line in lines.iter_mut() {
        line.reference = line.element.map(|element| ElementRef { document: world.serial(), element });
    }
    let moved = frame.rects_in_page(lines.iter().filter_map(|line| line.rect).collect()).await?;
    for (own, moved) in lines.iter_mut().filter_map(|line| line.rect.as_mut()).zip(moved) {
        *own = moved;
    }
    Ok(())
}

impl Element {
    pub async fn outline(&self, limit: usize) -> Result<Outline> {
        self.frame.outline_of(Some(self.id), limit).await
    }

    /// What activating it does, in the page's words. With `submits`, that is pressing Enter in it.
    pub async fn consequence(&self, submits: bool) -> Result<Consequence> {
        self.world.ask(Some(self.id), &Op::Consequence { submits }).await
    }
}

impl Frame {
    fn outline_of(&self, root: Option<ElementId>, limit: usize) -> BoxFuture<'_, Result<Outline>> {
        async move {
            let world = self.engine_world().await?;
            world.note_listeners(self).await?;
            let Outline { mut lines, mut omitted } = world.ask(root, &Op::Outline { limit }).await?;
            place_in_page(&mut lines, self, &world).await?;
            let mut all = Vec::new();
            for line in lines {
                let (owner, depth, place) = (line.element.filter(|_| line.is_frame), line.depth, line.place);
                all.push(line);
                let Some(owner) = owner else { continue };
                let inside = async {
                    let child = self.child_at(&world, owner).await.ok()?.filter(Frame::has_document)?;
                    child.outline_of(None, limit / 2).await.ok()
                };
                let Ok(Some(inner)) = tokio::time::timeout(FRAME_TIME, inside).await else { continue };
                omitted.other += inner.omitted.above + inner.omitted.below + inner.omitted.other;
                let nest = |line: Line| {
                    let place = if place == Place::View { line.place } else { place };
                    Line { depth: depth + 1 + line.depth, place, ..line }
                };
                all.extend(inner.lines.into_iter().map(nest));
            }
            Ok(Outline { lines: all, omitted })
        }
        .boxed()
    }
}

impl Page {
    pub async fn outline(&self, limit: usize) -> Result<Outline> {
        self.main_frame().outline_of(None, limit).await
    }

    /// Asks each frame that can be seen. Only a failure of the main frame is an error.
    pub(crate) async fn ask_frames<T: serde::de::DeserializeOwned>(&self, op: &Op) -> Result<Vec<(Frame, World, T)>> {
        let ask = async |frame: Frame| {
            if frame.is_hidden().await? {
                return Ok(None);
            }
            let world = frame.engine_world().await?;
            if matches!(op, Op::Search { .. } | Op::Fit { .. }) {
                world.note_listeners(&frame).await?;
            }
            let answer = world.ask(None, op).await?;
            Result::Ok(Some((frame, world, answer)))
        };
        let main = ask(self.main_frame()).await?;
        let children = self.frames().into_iter().skip(1).filter(Frame::has_document).take(MAX_FRAMES);
        let others = join_all(children.map(|frame| tokio::time::timeout(FRAME_TIME, ask(frame)))).await;
        Ok(main.into_iter().chain(others.into_iter().flatten().flatten().flatten()).collect())
    }

    /// The lines that have all the words, with what is around them; and how many matches there are in all.
    pub async fn search(&self, query: &str, limit: usize) -> Result<(Vec<Line>, usize)> {
        #[derive(Deserialize)]
        struct Found {
            lines: Vec<Line>,
            count: usize,
        }
        let (mut lines, mut count) = (Vec::new(), 0);
        for (frame, world, mut found) in
            self.ask_frames::<Found>(&Op::Search { query: query.to_owned(), limit }).await?
        {
            place_in_page(&mut found.lines, &frame, &world).await?;
            lines.append(&mut found.lines);
            count += found.count;
        }
        Ok((lines, count))
    }

    /// What a person could mean by the words, best first.
    pub async fn fit(
        &self,
        words: &str,
        purpose: Purpose,
        option: Option<&str>,
        limit: usize,
    ) -> Result<Vec<(Element, Fit)>> {
        let op = Op::Fit { words: words.to_owned(), purpose, option: option.map(str::to_owned), limit };
        let mut all = Vec::new();
        for (frame, world, fits) in self.ask_frames::<Vec<Fit>>(&op).await? {
            all.extend(
                fits.into_iter()
                    .map(|fit| (Element { frame: frame.clone(), world: world.clone(), id: fit.element }, fit)),
            );
        }
        all.sort_by(|(_, one), (_, other)| other.score.total_cmp(&one.score));
        all.truncate(limit);
        Ok(all)
    }

    /// Waits until each tab that the page has opened after the id `since` has a document, or has closed.
    pub async fn tabs_opened(&self, since: Id) {
        let pages = self.context().all_pages();
        for tab in pages.iter().filter(|tab| tab.opener() == Some(self.id()) && tab.id() > since) {
            let _ = tab.ready().await;
        }
    }

    /// Waits until the page has loaded, has no awaited request under way and its DOM is still, or `limit` has passed.
    pub async fn wait_for_idle(&self, quiet: Duration, limit: Duration, is_awaited: impl Fn(Id) -> bool) {
        let op = Op::Quiet { quiet_ms: quiet.as_millis() as u64, limit_ms: limit.as_millis() as u64 };
        let calm = async {
            loop {
                self.wait(|state| (!state.loading && !state.navigation_pending).then_some(Ok(()))).await?;
                let answered = self.main_frame().ask::<bool>(&op).await;
                let in_flight: Vec<_> =
                    self.state().frames.iter().flat_map(|frame| frame.requests_in_flight.clone()).collect();
                let is_fetching = in_flight.into_iter().any(&is_awaited);
                let is_opening_tab =
                    self.context().all_pages().iter().any(|page| !page.is_announced() && !page.is_hidden());
                if answered.is_ok() && !is_opening_tab && !self.is_loading() && !is_fetching {
                    return Result::Ok(());
                }
            }
        };
        tokio::select! {
            _ = tokio::time::timeout(limit, calm) => {}
            _ = self.blocked_by_dialog() => {}
        }
    }
}
