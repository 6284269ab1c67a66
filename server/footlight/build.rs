//! Builds the front end and the demo shop, for rust-embed to put in the binary.

use footlight_buildkit as kit;
use std::process::Command;

const GET_TOOLS: &str = "Use scripts/run in a checkout, or: rustup target add wasm32-unknown-unknown && \
    cargo install --locked trunk wasm-bindgen-cli";

fn main() -> std::process::ExitCode {
    kit::main(|| {
        kit::watch(&["frontend", "style", "assets", "server/protocol", "Trunk.toml", "Cargo.lock"]);
        let (ui, shop) = (kit::out_dir().join("ui"), kit::out_dir().join("shop"));
        let _ = std::fs::remove_dir_all(&shop);
        kit::bundle("shop", &shop)?;

        let mut trunk = Command::new("trunk");
        trunk.arg("build").arg("--dist").arg(&ui).current_dir(kit::root());
        // What Cargo tells a build script is about the server's build, not the front end's.
        for name in ["CARGO_ENCODED_RUSTFLAGS", "RUSTC_WORKSPACE_WRAPPER", "NO_COLOR"] {
            trunk.env_remove(name);
        }
        // A folder of its own, or Trunk would wait for the lock that this build holds.
        let target = kit::out_dir().ancestors().nth(4).map(|target| target.join("ui")).unwrap_or_default();
        kit::run(trunk.env("CARGO_TARGET_DIR", target), GET_TOOLS)?;
        kit::bundle("ui", &ui)
    })
}
