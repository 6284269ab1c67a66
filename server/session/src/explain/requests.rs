//! Requests that failed, broke off or are still pending, weighed against the noise that every page makes.

use super::cause::{Cause, in_words};
use super::gist::{gist, is_empty_list, reports_failure};
use super::history::{History, stems};
use crate::clipped_to;
use footlight_protocol::inspect::{PageRequest, Source};
use url::Url;

/// Words of URLs whose failure no user sees.
const NOISE: &[&str] = &[
    "ads",
    "analytics",
    "beacon",
    "collect",
    "doubleclick",
    "gtag",
    "gtm",
    "heartbeat",
    "hotjar",
    "log",
    "longpoll",
    "metric",
    "metrics",
    "ping",
    "pixel",
    "poll",
    "rum",
    "segment",
    "sentry",
    "sockjs",
    "stats",
    "telemetry",
    "track",
    "tracker",
    "tracking",
];
/// A request that has waited less is only on its way.
const MIN_PENDING_MS: f64 = 150.0;
const MIN_SLOW_MS: u64 = 300;
const MAX_NAMED: usize = 2;
const URL_LENGTH: usize = 100;

enum Fault {
    Failed,
    Pending,
    /// Its status is good, and its body says otherwise.
    Refused,
    /// It took a good part of the call's time.
    Slow,
    Empty,
}

pub fn causes(history: &History) -> Vec<Cause> {
    let mut causes = Vec::new();
    let mut endpoints = Vec::new();
    // Only the last request to an endpoint counts, since it may be a retry that worked.
    for request in history.requests.iter().rev().filter(|request| importance(request) > 0.0) {
        let endpoint = endpoint_of(request);
        if request.was_cancelled() || endpoints.contains(&endpoint) {
            continue;
        }
        endpoints.push(endpoint);
        if let Some(fault) = fault_of(request, history) {
            causes.push(history.about(
                request,
                weight_of(request, &fault, history),
                sentence(request, &fault, history),
            ));
        }
    }
    causes.sort_by(|one, other| other.weight.total_cmp(&one.weight));
    causes.truncate(MAX_NAMED);
    causes
}

fn is_data(request: &PageRequest) -> bool {
    matches!(request.resource_type.as_str(), "fetch" | "xhr")
}

pub fn has_telling_body(request: &PageRequest, history: &History) -> bool {
    let is_wanted = if request.status >= Some(400) {
        history.is_in_document(request.timestamp) && importance(request) > 0.0
    } else {
        request.duration_ms.is_some() && is_data(request) && history.is_recent(request.timestamp)
    };
    is_wanted && request.status.is_some() && !is_noise(&request.url, history)
}

fn importance(request: &PageRequest) -> f64 {
    match request.resource_type.as_str() {
        _ if request.is_navigation || is_data(request) => 1.0,
        "script" => 0.9,
        "document" => 0.7,
        "stylesheet" => 0.4,
        _ => 0.0,
    }
}

fn endpoint_of(request: &PageRequest) -> (&str, &str) {
    (&request.method, request.url.split(['?', '#']).next().unwrap_or_default())
}

fn has_word(url: &str, word: &str) -> bool {
    let path = url.split(['?', '#']).next().unwrap_or_default();
    path.split(|it: char| !it.is_alphabetic()).any(|each| each.eq_ignore_ascii_case(word))
}

pub fn has_noise_word(url: &str) -> bool {
    NOISE.iter().any(|word| has_word(url, word))
}

/// Whether the URL has a word of `NOISE`, which the page's own URL and the call do not have.
pub fn is_noise(url: &str, history: &History) -> bool {
    let is_topic = |word| has_word(&history.url, word) || stems(word).any(|stem| history.words.contains(&stem));
    NOISE.iter().any(|word| has_word(url, word) && !is_topic(word))
}

/// From 0 to 1: how much the page's own origin has to do with that of the URL.
pub fn kinship(url: &str, history: &History) -> f64 {
    let (Ok(url), Ok(own)) = (Url::parse(url), Url::parse(&history.url)) else { return 1.0 };
    let site = |url: &Url| url.host_str().unwrap_or_default().rsplit('.').take(2).collect::<String>();
    if url.origin() == own.origin() {
        1.0
    } else if site(&url) == site(&own) {
        0.85
    } else {
        0.7
    }
}

