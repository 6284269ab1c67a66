//! Errors that the page's scripts have thrown.

use super::cause::Cause;
use super::history::History;
use super::requests::{is_noise, kinship};
use crate::clipped_to;
use footlight_protocol::inspect::{PageMessage, Source};

const LENGTH: usize = 200;

fn headline(error: &PageMessage) -> &str {
    error.text.lines().next().unwrap_or_default()
}

/// A framework catches what a component throws, and logs it with its stack.
fn was_thrown(error: &PageMessage) -> bool {
    error.level == "pageerror" || error.text.contains("\n    at ")
}

pub fn causes(history: &History) -> Option<Cause> {
    let weighed = history.errors.iter().filter(|it| was_thrown(it)).map(|error| (weight_of(error, history), error));
    // The first of several is likelier to be the cause of the rest.
    let (weight, error) = weighed.rev().max_by(|one, other| one.0.total_cmp(&other.0))?;
    let verb = if error.level == "pageerror" { "threw an uncaught error" } else { "logged an error" };
    let place = error.source.as_ref().map(|source| format!(" ({})", history.short_url(source))).unwrap_or_default();
    let text = clipped_to(headline(error), LENGTH);
    let sentence = format!("The page {verb}{}: {text}{place}.", history.when(error.timestamp));
    Some(Cause::new(weight, sentence).shown_by(Source::Message(error.id)))
}

fn weight_of(error: &PageMessage, history: &History) -> f64 {
    let time = error.timestamp;
    let mut weight = match (history.is_recent(time), history.is_part_of_load(time)) {
        (true, false) => 0.82,
        (true, true) => 0.5,
        _ if !history.is_in_document(time) => return 0.0,
        (false, false) => 0.52,
        (false, true) => 0.38,
    };
    if error.level != "pageerror" {
        weight *= 0.85;
    }
    let source = error.source.as_deref().unwrap_or_default();
    let alike = history.errors.iter().filter(|other| headline(other) == headline(error));
    if is_noise(source, history)
        || error.text.contains("ResizeObserver loop")
        || history.is_chronic(time, alike.map(|other| other.timestamp))
    {
        weight *= 0.4;
    }
    weight * kinship(source, history)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first(errors: &[(f64, &str)]) -> String {
        let error = |(timestamp, text): &(f64, &str)| PageMessage {
            level: "pageerror".to_owned(),
            text: (*text).to_owned(),
            timestamp: *timestamp,
            ..PageMessage::default()
        };
        causes(&History { errors: errors.iter().map(error).collect(), ..History::example() })
            .unwrap()
            .sentences
            .concat()
    }

    #[test]
    fn an_error_that_the_app_lives_with_gives_way_to_a_new_one() {
        let errors = [
            (1100.0, "Error: old"),
            (2010.0, "Error: old"),
            (2020.0, "TypeError: new\n    at a"),
            (2030.0, "Error: next"),
        ];
        assert_eq!(first(&errors), "The page threw an uncaught error 20 ms after the click: TypeError: new.");
    }
}
