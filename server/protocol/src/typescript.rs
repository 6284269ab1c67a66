//! Writes Rust types as TypeScript. `scripts/generate` puts the result in each package's `generated.ts`.

use std::any::TypeId;
use std::collections::{BTreeMap, HashSet};
use ts_rs::{Config, TS, TypeVisitor};

const HEADER: &str = "// Generated from Rust by scripts/generate. Do not edit.\n\n";

pub struct Declarations {
    config: Config,
    visited: HashSet<TypeId>,

    /// By name, each with the type that it is of.
    types: BTreeMap<String, (TypeId, String)>,
    tables: Vec<String>,
}

impl Default for Declarations {
    fn default() -> Self {
        Self {
            config: Config::new().with_large_int("number"),
            visited: HashSet::new(),
            types: BTreeMap::new(),
            tables: Vec::new(),
        }
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if !self.visited.insert(TypeId::of::<T>()) {
            return;
        }
        T::visit_generics(self);
        if T::output_path().is_some() {
            let (name, id) = (T::ident(&self.config), TypeId::of::<T::WithoutGenerics>());
            let text = format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&self.config));
            if let Some((known, _)) = self.types.insert(name.clone(), (id, text)) {
                assert_eq!(known, id, "two types are named {name}");
                return;
            }
        }
        T::visit_dependencies(self);
    }
}

impl Declarations {
    /// Declares the type and all that it refers to, and gives its name.
    pub fn add<T: TS + 'static>(&mut self) -> String {
        self.visit::<T>();
        T::name(&self.config)
    }

    /// Declares all that the type refers to, and gives its body.
    pub fn inline<T: TS + 'static>(&mut self) -> String {
        T::visit_dependencies(self);
        T::inline(&self.config)
    }

    /// An interface with a member for each name, which is given as that of a Rust variant.
    pub fn table(&mut self, name: &str, members: &[(&str, String)]) {
        let members: String = members.iter().map(|(name, body)| format!("{}: {body};\n", wire_name(name))).collect();
        self.tables.push(format!("export interface {name} {{\n{members}}}"));
    }

    pub fn code(&mut self, text: String) {
        self.tables.push(text);
    }

    pub fn finish(self) -> String {
        let all: Vec<_> = self.types.into_values().map(|(_, text)| text).chain(self.tables).collect();
        // A struct with no fields may be given more, such as a session's id.
        format!("{HEADER}{}\n", all.join("\n\n"))
            .replace("Record<string, never>", "object")
            .replace("Record<symbol, never>", "object")
    }
}

/// `GetTest` gives `getTest`.
pub fn wire_name(variant: &str) -> String {
    let (first, rest) = variant.split_at(1);
    first.to_lowercase() + rest
}

/// The whole protocol, for a client.
pub fn client_types() -> String {
    let mut declarations = Declarations::default();
    crate::methods::Request::declare(&mut declarations, "ConsoleMethods");
    crate::agent::AgentRequest::declare(&mut declarations, "AgentMethods");
    declarations.add::<crate::message::Event>();
    declarations.finish()
}
