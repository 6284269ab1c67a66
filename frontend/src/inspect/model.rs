//! The inspector's state: picking, the picked element, and what the page has said and fetched.

use crate::connection::{self, Latest};
use crate::model::{Model, Panel, Rows};
use crate::toasts::Tone;
use footlight_protocol::inspect::{ElementRef, ElementSummary, PageMessage, PageRequest, Picked, Spot};
use footlight_protocol::methods::{self};
use leptos::prelude::*;

#[derive(Clone, Copy)]
pub struct InspectorModel {
    pub is_picking: RwSignal<bool>,
    /// What the pointer is on, in the picture or in the tree.
    hovered: RwSignal<Option<ElementSummary>>,
    hovers: StoredValue<Latest, LocalStorage>,
    pub(super) picked: RwSignal<Option<Picked>>,
    /// The picked element as it is now, which may have moved.
    pub(super) selected: RwSignal<Option<ElementSummary>>,
    pub messages: Rows<PageMessage>,
    pub requests: Rows<PageRequest>,
}

impl Default for InspectorModel {
    fn default() -> Self {
        Self {
            is_picking: RwSignal::default(),
            hovered: RwSignal::default(),
            hovers: StoredValue::new_local(Latest::default()),
            picked: RwSignal::default(),
            selected: RwSignal::default(),
            messages: Rows::default(),
            requests: Rows::default(),
        }
    }
}

pub(super) async fn describe(spot: Spot) -> Option<ElementSummary> {
    connection::call(methods::DescribeElement(spot)).await.ok()?.element
}

impl InspectorModel {
    pub fn toggle_picking(self) {
        self.is_picking.update(|is_picking| *is_picking = !*is_picking);
        self.hover(None);
    }

    pub fn stop_picking(self) {
        if self.is_picking.get_untracked() {
            self.toggle_picking();
        }
    }

    pub fn hover(self, spot: Option<Spot>) {
        self.hovers.read_value().run(async move {
            self.hovered.set(match spot {
                Some(spot) => describe(spot).await,
                None => None,
            });
        });
    }

    pub(super) fn picked_element(self) -> Option<ElementRef> {
        Some(self.picked.read().as_ref()?.element.as_ref()?.r#ref)
    }

    pub(super) fn hovered_element(self) -> Option<ElementRef> {
        Some(self.hovered.read().as_ref()?.r#ref)
    }

    pub fn forget_pick(self) {
        self.picked.set(None);
        self.selected.set(None);
    }
}

impl Model {
    pub fn pick(self, spot: Spot) {
        let inspector = self.inspector;
        inspector.stop_picking();
        leptos::task::spawn_local(async move {
            match connection::call(methods::SuggestLocators(spot)).await {
                Ok(picked) if picked.element.is_some() => {
                    inspector.selected.set(picked.element.clone());
                    inspector.picked.set(Some(picked));
                    self.panel.set(Panel::Inspect);
                }
                Ok(_) => self.toasts.show(Tone::Error, "That element is no longer on the page.".to_owned()),
                Err(failure) => self.toasts.show(Tone::Error, failure.message),
            }
        });
    }

    /// The element to outline with its role and name.
    pub fn outlined_element(self) -> Option<ElementSummary> {
        self.inspector
            .hovered
            .get()
            .or_else(|| self.inspector.selected.get().filter(|_| self.panel.get() == Panel::Inspect))
    }
}
