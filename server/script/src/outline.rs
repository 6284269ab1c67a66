//! What a piece of code declares and uses, as oxc reads it. Code that does not parse has an empty outline.


use oxc::allocator::Allocator;
use oxc::ast::ast::{Expression, Program, Statement};
use oxc::parser::Parser;
use oxc::semantic::SemanticBuilder;
use oxc::span::SourceType;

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

impl Outline {
    pub fn of(code: &str) -> Self {
        let stack = (MIN_STACK + code.len() * STACK_PER_BYTE).min(MAX_STACK);
        std::thread::scope(|scope| {
            let reader = std::thread::Builder::new().stack_size(stack).spawn_scoped(scope, || Self::read(code));
            reader.ok()?.join().ok()
        })
        .unwrap_or_default()
    }

    fn read(code: &str) -> Self {
        let allocator = Allocator::default();
        let parsed = Parser::new(&allocator, code, SourceType::ts().with_module(true)).parse();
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
