//! The tools that use the browser's own controls: the address, history, tabs and dialogs.

use super::perform::Call;
use super::{Reply, TabAction, Toolbox, check_no_dialog};
use crate::invalid;
use footlight_driver::{LoadState, Page, StorageState, WebStorageOp};
use footlight_driver::{StorageAction, StorageArea};
use footlight_protocol::Size;
use footlight_protocol::test::StepText;
use footlight_session::{Actor, Result, Wording, clipped_to, typed_address};
use std::ops::RangeInclusive;
use std::time::Duration;

const VIEWPORT_SIDES: RangeInclusive<u32> = 100..=4096;

impl Toolbox {
    /// A path is taken from the page that is open, or else from the base URL, or else from the start URL.
    async fn permitted_url(&mut self, page: &Page, address: &str) -> Result<String> {
        let address = typed_address(&self.with_secrets(address)?);
        let from_page = url::Url::parse(&page.url())
            .ok()
            .filter(|url| url.scheme().starts_with("http"))
            .and_then(|url| url.join(&address).ok());
        let url = from_page.map_or_else(|| page.context().resolve_url(&address), String::from);
        let from_start =
            self.settings.start_url.as_ref().and_then(|start| url::Url::parse(start).ok()?.join(&url).ok());
        let url = from_start.map_or(url, String::from);
        self.session.secrets().suspect_in(&url);
        if let Some(guard) = self.guard.clone().filter(|_| url != "about:blank") {
            guard.check_visit(&url).await?;
            let path =
                url::Url::parse(&url).map(|url| url[url::Position::BeforePath..url::Position::AfterQuery].to_owned());
            self.confirm(&format!("Open {}", clipped_to(&url, 200)), &[&path.unwrap_or_default()]).await?;
        }
        Ok(url)
    }

    pub(super) async fn navigate(&mut self, address: &str) -> Result<Reply> {
        let page = self.page().await?;
        check_no_dialog(&page)?;
        let url = self.permitted_url(&page, address).await?;
        self.open(&page, url).await
    }

    pub(super) async fn reload(&mut self) -> Result<Reply> {
        let page = self.free_page().await?;
        let (wording, own) =
            (Wording::new("Reload the page", format!("{}.reload()", self.script.variable(&page))), page.clone());
        let work = move |progress: std::sync::Arc<_>| async move {
            Ok(own.reload(LoadState::Load, &progress).await.map(drop)?)
        };
        self.perform(&page, Call::on_page(wording, "reload"), work).await
    }

    pub(super) async fn resize(&mut self, width: u32, height: u32) -> Result<Reply> {
        if !VIEWPORT_SIDES.contains(&width) || !VIEWPORT_SIDES.contains(&height) {
            let (least, most) = (VIEWPORT_SIDES.start(), VIEWPORT_SIDES.end());
            return Err(invalid(format!("width and height must be from {least} to {most}.")));
        }
        let page = self.free_page().await?;
        let call = format!("{}.setViewportSize({{ width: {width}, height: {height} }})", self.script.variable(&page));
        let (wording, own) = (Wording::new(format!("Resize the window to {width}x{height}"), call), page.clone());
        let work = move |_| async move { Ok(own.set_viewport(serde_json::json!(Size { width, height })).await?) };
        self.perform(&page, Call::on_page(wording, "setViewportSize"), work).await
    }

    /// Forgets cookies and storage, and opens the app where it starts.
    pub(super) async fn clear_state(&mut self) -> Result<Reply> {
        let page = self.free_page().await?;
        let start = self.session.base_url().unwrap_or_else(|| page.address());
        let variable = self.script.variable(&page);
        let clear = format!("{variable}.evaluate(() => sessionStorage.clear())");
        if page.url().starts_with("http") {
            let op = WebStorageOp { area: StorageArea::Session, action: StorageAction::Clear, key: None, value: None };
            let frame = page.main_frame();
            let work = move |_| async move { Ok(frame.web_storage(op).await.map(drop)?) };
            self.perform(&page, Call::on_page(Wording::new("Clear the tab's storage", clear), "evaluate"), work)
                .await?;
        }
        // An app may write its state as it is left, so it is left first.
        self.open(&page, "about:blank".to_owned()).await?;
        let wording =
            Wording::new("Clear cookies and storage", "context.setStorageState({ cookies: [], origins: [] })");
        let context = page.context().clone();
        let work = move |progress: std::sync::Arc<_>| async move {
            Ok(context.set_storage_state(&StorageState::default(), &progress).await?)
        };
        self.perform(&page, Call::on_page(wording, "setStorageState"), work).await?;
        self.open(&page, start).await
    }

    async fn open(&mut self, page: &Page, url: String) -> Result<Reply> {
        let wording = Wording::goto(&self.script.variable(page), &self.script.address(&url));
        let (session, frame) = (self.session.clone(), page.main_frame());
        let work = move |progress: std::sync::Arc<_>| async move {
            session.goto(&frame, &url, None, LoadState::Load, &progress).await.map(drop)
        };
        self.perform(page, Call::on_page(wording, "goto"), work).await
    }

