//! Puts what the recorder hears into the timeline.

use super::Workbench;
use super::draft::shown_text;
use crate::invalid;
use crate::markdown::Step;
use footlight_driver::RecorderEvent;
use footlight_driver::{Context, Event, Id, Page, lasting_id};
use footlight_protocol::test::{Mode, RunKind, StepStatus, StepText};
use footlight_session::{Lease, Owner, Recorded, Recorder, Result, Scene, on_tab, without_credentials};
use std::sync::Arc;
use std::time::Duration;
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

/// A step's effect may take a while to show, so the page is looked at after each of these.
const OFFER_DELAYS_MS: [u64; 4] = [250, 500, 1000, 2000];
const KEEPING_TIME: Duration = Duration::from_secs(2);

pub(super) struct Recording {
    context: Context,
    /// Gives the ids of the steps that it made.
    task: JoinHandle<Vec<Id>>,
}

impl Workbench {
    /// With `after`, the test is first run through that step, and new steps follow it.
    pub async fn start_recording(self: &Arc<Self>, after: Option<Id>) -> Result {
        if let Some(step) = after {
            self.run_test(RunKind::Continue, Some(step)).await?;
            if self.timeline.lock().run_of(step).status != StepStatus::Passed {
                return Err(invalid("The test did not get through that step, so there is nothing to record from."));
            }
        }
        let mut recording = self.recording.lock().await;
        let lease = self.session().lease(Owner::Recording).await?;
        let page = self.session().page_in_view().await?;
        let (variables, is_first) = {
            let timeline = self.timeline.lock();
            (
                self.variables_for_new_steps(&timeline, &page),
                timeline.is_at_start() && !self.session().options().is_guest,
            )
        };
        if is_first {
            self.prepare_first_step(&page).await?;
        }
        let recorder = self.session().start_recording(variables, is_first).await?;
        self.timeline.lock().mode = Mode::Recording;
        let context = recorder.context().clone();
        *recording = Some(Recording { context, task: tokio::spawn(self.clone().record(recorder, lease)) });
        drop(recording);
        self.publish().await;
        self.keep_recorded().await;
        Ok(())
    }

    async fn prepare_first_step(&self, page: &Page) -> Result {
        let session = self.session();
        // Whoever has left the demo shop is testing the site that they have gone to.
        let is_on_shop = session.options().shop.is_some() && session.base_url() == session.options().shop;
        let site = url::Url::parse(&page.url()).and_then(|url| url.join("/")).ok().map(without_credentials);
        if let Some(site) = site.filter(|site| is_on_shop && site.scheme().starts_with("http")) {
            session.set_base_url(Some(site.as_str())).await?;
            self.timeline.lock().draft.document.header.base_url = session.lasting_base_url();
        }
        let login = if session.options().storage_state.is_some() { None } else { session.sign_of_login().await };
        self.timeline.lock().warning = login.map(|sign| {
            format!(
                "This test begins logged in, by {sign}, and a replay does not. \
                 Log out and record the login too, or give it a storage state."
            )
        });
        Ok(())
    }

    /// `code` is of the tab in view, and calls that `page`.
    pub async fn add_assertion(&self, code: &str) -> Result {
        let _turn = self.adding.lock().await;
        let (mut text, page) = (self.plain_step(code).await?, self.session().page_in_view().await?);
        // The recording must not end before it has heard of the assertion.
        let recording = self.recording.lock().await;
        if page.context().is_recording() {
            page.context().flush().await;
            page.context().emit(&Event::Recorder(RecorderEvent::Checked { page: page.id(), text }));
            drop(recording);
            self.keep_recorded().await;
            return Ok(());
        }
        drop(recording);
        text.code = on_tab(&text.code, self.timeline.lock().variables.of_tab(page.id()).unwrap_or("page"));
        self.add_steps(vec![Step::generated(lasting_id(), text)]).await
    }

