//! Ties popups, dialogs and downloads to the step that has caused them, for the recorder and the tools alike.

use super::{Variables, Wording};
use crate::Session;
use footlight_driver::{Event, Id};

pub enum SideEffect {
    /// With the text for a prompt.
    Dialog {
        accepted: bool,
        text: Option<String>,
    },
    Download,
    /// `has_opener` unless a link has opened it in the background.
    Tab {
        page: Id,
        has_opener: bool,
    },
}

#[derive(Default)]
pub struct SideEffects {
    /// The open dialog that the step has caused, and whether it is a prompt.
    dialog: Option<(Id, bool)>,
}

impl SideEffects {
    /// What the event adds to the step, if it follows from that. `is_on_element` says that the step may have used a link.
    pub fn collect(&mut self, session: &Session, event: &Event, is_on_element: bool) -> Option<SideEffect> {
        match event {
            Event::Dialog { dialog, kind, .. } if kind != "beforeunload" => {
                self.dialog = Some((*dialog, kind == "prompt"));
                None
            }
            Event::DialogClosed { dialog, accepted, text, .. } => {
                let (_, is_prompt) = self.dialog.take_if(|(open, _)| open == dialog)?;
                Some(SideEffect::Dialog { accepted: *accepted, text: is_prompt.then(|| text.clone()) })
            }
            Event::Download { .. } => Some(SideEffect::Download),
            Event::Page { page, opener, .. } => {
                // Unlike a new tab, one that a link has opened has an address.
                let follows_link =
                    is_on_element && session.page(*page).is_ok_and(|page| page.url().starts_with("http"));
                (opener.is_some() || follows_link)
                    .then_some(SideEffect::Tab { page: *page, has_opener: opener.is_some() })
            }
            _ => None,
        }
    }
}

impl Wording {
    pub fn add(&mut self, effect: SideEffect, variables: &mut Variables) {
        match effect {
            SideEffect::Dialog { accepted, text } => self.dialogs.push((accepted, text)),
            SideEffect::Download => self.events.push(("download", variables.fresh("download"))),
            SideEffect::Tab { page, has_opener } => {
                self.events.push((if has_opener { "popup" } else { "page" }, variables.name_tab(page)));
            }
        }
    }
}
