//! Going places, and waiting to arrive.

use super::state::Navigation;
use super::{Frame, Page};
use crate::cdp::commands::page;
use crate::engine::Op;
use crate::{Error, Id, LoadState, Progress, Result};
use serde::Deserialize;
use serde_json::Value;
use std::time::Duration;

const ERROR_PAGE: &str = "chrome-error://";
const ERROR_PAGE_TIME: Duration = Duration::from_secs(1);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Started {
    loader_id: Option<String>,
    error_text: Option<String>,
    #[serde(default)]
    is_download: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct History {
    current_index: usize,
    entries: Vec<HistoryEntry>,
}

#[derive(Deserialize)]
struct HistoryEntry {
    id: i64,
    url: String,
    title: String,
}

impl History {
    pub fn can_go(&self, delta: isize) -> bool {
        self.entry(delta).is_some()
    }

    /// As a tab shows it. Unlike `Frame::title`, this is known even while the page is busy or shows a dialog.
    pub fn title(&self) -> &str {
        self.entries.get(self.current_index).map_or("", |entry| &entry.title)
    }

    pub fn url(&self, delta: isize) -> Option<&str> {
        Some(&self.entries.get(self.current_index.checked_add_signed(delta)?)?.url)
    }

    fn entry(&self, delta: isize) -> Option<i64> {
        Some(self.entries.get(self.current_index.checked_add_signed(delta)?)?.id)
    }
}

fn refused(error: Error) -> Error {
    if matches!(error, Error::Protocol { .. }) { Error::Navigation(error.to_string()) } else { error }
}

impl Frame {
    /// Gives the request of the main response, if there was one.
    pub async fn goto(
        &self,
        url: &str,
        referer: Option<&str>,
        until: LoadState,
        progress: &Progress,
    ) -> Result<Option<Id>> {
        let page = self.page();
        let url = page.context().resolve_url(url);
        progress.log(format!("navigating to \"{url}\", waiting until \"{until}\""));
        let is_rival =
            |(name, value): (&String, &String)| name.eq_ignore_ascii_case("referer") && Some(&**value) != referer;
        if referer.is_some() && page.extra_headers().iter().any(is_rival) {
            return Err(Error::Navigation("\"referer\" is already specified as extra HTTP header".to_owned()));
        }
        page.commit_settled().await;
        page.free_for_leaving().await;
        let (session, frame_id) = self.with(|frame| (frame.session.clone(), frame.cdp_id.clone()))?;
        page.state().navigation_ordered = true;
        let before = page.state().navigation_mark();
        let params = page::NavigateParams {
            referrer: referer.map(str::to_owned),
            referrer_policy: Some(page::ReferrerPolicy::UnsafeUrl),
            frame_id: Some(frame_id.into()),
            ..page::NavigateParams::new(&url)
        };
        let started = match session.call::<Started>(params).await {
            // The frame has left its process, and the reply was lost with it.
            Err(Error::DocumentGone) => return self.arrive(before, |_| true, until, progress).await,
            started => started.map_err(refused)?,
        };
        if started.is_download {
            return Err(Error::Navigation("Download is starting".to_owned()));
        }
        if let Some(error) = started.error_text.filter(|error| !error.is_empty()) {
            self.error_page(before, &error).await;
            return Err(Error::Navigation(format!("{error} at {url}")));
        }

        let accepted = page.state().navigation_mark();
        let outcome = page.wait(|state| {
            let ours = state.navigations_since(before, self.id()).find(|it| it.loader == started.loader_id).cloned();
            let is_rival =
                |it: &&Navigation| it.loader.is_some() && it.error.is_none() && !it.url.starts_with(ERROR_PAGE);
            let rival = state.navigations_since(accepted, self.id()).find(is_rival).map(|rival| {
                let message =
                    format!("Navigation to \"{url}\" is interrupted by another navigation to \"{}\"", rival.url);
                Err(Error::Navigation(message))
            });
            ours.map(Ok).or(rival).or(state.frame(self.id()).is_none().then_some(Err(Error::FrameDetached)))
        });
        self.settle(outcome.await?, until).await
    }

    /// Waits for the page that follows a failed navigation, so that the next call does not race with it.
    async fn error_page(&self, mark: u64, error: &str) {
        if error.starts_with("net::") && !error.starts_with("net::ERR_ABORTED") {
            let _ =
                tokio::time::timeout(ERROR_PAGE_TIME, self.navigation(mark, |it| it.url.starts_with(ERROR_PAGE))).await;
        }
    }

    async fn navigation(&self, mark: u64, wanted: impl Fn(&Navigation) -> bool) -> Result<Navigation> {
        self.page()
            .wait(|state| {
                let found = state.navigations_since(mark, self.id()).find(|it| wanted(it)).cloned();
                found.map(Ok).or(state.frame(self.id()).is_none().then_some(Err(Error::FrameDetached)))
            })
            .await
    }

    async fn arrive(
        &self,
        mark: u64,
        wanted: impl Fn(&Navigation) -> bool,
        until: LoadState,
        progress: &Progress,
    ) -> Result<Option<Id>> {
        progress.log(format!("waiting for navigation until \"{until}\""));
        let navigation = self.navigation(mark, wanted).await?;
        if navigation.error.is_none() {
            progress.log(format!("  navigated to \"{}\"", navigation.url));
        }
        self.settle(navigation, until).await
    }

    async fn settle(&self, navigation: Navigation, until: LoadState) -> Result<Option<Id>> {
        if let Some(error) = navigation.error {
            return Err(Error::Navigation(error));
        }
        self.reached(until).await?;
        Ok(navigation.request)
    }

    pub async fn reached(&self, load_state: LoadState) -> Result {
        self.page()
            .wait(|state| match state.frame(self.id()) {
                Some(frame) => frame.load_states.contains(&load_state).then_some(Ok(())),
                None => Some(Err(Error::FrameDetached)),
            })
            .await
    }

    pub async fn set_content(&self, html: String, until: LoadState, progress: &Progress) -> Result {
        progress.log(format!("setting frame content, waiting until \"{until}\""));
        self.with(|frame| frame.awaits_content = true)?;
        let written = self.ask::<Value>(&Op::SetContent { html }).await;
        self.with(|frame| frame.awaits_content = false)?;
        written?;
        self.reached(until).await
    }
}

impl Page {
    pub fn set_may_be_stuck(&self, may_be_stuck: bool) {
        self.state().may_be_stuck = may_be_stuck;
    }

    /// Once a navigation is under way nothing reaches the renderer, so a script that spins could never be ended.
    async fn free_for_leaving(&self) {
        const SETUP_TIMEOUT: Duration = Duration::from_millis(300);
        if std::mem::take(&mut self.state().may_be_stuck) && self.end_runaway_scripts(SETUP_TIMEOUT).await {
            let _ = tokio::time::timeout(SETUP_TIMEOUT, self.round_trip()).await;
        }
    }

    /// We hear of a new document before the browser has put it in the history, or sends input to it. It has caught up
    /// by the time that it passes on anything later from that document.
    async fn commit_settled(&self) {
        const LONGEST_WAIT: Duration = Duration::from_secs(1);
        let Some(committed_at) = self.state().committed_at else { return };
        let frame = self.main_frame();
        tokio::select! {
            biased;
            _ = frame.reached(LoadState::DomContentLoaded) => {}
            _ = tokio::time::timeout(LONGEST_WAIT.saturating_sub(committed_at.elapsed()), self.round_trip()) => {}
        }
    }

    pub async fn reload(&self, until: LoadState, progress: &Progress) -> Result<Option<Id>> {
        self.commit_settled().await;
        self.free_for_leaving().await;
        let mark = self.state().navigation_mark();
        self.state().navigation_ordered = true;
        self.browser_command(page::ReloadParams::default()).await?;
        self.main_frame().arrive(mark, |navigation| navigation.loader.is_some(), until, progress).await
    }

    pub async fn history(&self) -> Result<History> {
        crate::engine::typed(self.browser_command(page::GetNavigationHistoryParams::default()).await?)
    }

    /// Goes back or forward. With nowhere to go, it does nothing.
    pub async fn go(&self, delta: isize, until: LoadState, progress: &Progress) -> Result<Option<Id>> {
        self.commit_settled().await;
        let Some(entry) = self.history().await?.entry(delta) else { return Ok(None) };
        self.free_for_leaving().await;
        let mark = self.state().navigation_mark();
        self.state().navigation_ordered = true;
        self.browser_command(page::NavigateToHistoryEntryParams::new(entry)).await?;
        self.main_frame().arrive(mark, |_| true, until, progress).await
    }

    /// Chromium refuses these for a moment while one document replaces another.
    pub(super) async fn browser_command(&self, command: impl Into<crate::cdp::Command>) -> Result<Value> {
        let command = command.into();
        for _ in 0..100 {
            match self.session().call(command.clone()).await {
                Err(Error::Protocol { message, .. }) if message.contains("Not attached to an active page") => {
                    tokio::time::sleep(Duration::from_millis(10)).await;
                }
                reply => return reply.map_err(refused),
            }
        }
        self.session().call(command).await.map_err(refused)
    }

    pub(crate) fn before_action(&self) -> BeforeAction {
        let state = self.state();
        BeforeAction { requested: state.navigations_requested, ended: state.navigation_mark() }
    }

    /// Waits until the page asks to navigate.
    pub(crate) async fn navigation_requested(&self, before: BeforeAction) -> Result {
        self.wait(|state| (state.navigations_requested != before.requested).then_some(Ok(()))).await
    }

    /// After an action: waits for the commit of a navigation that it started.
    pub(crate) async fn navigation_settled(&self, before: BeforeAction, progress: &Progress) {
        if self.before_action().requested == before.requested {
            return;
        }
        progress.show("  waiting for scheduled navigations to finish");
        // An action that closed its page has still been done.
        let _ = self.wait(|state| (!state.navigation_pending).then_some(Ok(()))).await;
        let frame = self.main_frame();
        let failure =
            self.state().navigations_since(before.ended, frame.id()).last().and_then(|last| last.error.clone());
        if let Some(error) = failure {
            frame.error_page(before.ended, &error).await;
        }
        self.commit_settled().await;
    }
}

/// How many navigations had been asked for, and had ended, when an action began.
#[derive(Clone, Copy)]
pub(crate) struct BeforeAction {
    requested: u64,
    ended: u64,
}
