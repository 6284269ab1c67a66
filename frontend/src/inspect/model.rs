//! The inspector's state: picking, the picked element, and what the page has said and fetched.

use crate::connection::{self, Latest};
use crate::model::{Model, Panel, Rows};
use crate::toasts::Tone;
use footlight_protocol::inspect::{ElementRef, ElementSummary, PageMessage, PageRequest, Picked, Source, Spot};
use footlight_protocol::methods::{self, Method, Request};
use leptos::prelude::*;

/// A page that never stops changing must not be kept busy with being read.
const PACE: std::time::Duration = std::time::Duration::from_millis(300);

#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Elements,
    Console,
    Network,
    Storage,
    Device,
}

#[derive(Clone, Copy)]
pub struct InspectorModel {
    pub subject: RwSignal<Subject>,
    pub(super) opened_request: RwSignal<Option<u64>>,
    pub(super) request_part: RwSignal<super::request::Part>,
    /// The one that an explanation has pointed to.
    pub(super) marked_message: RwSignal<Option<u64>>,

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
            subject: RwSignal::new(Subject::Elements),
            opened_request: RwSignal::default(),
            request_part: RwSignal::new(super::request::Part::Response),
            marked_message: RwSignal::default(),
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

async fn pause() {
    let (sender, done) = futures_channel::oneshot::channel();
    set_timeout(move || sender.send(()).unwrap_or(()), PACE);
    let _ = done.await;
}

impl Model {
    pub fn inspect(self, subject: Subject) {
        self.inspector.subject.set(subject);
        self.panel.set(Panel::Inspect);
    }

    pub(super) fn shows(self, subject: Subject) -> bool {
        self.panel.get() == Panel::Inspect && self.inspector.subject.get() == subject
    }

    /// The reply to a request, which is made again when a signal that `params` reads changes while the subject shows.
    pub(super) fn follow<M: Method + Into<Request> + 'static>(
        self,
        subject: Subject,
        params: impl Fn() -> Option<M> + 'static,
    ) -> RwSignal<Option<M::Result>>
    where
        M::Result: PartialEq + Send + Sync,
    {
        let (reply, reads) = (RwSignal::new(None), Latest::default());
        Effect::new(move || {
            let Some(params) = self.shows(subject).then(&params).flatten() else { return };
            reads.run(async move {
                if let Ok(fresh) = connection::call(params).await {
                    reply.try_maybe_update(|last| (last.replace(fresh) != *last, ()));
                }
                pause().await;
            });
        });
        reply
    }

    /// Shows what a reason rests on.
    pub fn reveal(self, source: Source) {
        let inspector = self.inspector;
        match source {
            Source::Request(id) if untrack(|| inspector.requests.get()).iter().any(|(each, _)| *each == id) => {
                inspector.opened_request.set(Some(id));
                self.inspect(Subject::Network);
            }
            Source::Message(id) if untrack(|| inspector.messages.get()).iter().any(|(each, _)| *each == id) => {
                inspector.marked_message.set(Some(id));
                self.inspect(Subject::Console);
            }
            Source::Request(_) | Source::Message(_) => {
                self.toasts.show(Tone::Error, "That is no longer kept.".to_owned())
            }
            Source::Element(element) => self.pick(Spot::Element { element }),
            Source::Tab(tab) => self.browse(footlight_protocol::view::Browse::SelectTab { tab }),
        }
    }

    pub fn pick(self, spot: Spot) {
        let inspector = self.inspector;
        inspector.stop_picking();
        leptos::task::spawn_local(async move {
            match connection::call(methods::SuggestLocators(spot)).await {
                Ok(picked) if picked.element.is_some() => {
                    inspector.selected.set(picked.element.clone());
                    inspector.picked.set(Some(picked));
                    self.inspect(Subject::Elements);
                }
                Ok(_) => self.toasts.show(Tone::Error, "That element is no longer on the page.".to_owned()),
                Err(failure) => self.toasts.show(Tone::Error, failure.message),
            }
        });
    }

    /// The element to outline with its role and name.
    pub fn outlined_element(self) -> Option<ElementSummary> {
        self.inspector.hovered.get().or_else(|| self.inspector.selected.get().filter(|_| self.shows(Subject::Elements)))
    }
}
