//! What the live view needs of a page, since pictures lack a `<select>`'s list and cannot be copied from.

use super::Locator;
use crate::engine::{ElementId, Op, SelectList};
use crate::{Handle, Page, Result};
use footlight_protocol::Point;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(untagged)]
enum AtPoint {
    Select { select: SelectList },
    Frame { frame: ElementId, point: Option<Point> },
}

impl Page {
    /// The drop-down `<select>` at a point, or the focused one, in whichever frame it is.
    pub async fn select_at(&self, point: Option<Point>) -> Result<Option<(Locator, SelectList)>> {
        self.list_at(point, false).await
    }

    /// The focused field, if it has a `<datalist>`, with the options that fit its text.
    pub async fn suggestions(&self) -> Result<Option<(Locator, SelectList)>> {
        self.list_at(None, true).await
    }

    async fn list_at(&self, mut point: Option<Point>, suggestions: bool) -> Result<Option<(Locator, SelectList)>> {
        let mut frame = self.main_frame();
        loop {
            let world = frame.engine_world().await?;
            match world.ask(None, &Op::SelectAt { point, suggestions }).await? {
                Some(AtPoint::Select { mut select }) => {
                    select.rect = frame.rect_in_page(select.rect).await?;
                    let handle = Handle::new(world.clone(), Some(frame), world.element_object(select.element).await?);
                    return Ok(Some((Locator::of_handle(handle)?, select)));
                }
                Some(AtPoint::Frame { frame: owner, point: inside }) => {
                    let Some(child) = frame.child_at(&world, owner).await? else { return Ok(None) };
                    (frame, point) = (child, inside);
                }
                None => return Ok(None),
            }
        }
    }

    pub async fn selected_text(&self) -> Result<String> {
        for frame in self.frames().iter().filter(|frame| frame.has_document()) {
            let text: String = frame.ask(&Op::SelectedText).await?;
            if !text.is_empty() {
                return Ok(text);
            }
        }
        Ok(String::new())
    }
}
