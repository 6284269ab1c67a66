//! A run as one HTML file, with no script and nothing to fetch.

use super::results::{Attachment, Attempt, CaseResult, Fault, Outcome, Report, TestStep, advice};
use base64::prelude::{BASE64_STANDARD, Engine};

use footlight_session::html::{block, page};
use maud::{Markup, html};

impl Report {
    pub fn html(&self) -> String {
        let mut results: Vec<_> = self.results.iter().collect();
        results.sort_by_key(|result| result.outcome());
        let body = html! {
            header {
                h1 { "Test report" }
                @for (outcome, count) in self.counts() { (badge(outcome, &format!("{count} {}", outcome.word()))) }
                time { (Self::time(self.duration)) }
            }
            @if let Some(cause) = &self.cut_short { p.error { (cause) } }
            @for result in results { (self.test(result)) }
        };
        page("Test report", body)
    }

    fn test(&self, result: &CaseResult) -> Markup {
        let outcome = result.outcome();
        html! {
            details.test open[outcome == Outcome::Failed] {
                summary {
                    (badge(outcome, outcome.word()))
                    span.title { (self.mask.text(&result.case.label())) }
                    time { (Self::time(result.duration())) }
                }
                @for (retry, attempt) in result.attempts.iter().enumerate() {
                    @if retry > 0 { h2 { "Retry " (retry) } }
                    (self.attempt(attempt))
                }
            }
        }
    }

    fn attempt(&self, attempt: &Attempt) -> Markup {
        let section = |title: &str, lines: &[String]| {
            html! { @if !lines.is_empty() { h3 { (title) } pre { (self.mask.text(&lines.join("\n"))) } } }
        };
        html! {
            div.attempt {
                div {
                    @for fault in &attempt.errors { (self.fault(fault)) }
                    (section("Base URL", attempt.address.as_slice()))
                    @if !attempt.steps.is_empty() {
                        h3 { "Steps" }
                        ol.steps { @for step in &attempt.steps { (self.step(step)) } }
                    }
                    (section("Page errors", &attempt.page_errors))
                    (section("Output", &attempt.output))
                    @for attachment in &attempt.attachments {
                        h3 { (self.mask.text(&attachment.name)) }
                        (self.attachment(attachment))
                    }
                }
                @if let Some(jpeg) = &attempt.screenshot {
                    figure {
                        img alt="" src={ "data:image/jpeg;base64," (jpeg) };
                        figcaption { @if attempt.has_failed() { "The page at the failure" } @else { "The page at the end" } }
                    }
                }
            }
        }
    }

    fn step(&self, TestStep { title, depth, duration_ms, failed }: &TestStep) -> Markup {
        html! {
            li class=(if *failed { "failed" } else { "passed" }) style={ "--depth:" (depth) } {
                span.title { (self.mask.text(&self.mask.code(title))) }
                time { (format!("{duration_ms:.0} ms")) }
            }
        }
    }

    fn fault(&self, fault: &Fault) -> Markup {
        html! {
            (block("error", &self.mask.text(fault.failure.message.trim_end())))
            (block("advice", &self.mask.text(&advice(&fault.failure).join("\n"))))
            (block("source", &fault.source(&self.mask).join("\n")))
        }
    }

    fn attachment(&self, Attachment { name, content_type, path, base64 }: &Attachment) -> Markup {
        let Some(base64) = base64 else {
            let place =
                path.as_ref().map_or("Left out, since it may hold secrets.".into(), |path| path.to_string_lossy());
            return html! { pre { (self.mask.text(&place)) } };
        };
        let bytes = BASE64_STANDARD.decode(base64).unwrap_or_default();
        match std::str::from_utf8(&bytes) {
            Ok(text) => html! { pre { (self.mask.text(text)) } },
            Err(_) if content_type.starts_with("image/") => {
                html! { img alt="" src={ "data:" (content_type) ";base64," (base64) }; }
            }
            Err(_) => html! {
                a download=(self.mask.text(name)) href={ "data:application/octet-stream;base64," (base64) } { "Download" }
            },
        }
    }
}

fn badge(outcome: Outcome, text: &str) -> Markup {
    html! { span class={ "badge " (outcome.word().replace(' ', "-")) } { (text) } }
}
