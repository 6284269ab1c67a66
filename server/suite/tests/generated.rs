//! Each `generated.ts` must be what the Rust types give now. `scripts/generate` runs this to write them.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

fn formatted(root: &Path, path: &str, text: &str) -> String {
    let mut prettier = Command::new("node")
        .args(["node_modules/prettier/bin/prettier.cjs", "--stdin-filepath", path])
        .current_dir(root)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("Node starts");
    prettier.stdin.take().expect("it has an input").write_all(text.as_bytes()).expect("Prettier reads");
    let output = prettier.wait_with_output().expect("Prettier ends");
    assert!(output.status.success(), "{path} is not TypeScript");
    String::from_utf8(output.stdout).expect("it is text")
}

#[test]
fn the_generated_typescript_is_fresh() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    for (path, text) in [
        ("clients/typescript/src/generated.ts", footlight_protocol::typescript::client_types()),
        ("server/driver/engine/src/generated.ts", footlight_driver::engine_types()),
        ("server/script/runtime/src/generated.ts", footlight_script::runtime_types()),
        ("server/script/rewriter/src/generated.ts", footlight_script::rewriter_types()),
        ("server/suite/hook/src/generated.ts", footlight_suite::hook_types()),
    ] {
        let fresh = formatted(&root, path, &text);
        if std::fs::read_to_string(root.join(path)).is_ok_and(|stored| stored.replace('\r', "") == fresh) {
            continue;
        }
        assert!(std::env::var_os("FOOTLIGHT_GENERATE").is_some(), "{path} is stale. Run scripts/generate.");
        std::fs::write(root.join(path), fresh).unwrap();
    }
}
