//! The page's own event listeners, which only the browser can tell of.

use crate::cdp::commands::dom_debugger::GetEventListenersParams;
use crate::engine::{ElementId, Op, typed};
use crate::world::{RemoteObject, World, function_call, value_argument};
use crate::{Element, Frame, Result};
use futures_util::future::join_all;
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet, HashMap};

const POINTER_EVENTS: &[&str] = &[
    "click",
    "dblclick",
    "contextmenu",
    "mousedown",
    "mouseup",
    "pointerdown",
    "pointerup",
    "touchstart",
    "dragstart",
    "dragover",
    "drop",
];
/// A node with more kinds of listener is a framework's root, which hears everything for everyone.
const MAX_EVENT_KINDS: usize = 30;
/// Each costs a command, the first time that it is seen.
const MAX_NEW_NODES: usize = 2000;
/// A field and its nearest ancestors. Not the body or the document, where libraries listen for Escape and Tab.
const WAY_UP: &str = "id=>{const way=[];\
    for(let at=__footlight.element(id);at&&at!==document.body&&way.length<5;at=at.parentElement)way.push(at);\
    return way.map(node=>__footlight.register(node))}";
/// React listens at its root, and keeps an element's handlers on the element.
const HAS_REACT_KEY_HANDLER: &str =
    "field=>Object.keys(field).some(key=>key.startsWith('__reactProps')&&!!field[key].onKeyUp)";

#[derive(Deserialize)]
struct Listeners {
    listeners: Vec<Listener>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Listener {
    r#type: String,
    backend_node_id: Option<i64>,
}

impl World {
    /// The kinds of event that are listened for, by node. A `depth` of -1 takes in all that is inside.
    /// This must be the page's own world: asked from an isolated one, Chromium corrupts its heap and later crashes.
    async fn listeners_of(&self, node: RemoteObject, depth: i64) -> Result<BTreeMap<i64, BTreeSet<String>>> {
        let object_id = node.object_id.clone().unwrap_or_default().into();
        // `pierce` takes in shadow roots.
        let reply = self
            .command::<Listeners>(GetEventListenersParams { object_id, depth: Some(depth), pierce: Some(true) }.into());
        self.release(&node);
        let mut kinds = BTreeMap::<_, BTreeSet<_>>::new();
        for listener in reply.await?.listeners {
            kinds.entry(listener.backend_node_id.unwrap_or_default()).or_default().insert(listener.r#type);
        }
        kinds.retain(|_, kinds| kinds.len() <= MAX_EVENT_KINDS);
        Ok(kinds)
    }

    /// Tells the engine which elements listen to the pointer, since many a target shows no other sign of being one.
    pub(crate) async fn note_listeners(&self, frame: &Frame) -> Result {
        let Some(main) = frame.with(|frame| frame.main_world.clone())? else { return Ok(()) };
        let mut kinds = main.listeners_of(main.evaluate("document".into()).await?, -1).await?;
        kinds.retain(|_, kinds| {
            kinds.retain(|kind| POINTER_EVENTS.contains(&kind.as_str()));
            !kinds.is_empty()
        });
        let mut known = std::mem::take(&mut *self.listening_nodes().lock());
        known.retain(|node, _| kinds.contains_key(node));
        let new: Vec<_> = kinds.keys().copied().filter(|node| !known.contains_key(node)).take(MAX_NEW_NODES).collect();
        known.extend(self.register_nodes(&new).await?);
        let listeners = kinds
            .into_iter()
            .filter_map(|(node, kinds)| Some(((*known.get(&node)?)?, Vec::from_iter(kinds).join(" "))))
            .collect();
        *self.listening_nodes().lock() = known;
        self.ask::<Option<()>>(None, &Op::NoteListeners { listeners }).await.map(drop)
    }

    /// A node of another origin's frame gets no id.
    async fn register_nodes(&self, nodes: &[i64]) -> Result<HashMap<i64, Option<ElementId>>> {
        if nodes.is_empty() {
            return Ok(HashMap::new());
        }
        self.install_engine();
        let objects: Vec<_> =
            join_all(nodes.iter().map(|node| self.adopt(*node))).await.into_iter().map(Result::ok).collect();
        let arguments = objects.iter().map(|object| object.as_ref().map(RemoteObject::as_argument).unwrap_or_default());
        let register = function_call("(...nodes)=>nodes.map(node=>node?__footlight.register(node):null)", arguments);
        let ids = self.call_for_value(register).await;
        for object in objects.iter().flatten() {
            self.release(object);
        }
        Ok(nodes.iter().copied().zip(typed::<Vec<Option<ElementId>>>(ids?)?).collect())
    }
}

impl Element {
    /// Whether the page learns of typing from key events, which a fill does not send.
    pub async fn listens_to_keys(&self) -> Result<bool> {
        let Some(main) = self.frame.with(|frame| frame.main_world.clone())? else { return Ok(false) };
        let way = self.world.call_for_value(function_call(WAY_UP, [value_argument(self.id)])).await?;
        let nodes = self.world.backend_ids(&typed::<Vec<ElementId>>(way)?).await?;
        let kinds_of = async |node: &i64| main.listeners_of(main.adopt(*node).await?, 0).await;
        for (level, kinds) in join_all(nodes.iter().map(kinds_of)).await.into_iter().enumerate() {
            let kinds = kinds?.into_values().next().unwrap_or_default();
            // Beside `input`, or on a form, `keydown` is there for Enter and the arrows.
            let has_only_keydown = level == 0 && kinds.contains("keydown") && !kinds.contains("input");
            if kinds.contains("keyup") || kinds.contains("keypress") || has_only_keydown {
                return Ok(true);
            }
        }
        let Some(node) = nodes.first() else { return Ok(false) };
        let field = main.adopt(*node).await?;
        let answer = main.call_for_value(function_call(HAS_REACT_KEY_HANDLER, [field.as_argument()])).await;
        main.release(&field);
        Ok(answer? == true)
    }
}
