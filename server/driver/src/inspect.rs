//! The engine's inspector operations, carried across frames. None of them changes the page.

use crate::engine::{ElementId, Op};
use crate::world::World;
use crate::{Error, Frame, Page, Result};
use footlight_protocol::inspect::{Assertion, ElementRef, ElementSummary, Strategy, Tree, TreeNode};
use footlight_protocol::locator::Step;
use footlight_protocol::{Point, Rect};
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Preferences {
    /// Best first.
    pub order: Vec<Strategy>,
    pub test_id_attribute: String,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Vocabulary {
    Role,
    Name,
    Label,
    Placeholder,
    Text,
    AltText,
    Title,
    TestId,
}

#[derive(Serialize, Deserialize, TS)]
pub struct Word {
    word: String,
    count: usize,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct VocabularyQuery {
    pub of: Vocabulary,
    /// For `Name`, the role whose names are wanted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub role: Option<String>,
    /// Only words that contain this, ignoring case.
    pub containing: String,
}

/// One element, as the engine of its document knows it.
#[derive(Clone)]
pub struct Element {
    pub(crate) frame: Frame,
    pub(crate) world: World,
    pub(crate) id: ElementId,
}

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub(crate) struct Summary {
    element: ElementId,
    /// Its ARIA role, or its tag if it has none.
    role: String,
    name: String,
    /// In the frame's own viewport.
    rect: Option<Rect>,
}

#[derive(Deserialize)]
struct Candidates {
    locators: Vec<Vec<Step>>,
    assertions: Vec<Assertion>,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub(crate) struct FrameTreeNode {
    /// Absent for a run of text, whose role is `text`.
    element: Option<ElementId>,
    depth: usize,
    role: String,
    name: String,
    /// Such as `disabled`, `checked` or `level 2`.
    states: Vec<String>,
    /// The driver puts the frame's own nodes under it.
    is_frame: bool,
}

impl Element {
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    pub fn reference(&self) -> ElementRef {
        ElementRef { document: self.world.serial(), element: self.id }
    }

    /// A locator for this very element, whatever becomes of the page around it.
    pub async fn locator(&self) -> Result<crate::Locator> {
        let object = self.world.element_object(self.id).await?;
        object.object_id.as_ref().ok_or(Error::ElementDetached)?;
        crate::Locator::of_handle(crate::Handle::new(self.world.clone(), Some(self.frame.clone()), object))
    }

    pub async fn summary(&self) -> Result<ElementSummary> {
        let Summary { role, name, rect, .. } = self.world.ask(Some(self.id), &Op::Summary).await?;
        let rect = self.frame.rects_in_page(rect.into_iter().collect()).await?.pop();
        Ok(ElementSummary { r#ref: self.reference(), role, name, rect })
    }

    pub async fn internals(&self) -> Result<footlight_protocol::panels::ElementInternals> {
        self.world.ask(Some(self.id), &Op::Internals).await
    }

    /// Locators from the main frame, best first, each matching this alone; and assertions that hold now.
    pub async fn candidates(&self, preferences: &Preferences) -> Result<(Vec<Vec<Step>>, Vec<Assertion>)> {
        let found: Candidates =
            self.world.ask(Some(self.id), &Op::Candidates { preferences: preferences.clone() }).await?;
        let way = self.frame.way(preferences).await?;
        Ok((found.locators.into_iter().map(|steps| [way.clone(), steps].concat()).collect(), found.assertions))
    }
}

impl crate::Handle {
    pub async fn element(&self) -> Result<Element> {
        let (world, id) = self.in_engine().await?;
        Ok(Element { frame: self.frame().cloned().ok_or(Error::ElementDetached)?, world, id })
    }
}

impl Frame {
    /// The steps that lead from the main frame into this one.
    pub async fn way(&self, preferences: &Preferences) -> Result<Vec<Step>> {
        let op = Op::Candidates { preferences: preferences.clone() };
        let (mut frame, mut way) = (self.clone(), Vec::new());
        while let Some(parent) = frame.parent() {
            let (world, owner) = frame.owner().await?;
            let best = world.ask::<Candidates>(Some(owner), &op).await?.locators.into_iter().next();
            way = [best.ok_or(Error::FrameDetached)?, vec![Step::EnterFrame], way].concat();
            frame = parent;
        }
        Ok(way)
    }

    fn add_tree<'a>(
        &'a self,
        tree: &'a mut Tree,
        depth: usize,
        limit: usize,
        words: &'a [String],
    ) -> BoxFuture<'a, Result> {
        #[derive(Deserialize)]
        struct Nodes {
            nodes: Vec<FrameTreeNode>,
            truncated: bool,
        }

        async move {
            let world = self.engine_world().await?;
            let op = Op::Tree { limit: limit.saturating_sub(tree.nodes.len()), words: words.to_vec() };
            let own: Nodes = world.ask(None, &op).await?;
            tree.truncated |= own.truncated;
            for FrameTreeNode { element, depth: inner, role, name, states, is_frame } in own.nodes {
                let reference = element.map(|element| ElementRef { document: world.serial(), element });
                tree.nodes.push(TreeNode { element: reference, depth: depth + inner, role, name, states });
                let Some(owner) = element.filter(|_| is_frame) else { continue };
                let Some(child) = self.child_at(&world, owner).await?.filter(Frame::has_document) else { continue };
                if child.responds().await {
                    // A frame that goes away meanwhile is simply empty.
                    let _ = child.add_tree(tree, depth + inner + 1, limit, words).await;
                } else if let Some(node) = tree.nodes.last_mut() {
                    node.states.push("not responding".to_owned());
                }
            }
            Ok(())
        }
        .boxed()
    }
}

impl Page {
    /// What a person means by a point, in whichever frame it is.
    pub async fn element_at(&self, mut point: Point) -> Result<Option<Element>> {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum AtPoint {
            Found { found: Summary },
            Frame { frame: ElementId, point: Point },
        }

        let (mut frame, mut innermost) = (self.main_frame(), None);
        loop {
            let world = frame.engine_world().await?;
            let element = |id| Some(Element { frame: frame.clone(), world: world.clone(), id });
            match world.ask(None, &Op::ElementAt { point }).await? {
                Some(AtPoint::Found { found }) => return Ok(element(found.element)),
                Some(AtPoint::Frame { frame: owner, point: inside }) => {
                    innermost = element(owner);
                    let Some(child) = frame.child_at(&world, owner).await?.filter(Frame::has_document) else { break };
                    if !child.responds().await {
                        break;
                    }
                    (frame, point) = (child, inside);
                }
                None => break,
            }
        }
        Ok(innermost)
    }

    /// `None` once its document is gone.
    pub fn element(&self, ElementRef { document, element }: ElementRef) -> Option<Element> {
        self.frames().into_iter().find_map(|frame| {
            let world = frame.with(|frame| frame.engine_world.clone()).ok()??;
            (world.serial() == document).then_some(Element { frame, world, id: element })
        })
    }

    /// The accessibility tree, with each frame's under its `<iframe>`.
    pub async fn tree(&self, limit: usize, words: &[String]) -> Result<Tree> {
        let mut tree = Tree::default();
        self.main_frame().add_tree(&mut tree, 0, limit, words).await?;
        Ok(tree)
    }
}
