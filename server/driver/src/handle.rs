//! A reference to a value in a page, released when the last copy is dropped.

use crate::cdp::commands::runtime;
use crate::engine::ElementId;
use crate::world::{RemoteObject, World, function_call};
use crate::{Error, Frame, Id, Result, next_id};
use serde::{Deserialize, Serialize, Serializer};
use std::sync::Arc;
use tokio::sync::OnceCell;
use ts_rs::TS;

#[derive(Clone, TS)]
#[ts(as = "HandleFacts")]
pub struct Handle(Arc<Shared>);

struct Shared {
    id: Id,
    world: World,
    frame: Option<Frame>,
    object: RemoteObject,
    in_engine: OnceCell<(World, ElementId)>,
}

impl Drop for Shared {
    fn drop(&mut self) {
        self.world.release(&self.object);
    }
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
struct HandleFacts {
    id: Id,
    /// `JSHandle@node`, `Object`, `42` and the like.
    preview: String,
    is_element: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    frame: Option<Id>,
}

impl Serialize for Handle {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        HandleFacts {
            id: self.0.id,
            preview: self.0.object.to_text(),
            is_element: self.is_element(),
            frame: self.0.frame.as_ref().map(Frame::id),
        }
        .serialize(serializer)
    }
}

impl Handle {
    pub(crate) fn new(world: World, frame: Option<Frame>, object: RemoteObject) -> Self {
        Self(Arc::new(Shared { id: next_id(), world, frame, object, in_engine: OnceCell::new() }))
    }

    pub fn id(&self) -> Id {
        self.0.id
    }

    pub fn frame(&self) -> Option<&Frame> {
        self.0.frame.as_ref()
    }

    /// As a console shows it. `shown` is given the name and the value of each property.
    pub fn preview(&self, shown: fn(&str, &str) -> String) -> String {
        let object = &self.0.object;
        object.description.clone().filter(|_| self.is_element()).unwrap_or_else(|| object.to_text_with(shown))
    }

    pub fn is_text(&self) -> bool {
        self.0.object.r#type == "string"
    }

    pub fn is_object(&self) -> bool {
        self.0.object.r#type == "object" && self.0.object.object_id.is_some()
    }

    pub(crate) fn is_primitive(&self) -> bool {
        self.0.object.object_id.is_none()
    }

    /// Whether its document is gone.
    pub fn is_stale(&self) -> bool {
        self.0.world.is_destroyed()
    }

    pub(crate) fn world(&self) -> &World {
        &self.0.world
    }

    pub(crate) fn object(&self) -> &RemoteObject {
        &self.0.object
    }

    pub(crate) fn is_element(&self) -> bool {
        self.0.object.subtype.as_deref() == Some("node")
    }

    /// The same node in another world of its process.
    pub(crate) async fn adopted_by(&self, world: &World) -> Result<Self> {
        if self.0.world == *world || self.is_primitive() {
            return Ok(self.clone());
        }
        if self.is_stale() {
            return Err(Error::DocumentGone);
        }
        if !self.is_element() {
            return Err(Error::invalid("JSHandles can be evaluated only in the context they were created!"));
        }
        if self.0.world.session() != world.session() {
            return Err(Error::invalid("Unable to adopt element handle from a different document"));
        }
        let node = self.0.world.describe_node(&self.0.object).await?;
        Ok(Self::new(world.clone(), self.0.frame.clone(), world.adopt(node.backend_node_id).await?))
    }

    /// The page engine of its document, and its id there.
    pub(crate) async fn in_engine(&self) -> Result<(World, ElementId)> {
        let register = async || {
            let frame = self.frame().filter(|_| self.is_element());
            let world = frame.ok_or_else(|| Error::invalid("The handle is not an element"))?.engine_world().await?;
            let id = world.register(self.adopted_by(&world).await?.object()).await?;
            Ok((world, id))
        };
        self.0.in_engine.get_or_try_init(register).await.cloned()
    }

    pub async fn properties(&self) -> Result<Vec<(String, Self)>> {
        self.list_properties(false).await
    }

    /// With previews, and with what does not enumerate, such as an error's stack or a map's entries. No getter is run.
    pub async fn all_properties(&self) -> Result<Vec<(String, Self)>> {
        self.list_properties(true).await
    }

    async fn list_properties(&self, wants_all: bool) -> Result<Vec<(String, Self)>> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Properties {
            result: Vec<Property>,
            #[serde(default)]
            internal_properties: Vec<Property>,
        }
        #[derive(Deserialize)]
        struct Property {
            name: String,
            #[serde(default)]
            enumerable: bool,
            value: Option<RemoteObject>,
        }

        let Some(id) = &self.0.object.object_id else { return Ok(Vec::new()) };
        let params = runtime::GetPropertiesParams {
            own_properties: Some(true),
            generate_preview: Some(wants_all),
            ..runtime::GetPropertiesParams::new(id.clone())
        };
        let properties: Properties = self.0.world.command(params.into()).await?;
        let handle = |object| Self::new(self.0.world.clone(), self.0.frame.clone(), object);
        let all = properties.result.into_iter().chain(properties.internal_properties);
        let listed = all.filter(|property| property.enumerable || (wants_all && property.name != "[[Prototype]]"));
        Ok(listed.filter_map(|property| Some((property.name, handle(property.value?)))).collect())
    }

    /// The frame whose document has this node now, which is another one if that has adopted it.
    pub async fn owner_frame(&self) -> Result<Option<Frame>> {
        let root = function_call("node=>(node.ownerDocument??node).documentElement", [self.0.object.as_argument()]);
        let root = Self::new(self.0.world.clone(), None, self.0.world.call(root).await?);
        if !root.is_element() {
            return Ok(None);
        }
        let Some((frame, id)) = self.frame().zip(self.0.world.describe_node(root.object()).await?.frame_id) else {
            return Ok(None);
        };
        Ok(frame.page().context().all_pages().iter().find_map(|page| page.frame_by_cdp_id(&id)))
    }

    /// The frame inside, if this is an `<iframe>` or a `<frame>`.
    pub async fn content_frame(&self) -> Result<Option<Frame>> {
        let node = self.0.world.describe_node(&self.0.object).await?;
        let frame_id = node.frame_id.filter(|_| node.node_name.to_ascii_uppercase().ends_with("FRAME"));
        Ok(self.frame().zip(frame_id).and_then(|(frame, id)| frame.page().frame_by_cdp_id(&id)))
    }
}
