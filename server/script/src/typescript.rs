//! The `generated.ts` of the runtime and of the rewriter.

use crate::assist::Located;
use crate::host::Call;
use crate::plugins::Manifest;
use crate::rewrite::{Problem, RewriteRequest};
use crate::wire::{
    AssistedMessage, CallMessage, ConsoleMessage, DoneMessage, EndMessage, EntrySettings, Job, ToRuntime,
};
use footlight_protocol::inspect::Completions;
use footlight_protocol::locator_methods;
use footlight_protocol::typescript::Declarations;

pub fn runtime_types() -> String {
    let mut declarations = Declarations::default();
    declarations.add::<(ToRuntime, EntrySettings, Job)>();
    declarations.add::<(CallMessage, EndMessage, ConsoleMessage, DoneMessage, AssistedMessage)>();
    declarations.add::<(Located, Completions, Manifest, footlight_protocol::panels::ActiveRoute)>();
    Call::declare(&mut declarations);
    locator_methods::declare_names(&mut declarations);
    declarations.finish()
}

pub fn rewriter_types() -> String {
    let mut declarations = Declarations::default();
    declarations.add::<(RewriteRequest, Problem)>();
    locator_methods::declare_table(&mut declarations);
    declarations.finish()
}
