//! Why a test is flaky: where an attempt that failed first differs from one that passed.

use crate::{Call, Exchange, Trace};
use footlight_protocol::inspect::PageRequest;
use std::collections::HashMap;

const EXCERPT_LENGTH: usize = 80;

/// The same request or call in the attempt that failed, and in the one that passed.
type Pair<'a, T> = (&'a T, &'a T);

struct Comparison<'a> {
    failed: &'a Trace,
    passed: &'a Trace,
    /// As far as the failure.
    calls: Vec<Pair<'a, Call>>,
    requests: Vec<Pair<'a, Exchange>>,
    end: f64,
}

/// Numbers, such as ids and times, differ from run to run anyway.
fn steady(text: &str) -> String {
    text.split(|it: char| it.is_ascii_digit()).filter(|part| !part.is_empty()).collect::<Vec<_>>().join("#")
}

fn path_of(request: &PageRequest) -> &str {
    let url = request.url.split(['?', '#']).next().unwrap_or_default();
    url.match_indices('/').nth(2).map_or(url, |(at, _)| &url[at..])
}

fn name_of(exchange: &Exchange) -> String {
    format!("{} {}", exchange.request.method, path_of(&exchange.request))
}

fn end_of(exchange: &Exchange) -> f64 {
    exchange.request.duration_ms.map_or(f64::INFINITY, |duration| exchange.request.timestamp + duration as f64)
}

fn outcome(request: &PageRequest) -> String {
    match (request.status, request.failure.as_ref().filter(|_| request.has_failed())) {
        (_, Some(failure)) => format!("failed with {failure}"),
        (Some(status), None) => format!("answered {status}"),
        (None, None) => "got no answer".to_owned(),
    }
}

/// `is_noise` is given each request's URL.
pub fn first_difference(failed: &Trace, passed: &Trace, is_noise: impl Fn(&str) -> bool) -> Option<String> {
    let failing = failed.failures.first()?.call.and_then(|id| failed.calls.iter().find(|call| call.id == id));
    let end = failing.map_or(f64::INFINITY, |call| call.end);
    let [own, other] = [failed, passed].map(|trace| trace.calls.iter().filter(|call| !call.is_step));
    let calls = own.zip(other).take_while(|(own, other)| own.start <= end && own.method == other.method).collect();

    let is_telling = |exchange: &&Exchange| {
        ["fetch", "xhr", "document", "script"].contains(&exchange.request.resource_type.as_str())
            && !is_noise(&exchange.request.url)
    };
    let mut others: HashMap<String, Vec<&Exchange>> = HashMap::new();
    for exchange in passed.requests.iter().rev().filter(is_telling) {
        others.entry(steady(&name_of(exchange))).or_default().push(exchange);
    }
    let own = failed.requests.iter().filter(is_telling).take_while(|it| it.request.timestamp <= end);
    let requests = own.filter_map(|own| Some((own, others.get_mut(&steady(&name_of(own)))?.pop()?))).collect();

    // From the kind that is surest to matter to the kind that may be chance.
    let comparison = Comparison { failed, passed, calls, requests, end };
    let kinds = [Comparison::status, Comparison::order, Comparison::race, Comparison::body, Comparison::element];
    let (time, what) = kinds.into_iter().find_map(|kind| kind(&comparison))?;
    let before = comparison.calls.iter().rfind(|(call, _)| call.start <= time && call.is_input());
    let place = before.map(|(call, _)| format!(" after {}", call.title)).unwrap_or_default();
    Some(format!("This attempt first differs from the one that passed{place}: {what}."))
}

