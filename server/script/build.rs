//! Bundles the snippet runtime.

use footlight_buildkit as kit;

fn main() -> std::process::ExitCode {
    kit::main(|| {
        kit::watch(&["server/script/runtime/src", "server/driver/engine/src", "server/driver/data"]);
        kit::bundle("runtime", &kit::out_dir())
    })
}
