//! Tells the commonest entry: calls whose arguments are written out, such as `await page.getByText('Pay').click()`.
//! One that parses has no types, no declarations and no error left for a checker to find, so it runs as it was typed.

use oxc::allocator::Allocator;
use oxc::ast::ast::{Expression, ObjectPropertyKind, PropertyKey, Statement};
use oxc::parser::Parser;
use oxc::span::{GetSpan, SourceType};
use oxc::syntax::keyword::is_reserved_keyword;

/// The entry up to the end of its expression, if it is of that kind.
pub fn plain_call(source: &str) -> Option<&str> {
    // QuickJS counts columns in bytes, `<` may open type arguments, and strict mode forbids some escapes.
    if source.bytes().any(|byte| !byte.is_ascii() || matches!(byte, b'<' | b'\\' | b'\r')) {
        return None;
    }
    let allocator = Allocator::default();
    let parsed = Parser::new(&allocator, source, SourceType::mjs()).parse();
    let program = parsed.program;
    let [Statement::ExpressionStatement(statement)] = program.body.as_slice() else { return None };
    let is_alone = program.directives.is_empty() && program.hashbang.is_none() && !parsed.diagnostics.has_errors();
    source.get(..statement.expression.span().end as usize).filter(|_| is_alone && is_plain(&statement.expression))
}

fn is_plain(expression: &Expression) -> bool {
    match expression {
        Expression::AwaitExpression(it) => is_plain(&it.argument),
        Expression::StaticMemberExpression(it) => is_plain(&it.object),
        Expression::CallExpression(it) => {
            // With a space after the bracket, QuickJS would place the call's error at its argument, not at its name.
            let inside = it.arguments.first().map_or(it.span.end - 1, |first| first.span().start);
            inside == it.callee.span().end + 1
                && is_plain(&it.callee)
                && it.arguments.iter().all(|it| it.as_expression().is_some_and(is_plain))
        }
        Expression::ArrayExpression(it) => it.elements.iter().all(|it| it.as_expression().is_some_and(is_plain)),
        Expression::ObjectExpression(it) => it.properties.iter().all(|property| {
            let ObjectPropertyKind::ObjectProperty(property) = property else { return false };
            matches!(&property.key, PropertyKey::StaticIdentifier(key) if key.name != "__proto__")
                && is_plain(&property.value)
        }),
        // What `require` names is loaded before the entry starts.
        Expression::Identifier(it) => it.name != "require" && !is_reserved_keyword(&it.name),
        Expression::NumericLiteral(it) => it.raw.is_some_and(|raw| raw == "0" || !raw.starts_with('0')),
        Expression::StringLiteral(_) | Expression::BooleanLiteral(_) | Expression::RegExpLiteral(_) => true,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::plain_call;

    #[test]
    fn takes_calls_with_their_arguments_written_out() {
        let call = "// why\nawait expect(page.getByRole('row', { name: /a/i }).nth(0))\n  .toHaveText(['a', total])";
        assert_eq!(plain_call(&format!("{call}; // done")), Some(call));
    }

    #[test]
    fn leaves_what_must_be_checked_or_rewritten() {
        let types = ["f<T>(x)", "f(x!)", "f(x as T)"];
        let statements = ["f(); g()", "let a", "'use strict'; f()", "#!/bin/node\nf()", "f()); (g()", "f("];
        let strict = ["f(010)", "f('\\01')", "static.f()", "f({ __proto__: a, __proto__: b })", "f({ a = 1 })"];
        let others = ["require('./a')", "import('./a')", "f(() => 1)", "f({ a() {} })", "f(...a)", "f('é')", "f( a)"];
        for source in [&types[..], &statements, &strict, &others].concat() {
            assert_eq!(plain_call(source), None, "{source}");
        }
    }
}