/// Each gives the time of its difference in the attempt that failed, and what that is.
impl Comparison<'_> {
    fn status(&self) -> Option<(f64, String)> {
        let differs = |(own, other): &&Pair<Exchange>| {
            let is_late = end_of(own) > self.end && own.request.status.is_none() && other.request.status.is_some();
            is_late
                || (own.request.has_failed() != other.request.has_failed())
                || (own
                    .request
                    .status
                    .zip(other.request.status)
                    .is_some_and(|(one, other)| one != other && one.max(other) != 304))
        };
        let (own, other) = self.requests.iter().find(differs)?;
        let what = format!("{} {} here, and {} there", name_of(own), outcome(&own.request), outcome(&other.request));
        Some((own.request.timestamp, what))
    }

    fn data(&self) -> impl Iterator<Item = &Pair<'_, Exchange>> + Clone {
        self.requests.iter().filter(|(own, _)| matches!(own.request.resource_type.as_str(), "fetch" | "xhr"))
    }

    fn order(&self) -> Option<(f64, String)> {
        // Two that end within moments of each other do so in any order, in runs that pass too.
        const MARGIN_MS: f64 = 20.0;
        let swapped = self.data().flat_map(|one| self.data().map(move |other| (one, other))).find(|(one, other)| {
            end_of(one.0) + MARGIN_MS < end_of(other.0)
                && end_of(other.0) <= self.end
                && end_of(one.1) > end_of(other.1)
        });
        let ((first, _), (second, _)) = swapped?;
        let [first_name, second_name] = match name_of(first) == name_of(second) {
            true => [first, second].map(|it| format!("{} {}", it.request.method, it.request.url)),
            false => [first, second].map(|it| name_of(it)),
        };
        let what = format!("the order of requests. {first_name} ended before {second_name} here, and after it there");
        Some((first.request.timestamp.max(second.request.timestamp), what))
    }

    fn race(&self) -> Option<(f64, String)> {
        self.calls.iter().find_map(|(call, twin)| {
            // An action does not wait for a request, and an assertion waits only so long.
            let (time, twin_time) = if call.is_input() { (call.start, twin.start) } else { (call.end, twin.end) };
            let (own, other) = self.data().find(|(own, other)| {
                own.request.timestamp < time && end_of(own) > call.end && end_of(other) <= twin_time
            })?;
            let [here, there] =
                [own, other].map(|it| it.request.duration_ms.map_or("too long".to_owned(), |ms| format!("{ms} ms")));
            let what =
                format!("{} was still pending at {}. It took {here} here, and {there} there", name_of(own), call.title);
            Some((own.request.timestamp, what))
        })
    }

    fn body(&self) -> Option<(f64, String)> {
        self.data().find_map(|(own, other)| {
            let text = |trace: &Trace, it: &Exchange| String::from_utf8(trace.read(it.body.as_ref()?)?).ok();
            let (here, there) = (text(self.failed, own)?, text(self.passed, other)?);
            if steady(&here) == steady(&there) {
                return None;
            }
            let same = here.chars().zip(there.chars()).take_while(|(one, other)| one == other).count();
            let [here, there] = [here, there].map(|text| excerpt(&text, same.saturating_sub(EXCERPT_LENGTH / 4)));
            Some((
                own.request.timestamp,
                format!("the response to {} has `{here}` here, and `{there}` there", name_of(own)),
            ))
        })
    }

    fn element(&self) -> Option<(f64, String)> {
        let texts = |(call, twin): &Pair<Call>| {
            Some((self.failed.snapshots.texts_after(call)?, self.passed.snapshots.texts_after(twin)?))
        };
        let lacking = |these: &[String], those: &[String]| {
            let known: std::collections::HashSet<_> = those.iter().map(|text| steady(text.trim())).collect();
            these
                .iter()
                .map(|text| text.trim())
                .find(|text| !text.is_empty() && !known.contains(&steady(text)))
                .map(|text| excerpt(text, 0))
        };
        // What still differs at the failure is traced back, since what came and went on the way has done no harm.
        let (here, there) = texts(self.calls.last()?)?;
        let (text, is_extra) =
            lacking(&here, &there).map(|text| (text, true)).or_else(|| Some((lacking(&there, &here)?, false)))?;
        let differs = |pair: &&Pair<Call>| {
            let has = |all: &[String]| all.iter().any(|each| each.trim().starts_with(&text));
            texts(pair).is_some_and(|(here, there)| has(&here) == is_extra && has(&there) != is_extra)
        };
        let (first, _) = self.calls.iter().rev().take_while(differs).last()?;
        let [has, lacks] = if is_extra { ["here", "there"] } else { ["there", "here"] };
        Some((first.end, format!("an element with the text {text:?} is on the page {has}, and not {lacks}")))
    }
}

fn excerpt(text: &str, skip: usize) -> String {
    text.chars().skip(skip).take(EXCERPT_LENGTH).collect()
}
