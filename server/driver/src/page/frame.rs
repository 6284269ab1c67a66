//! One frame of a page: its worlds, its place in the page, and what its document says.

use super::Page;
use super::state::FrameState;
use crate::cdp::commands::{dom, page};
use crate::engine::{ElementId, Op};
use crate::world::World;
use crate::{Error, Handle, Id, Result, WebStorageOp};
use footlight_protocol::{Point, Rect};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::time::Duration;

/// How long a frame may lack a world before we ask for one.
const WORLD_PATIENCE: Duration = Duration::from_millis(50);

#[derive(Clone)]
pub struct Frame {
    page: Page,
    id: Id,
}

impl Frame {
    pub(super) fn new(page: Page, id: Id) -> Self {
        Self { page, id }
    }

    pub fn id(&self) -> Id {
        self.id
    }

    pub fn page(&self) -> &Page {
        &self.page
    }

    pub(crate) fn with<T>(&self, look: impl FnOnce(&mut FrameState) -> T) -> Result<T> {
        self.page.state().frame(self.id).map(look).ok_or(Error::FrameDetached)
    }

    pub fn url(&self) -> String {
        self.with(|frame| frame.url.clone()).unwrap_or_default()
    }

    /// False for a frame that has not navigated yet, such as a lazy one. Asking it anything could wait for ever.
    pub fn has_document(&self) -> bool {
        // One that a script has filled has no URL.
        self.with(|frame| !frame.url.is_empty() || frame.main_world.is_some()).unwrap_or(false)
    }

    /// False if it is in a process of its own, and that is too busy to answer.
    pub async fn responds(&self) -> bool {
        let Ok(session) = self.with(|frame| frame.session.clone()) else { return false };
        session == *self.page.session() || self.page.target_responds(&session).await
    }

    pub fn parent(&self) -> Option<Self> {
        self.with(|frame| frame.parent).ok()?.map(|id| Self::new(self.page.clone(), id))
    }

    /// Itself, then every frame inside it.
    pub(crate) fn with_descendants(&self) -> Vec<Self> {
        let descendants = self.page.state().descendants(self.id);
        [self.id].into_iter().chain(descendants).map(|id| Self::new(self.page.clone(), id)).collect()
    }

    /// What goes before its aria refs.
    pub(crate) fn ref_prefix(&self) -> String {
        self.with(|frame| frame.number)
            .ok()
            .filter(|number| *number > 0)
            .map_or_else(String::new, |it| format!("f{it}"))
    }

    /// Names the real cause when a document is gone because its whole frame is.
    pub(crate) fn blame(&self, error: Error) -> Error {
        match error {
            Error::DocumentGone => self.with(|_| Error::DocumentGone).unwrap_or(Error::FrameDetached),
            error => error,
        }
    }

    pub(crate) async fn main_world(&self) -> Result<World> {
        self.world(|frame| frame.main_world.clone()).await
    }

    pub(crate) async fn engine_world(&self) -> Result<World> {
        self.world(|frame| frame.engine_world.clone()).await
    }

    async fn world(&self, pick: fn(&mut FrameState) -> Option<World>) -> Result<World> {
        loop {
            let found = self
                .page
                .wait(|state| state.frame(self.id).map_or(Some(Err(Error::FrameDetached)), |it| pick(it).map(Ok)));
            if let Ok(found) = tokio::time::timeout(WORLD_PATIENCE, found).await {
                return found;
            }
            // A frame in which no script has run yet has no worlds until someone asks.
            let (session, cdp_id, lacks) =
                self.with(|it| (it.session.clone(), it.cdp_id.clone(), it.engine_world.is_none()))?;
            if lacks {
                let mut params = page::CreateIsolatedWorldParams::new(cdp_id);
                params.world_name = Some(super::frame_events::ENGINE_WORLD.to_owned());
                let _ = session.run(params).await;
            }
        }
    }

    /// Asks the engine about the document, and again if the document is replaced meanwhile.
    pub(crate) async fn ask<T: DeserializeOwned>(&self, op: &Op) -> Result<T> {
        loop {
            let world = self.engine_world().await?;
            match world.ask(None, op).await {
                Err(Error::DocumentGone) => world.replaced().await,
                answer => return answer,
            }
        }
    }