    /// Gives the steps of this recording, as they stand in the test.
    pub async fn stop_recording(&self) -> Result<Vec<StepText>> {
        let mut recording = self.recording.lock().await;
        let Recording { context, task } = recording.take().ok_or_else(|| invalid("Nothing is being recorded."))?;
        context.stop_recording().await;
        let (ids, mask) = (task.await.unwrap_or_default(), self.session().secrets().mask());
        let timeline = self.timeline.lock();
        Ok(timeline.steps().iter().filter(|step| ids.contains(&step.id)).map(|step| shown_text(step, &mask)).collect())
    }

    /// Returns once every step of the input so far is on the disk.
    pub async fn keep_recorded(&self) {
        let context = self.recording.try_lock().ok().and_then(|recording| Some(recording.as_ref()?.context.clone()));
        if let Some(context) = context.filter(Context::is_open) {
            let passed = CancellationToken::new();
            context.flush().await;
            context.emit(&Event::Recorder(RecorderEvent::Barrier(passed.clone())));
            let _ = tokio::time::timeout(KEEPING_TIME, passed.cancelled()).await;
        }
    }

    async fn record(self: Arc<Self>, mut recorder: Recorder, lease: Lease) -> Vec<Id> {
        let (mut ids, mut offering) = (Vec::new(), CancellationToken::new());
        while let Some(steps) = recorder.next().await {
            for recorded in steps {
                let (id, text, scene) = match recorded {
                    Recorded::Step { id, text, scene } => (id, text, scene),
                    Recorded::Effect { step, effect } => {
                        self.timeline.lock().set_effect(step, effect);
                        continue;
                    }
                };
                let is_new = !ids.contains(&id);
                ids.extend(is_new.then_some(id));
                if let Err(failure) = self.keep_step(Step::generated(id, text), is_new) {
                    self.session().log().print("notice", &format!("A step was not recorded. {failure}"));
                }
                std::mem::replace(&mut offering, self.session().closed().child_token()).cancel();
                if let Some(scene) = scene {
                    tokio::spawn(
                        offering.clone().run_until_cancelled_owned(self.clone().offer_after(id, scene.clone())),
                    );
                    if is_new {
                        self.picture_step(id, scene.frame.page());
                    }
                }
            }
            self.publish().await;
        }
        {
            let mut timeline = self.timeline.lock();
            timeline.variables = recorder.variables.clone();
            timeline.mode = if timeline.next.is_some() { Mode::Paused } else { Mode::Idle };
        }
        drop(lease);
        self.session().secrets().pin();
        if !ids.is_empty() {
            self.note_flutter().await;
        }
        self.publish().await;
        ids
    }

    /// A newer version of a step that the user has deleted meanwhile stays deleted.
    fn keep_step(&self, step: Step, is_new: bool) -> Result {
        let mut timeline = self.timeline.lock();
        if is_new {
            let before = timeline.next;
            return timeline.insert(vec![step], before);
        }
        timeline
            .draft
            .document
            .steps
            .iter_mut()
            .filter(|it| it.id == step.id)
            .for_each(|it| it.text = step.text.clone());
        Ok(())
    }

    async fn offer_after(self: Arc<Self>, step: Id, scene: Scene) {
        for delay in OFFER_DELAYS_MS {
            tokio::time::sleep(Duration::from_millis(delay)).await;
            // What a snippet has changed since is no effect of the step.
            if self.session().actor() != footlight_session::Actor::Person || scene.frame.page().dialog().is_some() {
                return;
            }
            let Ok(mut offers) = self.session().offers(&scene).await else { return };
            {
                let mut timeline = self.timeline.lock();
                let accepted = timeline
                    .steps()
                    .iter()
                    .skip_while(|it| it.id != step)
                    .map(|it| it.text.code.clone())
                    .collect::<Vec<_>>();
                let mask = self.session().secrets().mask();
                offers.retain(|offer| !accepted.contains(&offer.code) && mask.code(&offer.code) == offer.code);
                timeline.run_of(step).offers = offers;
            }
            // It runs on even if this task is cancelled, so that a write is never left half known.
            let workbench = self.clone();
            tokio::spawn(async move { workbench.publish().await });
        }
    }
}