fn fault_of(request: &PageRequest, history: &History) -> Option<Fault> {
    if request.has_failed() {
        return Some(Fault::Failed);
    }
    let Some(duration) = request.duration_ms else {
        // A good response that stays open is a stream, or has a body that the page has no use for.
        let is_awaited = request.status.is_none() || !is_data(request);
        return (is_awaited && history.now - request.timestamp >= MIN_PENDING_MS).then_some(Fault::Pending);
    };
    match history.bodies.get(&request.id).and_then(|body| serde_json::from_str(body).ok()) {
        Some(data) if reports_failure(&data) => Some(Fault::Refused),
        Some(data) if is_empty_list(&data) => Some(Fault::Empty),
        _ if duration >= MIN_SLOW_MS && request.timestamp + duration as f64 > history.call_started => Some(Fault::Slow),
        _ => None,
    }
}

fn weight_of(request: &PageRequest, fault: &Fault, history: &History) -> f64 {
    let is_recent = history.is_recent(request.timestamp);
    if !is_recent && !history.is_in_document(request.timestamp) {
        return 0.0;
    }
    let mut weight = match fault {
        Fault::Failed => 0.88,
        Fault::Refused => 0.8,
        Fault::Pending => 0.74,
        Fault::Empty => 0.58,
        Fault::Slow => 0.5,
    };
    weight *= importance(request);
    if request.is_navigation {
        return if is_recent { weight } else { weight * 0.5 };
    }
    if is_noise(&request.url, history) {
        return weight * 0.2;
    }
    weight *= kinship(&request.url, history);
    if !is_recent {
        weight *= 0.7;
    }

    let path = Url::parse(&request.url).map(|url| url.path().to_owned()).unwrap_or_default();
    let is_on_topic =
        stems(&path).any(|stem| history.words.contains(&stem) || stems(&history.url).any(|it| it == stem));
    if is_on_topic {
        return weight;
    }
    let is_alike = |other: &&PageRequest| endpoint_of(other) == endpoint_of(request) && other.status == request.status;
    if history.is_chronic(request.timestamp, history.requests.iter().filter(is_alike).map(|other| other.timestamp)) {
        weight *= 0.45;
    }
    if history.is_part_of_load(request.timestamp) {
        // Every page asks for things as it loads that it can do without, and some of them never end.
        weight *= 0.68;
    }
    weight * 0.97
}

fn sentence(request: &PageRequest, fault: &Fault, history: &History) -> String {
    let name = history.name_of(request);
    let said = history.bodies.get(&request.id).and_then(|body| gist(body));
    let said = said.map(|text| format!(": {text:?}")).unwrap_or_default();
    let status = request.status.unwrap_or_default();
    let what = match fault {
        Fault::Failed => return failure_sentence(request, history),
        Fault::Pending => format!("is still pending after {}", in_words(history.now - request.timestamp)),
        Fault::Refused => format!("answered {status}, but with an error{said}"),
        Fault::Empty => format!("answered {status} with an empty list"),
        Fault::Slow => format!("was slow: it took {}", in_words(request.duration_ms.unwrap_or_default() as f64)),
    };
    format!("{name} {what}.{}", history.sent(request))
}

pub fn failure_sentence(request: &PageRequest, history: &History) -> String {
    let said = history.bodies.get(&request.id).and_then(|body| gist(body));
    let said = said.map(|text| format!(": {text:?}")).unwrap_or_default();
    let blocked = history.errors.iter().any(|error| error.text.contains("CORS") && error.text.contains(&request.url));
    let problem = problem_of(request, blocked).unwrap_or_default();
    let remedy = if request.challenge.as_ref().is_some_and(|it| !it.starts_with("Bearer")) {
        " Give the login as httpCredentials, or with --http-credentials."
    } else {
        ""
    };
    format!("{} {problem}{said}.{remedy}{}", history.name_of(request), history.sent(request))
}

