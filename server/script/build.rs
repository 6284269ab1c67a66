//! Bundles the snippet runtime.

use footlight_buildkit as kit;

fn main() -> std::process::ExitCode {
    kit::main(|| {
        kit::watch(&[
            "server/script/runtime/src",
            "server/driver/engine/src",
            "server/driver/data",
            "server/script/rewriter/src",
        ]);
        kit::bundle("rewriter", &kit::out_dir())?;
        kit::bundle("runtime", &kit::out_dir())
    })
}
