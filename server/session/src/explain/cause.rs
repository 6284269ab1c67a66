//! A possible cause with its weight, and how causes become an explanation.

use footlight_protocol::inspect::{Evidence, Explanation, Source, Suggestion};
use std::time::Duration;

/// The call itself is wrong, whatever the app does.
pub const CERTAIN: f64 = 0.95;
/// The most that an element in another tab or at an earlier moment weighs.
pub const ELSEWHERE: f64 = 0.84;
/// There is no need to look further.
pub const LIKELY: f64 = 0.6;
/// That of "there is no such element". What weighs less is noise.
pub const BARE_FACT: f64 = 0.35;
/// For a cause that is not the first.
const WORTH_SAYING: f64 = 0.45;
const WORTH_SAYING_BESIDE_CERTAIN: f64 = 0.75;
const MAX_CAUSES: usize = 4;

#[derive(Debug, Clone, Default)]
pub struct Cause {
    /// From 0 to 1.
    pub weight: f64,
    pub sentences: Vec<String>,
    pub source: Option<Source>,
    /// They are offered only if this cause comes first, or if the call is certain to be at fault.
    pub fixes: Vec<Suggestion>,
    /// Said in place of `sentences` behind a heavier cause, where guesses at another element would mislead.
    pub in_brief: Option<String>,
}

impl Cause {
    pub fn new(weight: f64, sentence: impl Into<String>) -> Self {
        Self { weight, sentences: vec![sentence.into()], ..Self::default() }
    }

    pub fn shown_by(self, source: impl Into<Option<Source>>) -> Self {
        Self { source: source.into(), ..self }
    }

    pub fn is_about_request(&self) -> bool {
        matches!(self.source, Some(Source::Request(_)))
    }
}

pub fn lateness(after: Duration) -> Cause {
    let after = in_words(after.as_secs_f64() * 1000.0);
    Cause::new(1.0, format!("It came just after the timeout: {after} later, the call would have gone through."))
}

/// A time in milliseconds.
pub fn in_words(time: f64) -> String {
    if time < 995.0 {
        format!("{} ms", ((time / 10.0).round() * 10.0).max(10.0))
    } else {
        format!("{:.1} s", time / 1000.0)
    }
}

pub fn ranked(mut causes: Vec<Cause>, mut explanation: Explanation) -> Explanation {
    causes.retain(|cause| cause.weight >= BARE_FACT);
    causes.sort_by(|one, other| other.weight.total_cmp(&one.weight));
    let is_certain = causes.first().is_some_and(|first| (CERTAIN..1.0).contains(&first.weight));
    let floor = if is_certain { WORTH_SAYING_BESIDE_CERTAIN } else { WORTH_SAYING };

    let mut said = 0;
    for cause in causes {
        let is_told = explanation.evidence.iter().any(|known| Some(known.source) == cause.source);
        let (sentences, source) = match cause.in_brief {
            // It says nothing of the near match that the cause has for its element.
            Some(brief) if said > 0 => (
                vec![brief.clone()],
                cause.source.filter(|_| cause.sentences.first() == Some(&brief) && cause.fixes.is_empty()),
            ),
            _ if said == 0 || (cause.weight >= floor && said < MAX_CAUSES) => (cause.sentences, cause.source),
            _ => continue,
        };
        if is_told && matches!(cause.source, Some(Source::Request(_))) {
            continue;
        }
        if said == 0 || (is_certain && explanation.suggestions.is_empty()) {
            explanation.suggestions = cause.fixes;
        }
        explanation.evidence.extend(source.map(|source| Evidence { reason: explanation.reasons.len(), source }));
        explanation.reasons.extend(sentences);
        said += 1;
    }
    explanation
}

#[cfg(test)]
mod tests {
    use super::*;

    fn near_miss(weight: f64) -> Cause {
        let fix = Suggestion { code: "fix".into(), steps: Vec::new(), entry: "fix".into(), opens: false };
        Cause { fixes: vec![fix], in_brief: Some("absent".into()), ..Cause::new(weight, "near miss") }
    }

    #[test]
    fn a_fault_of_the_app_takes_the_place_of_guesses_and_their_fixes() {
        let failed = Cause::new(0.85, "500").shown_by(Source::Request(7));
        let explanation = ranked(vec![near_miss(0.5), failed, Cause::new(0.2, "noise")], Explanation::default());
        assert_eq!(explanation.reasons, ["500", "absent"]);
        assert_eq!(explanation.evidence, [Evidence { reason: 0, source: Source::Request(7) }]);
        assert_eq!(explanation.suggestions, []);
    }

    #[test]
    fn a_slip_comes_first_with_its_fix() {
        let explanation = ranked(vec![Cause::new(0.6, "error"), near_miss(CERTAIN)], Explanation::default());
        assert_eq!(explanation.reasons, ["near miss"]);
        assert_eq!(explanation.suggestions.len(), 1);
    }
}