/// A predicate, such as `answered 500`.
pub fn problem_of(request: &PageRequest, is_blocked_by_cors: bool) -> Option<String> {
    Some(match (request.status, &request.failure, &request.challenge) {
        (Some(status), _, Some(challenge)) => format!("answered {status} and asks for authentication ({challenge})"),
        (_, Some(failure), _) if is_blocked_by_cors => format!("was blocked by CORS ({failure})"),
        (Some(status @ 400..), ..) => format!("answered {status}"),
        _ if request.was_cancelled() => "was cancelled by the page".to_owned(),
        (Some(status), Some(failure), _) => format!("answered {status}, and then broke off ({failure})"),
        (None, Some(failure), _) if failure.contains("AUTH") => format!("got a 401 challenge for a login ({failure})"),
        (None, Some(failure), _) => format!("failed with no answer ({failure})"),
        (_, None, _) => return None,
    })
}

impl History {
    /// Without the origin, if that is the page's own.
    pub fn short_url(&self, url: &str) -> String {
        let origin = Url::parse(&self.url).map(|own| own.origin().ascii_serialization()).unwrap_or_default();
        clipped_to(url.strip_prefix(&origin).filter(|rest| rest.starts_with('/')).unwrap_or(url), URL_LENGTH)
    }

    pub fn name_of(&self, request: &PageRequest) -> String {
        format!("{} {}", request.method, self.short_url(&request.url))
    }

    fn sent(&self, request: &PageRequest) -> String {
        let action = self
            .action_before(request.timestamp)
            .filter(|_| request.timestamp < self.call_started || !request.is_navigation);
        action.map(|action| format!(" It was sent after {}.", action.words)).unwrap_or_default()
    }

    pub fn about(&self, request: &PageRequest, weight: f64, sentence: String) -> Cause {
        Cause::new(weight, sentence).shown_by(self.has_own_requests.then_some(Source::Request(request.id)))
    }
}

#[cfg(test)]
mod tests {
    use super::super::cause::{BARE_FACT, LIKELY};
    use super::*;

    fn weight(requests: &[(f64, &str, Option<u16>)]) -> f64 {
        let mut history = History::example();
        history.requests.extend(requests.iter().map(|(at, line, status)| History::request(*at, line, *status)));
        causes(&history).first().map_or(0.0, |cause| cause.weight)
    }

    #[test]
    fn what_the_last_action_set_off_is_blamed() {
        assert!(weight(&[(2010.0, "POST /api/save", Some(500))]) > LIKELY);
        assert!(weight(&[(2010.0, "POST http://api.other/save", Some(409))]) > BARE_FACT);
        assert!(weight(&[(2010.0, "GET /api/rows", None)]) > LIKELY);
        assert!(
            weight(&[(1100.0, "GET /api/customers", Some(500)), (2010.0, "GET /api/customers?q=a", Some(500))])
                > LIKELY
        );
    }

    #[test]
    fn noise_is_not() {
        assert!(weight(&[(2010.0, "POST /analytics/event", Some(500))]) < BARE_FACT);
        assert!(weight(&[(2010.0, "POST /api/save", Some(503)), (2050.0, "POST /api/save", Some(201))]) < BARE_FACT);
        assert!(
            weight(&[(1100.0, "POST http://x.other/e", Some(500)), (2010.0, "POST http://x.other/e", Some(500))])
                < BARE_FACT
        );
        assert!(weight(&[(500.0, "POST /api/save", Some(500))]) < BARE_FACT);
        assert!(weight(&[(1100.0, "GET /api/updates", None)]) < LIKELY);
    }

    #[test]
    fn a_failure_is_told_with_its_status_its_body_and_what_sent_it() {
        let mut history = History::example();
        history.requests.push(History::request(2010.0, "POST /api/customers", Some(500)));
        history.bodies.insert(2010, "duplicate key".to_owned());
        let expected = r#"POST /api/customers answered 500: "duplicate key". It was sent after the click."#;
        assert_eq!(causes(&history)[0].sentences, [expected]);
    }
}
