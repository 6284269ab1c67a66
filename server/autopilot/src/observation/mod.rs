//! What a planner is told of the browser before each decision.

mod changes;
mod news;
pub mod outline;
mod references;
mod seen;

pub use news::Told;
pub use references::References;
pub use seen::Seen;

use crate::tools::Toolbox;
use footlight_driver::{Described, Element, Outline, Page, Progress, ScreenshotOptions};
use footlight_session::{Result, clipped_to};
use news::News;
use outline::{BYTES_PER_TOKEN, quoted};
use std::time::Duration;

const LOOK_TIME: Duration = Duration::from_secs(10);
const TABS_SHOWN: usize = 8;
/// In pixels. Some hosts and providers refuse a larger image.
pub const MAX_SCREENSHOT_SIDE: f64 = 2000.0;
const NO_CHANGE: &str = "The last action changed nothing that shows here.";
/// For the headings of the outline and its last line.
const FRAME_BYTES: usize = 330;
/// The engine is asked for as many lines as could fit if all were this short.
const SHORT_LINE_BYTES: usize = 20;

pub struct Observation {
    /// With its secrets named.
    pub text: String,
    /// The same for two looks at a page that has not changed.
    pub state: String,
    pub shows_secret: bool,
    pub outline: Outline,
    pub page_errors: Vec<String>,
}

impl Toolbox {
    pub async fn observe(&mut self) -> Result<Observation> {
        let Some(outside) = &self.outside else { return self.observe_part(1, None, false).await };
        // An outside server does not write for our budget, so it gets more room.
        let plain = outside.latest_results(self.settings.observation_tokens * BYTES_PER_TOKEN * 4);
        let text =
            format!("<page>\n{}\n</page>", self.session.secrets().mask().named(&plain).replace("</page>", "<\\/page>"));
        let shows_secret = self.session.secrets().mask().named(&plain) != plain;
        Ok(Observation { text, state: plain, shows_secret, outline: Outline::default(), page_errors: Vec::new() })
    }

    /// With `may_be_brief`, a small change is given in place of the outline, for a reader who keeps the earlier ones.
    pub(crate) async fn observe_part(
        &mut self,
        part: usize,
        within: Option<Element>,
        may_be_brief: bool,
    ) -> Result<Observation> {
        self.collect_events();
        let page = self.page().await?;
        let budget = self.settings.observation_tokens * BYTES_PER_TOKEN;
        let (mut head, mut outline, mut news) = (self.whereabouts(&page).await, Outline::default(), News::default());
        let mut is_whole_page = false;
        if let Some(dialog) = page.dialog() {
            let message = quoted(&clipped_to(&dialog.message, 300));
            head.push(format!(
                "A JavaScript {} dialog blocks the page: {message}. Answer it with browser_dialog.",
                dialog.kind
            ));
        } else if let Err(refusal) = self.check_presence(&page.main_frame()).await {
            head = vec![format!("This tab may not be read. {refusal}")];
        } else {
            outline = self.outline(&page, within.as_ref(), part * budget / SHORT_LINE_BYTES).await?;
            news = self.news(&page).await;
            is_whole_page = part == 1 && within.is_none();
            if is_whole_page {
                head.extend(self.primary_actions(&page).await);
            }
            if let Some(element) = &within {
                head.extend(
                    element.summary().await?.rect.map(|rect| format!("The element is {}.", outline::box_words(rect))),
                );
            }
        }
        let News { lines, page_errors } = news;
        let mut news = Vec::new();
        if self.chooser.is_some() && self.has_acted {
            news.push("A file chooser has opened. Answer it with browser_upload.".to_owned());
        }
        news.extend(lines);
        let has_news = !news.is_empty();
        if is_whole_page && !may_be_brief {
            news.extend(
                self.summary_of_changes(&page, &outline).into_iter().filter(|line| !has_news || line != NO_CHANGE),
            );
        }
        // However small the budget, the outline gets its share.
        let size = |lines: &[String]| lines.iter().map(|line| line.len() + 1).sum::<usize>();
        while size(&head) + size(&news) > budget / 3 && news.pop().is_some() {}
        let room = budget.saturating_sub(size(&head) + size(&news) + FRAME_BYTES);
        let mut body = Some(&outline)
            .filter(|it| !it.lines.is_empty() || page.dialog().is_none())
            .map(|it| outline::write(it, part, room, &mut self.references.lock()));
        let state = format!("{}\n{}", head.join("\n"), body.as_deref().unwrap_or_default());
        if is_whole_page {
            let earlier = self.seen.take().filter(|_| may_be_brief);
            let is_gone = |element| self.session.pages().iter().all(|page| page.element(element).is_none());
            let (text, seen) =
                Seen::look(earlier, page.url(), outline.clone(), room, &mut self.references.lock(), is_gone);
            body = Some(text).filter(|text| !has_news || text != NO_CHANGE);
            self.seen = Some(seen);
            self.has_acted = false;
        }
        let plain =
            format!("<page>\n{}\n</page>", head.into_iter().chain(news).chain(body).collect::<Vec<_>>().join("\n"));
        let text = self.session.secrets().mask().named(&plain);
        Ok(Observation { shows_secret: text != plain, text, state, outline, page_errors })
    }

