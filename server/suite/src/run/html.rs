//! A run as one HTML file, with no script and nothing to fetch.

use super::results::{Attachment, Attempt, CaseResult, Fault, Outcome, Report, TestStep, advice};
use base64::prelude::{BASE64_STANDARD, Engine};

use footlight_session::html::{escape, page};

impl Report {
    pub fn html(&self) -> String {
        let badge = |(outcome, count): &(Outcome, usize)| {
            format!("<span class=\"badge {}\">{count} {}</span>", class(*outcome), outcome.word())
        };
        let badges: String = self.counts().iter().map(badge).collect();
        let note =
            self.cut_short.iter().map(|cause| format!("<p class=\"error\">{}</p>", escape(cause))).collect::<String>();
        let mut results: Vec<_> = self.results.iter().collect();
        results.sort_by_key(|result| result.outcome());
        let tests: String = results.into_iter().map(|result| self.test(result)).collect();
        page(
            "Test report",
            &format!(
                "<header><h1>Test report</h1>{badges}<time>{}</time></header>{note}{tests}",
                Self::time(self.duration)
            ),
        )
    }

    fn text(&self, text: &str) -> String {
        escape(&self.mask.text(text))
    }

    fn test(&self, result: &CaseResult) -> String {
        let outcome = result.outcome();
        let attempt = |(number, attempt): (usize, _)| match number {
            0 => self.attempt(attempt),
            _ => format!("<h2>Retry {number}</h2>{}", self.attempt(attempt)),
        };
        format!(
            "<details class=\"test\"{}><summary><span class=\"badge {}\">{}</span><span class=\"title\">{}</span><time>{}</time></summary>{}</details>",
            if outcome == Outcome::Failed { " open" } else { "" },
            class(outcome),
            outcome.word(),
            self.text(&result.case.label()),
            Self::time(result.duration()),
            result.attempts.iter().enumerate().map(attempt).collect::<String>(),
        )
    }

    fn attempt(&self, attempt: &Attempt) -> String {
        let section =
            |title: &str, body: String| if body.is_empty() { body } else { format!("<h3>{title}</h3>{body}") };
        let lines = |lines: Vec<&str>| {
            if lines.is_empty() { String::new() } else { format!("<pre>{}</pre>", self.text(&lines.join("\n"))) }
        };
        let step = |TestStep { title, depth, duration_ms, failed }: &TestStep| {
            let (class, title) = (if *failed { "failed" } else { "passed" }, self.text(&self.mask.code(title)));
            format!(
                "<li class=\"{class}\" style=\"--depth:{depth}\"><span class=\"title\">{title}</span><time>{duration_ms:.0} ms</time></li>"
            )
        };
        let steps: String = attempt.steps.iter().map(step).collect();
        let parts = [
            attempt.errors.iter().map(|fault| self.fault(fault)).collect(),
            section("Base URL", lines(attempt.address.as_deref().into_iter().collect())),
            section("Steps", if steps.is_empty() { steps } else { format!("<ol class=\"steps\">{steps}</ol>") }),
            section("Page errors", lines(attempt.page_errors.iter().map(String::as_str).collect())),
            section("Output", lines(attempt.output.iter().map(String::as_str).collect())),
            attempt.attachments.iter().map(|it| section(&self.text(&it.name), self.attachment(it))).collect(),
        ];
        let when = if attempt.has_failed() { "The page at the failure" } else { "The page at the end" };
        let picture = attempt.screenshot.iter().map(|jpeg| {
            format!(
                "<figure><img alt=\"\" src=\"data:image/jpeg;base64,{jpeg}\"><figcaption>{when}</figcaption></figure>"
            )
        });
        format!("<div class=\"attempt\"><div>{}</div>{}</div>", parts.concat(), picture.collect::<String>())
    }

    fn fault(&self, fault: &Fault) -> String {
        let block = |class: &str, text: String| {
            if text.is_empty() { text } else { format!("<pre class=\"{class}\">{text}</pre>") }
        };
        [
            block("error", self.text(fault.failure.message.trim_end())),
            block("advice", self.text(&advice(&fault.failure).join("\n"))),
            block("source", escape(&fault.source(&self.mask).join("\n"))),
        ]
        .concat()
    }

    fn attachment(&self, Attachment { name, content_type, path, base64 }: &Attachment) -> String {
        let Some(base64) = base64 else {
            let place =
                path.as_ref().map_or("Left out, since it may hold secrets.".into(), |path| path.to_string_lossy());
            return format!("<pre>{}</pre>", self.text(&place));
        };
        let bytes = BASE64_STANDARD.decode(base64).unwrap_or_default();
        let data = || BASE64_STANDARD.encode(&bytes);
        match std::str::from_utf8(&bytes) {
            Ok(text) => format!("<pre>{}</pre>", self.text(text)),
            Err(_) if content_type.starts_with("image/") => {
                format!("<img alt=\"\" src=\"data:{};base64,{}\">", escape(content_type), data())
            }
            Err(_) => format!(
                "<a download=\"{}\" href=\"data:application/octet-stream;base64,{}\">Download</a>",
                self.text(name),
                data()
            ),
        }
    }
}

fn class(outcome: Outcome) -> String {
    outcome.word().replace(' ', "-")
}
