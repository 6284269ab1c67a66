//! The tools that read the tab's console and its requests.

use super::{Level, Reply, Toolbox};
use crate::invalid;
use crate::observation::outline::quoted;
use footlight_driver::{Id, Page};
use footlight_protocol::inspect::{PageMessage, PageRequest};
use footlight_protocol::panels::{Body, Pair};
use footlight_session::{Result, clipped_to, cut_to, relative_address};
use regex::Regex;
use std::sync::LazyLock;

const LINES_LISTED: usize = 50;
/// In characters.
const LONGEST_MESSAGE: usize = 500;
const LONGEST_BODY: usize = 4000;

static MARKUP: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r#"(?is)<(script|style|textarea)\b.*?(</(script|style|textarea)|$)[^>]*>?|<("[^"]*"|'[^']*'|[^>])*>?"#)
        .ok()
});

impl Level {
    fn of(message: &PageMessage) -> Self {
        match message.level.as_str() {
            _ if message.is_error() => Self::Error,
            "warning" => Self::Warning,
            "debug" | "verbose" => Self::Debug,
            _ => Self::Info,
        }
    }
}

/// As opposed to a script, a style, a font or a picture.
pub(crate) fn is_for_data(request: &PageRequest) -> bool {
    matches!(request.resource_type.as_str(), "document" | "fetch" | "xhr" | "eventsource")
}

pub(crate) fn name_of(request: &PageRequest, page: &Page) -> String {
    let address = clipped_to(&relative_address(&request.url, Some(&page.url())), 150);
    format!("{} {}", request.method, address.replace("</", "<\\/"))
}

fn request_line(request: &PageRequest, page: &Page) -> String {
    let status = request.status.map(|status| status.to_string());
    let ending = request.duration_ms.map_or("under way".to_owned(), |duration| format!("{duration} ms"));
    let facts: Vec<_> = status.into_iter().chain(request.failure.clone()).chain([ending]).collect();
    format!("{}: {} {}", request.id, name_of(request, page), facts.join(", "))
}

/// The last lines, under a heading that counts them.
fn listing(what: &str, lines: &[String], note: &str) -> Reply {
    let shown = &lines[lines.len().saturating_sub(LINES_LISTED)..];
    let cut = if shown.len() < lines.len() { format!(" These are the last {}.", shown.len()) } else { String::new() };
    let list = if shown.is_empty() { String::new() } else { format!("\n<page>\n{}\n</page>", shown.join("\n")) };
    Reply { is_observation: true, ..Reply::of(format!("{what}: {}.{cut}{note}{list}", lines.len())) }
}

fn header_lines(title: &str, headers: &[Pair]) -> Vec<String> {
    let lines = headers.iter().map(|Pair { name, value }| format!("  {name}: {}", clipped_to(value, 200)));
    std::iter::once(format!("{title}:")).chain(lines).collect()
}

fn body_line(title: &str, body: Body) -> String {
    match body {
        Body::Json(data) | Body::Form(data) => format!("{title}: {}", cut_to(&data.to_string(), LONGEST_BODY)),
        // Its attributes and scripts may hold a password or a token that no page shows.
        Body::Text(text) if text.trim_start().starts_with('<') => {
            let words = MARKUP.as_ref().map(|markup| markup.replace_all(&text, " ")).unwrap_or_default();
            format!("{title}, without its markup: {}", quoted(&clipped_to(&words, LONGEST_BODY)))
        }
        Body::Text(text) => format!("{title}: {}", quoted(&cut_to(&text, LONGEST_BODY))),
        Body::Note(note) => format!("{title}: {note}"),
    }
}

impl Toolbox {
    /// What the tab did before this time, it may have done on an origin that may not be read.
    fn readable_since(&self, page: &Page) -> f64 {
        let Some(guard) = &self.guard else { return 0.0 };
        self.session.activity().stayed_since(page.id(), |url| guard.may_see(url))
    }

    pub(crate) fn requests_of(&self, page: &Page) -> Vec<PageRequest> {
        let since = self.readable_since(page);
        // A document is asked for while the tab is still on the one before it.
        let is_own_document = |it: &PageRequest| it.is_navigation && it.method == "GET" && it.url == page.url();
        self.session
            .activity()
            .requests
            .find_all(|it| it.tab == page.id() && (it.timestamp >= since || is_own_document(it)))
    }

    pub(crate) fn messages_of(&self, page: &Page) -> Vec<PageMessage> {
        let since = self.readable_since(page);
        self.session.activity().messages.find_all(|it| it.tab == page.id() && it.timestamp >= since)
    }

    pub(super) async fn console(&self, level: Option<Level>) -> Result<Reply> {
        let page = self.free_page().await?;
        let mut messages = self.messages_of(&page);
        messages.retain(|it| Level::of(it) <= level.unwrap_or(Level::Info));
        let line = |PageMessage { level, text, source, .. }: &PageMessage| {
            let source = source.as_ref().map(|source| clipped_to(&relative_address(source, Some(&page.url())), 100));
            let place = source.map(|source| format!(" at {}", quoted(&source))).unwrap_or_default();
            format!("{level} {}{place}", quoted(&cut_to(text, LONGEST_MESSAGE)))
        };
        Ok(listing("Messages", &messages.iter().map(line).collect::<Vec<_>>(), ""))
    }

    pub(super) async fn network(&self, id: Option<Id>) -> Result<Reply> {
        let page = self.free_page().await?;
        let all = self.requests_of(&page);
        let Some(id) = id.filter(|id| *id != 0) else {
            let shown = all.iter().filter(|it| is_for_data(it) || it.has_failed());
            let lines: Vec<_> = shown.map(|it| request_line(it, &page)).collect();
            let note = match all.len() - lines.len() {
                0 => String::new(),
                count => format!(" Scripts, styles and pictures that loaded are left out: {count}."),
            };
            return Ok(listing("Requests", &lines, &note));
        };
        let request = all.iter().find(|it| it.id == id);
        let request =
            request.ok_or_else(|| invalid(format!("This tab has no request {id}. Leave out id to list them.")))?;
        let details = self.session.request_details(id).await?;
        let mut lines = vec![request_line(request, &page)];
        lines.extend(details.problem.map(|problem| quoted(&problem)));
        lines.extend(header_lines("Request headers", &details.request_headers));
        lines.extend(details.payload.map(|body| body_line("Request body", body)));
        lines.extend(header_lines("Response headers", &details.response_headers));
        lines.extend(details.body.map(|body| body_line("Response body", body)));
        let text = format!("<page>\n{}\n</page>", lines.join("\n").replace("</page", "<\\/page"));
        Ok(Reply { is_observation: true, ..Reply::of(text) })
    }
}
