//! A wait for a request, a response or a URL, beside the near misses that did occur.

use super::cause::{Cause, in_words};
use super::history::History;
use super::requests::{failure_sentence, is_noise};
use footlight_driver::{Awaited, AwaitedKind};
use footlight_protocol::inspect::PageRequest;

/// Below this, two URLs have only their frame in common.
const NEAR: f64 = 0.72;
const MAX_LISTED: usize = 4;

pub fn is_awaited_url(awaited: &Awaited, url: &str) -> bool {
    let pattern = awaited.pattern.as_deref().filter(|_| awaited.kind == AwaitedKind::Url);
    pattern.is_some_and(|source| Pattern::new(source, awaited.is_regex).fits(url))
}

struct Pattern<'a> {
    source: &'a str,
    is_regex: bool,
    /// The runs of plain text in it, without the origin.
    parts: Vec<String>,
    /// Whether anything may follow the last of them.
    is_open: bool,
}

fn without_origin(url: &str) -> &str {
    url.split_once("://").map_or(url, |(_, rest)| rest.find('/').map_or("", |path| &rest[path..]))
}

fn segments(text: &str) -> impl Iterator<Item = &str> {
    text.split(['/', '?', '&', '=', '#']).filter(|segment| !segment.is_empty())
}

impl<'a> Pattern<'a> {
    fn new(source: &'a str, is_regex: bool) -> Self {
        let (mut plain, mut depth, mut letters) = (String::new(), 0, source.chars());
        while let Some(letter) = letters.next() {
            let literal = match letter {
                '\\' => letters.next().filter(|escaped| !escaped.is_alphabetic()),
                '{' => None,
                '[' | '(' if is_regex => None,
                '.' | '+' | '?' | '^' | '$' | '|' if is_regex => None,
                '*' => None,
                _ => Some(letter),
            };
            depth += i32::from(letter == '{' || (is_regex && "[(".contains(letter)));
            plain.push(literal.filter(|_| depth == 0).unwrap_or('\0'));
            depth -= i32::from(depth > 0 && "}])".contains(letter));
        }
        let parts = without_origin(&plain).split('\0').filter(|part| !part.is_empty()).map(str::to_owned).collect();
        let is_open = match plain.strip_suffix('\0').filter(|_| is_regex && source.ends_with('$')) {
            Some(before_anchor) => before_anchor.ends_with('\0'),
            None => is_regex || plain.ends_with('\0'),
        };
        Self { source, is_regex, parts, is_open }
    }

    /// What is left of the URL behind the pattern's parts, if it has them all in their order.
    fn rest_of<'u>(&self, url: &'u str) -> Option<&'u str> {
        self.parts.iter().try_fold(without_origin(url), |rest, part| Some(rest.split_once(part.as_str())?.1))
    }

    fn fits(&self, url: &str) -> bool {
        self.rest_of(url).is_some_and(|rest| rest.is_empty() || self.is_open)
    }

    /// Whether, as far as its parts tell, it leaves nothing out at the start either.
    fn is_whole_of(&self, url: &str) -> bool {
        !self.is_regex && (self.source.starts_with('*') || self.source == url)
    }

    fn likeness(&self, url: &str) -> f64 {
        let (mut sum, mut length) = (0.0, 0.0);
        for wanted in self.parts.iter().flat_map(|part| segments(part)) {
            let alike =
                |found: &str| strsim::normalized_damerau_levenshtein(&wanted.to_lowercase(), &found.to_lowercase());
            sum += segments(without_origin(url)).map(alike).fold(0.0, f64::max) * wanted.len() as f64;
            length += wanted.len() as f64;
        }
        sum / f64::max(length, 1.0)
    }

    fn advice(&self, url: &str) -> String {
        match self.rest_of(url).filter(|_| !self.fits(url)) {
            Some(rest) => {
                format!(" The pattern must match the whole URL, which goes on with {:?}.", crate::clipped_to(rest, 60))
            }
            None => String::new(),
        }
    }
}

impl std::fmt::Display for Pattern<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.is_regex { write!(formatter, "/{}/", self.source) } else { write!(formatter, "\"{}\"", self.source) }
    }
}

pub fn causes(awaited: &Awaited, history: &History) -> Option<Cause> {
    let pattern = awaited.pattern.as_deref().map(|source| Pattern::new(source, awaited.is_regex));
    if awaited.kind == AwaitedKind::Url {
        return Some(pattern.and_then(|pattern| near_url(&pattern, history)).unwrap_or_else(|| current_url(history)));
    }
    let recent: Vec<_> = history.requests.iter().filter(|request| history.is_recent(request.timestamp)).collect();
    let near = pattern.and_then(|pattern| near_request(&pattern, awaited.kind, &recent, history));
    Some(near.unwrap_or_else(|| what_was_sent(&recent, history)))
}

fn status_of(request: &PageRequest) -> String {
    request.status.map_or_else(|| request.failure.clone().unwrap_or_else(|| "pending".to_owned()), |it| it.to_string())
}

