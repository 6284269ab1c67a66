//! Asks a person for the login that a server wants by HTTP, and tells whether a page has a login already.

use crate::session::SETUP_TIMEOUT;
use crate::{Result, Session, names_secret};
use footlight_driver::{Credentials, Event, LoadState, Page, Progress, RecorderEvent};
use footlight_protocol::inspect::PageRequest;
use footlight_protocol::view::{Prompt, PromptAnswer};
use serde_json::json;

/// How a browser with no window ends a request that it has no login for.
pub(crate) const NO_LOGIN: &str = "ERR_INVALID_AUTH_CREDENTIALS";

fn origin_of(url: &str) -> String {
    url::Url::parse(url).map(|url| url.origin().ascii_serialization()).unwrap_or_default()
}

/// Names that hold a login, where a token against forgery and the ids of analytics do not.
fn names_login(name: &str) -> bool {
    let name = name.to_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
    let is_login = has(&["sess", "auth", "jwt", "login", "remember"]) || name.ends_with("sid") || names_secret(&name);
    is_login && !has(&["csrf", "xsrf", "_hj", "author"])
}

impl Session {
    /// The request for the tab's document, if it wants a login and the person has not answered yet.
    fn challenged_in(&self, page: &Page) -> Option<PageRequest> {
        if self.options().is_guest || page.context().is_past() || !self.is_open_to_person() {
            return None;
        }
        let request = self.activity().requests.find_all(|it| it.is_navigation && it.tab == page.id()).pop()?;
        let is_scheme =
            |challenge: &String| ["basic", "digest"].iter().any(|it| challenge.to_lowercase().starts_with(it));
        let is_challenged = request.challenge.as_ref().is_some_and(is_scheme)
            || request.failure.as_ref().is_some_and(|failure| failure.contains(NO_LOGIN));
        Some(request).filter(|it| is_challenged && it.id > self.0.prompts.lock().answered_login)
    }

    pub(crate) fn login_prompt_in(&self, page: &Page) -> Option<Prompt> {
        self.challenged_in(page).map(|request| Prompt::Login { id: request.id, origin: origin_of(&request.url) })
    }

    /// `None` if the answer is not for a login.
    pub(crate) async fn answer_login(&self, answer: &PromptAnswer) -> Option<Result> {
        let page = self.shown_page()?;
        self.challenged_in(&page).filter(|request| request.id == answer.id)?;
        self.0.prompts.lock().answered_login = answer.id;
        self.refresh_view();
        Some(if answer.accept { self.log_in(&page, answer).await } else { Ok(()) })
    }

    async fn log_in(&self, page: &Page, answer: &PromptAnswer) -> Result {
        let (context, address) = (page.context(), page.address());
        let login = Credentials {
            username: answer.text.clone().unwrap_or_default(),
            password: answer.password.clone().unwrap_or_default(),
            origin: Some(origin_of(&address)),
            send: None,
        };
        self.secrets().suspect("HTTP password", &login.password);
        let mut all = context.options().http_credentials.unwrap_or_default();
        all.retain(|other| other.origin != login.origin);
        all.insert(0, login.clone());
        context.configure([("httpCredentials".to_owned(), json!(all))].into_iter().collect()).await?;
        context.emit(&Event::Recorder(RecorderEvent::LoggedIn(login)));
        let progress = Progress::with_timeout(SETUP_TIMEOUT);
        crate::tabs::as_a_browser_would(
            progress.bound(page.reload(LoadState::Commit, &progress)).await.map(drop).map_err(Into::into),
        )
    }

    /// What shows that the tab in view is logged in, such as `the cookie sessionid`.
    pub async fn sign_of_login(&self) -> Option<String> {
        let page = self.shown_page()?;
        if page.options().http_credentials.is_some() {
            return Some("an HTTP login".to_owned());
        }
        // A page that asks for a password has a session that nobody has logged in to.
        if tokio::time::timeout(SETUP_TIMEOUT, page.has_secret_field()).await.ok()? {
            return None;
        }
        let storage = self.storage().await.ok()?;
        let stores = [("the cookie", storage.cookies), ("the stored", storage.local), ("the stored", storage.session)];
        stores.into_iter().find_map(|(kind, items)| {
            items.into_iter().find(|item| names_login(&item.name)).map(|item| format!("{kind} {}", item.name))
        })
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_some_names_hold_a_login() {
        let names = ["sessionid", "connect.sid", "access_token", "csrftoken", "_ga", "theme", "lastAuthor"];
        assert_eq!(names.map(super::names_login), [true, true, true, false, false, false, false]);
    }
}
