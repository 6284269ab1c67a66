//! The cookies and the web storage of the tab in view.

use crate::picker::looking;
use crate::secrets::{shown_cookie, shown_value};
use crate::{Result, Session, cut_to};
use footlight_driver::{Cookie, Frame, Header, StorageAction, StorageArea, WebStorageOp};
use footlight_protocol::code::{Language, quote};
use footlight_protocol::panels::{Storage, StoredItem};

const VALUE_LENGTH: usize = 5000;
const SECONDS_PER_HOUR: f64 = 3600.0;

fn item_of(page: &str, cookie: Cookie) -> StoredItem {
    let expires = cookie.expires.and_then(|time| time.as_f64()).filter(|time| *time > 0.0);
    let end = match expires.map(|time| (time - crate::activity::now() / 1000.0) / SECONDS_PER_HOUR) {
        None => "session".to_owned(),
        Some(hours @ ..2.0) => format!("{:.0} min left", hours * 60.0),
        Some(hours @ ..48.0) => format!("{hours:.0} h left"),
        Some(hours) => format!("{:.0} days left", hours / 24.0),
    };
    let (domain, path) = (cookie.domain.unwrap_or_default(), cookie.path.unwrap_or_default());
    let [own_name, own_domain, own_path] = [&cookie.name, &domain, &path].map(|text| quote(text, Language::JavaScript));
    let removal =
        format!("await {page}.context().clearCookies({{ name: {own_name}, domain: {own_domain}, path: {own_path} }});");
    let mut traits = vec![domain + &path, end];
    traits.extend(cookie.http_only.then(|| "HttpOnly".to_owned()));
    traits.extend(cookie.secure.then(|| "Secure".to_owned()));
    traits.extend(cookie.same_site.map(|rule| format!("SameSite={rule}")));
    StoredItem { value: shown_cookie(&cookie.name, &cookie.value), name: cookie.name, traits, removal }
}

/// A document with no origin has no storage, and so no items.
async fn items_in(page: &str, frame: &Frame, area: StorageArea) -> Vec<StoredItem> {
    let store = if matches!(area, StorageArea::Local) { "localStorage" } else { "sessionStorage" };
    let items = frame.web_storage(WebStorageOp { area, action: StorageAction::Items, key: None, value: None }).await;
    let mut pairs: Vec<Header> = items.ok().and_then(|items| serde_json::from_value(items).ok()).unwrap_or_default();
    pairs.sort_by(|one, other| one.name.cmp(&other.name));
    let item = |Header { name, value }| StoredItem {
        removal: format!("await {page}.{store}.removeItem({});", quote(&name, Language::JavaScript)),
        value: cut_to(&shown_value(&name, &value), VALUE_LENGTH),
        name,
        traits: Vec::new(),
    };
    pairs.into_iter().map(item).collect()
}

impl Session {
    pub async fn storage(&self) -> Result<Storage> {
        let page = self.page_in_view().await?;
        let mut urls: Vec<_> = page.frames().iter().map(Frame::url).collect();
        urls.retain(|url| url.starts_with("http"));
        let variable = &match page.context().pages().iter().position(|tab| tab.id() == page.id()) {
            Some(index) if self.current_page_id() != Some(page.id()) => {
                let is_own = self.current_page().is_some_and(|current| current.context().id() == page.context().id());
                let place = self.contexts().iter().position(|context| context.id() == page.context().id());
                let context =
                    if is_own { "context".to_owned() } else { format!("browser.contexts()[{}]", place.unwrap_or(0)) };
                format!("{context}.pages()[{index}]")
            }
            _ => "page".to_owned(),
        };
        let read = async {
            // With no URL it would give those of every site.
            let cookies = if urls.is_empty() { Vec::new() } else { page.context().cookies(&urls).await? };
            Ok(Storage {
                cookies: cookies.into_iter().map(|cookie| item_of(variable, cookie)).collect(),
                local: items_in(variable, &page.main_frame(), StorageArea::Local).await,
                session: items_in(variable, &page.main_frame(), StorageArea::Session).await,
            })
        };
        looking().bound(read).await
    }
}
