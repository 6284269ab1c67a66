//! A tab that is not on the page that was meant: an error page, or one that it was redirected to.

use super::cause::{CERTAIN, Cause};
use super::clues::Found;
use super::history::History;
use super::requests::failure_sentence;
use footlight_driver::ClueKind;
use footlight_protocol::inspect::PageRequest;
use url::Url;

const LOGIN_WORDS: [&str; 6] = ["login", "logon", "signin", "authorize", "sso", "sessionnew"];

fn path_of(url: &str) -> String {
    let path = |url: Url| url.path().to_owned() + url.fragment().filter(|it| it.starts_with('/')).unwrap_or_default();
    Url::parse(url).map(path).unwrap_or_default().trim_end_matches('/').to_owned()
}

fn mentions(url: &str, words: &[&str]) -> bool {
    let letters = path_of(url).replace(|it: char| !it.is_alphabetic(), "").to_lowercase();
    words.iter().any(|word| letters.contains(word))
}

/// Chromium's words are all that a user's Playwright or a trace has of it. The page has no part in this failure.
pub fn invalid_url(error: &str) -> Option<Cause> {
    let sentence = "The URL is not complete. Start it with https://, or for a path, set a base URL: baseURL in \
        Playwright's config, baseUrl in a Markdown test, or --base-url.";
    error.lines().next()?.ends_with("Cannot navigate to invalid URL").then(|| Cause::new(CERTAIN, sentence))
}

pub fn causes(history: &History, clues: &[Found]) -> Vec<Cause> {
    let has_login_form = clues.iter().any(|found| found.clue.kind == ClueKind::LoginForm);
    error_page(history).into_iter().chain(redirect(history, has_login_form)).collect()
}

fn error_page(history: &History) -> Option<Cause> {
    let document = history.document().filter(|request| request.has_failed())?;
    // A form that comes back with its errors may well have such a status.
    let weight = if matches!(document.status, Some(400 | 422)) { 0.76 } else { 0.93 };
    Some(history.about(
        document,
        weight,
        format!("The page's document failed: {}", failure_sentence(document, history)),
    ))
}

fn first_hop<'a>(history: &'a History, mut request: &'a PageRequest) -> &'a PageRequest {
    while let Some(earlier) = history.requests.iter().find(|it| Some(it.id) == request.redirected_from) {
        request = earlier;
    }
    request
}

fn redirect(history: &History, has_login_form: bool) -> Option<Cause> {
    let is_login = mentions(&history.url, &LOGIN_WORDS);
    let by_server = history.document().filter(|it| it.redirected_from.is_some()).map(|it| first_hop(history, it));
    // Or a script has moved on from where the last action led.
    let mut visits = history.visits.iter().rev().take_while(|visit| history.is_recent(visit.timestamp)).skip(1);
    let by_script = visits.find(|visit| path_of(&visit.url) != path_of(&history.url));
    let (asked, time) = match (by_script, by_server) {
        (Some(visit), _) => (&visit.url, visit.timestamp),
        (None, Some(request)) => (&request.url, request.timestamp),
        (None, None) => return None,
    };
    if path_of(asked) == path_of(&history.url) || mentions(asked, &["logout", "signout"]) {
        return None;
    }

    let (from, to) = (history.short_url(asked), history.short_url(&history.url));
    let is_post = by_server.is_some_and(|request| request.method != "GET");
    let (weight, sentence) = if is_login || (has_login_form && !is_post) {
        let weight = if history.is_recent(time) { 0.94 } else { 0.4 };
        (weight, format!("{from} was redirected to the log-in page {to}. The test is not logged in, or no longer."))
    } else if is_post || !history.is_recent(time) {
        // That is how a form's post ends when all is well.
        return None;
    } else {
        (0.66, format!("{from} was redirected to {to}."))
    };
    Some(match by_server.filter(|_| by_script.is_none()) {
        Some(request) => history.about(request, weight, sentence),
        None => Cause::new(weight, sentence),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::activity::Visit;

    fn after_redirect(line: &str, to: &str) -> Vec<String> {
        let mut history = History::example();
        let navigation =
            |at, line: &str, status| PageRequest { is_navigation: true, ..History::request(at, line, Some(status)) };
        history.requests.push(navigation(2010.0, line, 302));
        history
            .requests
            .push(PageRequest { redirected_from: Some(2010), ..navigation(2020.0, &format!("GET {to}"), 200) });
        history.url = format!("http://app{to}");
        history.visits.push(Visit { timestamp: 2030.0, tab: 1, url: history.url.clone(), is_new_document: true });
        causes(&history, &[]).into_iter().flat_map(|cause| cause.sentences).collect()
    }

    #[test]
    fn only_a_redirect_that_nobody_meant_is_a_cause() {
        assert!(
            after_redirect("POST /orders/add", "/sign-in?next=a")[0].contains("to the log-in page /sign-in?next=a")
        );
        assert_eq!(after_redirect("GET /orders", "/upgrade"), ["/orders was redirected to /upgrade."]);
        for (line, to) in [("POST /orders/add", "/orders"), ("GET /orders", "/orders/"), ("GET /logout", "/login")] {
            assert_eq!(after_redirect(line, to), [""; 0], "{line}");
        }
    }
}
