//! What a piece of code declares and uses, as oxc reads it. Code that does not parse has an empty outline.

use oxc::allocator::Allocator;
use oxc::ast::ast::{Expression, Program, Statement};
use oxc::ast_visit::Visit;
use oxc::parser::{Parser, ParserReturn};
use oxc::semantic::SemanticBuilder;
use oxc::span::{GetSpan, SourceType};

/// The parser recurses, and one byte can open a level. A stack is only reserved until it is used.
const STACK_PER_BYTE: usize = 16 << 10;
const MIN_STACK: usize = 1 << 20;
const MAX_STACK: usize = 1 << 30;

#[derive(Debug, Default, PartialEq)]
pub struct Outline {
    /// The variables, functions, classes and imports at its top level.
    pub declared: Vec<String>,
    /// Those of them that are given the result of an `await`, in order.
    pub awaited: Vec<String>,
    /// The names that it takes from outside.
    pub used: Vec<String>,
    pub loads_modules: bool,
    /// The place of `await page.pause()` among its statements.
    pub pause: Option<usize>,
}

fn with_parsed<T: Send>(code: &str, read: impl FnOnce(ParserReturn) -> T + Send) -> Option<T> {
    let stack = (MIN_STACK + code.len() * STACK_PER_BYTE).min(MAX_STACK);
    let parse = || read(Parser::new(&Allocator::default(), code, SourceType::ts().with_module(true)).parse());
    std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(stack).spawn_scoped(scope, parse).ok()?.join().ok()
    })
}

/// The offset of the innermost statement that awaits something at this line and column, or else of the last one.
pub(crate) fn statement_start(code: &str, position: Option<(u32, u32)>) -> Option<usize> {
    struct Finder<'c> {
        code: &'c str,
        offset: u32,
        found: Option<u32>,
    }
    impl<'a> Visit<'a> for Finder<'_> {
        fn visit_statements(&mut self, statements: &oxc::allocator::Vec<'a, Statement<'a>>) {
            let Some(statement) = statements.iter().find(|it| it.span().end > self.offset) else { return };
            if statement.span().start <= self.offset && statement.span().source_text(self.code).contains("await") {
                self.found = Some(statement.span().start);
                self.visit_statement(statement);
            }
        }
    }

    let offset = position.and_then(|(line, column)| {
        let start: usize = code.split_inclusive('\n').take(line.checked_sub(1)? as usize).map(str::len).sum();
        Some(start + code[start..].char_indices().nth(column.checked_sub(1)? as usize)?.0)
    });
    let start = with_parsed(code, |parsed| {
        let mut finder = Finder { code, offset: offset.map_or(u32::MAX, |offset| offset as u32), found: None };
        finder.visit_program(&parsed.program);
        finder.found.or(parsed.program.body.last().map(|last| last.span().start))
    });
    Some(start?? as usize)
}

impl Outline {
    pub fn of(code: &str) -> Self {
        with_parsed(code, Self::read).unwrap_or_default()
    }

    fn read(parsed: ParserReturn) -> Self {
        let (program, modules) = (parsed.program, parsed.module_record);
        let scoping = SemanticBuilder::new().build(&program).semantic.into_scoping();
        let used: Vec<_> = scoping.root_unresolved_references().keys().map(ToString::to_string).collect();
        let imports = !modules.requested_modules.is_empty() || !modules.dynamic_imports.is_empty();
        let declared = scoping.iter_bindings_in(scoping.root_scope_id());
        Self {
            declared: declared.map(|symbol| scoping.symbol_name(symbol).to_owned()).collect(),
            awaited: awaited_names(&program),
            loads_modules: imports || used.iter().any(|name| name == "require"),
            used,
            pause: program.body.iter().position(is_pause),
        }
    }
}

fn awaited_names(program: &Program) -> Vec<String> {
    let mut names = Vec::new();
    for statement in &program.body {
        let Statement::VariableDeclaration(declaration) = statement else { continue };
        for declarator in &declaration.declarations {
            if matches!(declarator.init, Some(Expression::AwaitExpression(_))) {
                names.extend(declarator.id.get_binding_identifiers().iter().map(|it| it.name.to_string()));
            }
        }
    }
    names
}

fn is_pause(statement: &Statement) -> bool {
    let Statement::ExpressionStatement(statement) = statement else { return false };
    let Expression::AwaitExpression(awaited) = &statement.expression else { return false };
    let Expression::CallExpression(call) = &awaited.argument else { return false };
    let Expression::StaticMemberExpression(member) = &call.callee else { return false };
    let Expression::Identifier(object) = &member.object else { return false };
    member.property.name == "pause" && object.name.trim_end_matches(char::is_numeric) == "page"
}

#[cfg(test)]
mod tests {
    use super::Outline;

    #[test]
    fn only_top_level_names_are_declared() {
        let code = "const a = 1, { b: c } = await d;\nfunction e() { const f = 'let g'; }\nimport { h } from './h';";
        let mut outline = Outline::of(code);
        outline.declared.sort();
        assert_eq!(outline.declared, ["a", "c", "e", "h"]);
        assert_eq!(outline.awaited, ["c"]);
        assert_eq!(outline.used, ["d"]);
        assert!(outline.loads_modules);
    }

    #[test]
    fn text_that_looks_like_code_is_not_code() {
        let outline = Outline::of("log('import(a); await page.pause()') // require('b')");
        assert_eq!(outline, Outline { used: vec!["log".to_owned()], ..Outline::default() });
    }

    #[test]
    fn deep_nesting_does_not_end_the_process() {
        assert_eq!(Outline::of(&"(".repeat(20_000)), Outline::default());
    }
}
