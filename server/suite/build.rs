//! Bundles the hook that goes into the user's own Playwright.

use footlight_buildkit as kit;

fn main() -> std::process::ExitCode {
    kit::main(|| {
        kit::watch(&["server/suite/hook/src"]);
        kit::bundle("hook", &kit::out_dir())
    })
}