    pub(super) async fn go_back(&mut self) -> Result<Reply> {
        let page = self.page().await?;
        check_no_dialog(&page)?;
        let history = page.history().await?;
        let url = history
            .url(-1)
            .filter(|url| *url != "about:blank")
            .ok_or_else(|| invalid("There is no page to go back to."))?;
        if let Some(guard) = &self.guard {
            guard.check_presence(&page, url).await?;
        }
        let (wording, own) =
            (Wording::new("Go back", format!("{}.goBack()", self.script.variable(&page))), page.clone());
        self.perform(&page, Call::on_page(wording, "goBack"), move |progress| async move {
            Ok(own.go(-1, LoadState::Load, &progress).await.map(drop)?)
        })
        .await
    }

    pub(super) async fn answer_dialog(&mut self, accept: bool, text: Option<&str>) -> Result<Reply> {
        let page = self.page().await?;
        let dialog = page.dialog().ok_or_else(|| {
            invalid("No JavaScript dialog is open. A dialog that is part of the page has buttons to click.")
        })?;
        let words =
            format!("{} the dialog {:?}", if accept { "Accept" } else { "Dismiss" }, clipped_to(&dialog.message, 120));
        // The person who has allowed a Delete button is not asked again by its "Are you sure?".
        if accept && dialog.kind != "alert" && !self.is_confirmed {
            self.confirm(&words, &[&dialog.message]).await?;
        }
        self.user.show_step(|step| step.text.description = words);
        self.session.set_actor(Actor::Agent);
        let text = text.map(|text| self.with_secrets(text)).transpose()?.unwrap_or(dialog.default_value);
        page.context().answer_dialog(dialog.id, accept, Some(&text)).await?;
        while page.dialog().is_some_and(|open| open.id == dialog.id) {
            tokio::time::sleep(Duration::from_millis(2)).await;
        }
        self.has_acted = true;
        let reply = self.finish_pending().await?;
        self.calm(&page).await;
        Ok(reply)
    }

    pub(super) async fn tabs(
        &mut self,
        action: TabAction,
        index: Option<usize>,
        address: Option<&str>,
    ) -> Result<Reply> {
        let current = self.page().await?;
        if action == TabAction::Open {
            let url =
                self.permitted_url(&current, address.filter(|it| !it.is_empty()).unwrap_or("about:blank")).await?;
            let page = current.context().new_page().await?;
            self.session.select(&page);
            self.script.variable(&page);
            self.user.show_step(|step| step.text.description = "Open a new tab".to_owned());
            return if url == "about:blank" { Ok(Reply::default()) } else { self.open(&page, url).await };
        }
        let pages = current.context().pages();
        let page = match index {
            None if action == TabAction::Close => &current,
            index => index
                .and_then(|index| pages.get(index.checked_sub(1)?))
                .ok_or_else(|| invalid(format!("Give the index of a tab, from 1 to {}.", pages.len())))?,
        };
        self.check_presence(&page.main_frame()).await?;
        if action == TabAction::Close {
            return self.close_tabs(std::slice::from_ref(page)).await;
        }
        self.session.select(page);
        let (wording, own) = (
            Wording::new(
                format!("Switch to tab {}", index.unwrap_or(1)),
                format!("{}.bringToFront()", self.script.variable(page)),
            ),
            page.clone(),
        );
        self.perform(
            page,
            Call::on_page(wording, "bringToFront"),
            move |_| async move { Ok(own.bring_to_front().await?) },
        )
        .await
    }

    /// Tabs that it has not used, and those that were open before, are the user's, and stay.
    pub(super) async fn close(&mut self) -> Result<Reply> {
        let mut pages = self.page().await?.context().pages();
        pages.retain(|page| self.script.variables.of_tab(page.id()).is_some() && !self.session.was_found_open(page));
        if pages.is_empty() {
            return Ok(Reply::of("The tab is the user's own, and stays open."));
        }
        self.close_tabs(&pages).await
    }

    async fn close_tabs(&mut self, pages: &[Page]) -> Result<Reply> {
        self.drop_unfinished();
        let code: Vec<_> = pages.iter().map(|page| format!("await {}.close();", self.script.variable(page))).collect();
        for page in pages {
            page.close(false).await?;
        }
        let description = if pages.len() == 1 { "Close the tab" } else { "Close the tabs" }.to_owned();
        self.script.write(self.step, StepText { description, code: code.join("\n") });
        let own = self.session.pages().into_iter().rfind(|page| self.script.variables.of_tab(page.id()).is_some());
        let next = match own {
            Some(page) => page,
            None => self.session.context().await?.new_page().await?,
        };
        self.session.select(&next);
        Ok(Reply::default())
    }
}
