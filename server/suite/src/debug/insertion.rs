//! Writes steps that were recorded at a hold as lines for the test's own file.

use super::locator_edit::language_of;
use super::sources::Edit;
use crate::playwright::messages::StackFrame;
use crate::source::{line_start, mentions, statement_lines};
use footlight_protocol::code::Language;
use footlight_protocol::test::{ExportFormat, StepText};
use footlight_script::TestToExport;
use footlight_session::without_comments;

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

/// What is in reach at a statement, as far as indentation tells: its block so far, and what opens the blocks around.
fn scope_of(above: &str, indent: usize) -> String {
    let (mut scope, mut depth, mut is_in_header) = (Vec::new(), indent, false);
    for line in above.lines().rev().filter(|line| !line.trim().is_empty()) {
        let code = line.trim_start();
        let own = line.len() - code.len();
        let declares = own == depth
            && ["const ", "let ", "var "].iter().any(|word| code.starts_with(word))
            && !code.contains("=>");
        if depth == indent || own < depth || is_in_header || declares {
            scope.push(line);
        }
        if own < depth || (is_in_header && own == depth) {
            // Its parameters are on the lines above.
            is_in_header = code.starts_with(['}', ')']);
            depth = own;
        }
    }
    scope.join("\n")
}

/// Puts the code before the statement at a place. `tabs` are how many are open. An error says what is in the way.
pub fn insertion(
    text: String,
    code: &str,
    imports: &[String],
    place: &StackFrame,
    tabs: usize,
) -> Result<Edit, String> {
    let lines = statement_lines(&text, place.line);
    let start = line_start(&text, *lines.start());
    let statement = &text[start..line_start(&text, lines.end() + 1)];
    let first = statement.trim_start();
    let indent = &statement[..statement.len() - first.len()];

    let is_awaited = first.starts_with("await ") || first.lines().next().is_some_and(|line| line.contains("= await "));
    let above = without_comments(&text[..start]);
    let last = above.trim_end().rsplit('\n').next().unwrap_or_default();
    // Without semicolons, a statement can end in a bracket too. A body is told by its deeper indent.
    let is_deeper = last.len() - last.trim_start().len() < indent.len();
    let is_bare_body = last.ends_with("else") || last.ends_with("=>") || (last.ends_with(')') && is_deeper);
    let is_clause = ["def ", "elif ", "else", "except", "finally", "case "].iter().any(|word| first.starts_with(word));
    let fits = match language_of(&place.file) {
        Language::Python => !is_awaited && !is_clause && !indent.is_empty(),
        _ => is_awaited && !is_bare_body && !first.contains("=> await"),
    };
    if !fits {
        return Err("the steps cannot stand before that statement".to_owned());
    }
    let missing =
        imports.iter().find(|import| !text.lines().any(|line| line.trim_end() == *import)).map(String::as_str);
    if let Some(name) = missing.or(Some("expect").filter(|name| mentions(code, name) && !mentions(&text, name))) {
        return Err(format!("the steps need `{name}`, which the file lacks"));
    }

    let scope = scope_of(&above, indent.len()) + "\n" + statement;
    let candidates = [("page", &scope), ("this.page", &text), ("self.page", &text)];
    let (page, _) = candidates.iter().find(|(name, scope)| mentions(scope, name)).ok_or("no page is in reach there")?;
    if tabs > 1 && !mentions(statement, page) {
        return Err(format!("several tabs are open, and `{page}` may not be the one that the steps are for"));
    }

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

#[cfg(test)]
mod tests {
    use super::{StackFrame, insertion};

    /// Before the line with `HERE` in it.
    fn inserted(file: &str, text: &str, tabs: usize) -> Option<String> {
        let line = text.lines().position(|line| line.contains("HERE")).unwrap() + 1;
        let place = StackFrame { file: file.into(), line, function: None };
        insertion(text.to_owned(), "await page.a();", &[], &place, tabs).ok().map(|edit| edit.replacement)
    }

    #[test]
    fn steps_go_where_the_page_is_in_reach() {
        let in_step = "test('a', async ({\n  page,\n}) => {\n  await test.step('b', async () => {\n    await HERE();";
        assert_eq!(inserted("a.ts", in_step, 1).as_deref(), Some("    await page.a();\n"));
        let shared = "let page;\ntest('a', async () => {\n  await b()\n  await HERE()";
        assert_eq!(inserted("a.ts", shared, 1).as_deref(), Some("  await page.a();\n"));
        let method = "class A {\n  a(page) {\n    this.page = page;\n  }\n  async b() {\n    await HERE();";
        assert_eq!(inserted("a.ts", method, 1).as_deref(), Some("    await this.page.a();\n"));
    }

    #[test]
    fn steps_are_refused_where_they_would_change_the_meaning() {
        let opening = "test('a', async ({ page }) => {\n";
        for rest in [
            "});\ntest('b', async ({ admin }) => {\n  await HERE();",
            "  if (b) // Why\n    await HERE();",
            "  for (const b of c)\n    await HERE();",
            "  if (b) c();\n  else\n    await HERE();",
        ] {
            assert_eq!(inserted("a.ts", &format!("{opening}{rest}"), 1), None, "{rest}");
        }
        assert_eq!(inserted("a.ts", &format!("{opening}  await popup.HERE();"), 2), None);
        assert_eq!(inserted("a.py", "def test(page):\n    if a:\n        pass\n    elif page.HERE():", 1), None);
    }
}
