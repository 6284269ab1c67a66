//! Turns a console entry into the function that the runtime calls `Entry`.

use super::module::{dependencies, module_keywords, overwrite};
use footlight_protocol::{ErrorCode, Failure};
use oxc::allocator::Allocator;
use oxc::ast::ast::{ImportDeclaration, ImportDeclarationSpecifier, Program, Statement};
use oxc::codegen::{Codegen, CodegenOptions, CommentOptions};
use oxc::diagnostics::{Diagnostics, OxcDiagnostic};
use oxc::parser::Parser;
use oxc::semantic::SemanticBuilder;
use oxc::span::{SourceType, Span};
use oxc::transformer::{TransformOptions, Transformer};
use serde_json::json;
use std::path::Path;

pub struct Compiled {
    pub function: String,
    /// The specifiers that it loads.
    pub dependencies: Vec<String>,
    pub positions: Positions,
}

/// From a line and column of the function to those of the user's text, all counted from 0.
#[derive(Debug, PartialEq)]
pub struct Positions(Vec<((u32, u32), (u32, u32))>);

impl Positions {
    /// Takes and gives positions counted from 1. The function's first line is its prelude.
    pub fn original(&self, line: u32, column: u32) -> Option<(u32, u32)> {
        let wanted = (line.checked_sub(2)?, column.saturating_sub(1));
        let (_, (line, column)) = self.0.get(self.0.partition_point(|(from, _)| *from <= wanted).saturating_sub(1))?;
        Some((line + 1, column + 1))
    }
}

pub fn parses(source: &str) -> bool {
    !Parser::new(&Allocator::default(), source, SourceType::ts().with_module(true)).parse().diagnostics.has_errors()
}

pub fn compile(source: &str) -> Result<Compiled, Failure> {
    compile_expression(source).map_or_else(|| compile_any(source), Ok)
}

/// Most entries are one expression with no types, which needs neither the transformer nor a second look at its names.
fn compile_expression(source: &str) -> Option<Compiled> {
    // `f<T>(x)` is JavaScript too, with another meaning.
    if source.contains('<') {
        return None;
    }
    let allocator = Allocator::default();
    let parsed = Parser::new(&allocator, source, SourceType::mjs()).parse();
    let program = parsed.program;
    let is_plain = matches!(program.body.as_slice(), [Statement::ExpressionStatement(_)])
        && program.directives.is_empty()
        && program.hashbang.is_none()
        && !source.contains("import")
        && !source.contains("require")
        && !parsed.diagnostics.has_errors()
        && !SemanticBuilder::new().with_check_syntax_error(true).build(&program).diagnostics.has_errors();
    let (code, positions) = is_plain.then(|| print(&program))?;
    let function = entry_function(&format!(";return[(\n{})]\n", code.strip_suffix(";\n")?));
    Some(Compiled { function, dependencies: Vec::new(), positions })
}

fn compile_any(source: &str) -> Result<Compiled, Failure> {
    let Script { code, positions, has_value } = strip_types(source, true)?;
    let (function, dependencies) = wrap(&code, has_value);
    Ok(Compiled { function, dependencies, positions })
}

pub(super) struct Script {
    pub code: String,
    pub positions: Positions,
    has_value: bool,
}

pub(super) fn strip_types(source: &str, is_entry: bool) -> Result<Script, Failure> {
    let allocator = Allocator::default();
    let check =
        |diagnostics: Diagnostics| diagnostics.errors().next().map_or(Ok(()), |error| Err(syntax_error(source, error)));

    let parsed = Parser::new(&allocator, source, SourceType::ts().with_module(true)).parse();
    check(parsed.diagnostics)?;
    let mut program = parsed.program;
    let has_value = last_expression(&program).is_some();
    let analysed = SemanticBuilder::new().with_check_syntax_error(true).with_enum_eval(true).build(&program);
    check(analysed.diagnostics)?;
    let scoping = analysed.semantic.into_scoping();
    let mut transform = TransformOptions::default();
    // An entry that only imports has no use for its names yet, but the next one has. Elsewhere an unused one may be a type.
    transform.typescript.only_remove_type_imports =
        is_entry && program.body.iter().all(|it| matches!(it, Statement::ImportDeclaration(_)));
    let transformer = Transformer::new(&allocator, Path::new("entry.ts"), &transform);
    check(transformer.build_with_scoping(scoping, &mut program).diagnostics)?;

    let (code, positions) = print(&program);
    Ok(Script { code, positions, has_value })
}

fn print(program: &Program) -> (String, Positions) {
    let options = CodegenOptions {
        comments: CommentOptions::disabled(),
        source_map_path: Some("entry.ts".into()),
        ..Default::default()
    };
    let printed = Codegen::new().with_options(options).build(program);
    let tokens = printed.map.iter().flat_map(|map| map.get_tokens());
    let pairs = tokens.map(|it| ((it.get_dst_line(), it.get_dst_col()), (it.get_src_line(), it.get_src_col())));
    let positions = Positions(pairs.collect());
    (printed.code, positions)
}

