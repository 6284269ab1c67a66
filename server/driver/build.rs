//! Bundles the page engine.

use footlight_buildkit as kit;

fn main() -> std::process::ExitCode {
    kit::main(|| {
        kit::watch(&["server/driver/engine/src"]);
        kit::bundle("engine", &kit::out_dir())
    })
}
