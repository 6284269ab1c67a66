//! Follows a locator through its frames, to the document where its last steps apply.

use super::{Locator, ambiguity};
use crate::engine::{ElementId, Op, Reply, Request, typed};
use crate::world::World;
use crate::{Error, Frame, Result};
use footlight_protocol::code::describe;
use footlight_protocol::locator::{Step, unfold};
use std::borrow::Cow;
use std::time::Duration;

/// How often to look for a frame that is not there yet.
pub(super) const FRAME_POLL: Duration = Duration::from_millis(20);

pub(super) struct Scope<'a> {
    pub frame: Frame,
    pub world: World,
    pub root: Option<ElementId>,
    pub steps: Cow<'a, [Step]>,
    /// A frame on the way is absent. The steps then match nothing, so each operation gives its own answer for that.
    pub is_missing: bool,
}

impl Scope<'_> {
    fn missing(self) -> Self {
        Self { steps: vec![Step::selector(":not(*)")].into(), is_missing: true, ..self }
    }

    async fn enter(&mut self, frame: Frame) -> Result {
        self.world = frame.engine_world().await?;
        (self.frame, self.root) = (frame, None);
        Ok(())
    }

    async fn ask(&self, steps: &[Step], strict: bool, op: &Op) -> Result<Reply> {
        match self.world.request(&Request { steps, strict, ..Request::once(self.root, op) }).await? {
            Reply::Failed { kind, message, .. } => Err(kind.into_error(message)),
            reply => Ok(reply),
        }
    }
}

fn may_cross_frames(step: &Step) -> bool {
    match step {
        Step::Selector { selector } => selector.contains("enter-frame") || selector.contains("aria-ref="),
        Step::Within { locator } => locator.iter().any(may_cross_frames),
        Step::Ref { .. } => true,
        step => step.crosses_frames(),
    }
}

impl Locator {
    pub(super) async fn scope(&self, strict: bool) -> Result<Scope<'_>> {
        let (world, root) = match &self.root {
            Some(handle) => handle.in_engine().await.map(|(world, id)| (world, Some(id)))?,
            None => (self.frame.engine_world().await?, None),
        };
        let mut scope =
            Scope { frame: self.frame.clone(), world, root, steps: (&self.steps).into(), is_missing: false };
        if !self.steps.iter().any(may_cross_frames) {
            return Ok(scope);
        }

        let steps = unfold(&self.steps);
        if let Some(Step::Ref { r#ref }) = steps.first() {
            scope.enter(self.frame_of_ref(r#ref)?).await?;
        }
        let mut start = 0;
        for (at, step) in steps.iter().enumerate().filter(|(_, step)| step.crosses_frames()) {
            let next = match step {
                Step::AnyFrame => self.frame_with_match(&scope.frame, &segment(&steps, at + 1)?).await?,
                _ => match scope
                    .ask(&segment(&steps, start)?, strict, &Op::FrameOwner { wait: false })
                    .await
                    .map_err(|error| not_a_frame(&steps[..at], error))?
                {
                    Reply::Done { element: Some(owner), .. } => scope.frame.child_at(&scope.world, owner.id).await?,
                    Reply::Ambiguous { count, matches } => return Err(ambiguity(&steps[..at], count, &matches)),
                    _ => None,
                },
            };
            let Some(next) = next else { return Ok(scope.missing()) };
            scope.enter(next).await?;
            start = at + 1;
        }
        Ok(Scope { steps: segment(&steps, start)?.into(), ..scope })
    }

    fn frame_of_ref(&self, name: &str) -> Result<Frame> {
        let Some((prefix, _)) = name.split_once('e').filter(|(prefix, _)| prefix.starts_with('f')) else {
            return Ok(self.frame.clone());
        };
        let frame = self.page().frames().into_iter().find(|frame| frame.ref_prefix() == prefix);
        frame.ok_or_else(|| Error::Element(format!("Invalid frame in aria-ref selector \"aria-ref={name}\"")))
    }

    /// For `frameLocator()` with no selector: the one frame in which the steps match.
    async fn frame_with_match(&self, top: &Frame, steps: &[Step]) -> Result<Option<Frame>> {
        let mut found = Vec::new();
        for frame in top.with_descendants().into_iter().filter(|frame| frame.has_document()) {
            let request = Request { steps, ..Request::once(None, &Op::Count { seek: false }) };
            match frame.engine_world().await?.request(&request).await? {
                Reply::Done { value, .. } => found.extend((typed::<usize>(value)? > 0).then_some(frame)),
                Reply::Failed { kind, message, .. } => return Err(kind.into_error(message)),
                _ => {}
            }
        }
        if found.len() > 1 {
            let locator = describe(&self.steps);
            return Err(Error::Element(format!("frameLocator() matched elements in multiple frames: {locator}")));
        }
        Ok(found.pop())
    }
}

/// The steps from `start` to the next change of frame. A locator inside them, as in `filter({ has })`, may repeat
/// the way to this frame, which is then dropped.
fn segment(steps: &[Step], start: usize) -> Result<Vec<Step>> {
    let (way, rest) = steps.split_at(start);
    let mut segment: Vec<_> = rest.iter().take_while(|step| !step.crosses_frames()).cloned().collect();
    drop_way(&mut segment, way)?;
    Ok(segment)
}

fn drop_way(steps: &mut [Step], way: &[Step]) -> Result {
    for inner in steps.iter_mut().filter_map(Step::inner_mut) {
        let unfolded = unfold(inner);
        *inner = unfolded.strip_prefix(way).unwrap_or(&unfolded).to_vec();
        if inner.iter().any(Step::crosses_frames) {
            let message = format!("Frame locators are not allowed inside composite locators: {}", describe(&unfolded));
            return Err(Error::InvalidSelector(message));
        }
        drop_way(inner, way)?;
    }
    Ok(())
}

fn not_a_frame(steps: &[Step], error: Error) -> Error {
    let Error::Element(found) = error else { return error };
    let name = if let [Step::Selector { selector }] = steps { selector.clone() } else { describe(steps) };
    Error::Element(format!("Error: Selector \"{name}\" resolved to {found}"))
}