/// An entry that is only a string parses as a directive.
fn last_expression(program: &Program) -> Option<Span> {
    let counts = |statement: &&Statement| {
        !matches!(statement, Statement::EmptyStatement(_)) && !statement.is_module_declaration()
    };
    match program.body.iter().rfind(counts) {
        Some(Statement::ExpressionStatement(statement)) => Some(statement.span),
        Some(_) => None,
        None => program.directives.last().map(|directive| directive.span),
    }
}

/// Wraps plain JavaScript. No edit moves any code to another line or column, so the source map stays true.
fn wrap(script: &str, has_value: bool) -> (String, Vec<String>) {
    let allocator = Allocator::default();
    let parsed = Parser::new(&allocator, script, SourceType::mjs()).parse();
    let program = parsed.program;
    let mut prelude = String::new();
    let mut body = script.to_owned();
    let scoping = SemanticBuilder::new().build(&program).semantic.into_scoping();
    for symbol in scoping.iter_bindings_in(scoping.root_scope_id()) {
        let name = scoping.symbol_name(symbol);
        prelude.push_str(&format!("__keep({},()=>{name},__value=>{{{name}=__value}});", json!(name)));
    }
    let dependencies = dependencies(&program, &parsed.module_record);
    for import in &parsed.module_record.dynamic_imports {
        overwrite(&mut body, Span::sized(import.span.start, 6), "$load_");
    }
    if !parsed.module_record.dynamic_imports.is_empty() {
        prelude.push_str("const $load_=async name=>(await __load.prepare([name]),__load(name));");
    }
    if dependencies.iter().any(|name| !name.starts_with("@playwright/") && !name.starts_with("playwright")) {
        prelude.push_str(&format!("await __load.prepare({});", json!(dependencies)));
    }
    for statement in program.body.iter().filter(|statement| statement.is_module_declaration()) {
        if let Statement::ImportDeclaration(import) = statement {
            prelude.push_str(&load(import));
        }
        overwrite(&mut body, module_keywords(statement, script), "");
    }

    let mut body = format!("\n{body}");
    if let Some(span) = last_expression(&program).filter(|_| has_value) {
        // With the line break in front, `span.start` is now the break before the statement and `span.end` its semicolon.
        body.replace_range(span.end as usize..=span.end as usize, ")]");
        body.insert_str(span.start as usize, ";return[(");
    }
    (entry_function(&(prelude + &body)), dependencies)
}

fn entry_function(body: &str) -> String {
    format!("(async(__keep,__load)=>{{{body}\n}})")
}

fn load(import: &ImportDeclaration) -> String {
    let module = format!("__load({})", json!(import.source.value.as_str()));
    let bind = |specifier: &ImportDeclarationSpecifier| match specifier {
        ImportDeclarationSpecifier::ImportSpecifier(it) => {
            format!("const {}={module}[{}];", it.local.name, json!(it.imported.name().as_str()))
        }
        ImportDeclarationSpecifier::ImportDefaultSpecifier(it) => {
            format!("const {}={module}.default??{module};", it.local.name)
        }
        ImportDeclarationSpecifier::ImportNamespaceSpecifier(it) => format!("const {}={module};", it.local.name),
    };
    import.specifiers.iter().flatten().map(bind).fold(format!("{module};"), |all, each| all + &each)
}

fn syntax_error(source: &str, error: &OxcDiagnostic) -> Failure {
    let label =
        error.labels.iter().find(|label| label.primary()).or(error.labels.iter().max_by_key(|label| label.offset()));
    let offset = label.map_or(0, |label| label.offset() as usize);
    let before = &source[..source.floor_char_boundary(offset)];
    let line = before.split('\n').count();
    let column = before.rsplit('\n').next().unwrap_or_default().encode_utf16().count() + 1;
    syntax_error_at(&error.message, line, column)
}

pub fn syntax_error_at(message: &str, line: usize, column: usize) -> Failure {
    let message = format!("SyntaxError: {} (line {line}, column {column})", message.trim_end_matches('.'));
    Failure::new(ErrorCode::SyntaxError, message).with(|details| {
        details.line = Some(line);
        details.column = Some(column);
    })
}

#[cfg(test)]
mod tests {
    use super::{compile_any, compile_expression};

    #[test]
    fn the_short_way_gives_what_the_long_way_does() {
        for source in [
            "page.title()",
            "// why\n  await page.getByRole('link', { name: `é${1}` })\n    .click(); // done",
            "({ a: 1 })",
            "(function named() { let inner = 1; })",
            "page.evaluate(() => { class A { b = 1; } return new A(); })",
            "count = 1, count++",
        ] {
            let parts = |it: super::Compiled| (it.function, it.positions, it.dependencies);
            assert_eq!(compile_expression(source).map(parts), compile_any(source).ok().map(parts), "{source}");
        }
    }

    #[test]
    fn the_short_way_leaves_what_is_not_plain() {
        for source in ["f<T>(x)", "x!.y", "'text'", "a; b", "let a", "import('./a')", "require('./a')", "010", "f("] {
            assert!(compile_expression(source).is_none(), "{source}");
        }
    }
}
