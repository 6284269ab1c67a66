//! Builds the front end and the demo shop, for rust-embed to put in the binary.

use footlight_buildkit as kit;
use std::process::Command;

const WASM_TARGET: &str = "wasm32-unknown-unknown";

/// Trunk runs offline, and needs the very version of wasm-bindgen that the front end links.
fn require_tools() -> kit::Result {
    let lock = std::fs::read_to_string(kit::root().join("Cargo.lock"))?.replace('\r', "");
    let version = lock.split_once("name = \"wasm-bindgen\"\nversion = \"").and_then(|(_, rest)| rest.split('"').next());
    let version = version.unwrap_or_default();
    let says = |tool: &str, arguments: &[&str]| {
        let output = Command::new(tool).args(arguments).output().ok().filter(|output| output.status.success());
        output.map(|output| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    };
    let missing = |tool: &str, remedy: &str| {
        let remedy = format!("Run `{remedy}`, or build with scripts/run in a checkout, which installs it.");
        Err(kit::BuildError::MissingTool { tool: tool.to_owned(), remedy })
    };
    let target = says("rustc", &["--print", "target-libdir", "--target", WASM_TARGET]);
    if says("trunk", &["--version"]).is_none() {
        return missing("trunk", "cargo install --locked trunk");
    }
    if says("wasm-bindgen", &["--version"]).is_none_or(|said| said.split(' ').nth(1) != Some(version)) {
        return missing(
            &format!("wasm-bindgen {version}"),
            &format!("cargo install wasm-bindgen-cli --version {version}"),
        );
    }
    if target.is_none_or(|folder| !std::path::Path::new(&folder).is_dir()) {
        return missing(WASM_TARGET, &format!("rustup target add {WASM_TARGET}"));
    }
    Ok(())
}

/// Windows gives the main thread, on which the server runs, an eighth of the stack that Linux and macOS do.
fn widen_stack() {
    const BYTES: usize = 8 << 20;
    let target = std::env::var("TARGET").unwrap_or_default();
    if target.ends_with("windows-msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:{BYTES}");
    } else if target.contains("windows") {
        println!("cargo::rustc-link-arg-bins=-Wl,--stack,{BYTES}");
    }
}

fn main() -> std::process::ExitCode {
    widen_stack();
    kit::main(|| {
        kit::watch(&["frontend", "style", "assets", "server/protocol", "Trunk.toml", "Cargo.lock"]);
        require_tools()?;
        kit::bundle("shop", &kit::out_dir())?;

        let mut trunk = Command::new("trunk");
        trunk.arg("build").arg("--dist").arg(kit::out_dir().join("ui")).current_dir(kit::root());
        // What Cargo tells a build script is about the server's build, not the front end's.
        for name in ["CARGO_ENCODED_RUSTFLAGS", "RUSTC_WORKSPACE_WRAPPER", "NO_COLOR"] {
            trunk.env_remove(name);
        }
        // A folder of its own, or Trunk would wait for the lock that this build holds.
        let target = kit::out_dir().ancestors().nth(4).map(|target| target.join("ui")).unwrap_or_default();
        kit::run(trunk.env("CARGO_TARGET_DIR", target), "Run `cargo install --locked trunk`.")?;
        kit::bundle("ui", &kit::out_dir())?;
        kit::bundle("compressed-ui", &kit::out_dir())
    })
}
