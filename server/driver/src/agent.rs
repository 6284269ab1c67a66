//! A page as the agent methods see it, across its frames.

use crate::engine::{ElementId, Op};
use crate::world::World;
use crate::{Element, Frame, Page, Result};
use footlight_protocol::Point;
use footlight_protocol::agent::ElementFacts;
use footlight_protocol::inspect::ElementRef;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum ConditionKind {
    Key,
    Role,
    Type,
    Text,
    ContainsText,
    Label,
    Attribute,
    /// Part of a summary of the screen.
    Salient,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Condition {
    pub kind: ConditionKind,
    /// Of an attribute or a state.
    pub name: String,
    pub value: String,
    pub partial: bool,
}

impl Condition {
    pub fn new(kind: ConditionKind, value: &str) -> Self {
        Self { kind, name: String::new(), value: value.to_owned(), partial: false }
    }

    pub fn visible() -> Self {
        Self { name: "visible".to_owned(), ..Self::new(ConditionKind::Attribute, "true") }
    }
}

#[derive(Clone)]
pub struct Described {
    pub element: Element,
    /// The nearest of the other answers that holds it, or else its `<iframe>`.
    pub parent: Option<ElementRef>,
    /// The alternatives that it matches, by their place.
    pub groups: Vec<usize>,
    pub facts: ElementFacts,
}

/// Its `bounds` are still in the frame's own viewport.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub(crate) struct DescribedInFrame {
    element: ElementId,
    /// The nearest of the other answers that holds it.
    parent: Option<ElementId>,
    /// The alternatives that it matches, by their place.
    groups: Vec<usize>,
    #[serde(flatten)]
    facts: ElementFacts,
}

/// Where a turn of the wheel scrolls something.
#[derive(Deserialize, TS)]
pub struct WheelSpot {
    pub point: Point,
    /// How much of what scrolls is in view, in pixels along that axis.
    pub room: f64,
}

async fn placed_in_page(frame: &Frame, world: &World, mut answers: Vec<DescribedInFrame>) -> Result<Vec<Described>> {
    let reference = |world: &World, element| ElementRef { document: world.serial(), element };
    let mut owner = None;
    if frame.parent().is_some() && !answers.is_empty() {
        let (outer, element) = frame.owner().await?;
        owner = Some(reference(&outer, element));
        let moved = frame.rects_in_page(answers.iter().filter_map(|it| it.facts.bounds).collect()).await?;
        answers.iter_mut().filter_map(|it| it.facts.bounds.as_mut()).zip(moved).for_each(|(own, moved)| *own = moved);
    }
    let describe = |DescribedInFrame { element, parent, groups, facts }| Described {
        element: Element { frame: frame.clone(), world: world.clone(), id: element },
        parent: parent.map(|parent| reference(world, parent)).or(owner),
        groups,
        facts,
    };
    Ok(answers.into_iter().map(describe).collect())
}

impl Element {
    pub async fn described(&self) -> Result<Described> {
        let op = Op::AgentElement { test_id_attribute: self.frame.page().context().options().test_id_attribute };
        let answer = self.world.ask(Some(self.id), &op).await?;
        placed_in_page(&self.frame, &self.world, vec![answer]).await?.pop().ok_or(crate::Error::ElementDetached)
    }
}

impl Page {
    /// What meets every condition of any one group, frame by frame. With `seek`, a miss scrolls lazy lists on.
    pub async fn elements(&self, groups: Vec<Vec<Condition>>, limit: usize, seek: bool) -> Result<Vec<Described>> {
        let test_id_attribute = self.context().options().test_id_attribute;
        let mut all = Vec::new();
        for (frame, world, answers) in
            self.ask_frames(&Op::AgentElements { groups, limit, seek, test_id_attribute }).await?
        {
            // Only an inner frame can fail here, by going away.
            all.extend(placed_in_page(&frame, &world, answers).await.unwrap_or_default());
        }
        Ok(all)
    }

    /// That of `container`, or else of the page.
    pub async fn wheel_spot(&self, container: Option<&Element>, sideways: bool) -> Result<WheelSpot> {
        let op = Op::WheelSpot { sideways };
        let Some(Element { frame, world, id }) = container else { return self.main_frame().ask(&op).await };
        let WheelSpot { point, room } = world.ask(Some(*id), &op).await?;
        let point = frame.points_in_page(vec![point]).await?.pop().ok_or(crate::Error::FrameDetached)?;
        Ok(WheelSpot { point, room })
    }

    /// Returns once input that the compositor took, such as a wheel's, shows in the document.
    pub async fn frames_drawn(&self) -> Result {
        self.main_frame().ask::<Option<()>>(&Op::FramesDrawn).await.map(drop)
    }

    /// The gaps between the latest frames, in milliseconds.
    pub async fn frame_times(&self, window_ms: u32) -> Result<Vec<f64>> {
        self.main_frame().ask(&Op::FrameTimes { window_ms }).await
    }

    /// A page that cannot answer just now is taken not to be one.
    pub async fn is_flutter(&self) -> bool {
        let ask = tokio::time::timeout(std::time::Duration::from_secs(1), self.ask_frames::<bool>(&Op::IsFlutter));
        self.dialog().is_none() && ask.await.is_ok_and(|all| all.is_ok_and(|all| all.iter().any(|(.., is)| *is)))
    }
}
