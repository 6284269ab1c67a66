//! The timeline's state: its list, and the moment that has been chosen.

use crate::connection::{self, Latest};
use crate::model::{Model, Panel};
use crate::toasts::Tone;
use footlight_protocol::methods::{self};
use footlight_protocol::timeline::{Phase, Timeline};
use leptos::prelude::*;

#[derive(Clone, Copy)]
pub struct TimelineModel {
    pub list: RwSignal<Timeline>,
    /// It is ahead of the server's while keys are pressed faster than pages are drawn.
    pub(super) chosen: RwSignal<Option<(u64, Phase)>>,
    unanswered: StoredValue<bool>,
    moves: StoredValue<Latest, LocalStorage>,
}

impl Default for TimelineModel {
    fn default() -> Self {
        Self {
            list: RwSignal::default(),
            chosen: RwSignal::default(),
            unanswered: StoredValue::new(false),
            moves: StoredValue::new_local(Latest::default()),
        }
    }
}

impl TimelineModel {
    pub(super) fn is_chosen(self, action: u64) -> bool {
        self.chosen.get().is_some_and(|(chosen, _)| chosen == action)
    }
}

impl Model {
    fn shown_moment(self) -> Option<(u64, Phase)> {
        self.view.read().moment.as_ref().map(|moment| (moment.action, moment.phase))
    }

    /// The time after which requests and messages had yet to come.
    pub fn moment_time(self) -> Option<f64> {
        self.view.read().moment.as_ref().map(|moment| moment.timestamp)
    }

    pub fn follow_timeline(self) {
        let timeline = self.timeline;
        let shown = Memo::new(move |_| self.shown_moment());
        Effect::new(move || {
            let shown = shown.get();
            if !timeline.unanswered.get_value() {
                timeline.chosen.set(shown);
            }
        });

        let trace = Memo::new(move |_| (self.session.get(), self.view.read().trace));
        let is_needed = Memo::new(move |_| self.panel.get() == Panel::Timeline || shown.get().is_some());
        let (reads, greeted) = (Latest::default(), StoredValue::new(None));
        Effect::new(move || {
            let (_, revision) = trace.get();
            if revision.is_none() && !is_needed.get() {
                return;
            }
            if revision.is_none() {
                self.log.track();
            }
            reads.run(async move {
                let Ok(list) = connection::call(methods::GetTimeline {}).await else { return };
                if revision.is_some() && std::mem::replace(&mut *greeted.write_value(), revision) != revision {
                    self.greet(&list);
                }
                timeline.list.maybe_update(|last| std::mem::replace(last, list) != *last);
            });
        });
    }

    /// A trace opens on its failure, as a held test does.
    fn greet(self, list: &Timeline) {
        let failure = list.trace.as_ref().and_then(|trace| trace.failure.clone());
        if let Some(failure) = failure.as_ref().filter(|failure| !failure.code.is_empty()) {
            self.console.offer(&failure.code);
        }
        self.console.last.set(failure.map(|failure| (failure.code, Err(failure.error))));
        self.panel.set(Panel::Timeline);
    }

    pub fn show_moment(self, action: u64, phase: Phase) {
        self.go_to(Some((action, phase)));
    }

    /// With no moment, to the live page.
    pub(super) fn go_to(self, moment: Option<(u64, Phase)>) {
        let timeline = self.timeline;
        timeline.chosen.set(moment);
        timeline.unanswered.set_value(true);
        timeline.moves.read_value().run(async move {
            let (action, phase) = moment.unzip();
            let reply = connection::call(methods::ShowSnapshot { action, phase }).await;
            timeline.unanswered.set_value(timeline.chosen.get_untracked() != moment);
            if let Err(failure) = reply {
                self.toasts.show(Tone::Error, failure.message);
                timeline.chosen.set(untrack(|| self.shown_moment()));
            }
        });
    }

    /// To the next call or the one before, in the same phase.
    pub(super) fn walk(self, step: isize) {
        let (list, chosen) = (self.timeline.list.read_untracked(), self.timeline.chosen.get_untracked());
        let place = list.actions.iter().position(|action| chosen.is_some_and(|(id, _)| id == action.id));
        let (earlier, later) = list.actions.split_at(place.unwrap_or(list.actions.len()));
        let next =
            if step < 0 { earlier.iter().rfind(|it| !it.is_step) } else { later.iter().skip(1).find(|it| !it.is_step) };
        if let Some(next) = next {
            self.show_moment(next.id, chosen.map_or(Phase::After, |(_, phase)| phase));
        }
    }
}
