//! Reading from, and waiting for, the elements of a locator.

use super::{Attempt, Done, Locator, Watch};
use crate::bundles::page_script;
use crate::engine::{ElementId, Op, ReadKind, State, WaitState};
use crate::world::{World, function_call, value_argument};
use crate::{Error, Frame, Handle, Progress, Result, VocabularyQuery, next_id};
use footlight_protocol::Rect;
use footlight_protocol::code::describe;
use footlight_protocol::locator::Step;
use futures_util::future::try_join_all;
use serde::Deserialize;

/// Up to here, a message for each element is no slower than gathering them by events.
const FEW_ELEMENTS: usize = 8;

impl Done {
    /// The same elements in the page's own world.
    async fn handles(&self, elements: &[ElementId]) -> Result<Vec<Handle>> {
        if elements.is_empty() {
            return Ok(Vec::new());
        }
        let (nodes, world) = (self.world.backend_ids(elements).await?, self.frame.main_world().await?);
        let objects = try_join_all(nodes.into_iter().map(|node| world.adopt(node))).await?;
        Ok(objects.into_iter().map(|object| Handle::new(world.clone(), Some(self.frame.clone()), object)).collect())
    }

    /// As `handles`, in one array and a few messages. Gives none where the page's events do not work.
    async fn array_of(&self, elements: &[ElementId]) -> Result<Option<Handle>> {
        let (world, event) = (self.frame.main_world().await?, format!("footlight-{}", next_id()));
        let collect = format!("type=>{}(type)", page_script("collect-elements")?);
        let Ok(array) = world.call(function_call(&collect, [value_argument(event.as_str())])).await else {
            return Ok(None);
        };
        let array = Handle::new(world.clone(), Some(self.frame.clone()), array);
        self.world.ask::<()>(None, &Op::Announce { elements: elements.to_vec(), event }).await?;
        let length = world.call_for_value(function_call("array=>array.length", [array.object().as_argument()])).await?;
        Ok((length == elements.len()).then_some(array))
    }

    pub(super) async fn handle(&self, element: ElementId) -> Result<Handle> {
        self.handles(&[element]).await?.pop().ok_or(Error::ElementDetached)
    }

    async fn own_handle(&self) -> Result<Option<Handle>> {
        let element = self.element.as_ref().map(|element| element.id);
        Ok(self.handles(element.as_slice()).await?.pop())
    }
}

/// Starts again when a navigation comes between finding elements and taking hold of them.
async fn through_navigations<T, F: Future<Output = Result<T>>>(locator: &Locator, work: impl Fn() -> F) -> Result<T> {
    let is_passing = |error: &Error| matches!(error, Error::DocumentGone) && locator.root.is_none();
    crate::retry(std::time::Duration::ZERO, is_passing, || async { work().await.map(Some) }).await
}

impl Locator {
    pub async fn count(&self, progress: &Progress) -> Result<usize> {
        self.count_seeking(false, progress).await
    }

    /// With `seek`, a count of none scrolls a Flutter app's lazy lists on, for the next try.
    pub async fn count_seeking(&self, seek: bool, progress: &Progress) -> Result<usize> {
        self.now(&Op::Count { seek }, progress).await?.value()
    }

    pub async fn read_all(&self, what: ReadKind, progress: &Progress) -> Result<Vec<String>> {
        self.now(&Op::ReadAll { what }, progress).await?.value()
    }

    pub async fn read(&self, what: ReadKind, progress: &Progress) -> Result<Option<String>> {
        self.until(&Op::Read { what }, Watch::default(), progress).await?.value()
    }

    pub async fn attribute(&self, attribute: String, progress: &Progress) -> Result<Option<String>> {
        self.until(&Op::Attribute { attribute }, Watch::default(), progress).await?.value()
    }

    pub async fn is(&self, state: State, progress: &Progress) -> Result<bool> {
        if matches!(state, State::Visible | State::Hidden) {
            if self.is_stale() {
                return Ok(matches!(state, State::Hidden));
            }
            progress.log(format!("  checking visibility of {}", describe(&self.steps)));
            return self.now(&Op::Is { state }, progress).await?.value();
        }
        self.until(&Op::Is { state }, Watch::default(), progress).await?.value()
    }

    /// In the page's viewport.
    pub async fn bounding_box(&self, progress: &Progress) -> Result<Option<Rect>> {
        if self.is_stale() {
            return Ok(None);
        }
        let done = self.until(&Op::BoundingBox, Watch::default(), progress).await?;
        let frame = done.frame.clone();
        Ok(frame.rects_in_page(done.value::<Option<Rect>>()?.into_iter().collect()).await?.pop())
    }

    /// How many match, and the boxes of the first `limit` in the page's viewport.
    pub async fn boxes(&self, limit: usize, progress: &Progress) -> Result<(usize, Vec<Rect>)> {
        #[derive(Deserialize)]
        struct Boxes {
            count: usize,
            rects: Vec<Rect>,
        }

        let done = self.now(&Op::Rects { limit }, progress).await?;
        let frame = done.frame.clone();
        let Boxes { count, rects } = done.value()?;
        Ok((count, frame.rects_in_page(rects).await?))
    }

