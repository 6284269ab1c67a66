//! A test as a plain Playwright test.

use crate::files::{load, name_of};
use crate::invalid;
use crate::markdown::Document;
use footlight_protocol::test::{ExportFormat, StepText};
use footlight_protocol::{ErrorCode, Failure};
use footlight_script::{Problem, TestToExport};
use footlight_session::{Result, clipped_to};
use serde_json::{Map, Value};
use std::path::Path;

/// `options` are context options under Playwright's names. A `baseURL` among them wins over the test's own.
pub async fn export_file(path: &Path, to: ExportFormat, options: Map<String, Value>) -> Result<String> {
    let document = load(path, Path::new(""))?;
    export(&document, name_of(&document, Some(path)), to, options).await
}

pub async fn export(
    document: &Document,
    name: String,
    to: ExportFormat,
    mut options: Map<String, Value>,
) -> Result<String> {
    if document.steps.is_empty() {
        return Err(invalid("The test has no steps. A step is a list item."));
    }
    let base_url =
        options.remove("baseURL").and_then(|url| url.as_str().map(str::to_owned)).or(document.header.base_url.clone());
    let steps: Vec<StepText> = document.steps.iter().map(|step| step.text.clone()).collect();
    let test = TestToExport { name, base_url, secrets: document.header.secrets.clone(), r#use: options, steps };
    footlight_script::export(&test, to).await.map_err(|problems| {
        let line = |Problem { step, message }: &Problem| match step
            .and_then(|index| Some((index, document.steps.get(index)?)))
        {
            Some((index, step)) => {
                let place = step.line().map(|line| format!(", line {line}")).unwrap_or_default();
                let advice = "It has only words. Run the test in the Test tab, which finds the code for them.";
                let message = if step.text.code.is_empty() { advice } else { message };
                format!("Step {} ({}{place}): {message}", index + 1, clipped_to(&step.text.description, 60))
            }
            None => message.clone(),
        };
        let steps: Vec<_> = problems.iter().filter_map(|problem| Some(problem.step? + 1)).collect();
        let lines: Vec<_> = problems.iter().map(line).collect();
        Failure::new(ErrorCode::NotSupported, format!("The test cannot be exported.\n{}", lines.join("\n")))
            .with("steps", steps)
    })
}
