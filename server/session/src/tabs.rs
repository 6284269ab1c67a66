//! Which tab is `page`, which is in the picture, and the browser's own controls.

use crate::highlights::Marks;
use crate::session::SETUP_TIMEOUT;
use crate::{Actor, Result, Session, masked_line};
use footlight_driver::RecorderEvent;
use footlight_driver::{Browsing, Context, Event, Id, LoadState, Page, Progress};
use footlight_protocol::invalid;
use footlight_protocol::view::Browse;
use std::collections::{HashMap, HashSet};

#[derive(Default)]
pub(crate) struct Tabs {
    /// `page` in the console. As in Playwright it stays on a tab that has closed, until `move_on`.
    pub current: Option<Id>,
    pub shown: Option<Id>,
    pub marks: Marks,
    /// Those that have been in the picture, or were opened from one that has.
    used: HashSet<Id>,
    /// Those that were open in the user's own browser before the session began.
    found: HashSet<Id>,
    /// Of each tab that another has opened.
    openers: HashMap<Id, Id>,
}

impl Tabs {
    pub fn starting_in(context: &Context) -> Self {
        let pages: Vec<_> = context.pages().iter().map(Page::id).collect();
        let first = pages.first().copied();
        let found = pages.into_iter().filter(|_| context.is_profile()).collect();
        Self { current: first, shown: first, used: first.into_iter().collect(), found, ..Self::default() }
    }
}

impl Session {
    /// The id of `page`, whose tab may have closed.
    pub fn current_page_id(&self) -> Option<Id> {
        self.0.tabs.lock().current
    }

    pub fn current_page(&self) -> Option<Page> {
        self.page(self.current_page_id()?).ok().filter(|page| !page.is_crashed())
    }

    pub fn shown_page(&self) -> Option<Page> {
        let shown = self.0.tabs.lock().shown;
        self.page(shown?).ok()
    }

    /// `page`, after moving on to another tab, or a new one, if its own has closed or crashed.
    pub async fn usable_page(&self) -> Result<Page> {
        if let Some(page) = self.current_page() {
            return Ok(page);
        }
        for crashed in self.pages().iter().filter(|page| page.is_crashed()) {
            crashed.close(false).await?;
        }
        let page = match self.shown_page().or(self.pages().pop()) {
            Some(page) => page,
            None => {
                let context = self.context().await?;
                match context.pages().pop() {
                    Some(page) => page,
                    None => context.new_page().await?,
                }
            }
        };
        self.select(&page);
        Ok(page)
    }

    /// The tab that a person is looking at.
    pub async fn page_in_view(&self) -> Result<Page> {
        match self.shown_page().filter(|page| !page.is_crashed()) {
            Some(page) => Ok(page),
            None => self.usable_page().await,
        }
    }

    /// Puts a tab in the picture, as when a snippet acts on it.
    pub fn show(&self, page: Id) {
        self.0.tabs.lock().used.insert(page);
        if self.0.tabs.lock().shown.replace(page) != Some(page) {
            self.refresh_view();
        }
    }

    /// Whether it is a tab of the user's own browser that has nothing to do with this session.
    pub(crate) fn is_bystander(&self, page: &Page) -> bool {
        page.context().is_profile() && !self.0.tabs.lock().used.contains(&page.id())
    }

    /// Whether the user had it open before the session began.
    pub fn was_found_open(&self, page: &Page) -> bool {
        self.0.tabs.lock().found.contains(&page.id())
    }

    /// Makes a tab `page`, and shows it.
    pub fn select(&self, page: &Page) {
        self.0.tabs.lock().current = Some(page.id());
        self.show(page.id());
        self.refresh_view();
    }

    pub(crate) fn track_tabs(&self, event: &Event) {
        let mut closed_ones_opener = None;
        match (event, &mut *self.0.tabs.lock()) {
            (Event::PageClosed { page }, tabs) => {
                closed_ones_opener = tabs.openers.remove(page);
                tabs.marks.forget_page(*page);
                tabs.used.remove(page);
            }
            (Event::Page { page, opener: Some(opener), .. }, tabs) if tabs.used.contains(opener) => {
                tabs.used.insert(*page);
                tabs.openers.insert(*page, *opener);
            }
            _ => {}
        }
        match event {
            // A tab that a person opens comes to the front, as in their own browser.
            Event::Page { page, opener, .. } if opener.is_some() && self.actor() == Actor::Person => {
                if let Some(page) = self.page(*page).ok().filter(|page| !self.is_bystander(page)) {
                    self.select(&page);
                }
            }
            Event::Page { page, .. } if self.shown_page().is_none() => self.show(*page),
            Event::PageClosed { page } if self.0.tabs.lock().shown == Some(*page) => {
                let opener = closed_ones_opener.and_then(|opener| self.page(opener).ok());
                match opener.or(self.current_page()).or(self.pages().pop()) {
                    Some(next) if self.actor() == Actor::Person => self.select(&next),
                    Some(next) => self.show(next.id()),
                    None => self.0.tabs.lock().shown = None,
                }
            }
            Event::FrameNavigated { frame, new_document: true, .. } => self.0.tabs.lock().marks.forget_frame(*frame),
            Event::ContextClosed
            | Event::Page { .. }
            | Event::PageClosed { .. }
            | Event::FrameNavigated { .. }
            | Event::TabChanged { .. } => {}
            _ => return,
        }
        self.refresh_view();
    }

    /// Opens an address in `page`, and waits as far as `until`.
    pub async fn open_address(&self, address: &str, until: LoadState) -> Result {
        let (page, progress) = (self.usable_page().await?, Progress::with_timeout(SETUP_TIMEOUT));
        let frame = page.main_frame();
        progress.bound(self.goto(&frame, address, None, until, &progress)).await.map(drop)
    }