    async fn reach(&self, state: WaitState, progress: &Progress) -> Result<Done> {
        let name = format!("{state:?}").to_lowercase();
        let op = Op::WaitFor { state };
        if self.steps.is_empty() {
            return self
                .retry(&op, &Watch::attempting(Attempt::new(&format!("wait for {name}"), None)), progress)
                .await;
        }
        let goal = if state == WaitState::Attached { String::new() } else { format!(" to be {name}") };
        progress.log(format!("waiting for {}{goal}", describe(&self.steps)));
        self.now(&op, progress).await
    }

    pub async fn wait_for(&self, state: WaitState, progress: &Progress) -> Result {
        self.reach(state, progress).await.map(drop)
    }

    /// Waits, and gives the element unless the wait was for it to go.
    pub async fn wait_for_handle(&self, state: WaitState, progress: &Progress) -> Result<Option<Handle>> {
        if matches!(state, WaitState::Hidden | WaitState::Detached) {
            return self.wait_for(state, progress).await.map(|()| None);
        }
        through_navigations(self, || async { self.reach(state, progress).await?.own_handle().await }).await
    }

    pub async fn element_handle(&self, progress: &Progress) -> Result<Handle> {
        match &self.root {
            Some(handle) if self.steps.is_empty() => Ok(handle.clone()),
            _ => self.wait_for_handle(WaitState::Attached, progress).await?.ok_or(Error::ElementDetached),
        }
    }

    pub async fn query(&self, progress: &Progress) -> Result<Option<Handle>> {
        through_navigations(self, || async { self.now(&Op::Peek, progress).await?.own_handle().await }).await
    }

    pub async fn query_all(&self, progress: &Progress) -> Result<Vec<Handle>> {
        through_navigations(self, || async {
            let mut done = self.now(&Op::Elements, progress).await?;
            let elements: Vec<ElementId> = crate::engine::typed(done.value.take())?;
            done.handles(&elements).await
        })
        .await
    }

    /// An array of the matches, in the world of their own frame.
    pub(crate) async fn query_array(&self, progress: &Progress) -> Result<Handle> {
        through_navigations(self, || async {
            let mut done = self.now(&Op::Elements, progress).await?;
            let elements: Vec<ElementId> = crate::engine::typed(done.value.take())?;
            if elements.len() > FEW_ELEMENTS
                && let Some(array) = done.array_of(&elements).await?
            {
                return Ok(array);
            }
            let frame = if elements.is_empty() { self.frame.clone() } else { done.frame.clone() };
            let (world, handles) = (frame.main_world().await?, done.handles(&elements).await?);
            let arguments = handles.iter().map(|handle| handle.object().as_argument());
            let array = world.call(function_call("(...elements)=>elements", arguments)).await?;
            Ok(Handle::new(world, Some(frame), array))
        })
        .await
    }

    pub(crate) async fn element_ids(&self, progress: &Progress) -> Result<(World, Vec<ElementId>)> {
        let done = self.now(&Op::Elements, progress).await?;
        Ok((done.world.clone(), done.value()?))
    }

    /// The best locator for the one element that this matches, from the main frame down.
    pub async fn normalize(&self, progress: &Progress) -> Result<Vec<Step>> {
        let op = Op::Normalize { test_id_attribute: self.page().context().options().test_id_attribute };
        let done = self.until(&op, Watch::default(), progress).await?;
        let mut frame = done.frame.clone();
        let mut steps: Vec<Step> = done.value()?;
        while let Some(parent) = frame.parent().filter(|_| frame.id() != self.frame.id()) {
            let (world, owner) = frame.owner().await?;
            let way: Vec<Step> = world.ask(Some(owner), &op).await?;
            steps = [way, vec![Step::EnterFrame], steps].concat();
            frame = parent;
        }
        Ok(steps)
    }

    /// The value of an operation that answers at once, after the number of the document that gave it.
    pub(crate) async fn read_now<T: serde::de::DeserializeOwned>(
        &self,
        op: &Op,
        progress: &Progress,
    ) -> Result<(crate::Id, T)> {
        let done = self.now(op, progress).await?;
        Ok((done.world.serial(), done.value()?))
    }

    /// The roles, names or the like that are on offer inside the matches, each with its count.
    pub async fn vocabulary(&self, query: VocabularyQuery, progress: &Progress) -> Result<Vec<crate::Word>> {
        let test_id_attribute = self.page().context().options().test_id_attribute;
        self.now(&Op::Vocabulary { query, test_id_attribute, limit: 100 }, progress).await?.value()
    }

    /// The frame in which the last steps apply, if the way to it is there.
    pub async fn innermost_frame(&self) -> Result<Option<Frame>> {
        let scope = self.scope(false).await?;
        Ok((!scope.is_missing).then_some(scope.frame))
    }

    /// Scrolls the element into view, and gives its box in the page's viewport.
    pub async fn reveal(&self, must_be_visible: bool, progress: &Progress) -> Result<Rect> {
        let op = Op::ScrollIntoView { visible: must_be_visible };
        let watch = Watch::attempting(Attempt::new("scroll into view", Some("stable")));
        let done = self.until(&op, watch, progress).await?;
        done.frame.clone().rect_in_page(done.value()?).await
    }
}
