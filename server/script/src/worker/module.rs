//! Turns a file of the user's project into the function that the runtime calls `ModuleFunction`.
//!
//! Its imports are getters on a `with` scope. They so stay live through cycles, and no code moves from its place.

use super::compile::{Compiled, Script, strip_types};
use footlight_protocol::{ErrorCode, Failure};
use oxc::allocator::Allocator;
use oxc::ast::ast::{Argument, CallExpression, Expression, ImportExpression, Program, Statement};
use oxc::ast_visit::{Visit, walk};
use oxc::parser::Parser;
use oxc::span::{GetSpan, SourceType, Span};
use oxc::syntax::module_record::{
    ExportEntry, ExportExportName, ExportImportName, ExportLocalName, ImportImportName, ModuleRecord,
};
use serde_json::json;

const DEFAULT: &str = "$default";

pub fn compile_module(source: &str) -> Result<Compiled, Failure> {
    let Script { code, positions, .. } = strip_types(source, false)?;
    let allocator = Allocator::default();
    let parsed = Parser::new(&allocator, &code, SourceType::mjs()).parse();
    let (program, record) = (&parsed.program, &parsed.module_record);
    let (mut body, mut prelude) = (code.clone(), String::new());

    let mut default_name = DEFAULT;
    for statement in program.body.iter().filter(|statement| statement.is_module_declaration()) {
        let mut replacement = "";
        if let Statement::ExportDefaultDeclaration(export) = statement {
            let is_declaration = export.declaration.as_expression().is_none();
            let entry = record.local_export_entries.iter().find(|entry| entry.export_name.is_default());
            match entry.and_then(local_name).filter(|_| is_declaration) {
                Some(name) => default_name = name,
                None => replacement = "var $default =",
            }
        }
        overwrite(&mut body, module_keywords(statement, &code), replacement);
    }
    record.import_metas.iter().for_each(|span| overwrite(&mut body, *span, "$importMeta"));
    record.dynamic_imports.iter().for_each(|it| overwrite(&mut body, Span::sized(it.span.start, 6), "$load_"));

    for entry in &record.local_export_entries {
        let local = if entry.export_name.is_default() { Some(default_name) } else { local_name(entry) };
        let local =
            local.ok_or_else(|| Failure::new(ErrorCode::NotSupported, "This form of export is not supported."))?;
        prelude.push_str(&format!("__link.export({},()=>{local});", json!(exported_name(entry))));
    }
    prelude.push_str(&links(record));
    let function =
        format!("(function(__scope,__link){{with(__scope)(function(){{\"use strict\";{prelude}\n{body}\n}})()}})");
    Ok(Compiled { function, dependencies: dependencies(program, record), positions })
}

fn local_name<'a>(entry: &ExportEntry<'a>) -> Option<&'a str> {
    match &entry.local_name {
        ExportLocalName::Name(it) | ExportLocalName::Default(it) => Some(it.name.as_str()),
        ExportLocalName::Null => None,
    }
}

fn exported_name<'a>(entry: &ExportEntry<'a>) -> &'a str {
    match &entry.export_name {
        ExportExportName::Name(it) => it.name.as_str(),
        _ => "default",
    }
}

/// The imports and re-exports, in the order of the source.
fn links(record: &ModuleRecord) -> String {
    let mut requests: Vec<_> = record
        .requested_modules
        .iter()
        .map(|(name, uses)| (uses.first().map(|it| it.span.start), name.as_str()))
        .collect();
    requests.sort_by_key(|(start, _)| *start);
    let link = |&(_, specifier): &(Option<u32>, &str)| {
        let imports =
            record.import_entries.iter().filter(|entry| entry.module_request.name.as_str() == specifier).map(|entry| {
                let imported = match &entry.import_name {
                    ImportImportName::Name(it) => it.name.as_str(),
                    ImportImportName::NamespaceObject => "*",
                    ImportImportName::Default(_) => "default",
                };
                [entry.local_name.name.as_str(), imported]
            });
        let is_from_it =
            |entry: &&ExportEntry| entry.module_request.as_ref().is_some_and(|it| it.name.as_str() == specifier);
        let passed_on = record.indirect_export_entries.iter().filter(is_from_it).map(|entry| {
            // For `import a from './a'; export { a }` oxc gives the local name where `default` is meant.
            let is_default =
                |span| record.import_entries.iter().any(|it| it.import_name.is_default() && it.local_name.span == span);
            let imported = match &entry.import_name {
                ExportImportName::Name(it) if is_default(it.span) => "default",
                ExportImportName::Name(it) => it.name.as_str(),
                _ => "*",
            };
            [exported_name(entry), imported]
        });
        let (name, passed_on) = (json!(specifier), passed_on.collect::<Vec<_>>());
        let mut code = format!("__link.import({name},{});", json!(imports.collect::<Vec<_>>()));
        code.extend((!passed_on.is_empty()).then(|| format!("__link.reexport({name},{});", json!(passed_on))));
        code.extend(
            record.star_export_entries.iter().find(is_from_it).map(|_| format!("__link.reexport({name},null);")),
        );
        code
    };
    requests.iter().map(link).collect()
}

/// The part of an import or export statement that a script may not have.
pub(super) fn module_keywords(statement: &Statement, code: &str) -> Span {
    let span = statement.span();
    let text = span.source_text(code);
    let length = match statement {
        Statement::ImportDeclaration(_) => text.len(),
        Statement::ExportDefaultDeclaration(_) => "export default".len(),
        _ if text.starts_with("export {") || text.starts_with("export *") => text.len(),
        _ => "export".len(),
    };
    Span::sized(span.start, length as u32)
}

/// Writes over a span, and fills the rest of it with blanks.
pub(super) fn overwrite(code: &mut String, span: Span, text: &str) {
    let range = span.start as usize..span.end as usize;
    let blanks = code[range.clone()].bytes().skip(text.len()).map(|byte| if byte == b'\n' { '\n' } else { ' ' });
    let filled: String = text.chars().chain(blanks).collect();
    code.replace_range(range, &filled);
}

/// Every specifier that is written out in an import, an export, `import()` or `require()`.
pub(super) fn dependencies(program: &Program, record: &ModuleRecord) -> Vec<String> {
    struct Finder(Vec<String>);
    impl<'a> Visit<'a> for Finder {
        fn visit_import_expression(&mut self, import: &ImportExpression<'a>) {
            if let Expression::StringLiteral(name) = &import.source {
                self.0.push(name.value.to_string());
            }
        }

        fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
            if let (true, Some(Argument::StringLiteral(name))) =
                (call.callee.is_specific_id("require"), call.arguments.first())
            {
                self.0.push(name.value.to_string());
            }
            walk::walk_call_expression(self, call);
        }
    }
    let mut finder = Finder(record.requested_modules.keys().map(ToString::to_string).collect());
    if !record.dynamic_imports.is_empty() || program.source_text.contains("require") {
        finder.visit_program(program);
    }
    finder.0
}