    /// Opens the address that Footlight was started with. A tab that the user has open is left as it is.
    pub async fn open_start_page(&self, address: &str) -> Result {
        let page = self.usable_page().await?;
        if page.context().is_profile() && page.address() != "about:blank" {
            self.select(&page.context().new_page().await?);
        }
        self.open_address(address, LoadState::Load).await
    }

    /// The address bar shows a mask in place of each secret, and may send it back.
    fn unmasked_address(&self, address: String) -> Result<String> {
        if masked_line(&address).is_none() {
            return Ok(address);
        }
        let (mask, all) = (self.secrets().mask(), self.shown_page().into_iter().chain(self.pages()));
        let mut known = self.lost_address().into_iter().chain(all.map(|page| page.address()));
        let restored = known.find_map(|original| mask.restored(&address, &original));
        restored.ok_or_else(|| invalid("The address has a mask in place of a secret. Type that part out."))
    }

    pub async fn browse(&self, command: Browse) -> Result {
        if !matches!(command, Browse::SelectTab { tab } if self.current_page_id() == Some(tab)) {
            self.ensure_live()?;
        }
        self.admit_person().await?;
        self.set_actor(Actor::Person);
        if !matches!(command, Browse::SelectTab { .. }) {
            self.note_action();
        }
        let command = match command {
            Browse::Open { address } => Browse::Open { address: self.unmasked_address(address)? },
            command => command,
        };
        let page = match command {
            Browse::SelectTab { tab } | Browse::CloseTab { tab } => self.page(tab)?,
            _ => self.page_in_view().await?,
        };
        if matches!(command, Browse::Open { .. } | Browse::Back | Browse::Forward | Browse::Reload) {
            self.note_persons_action(&page, "your loading the page");
        }
        let (context, progress) = (page.context(), Progress::with_timeout(SETUP_TIMEOUT));
        let note = async |action| {
            if context.is_recording() {
                context.flush().await;
                context.emit(&Event::Recorder(RecorderEvent::Browsed { page: page.id(), action }));
            }
        };
        let go = async |delta, action| {
            if page.history().await?.can_go(delta) {
                note(action).await;
            }
            Ok(progress.bound(page.go(delta, LoadState::Commit, &progress)).await.map(drop)?)
        };
        let result = match command {
            Browse::Open { address } => {
                self.select(&page);
                let url = context.resolve_url(&typed_address(&address));
                self.secrets().suspect_in(&url);
                self.policy().check_url(&url)?;
                note(Browsing::Open(url.clone())).await;
                self.open_address(&url, LoadState::Commit).await
            }
            Browse::Back => go(-1, Browsing::Back).await,
            Browse::Forward => go(1, Browsing::Forward).await,
            Browse::Reload => {
                note(Browsing::Reload).await;
                progress.bound(page.reload(LoadState::Commit, &progress)).await.map(drop).map_err(Into::into)
            }
            Browse::NewTab => {
                self.select(&context.new_page().await?);
                Ok(())
            }
            Browse::SelectTab { .. } => {
                self.select(&page);
                // Not awaited by the person: a tab with an open dialog would not answer.
                let page = page.clone();
                tokio::spawn(async move { page.bring_to_front().await });
                Ok(())
            }
            Browse::CloseTab { .. } => {
                note(Browsing::Close).await;
                let opener = self.0.tabs.lock().openers.get(&page.id()).copied();
                if let Some(opener) = opener.filter(|_| self.0.tabs.lock().shown == Some(page.id())) {
                    self.page(opener).iter().for_each(|opener| self.select(opener));
                }
                page.close(false).await?;
                self.usable_page().await.map(drop)
            }
        };
        as_a_browser_would(result)
    }
}

/// To a script these ends of a navigation are errors. A person has chosen them, or is asked about them.
pub(crate) fn as_a_browser_would(result: Result) -> Result {
    let ends = ["cancelled by beforeunload", "Download is starting", "net::ERR_ABORTED", crate::logins::NO_LOGIN];
    result.or_else(|failure| if ends.iter().any(|end| failure.message.contains(end)) { Ok(()) } else { Err(failure) })
}

/// What a person means by an address with no scheme.
pub fn typed_address(typed: &str) -> String {
    let typed = typed.trim();
    let authority = typed.split(['/', '?', '#']).next().unwrap_or_default();
    let has_login = authority.contains('@')
        && !typed.starts_with("mailto:")
        && !typed.starts_with("data:")
        && !typed.starts_with("javascript:");
    let host = if has_login { authority.rsplit('@').next().unwrap_or_default() } else { authority };
    let (name, port) = host.rsplit_once(':').unwrap_or((host, ""));
    let has_port = !port.is_empty() && port.bytes().all(|byte| byte.is_ascii_digit());
    if host.is_empty() || host.starts_with('.') || (host.contains(':') && !has_port) {
        return typed.to_owned();
    }
    let is_local =
        has_port || !name.contains('.') || name.ends_with(".localhost") || name.parse::<std::net::IpAddr>().is_ok();
    format!("{}://{typed}", if is_local { "http" } else { "https" })
}

#[cfg(test)]
mod tests {
    use super::typed_address;

    #[test]
    fn an_address_gets_the_scheme_that_was_meant() {
        for (typed, meant) in [
            ("example.com/a?b", "https://example.com/a?b"),
            (" localhost:3000/x ", "http://localhost:3000/x"),
            ("10.0.0.5", "http://10.0.0.5"),
            ("ann:pw@localhost:3000", "http://ann:pw@localhost:3000"),
            ("/login", "/login"),
            ("about:blank", "about:blank"),
            ("http://a.test", "http://a.test"),
        ] {
            assert_eq!(typed_address(typed), meant);
        }
    }
}
