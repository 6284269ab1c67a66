//! The steps for the browser's own controls: addresses, history and tabs.

use super::{Kind, Last, Recorder, Wording, relative_address, wording};
use crate::secrets::has_credentials;
use footlight_driver::{Browsing, Id, Page};

impl Recorder {
    pub(super) fn browse(&mut self, page: &Page, action: Browsing) {
        let is_new = self.variables.of_tab(page.id()).is_none();
        let name = if is_new { self.open_tab(page) } else { self.tab_variable(page) };
        self.wait_for_last_navigation();
        let method = |words: &str, method: &str| Wording::new(words, format!("{name}.{method}()"));
        let wording = match action {
            Browsing::Open(url) => self.goto(&name, &url),
            Browsing::Back => method("Go back", "goBack"),
            Browsing::Forward => method("Go forward", "goForward"),
            Browsing::Reload => method("Reload the page", "reload"),
            Browsing::Close => method("Close the tab", "close"),
        };
        self.add(&page.main_frame(), Kind::Browse, None, wording);
    }

    fn goto(&self, page: &str, url: &str) -> Wording {
        self.session.secrets().suspect_in(url);
        Wording::goto(page, &relative_address(url, self.session.base_url().as_deref()))
    }

    pub(super) fn close(&mut self, page: Id) {
        if let Some(name) = self.variables.of_tab(page) {
            self.add_finished("Close the tab", format!("await {name}.close();"));
        }
    }

    /// A locator waits for the page that a click leads to, but `goto` and its kin would cut the click's work short.
    fn wait_for_last_navigation(&mut self) {
        let Some(Last { scene, moved_to: Some(url), .. }) = self.last.as_ref().filter(|last| last.kind != Kind::Browse)
        else {
            return;
        };
        let base = self.session.base_url();
        let (from, to) = (relative_address(&scene.url, base.as_deref()), relative_address(url, base.as_deref()));
        // A number or a token in an address is likely to be another on the next run.
        let path = url::Url::parse(url).map(|url| url[url::Position::BeforePath..].to_owned()).unwrap_or_default();
        let (words, check) = match path.contains(|letter: char| letter.is_ascii_digit()) || has_credentials(url) {
            true => {
                self.session.secrets().suspect_in(&from);
                (format!("Wait until the page has left {from}"), format!("not.toHaveURL({})", wording::text(&from)))
            }
            false => (format!("Wait for {to}"), format!("toHaveURL({})", wording::text(&to))),
        };
        let code = format!("await expect({}).{check};", scene.page);
        self.add_finished(&words, code);
    }

    /// A tab that the test does not know yet is first opened by it.
    pub(super) fn tab_variable(&mut self, page: &Page) -> String {
        if let Some(name) = self.variables.of_tab(page.id()) {
            return name.to_owned();
        }
        let name = self.open_tab(page);
        let wording = self.goto(&name, &page.address());
        self.add(&page.main_frame(), Kind::Browse, None, wording);
        name
    }

    fn open_tab(&mut self, page: &Page) -> String {
        let name = self.variables.name_tab(page.id());
        self.add_finished("Open a new tab", format!("const {name} = await context.newPage();"));
        name
    }
}
