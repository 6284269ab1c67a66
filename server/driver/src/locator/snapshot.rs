//! Aria snapshots. In `ai` mode they reach into frames, which the engine of one document cannot.

use super::{Locator, Watch};
use crate::engine::{ElementId, Op};
use crate::world::function_call;
use crate::{Error, Frame, Progress, Result};
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum SnapshotMode {
    #[default]
    Default,
    Ai,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(optional_fields)]
pub struct SnapshotOptions {
    pub mode: SnapshotMode,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<u32>,
    pub boxes: bool,
    /// Gives the value of `ariaSnapshotJSON` in place of the text.
    pub json: bool,
}

#[derive(Deserialize)]
struct Snapshot {
    snapshot: Value,
    frames: Vec<FrameRef>,
}

#[derive(Deserialize)]
struct FrameRef {
    r#ref: String,
    element: ElementId,
}

impl Locator {
    /// Text, or JSON if asked. With no steps, it is of the whole frame.
    pub fn aria_snapshot<'a>(
        &'a self,
        options: &'a SnapshotOptions,
        progress: &'a Progress,
    ) -> BoxFuture<'a, Result<Value>> {
        async move {
            let frame = if options.mode == SnapshotMode::Ai {
                self.scope(self.strict).await?.frame
            } else {
                self.frame.clone()
            };
            let op = Op::AriaSnapshot { options: options.clone(), ref_prefix: frame.ref_prefix() };
            let done = self.until(&op, Watch::default(), progress).await?;
            let (frame, world) = (done.frame.clone(), done.world.clone());
            let Snapshot { mut snapshot, frames } = done.value()?;
            for FrameRef { r#ref, element } in frames {
                let Some(child) = frame.child_at(&world, element).await?.filter(|child| child.has_document()) else {
                    continue;
                };
                let inner = async {
                    Ok::<_, Error>((
                        child.base_uri().await?,
                        whole(child.clone()).aria_snapshot(options, progress).await?,
                    ))
                };
                match inner.await {
                    Ok((base_uri, inner)) => graft(&mut snapshot, &r#ref, &base_uri, &inner),
                    Err(error) if error.is_transient() => {}
                    Err(error) => return Err(error),
                }
            }
            Ok(snapshot)
        }
        .boxed()
    }
}

fn whole(frame: Frame) -> Locator {
    Locator::new(frame, None, Vec::new(), false)
}

impl Frame {
    async fn base_uri(&self) -> Result<String> {
        let base = self.engine_world().await?.call(function_call("()=>document.baseURI", [])).await?;
        Ok(base.to_text())
    }
}

/// Puts a frame's address and snapshot under the node of its `<iframe>`.
fn graft(outer: &mut Value, name: &str, base_uri: &str, inner: &Value) {
    let graft_into = |node| graft(node, name, base_uri, inner);
    match outer {
        Value::String(text) => {
            *text = graft_text(text, name, &format!("- /baseURI: {base_uri}\n{}", inner.as_str().unwrap_or_default()));
        }
        Value::Array(nodes) => nodes.iter_mut().filter(|node| node.is_object()).for_each(graft_into),
        Value::Object(node) if node.get("ref").is_some_and(|own| own == name) => {
            node.insert("baseURI".to_owned(), base_uri.into());
            node.extend(
                inner.as_array().filter(|nodes| !nodes.is_empty()).map(|_| ("children".to_owned(), inner.clone())),
            );
        }
        Value::Object(node) => node.get_mut("children").into_iter().for_each(graft_into),
        _ => {}
    }
}

fn graft_text(outer: &str, name: &str, inner: &str) -> String {
    let marker = format!("[ref={name}]");
    let graft_line = |line: &str| {
        let item = line.trim_start();
        if !item.starts_with("- iframe") || !item.contains(&marker) {
            return line.to_owned();
        }
        let indent = &line[..line.len() - item.len()];
        inner.lines().fold(format!("{line}:"), |text, inner| format!("{text}\n{indent}  {inner}"))
    };
    outer.lines().map(graft_line).collect::<Vec<_>>().join("\n")
}