    /// Whether the page shows a secret. Unlike a look, it leaves the news and the changes to be told.
    pub(crate) async fn shows_secret(&self) -> Result<bool> {
        let page = self.free_page().await?;
        let outline =
            self.outline(&page, None, self.settings.observation_tokens * BYTES_PER_TOKEN / SHORT_LINE_BYTES).await?;
        let text = outline.lines.iter().map(|line| changes::text_of(line, None)).collect::<Vec<_>>().join("\n");
        Ok(self.session.secrets().mask().named(&text) != text)
    }

    async fn primary_actions(&self, page: &Page) -> Option<String> {
        let shown = tokio::time::timeout(LOOK_TIME, self.settings.app.primary_actions_on(page)).await.ok()?;
        let line = |it: &Described| {
            let reference = self.references.lock().name(it.element.reference());
            format!("{} {} [{reference}]", it.facts.role, quoted(&clipped_to(&it.facts.label, 40)))
        };
        (!shown.is_empty())
            .then(|| format!("Primary actions: {}", shown.iter().map(line).collect::<Vec<_>>().join("; ")))
    }

    async fn outline(&self, page: &Page, within: Option<&Element>, limit: usize) -> Result<Outline> {
        let look = async {
            loop {
                let outline =
                    if let Some(element) = within { element.outline(limit).await } else { page.outline(limit).await };
                match outline {
                    Err(footlight_driver::Error::DocumentGone) if within.is_none() => self.calm(page).await,
                    outline => return outline,
                }
            }
        };
        Ok(Progress::with_timeout(LOOK_TIME).bound(look).await?)
    }

    async fn whereabouts(&self, page: &Page) -> Vec<String> {
        let mask = self.session.secrets().mask();
        let short = |text: &str, longest| clipped_to(&mask.named(text), longest);
        let title =
            async |page: &Page| quoted(&short(page.history().await.as_ref().map_or("", |history| history.title()), 80));
        let mut lines = vec![format!("URL: {}", short(&page.address(), 300)), format!("Title: {}", title(page).await)];
        let status = self.document_request(page).and_then(|request| request.status);
        lines
            .extend(status.filter(|status| *status >= 400).map(|status| format!("The document's status is {status}.")));
        let (all, mut tabs) = (page.context().pages(), Vec::new());
        for (number, tab) in (1..).zip(&all).take(TABS_SHOWN) {
            tabs.push(match &self.guard {
                _ if tab.id() == page.id() => format!("{number} (this one)"),
                Some(guard) if !guard.may_see(&tab.address()) => format!("{number} (on another origin)"),
                _ => format!("{number} {} {}", title(tab).await, short(&tab.address(), 60)),
            });
        }
        tabs.extend((all.len() > TABS_SHOWN).then(|| format!("and {} more", all.len() - TABS_SHOWN)));
        if all.len() > 1 {
            lines.push(format!("Tabs: {}", tabs.join("; ")));
        }
        lines
    }

    fn summary_of_changes(&self, page: &Page, outline: &Outline) -> Vec<String> {
        match self.seen.as_ref().filter(|_| self.has_acted) {
            None => Vec::new(),
            Some(before) if before.url != page.url() => vec!["The last action led to another address.".to_owned()],
            Some(before) => match changes::summary(&before.outline, outline) {
                changes if changes.is_empty() => vec![NO_CHANGE.to_owned()],
                changes => [vec!["The last action changed:".to_owned()], changes].concat(),
            },
        }
    }

    /// JPEG, as base64. There is none of a page that a dialog blocks.
    pub(crate) async fn screenshot(&self, element: Option<&Element>) -> Result<String> {
        let (page, progress) = (self.free_page().await?, Progress::with_timeout(LOOK_TIME));
        let options = ScreenshotOptions {
            r#type: Some("jpeg".to_owned()),
            quality: Some(60),
            scale: Some("css".to_owned()),
            cover_secrets: true,
            max_side: Some(MAX_SCREENSHOT_SIDE),
            ..Default::default()
        };
        let work = async {
            let locator = if let Some(element) = element { Some(element.locator().await?) } else { None };
            page.screenshot(locator.as_ref(), &[], &options, &progress).await
        };
        Ok(progress.bound(work).await?)
    }
}