fn near_request(pattern: &Pattern, kind: AwaitedKind, recent: &[&PageRequest], history: &History) -> Option<Cause> {
    let rank = |request: &PageRequest| pattern.likeness(&request.url) + f64::from(u8::from(pattern.fits(&request.url)));
    let request = *recent.iter().max_by(|one, other| rank(one).total_cmp(&rank(other)))?;
    let name = history.name_of(request);
    if pattern.fits(&request.url) {
        let came =
            request.timestamp + if kind == AwaitedKind::Request { 0 } else { request.duration_ms.unwrap_or(0) } as f64;
        if kind == AwaitedKind::Response && request.status.is_none() {
            let pending = || format!("{name} is still pending after {}.", in_words(history.now - request.timestamp));
            let sentence = if request.failure.is_some() { failure_sentence(request, history) } else { pending() };
            return Some(history.about(request, 0.94, sentence));
        }
        if came < history.call_started {
            let early = in_words(history.call_started - came);
            let sentence =
                format!("{name} came {early} before the wait began. Start waiting before the action that sends it.");
            return Some(history.about(request, 0.92, sentence));
        }
    }
    let sentence = format!(
        "The nearest to {pattern} is {name} ({}), which does not match.{}",
        status_of(request),
        pattern.advice(&request.url)
    );
    let is_new = request.timestamp >= history.call_started || !history.is_part_of_load(request.timestamp);
    (pattern.likeness(&request.url) >= NEAR).then(|| history.about(request, if is_new { 0.92 } else { 0.6 }, sentence))
}

fn what_was_sent(recent: &[&PageRequest], history: &History) -> Cause {
    let is_telling = |request: &&&PageRequest| {
        matches!(request.resource_type.as_str(), "fetch" | "xhr" | "document") && !is_noise(&request.url, history)
    };
    let sent: Vec<_> = recent.iter().filter(is_telling).rev().take(MAX_LISTED).collect();
    let names: Vec<_> = sent.iter().rev().map(|it| format!("{} ({})", history.name_of(it), status_of(it))).collect();
    match sent.first() {
        Some(last) => history.about(last, 0.64, format!("Nothing matched. The page sent {}.", names.join(", "))),
        None => Cause::new(0.45, "The page sent no request for data or a document."),
    }
}

fn near_url(pattern: &Pattern, history: &History) -> Option<Cause> {
    let here = history.short_url(&history.url);
    if pattern.fits(&history.url) && pattern.is_whole_of(&history.url) {
        return Some(Cause::new(0.45, format!("The page is at {here}, and may not have finished loading.")));
    }
    let mut visits = history.visits.iter().rev().take_while(|visit| history.is_recent(visit.timestamp));
    let has_moved = visits.clone().next().is_some();
    if let Some(visit) = visits.find(|visit| pattern.fits(&visit.url) && !pattern.fits(&history.url)) {
        let there = history.short_url(&visit.url);
        return Some(Cause::new(0.9, format!("The page was at {there}, and has gone on to {here}.")));
    }
    let sentence = format!("The page is at {here}, which does not match {pattern}.{}", pattern.advice(&history.url));
    let is_near = pattern.likeness(&history.url) >= NEAR;
    // A form that comes back with its errors is near the URL of its success, too.
    let was_posted_back = history.document().is_some_and(|it| it.method == "POST" && history.is_recent(it.timestamp));
    has_moved.then(|| Cause::new(if is_near && !was_posted_back { 0.77 } else { 0.62 }, sentence))
}

fn current_url(history: &History) -> Cause {
    let has_moved = history.visits.last().is_some_and(|visit| history.is_recent(visit.timestamp));
    let since = history.last_action().filter(|_| !has_moved);
    let since = since.map(|action| format!(", and has not navigated since {}", action.words)).unwrap_or_default();
    Cause::new(0.45, format!("The page is at {}{since}.", history.short_url(&history.url)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reason(pattern: &str, is_regex: bool, (sent, line, status): (f64, &str, Option<u16>)) -> String {
        let mut history = History::example();
        history.requests.push(History::request(sent, line, status));
        let awaited = Awaited { kind: AwaitedKind::Response, pattern: Some(pattern.to_owned()), is_regex };
        causes(&awaited, &history).unwrap().sentences.concat()
    }

    #[test]
    fn a_wait_is_told_what_came_in_place_of_its_response() {
        for (pattern, is_regex, request, expected) in [
            ("**/api/orders", false, (2200.0, "GET /api/orders?page=1", Some(200)), r#"goes on with "?page=1""#),
            ("**/api/oders/*", false, (2200.0, "PUT /api/orders/7", Some(200)), "is PUT /api/orders/7 (200), which"),
            (r"\/api\/orders\/\d+$", true, (2010.0, "PUT /api/orders/7", Some(200)), "came 90 ms before the wait"),
            ("http://app/api/orders", false, (2200.0, "GET /api/orders", None), "is still pending after 800 ms"),
            (
                "**/api/orders",
                false,
                (2200.0, "GET /api/me", Some(200)),
                "Nothing matched. The page sent GET /api/me (200).",
            ),
        ] {
            let reason = reason(pattern, is_regex, request);
            assert!(reason.contains(expected), "{pattern}: {reason}");
        }
    }
}