    pub async fn title(&self) -> Result<String> {
        self.ask(&Op::Title).await
    }

    pub async fn content(&self, include_shadow: bool) -> Result<String> {
        self.ask(&Op::Content { include_shadow }).await
    }

    pub async fn web_storage(&self, op: WebStorageOp) -> Result<Value> {
        self.ask(&Op::WebStorage(op)).await
    }

    async fn owner_node(&self, parent_world: &World) -> Result<crate::world::RemoteObject> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Owner {
            backend_node_id: i64,
        }

        let params = dom::GetFrameOwnerParams::new(self.with(|frame| frame.cdp_id.clone())?);
        match parent_world.command::<Owner>(params.into()).await {
            Ok(owner) => parent_world.adopt(owner.backend_node_id).await,
            Err(Error::Protocol { .. }) => Err(Error::FrameDetached),
            Err(error) => Err(error),
        }
    }

    /// Its `<iframe>` element.
    pub async fn element(&self) -> Result<Handle> {
        let parent = self.parent().ok_or_else(|| Error::invalid("Frame has been detached."))?;
        let world = parent.main_world().await?;
        Ok(Handle::new(world.clone(), Some(parent), self.owner_node(&world).await?))
    }

    /// The engine of the parent frame, and this frame's `<iframe>` element there.
    pub(crate) async fn owner(&self) -> Result<(World, ElementId)> {
        if let Some(owner) = self.with(|frame| frame.owner.clone())? {
            return Ok(owner);
        }
        let world = self.parent().ok_or(Error::FrameDetached)?.engine_world().await?;
        let node = self.owner_node(&world).await?;
        let owner = (world.clone(), world.register(&node).await?);
        world.release(&node);
        self.with(|frame| frame.owner = Some(owner.clone()))?;
        Ok(owner)
    }

    /// Whether an `<iframe>` on the way to it is not visible, which its own document cannot tell.
    pub(crate) async fn is_hidden(&self) -> Result<bool> {
        let mut frame = self.clone();
        while let Some(parent) = frame.parent() {
            let (world, owner) = frame.owner().await?;
            if world.ask(Some(owner), &Op::Is { state: crate::State::Hidden }).await? {
                return Ok(true);
            }
            frame = parent;
        }
        Ok(false)
    }

    /// The frame inside one of this frame's `<iframe>` elements, if it has one yet.
    pub(crate) async fn child_at(&self, world: &World, element: ElementId) -> Result<Option<Self>> {
        let owner = Some((world.clone(), element));
        let known = self.page.state().frames.iter().find(|frame| frame.owner == owner).map(|frame| frame.id);
        if let Some(id) = known {
            return Ok(Some(Self::new(self.page.clone(), id)));
        }
        let handle = Handle::new(world.clone(), Some(self.clone()), world.element_object(element).await?);
        let child = handle.content_frame().await?;
        Ok(child.filter(|child| child.with(|frame| frame.owner = owner).is_ok()))
    }

    /// From this frame's viewport to the page's.
    pub(crate) async fn points_in_page(&self, mut points: Vec<Point>) -> Result<Vec<Point>> {
        let mut frame = self.clone();
        while let Some(parent) = frame.parent() {
            let (world, owner) = frame.owner().await?;
            points = world.ask(Some(owner), &Op::MapFromFrame { points, hit: false, guard: None }).await?;
            frame = parent;
        }
        Ok(points)
    }

    pub(crate) async fn rects_in_page(&self, rects: Vec<Rect>) -> Result<Vec<Rect>> {
        if self.parent().is_none() || rects.is_empty() {
            return Ok(rects);
        }
        let corners = self.points_in_page(rects.into_iter().flat_map(Rect::corners).collect()).await?;
        Ok(corners.chunks(4).map(Rect::around).collect())
    }

    pub(crate) async fn rect_in_page(&self, rect: Rect) -> Result<Rect> {
        Ok(self.rects_in_page(vec![rect]).await?.pop().unwrap_or(rect))
    }
}
