//! A test as a plain Playwright test.

use crate::files::{load, name_of};
use crate::invalid;
use crate::markdown::Document;
use footlight_protocol::test::{ExportFormat, StepText};
use footlight_protocol::{ErrorCode, Failure};
use footlight_script::{Plugins, Problem, TestToExport};
use footlight_session::{Result, clipped_to};
use serde_json::{Map, Value};
use std::path::Path;

/// `options` are context options under Playwright's names. A `baseURL` among them wins over the test's own.
pub async fn export_file(
    path: &Path,
    to: &ExportFormat,
    options: Map<String, Value>,
    flutter: bool,
    plugins: &Plugins,
) -> Result<String> {
    let mut document = load(path, Path::new(""))?;
    document.header.flutter |= flutter;
    export(&document, name_of(&document, Some(path)), to, options, plugins).await
}

pub async fn export(
    document: &Document,
    name: String,
    to: &ExportFormat,
    mut options: Map<String, Value>,
    plugins: &Plugins,
) -> Result<String> {
    if document.steps.is_empty() {
        return Err(invalid("The test has no steps. A step is a list item."));
    }
    document.check_unmasked()?;
    let base_url =
        options.remove("baseURL").and_then(|url| url.as_str().map(str::to_owned)).or(document.header.base_url.clone());
    let steps: Vec<StepText> = document.steps.iter().map(|step| step.text.clone()).collect();
    let test = TestToExport {
        name,
        base_url,
        secrets: document.needed_secrets(),
        r#use: options,
        flutter: document.header.flutter,
        steps,
    };
    if let ExportFormat::OfPlugin(format) = to {
        return plugins.export(format, &test).await.unwrap_or_else(|| Err(unknown_format(format, plugins)));
    }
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
        Failure::new(
            Problem::code_of(&problems, ErrorCode::NotSupported),
            format!("The test cannot be exported.\n{}", lines.join("\n")),
        )
        .with(|details| details.steps = Some(steps))
    })
}

fn unknown_format(name: &str, plugins: &Plugins) -> Failure {
    let others: String = plugins.export_formats().iter().map(|format| format!(", {}", format.name)).collect();
    invalid(format!("There is no format {name:?}. A test is exported to one of: ts, js, python{others}."))
}
