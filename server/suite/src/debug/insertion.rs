//! Writes steps that were recorded at a hold as lines for the test's own file.

use super::locator_edit::language_of;
use super::sources::{Edit, read_for_edit};
use crate::playwright::messages::StackFrame;
use crate::source::{line_start, statement_lines};
use footlight_protocol::code::Language;
use footlight_protocol::test::{ExportFormat, StepText};
use footlight_script::TestToExport;

/// What comes before `page` where a recorded step starts from it.
const PAGE_OPENINGS: [&str; 5] = ["await ", "(", "= ", ": ", "with "];

/// The steps in the file's language, and the imports that they need there.
pub async fn code_for(steps: Vec<StepText>, place: &StackFrame) -> Result<(String, Vec<String>), String> {
    if language_of(&place.file) == Language::JavaScript {
        return Ok((steps.iter().map(|step| step.code.trim()).collect::<Vec<_>>().join("\n"), Vec::new()));
    }
    let steps = steps.into_iter().map(|step| StepText { description: String::new(), ..step }).collect();
    let test = TestToExport {
        name: "steps".to_owned(),
        base_url: None,
        secrets: Vec::new(),
        r#use: Default::default(),
        flutter: false,
        steps,
    };
    let file = footlight_script::export(&test, &ExportFormat::Python).await;
    let file = file.map_err(|problems| problems.into_iter().map(|it| it.message).collect::<Vec<_>>().join(" "))?;
    let body = file
        .lines()
        .skip_while(|line| !line.starts_with("def test_"))
        .filter_map(|line| line.strip_prefix("    "))
        .filter(|line| !line.starts_with("\"\"\""));
    let imports = file.lines().filter(|line| line.starts_with("import ")).map(str::to_owned).collect();
    Ok((body.collect::<Vec<_>>().join("\n"), imports))
}

fn has_word(text: &str, word: &str) -> bool {
    text.split(|it: char| !it.is_alphanumeric() && !"._".contains(it))
        .any(|it| it == word || it.starts_with(&format!("{word}.")))
}

/// Puts the code before the statement at a place. An error says what is in the way.
pub fn insertion(code: &str, imports: &[String], place: &StackFrame) -> Result<Edit, String> {
    let text = read_for_edit(&place.file).map_err(|failure| failure.message)?;
    let lines = statement_lines(&text, place.line);
    let start = line_start(&text, *lines.start());
    let statement = &text[start..line_start(&text, lines.end() + 1)];
    let first = statement.trim_start();
    let indent = &statement[..statement.len() - first.len()];

    let is_awaited = first.starts_with("await ") || first.lines().next().is_some_and(|line| line.contains("= await "));
    let fits = match language_of(&place.file) {
        Language::Python => !is_awaited && !first.starts_with("def ") && !indent.is_empty(),
        _ => is_awaited && !first.contains("=> await"),
    };
    if !fits {
        return Err("the steps cannot stand before that statement".to_owned());
    }
    let missing =
        imports.iter().find(|import| !text.lines().any(|line| line.trim_end() == *import)).map(String::as_str);
    if let Some(name) = missing.or(Some("expect").filter(|name| has_word(code, name) && !has_word(&text, name))) {
        return Err(format!("the steps need `{name}`, which the file lacks"));
    }

    // The function that it is in, as far as its indentation tells.
    let is_deeper = |line: &&str| line.trim().is_empty() || line.starts_with(indent);
    let above = || text[..start].lines().rev();
    let function: Vec<_> = above().take(above().take_while(is_deeper).count() + 1).chain([statement]).collect();
    let candidates = [
        ("page", function.join("\n")),
        ("this.page", text.clone()),
        ("self.page", text.clone()),
        ("page", text.clone()),
    ];
    let (page, _) = candidates.iter().find(|(name, scope)| has_word(scope, name)).ok_or("no page is in reach there")?;

    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let written = |line: &str| {
        let mut line = format!("({line}");
        for opening in PAGE_OPENINGS {
            line = line.replace(&format!("{opening}page."), &format!("{opening}{page}."));
        }
        format!("{indent}{}{line_end}", line[1..].replace("expect(page)", &format!("expect({page})")))
    };
    let replacement = code.lines().map(written).collect();
    Ok(Edit { file: place.file.clone(), range: start..start, replacement, text })
}
