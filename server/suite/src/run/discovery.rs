//! Finds the files that may be specs, and puts them in Playwright's order.

use crate::files::{is_markdown, is_skipped_folder};
use footlight_script::Project;
use std::path::{Path, PathBuf};

pub const SCRIPT_EXTENSIONS: [&str; 6] = ["ts", "js", "mts", "mjs", "cts", "cjs"];
/// They are found so that they are refused by name, and not passed over.
const JSX_EXTENSIONS: [&str; 2] = ["tsx", "jsx"];
/// As a dictionary sorts them, and before digits and letters.
const PUNCTUATION: &str = " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$";

fn has_extension(path: &Path, among: &[&str]) -> bool {
    path.extension().is_some_and(|extension| among.iter().any(|known| extension == *known))
}

pub fn is_script(path: &Path) -> bool {
    has_extension(path, &SCRIPT_EXTENSIONS)
}

/// All of a folder that the config names is searched. Elsewhere, hidden and generated folders are not.
pub fn candidates_under(root: &Path, project: &Project) -> Vec<PathBuf> {
    let is_searched_whole = project.names_test_dir;
    let is_folder = |entry: &ignore::DirEntry| entry.file_type().is_some_and(|kind| kind.is_dir());
    let mut walk = ignore::WalkBuilder::new(root);
    walk.standard_filters(false).require_git(false).git_ignore(project.respect_git_ignore);
    walk.filter_entry(move |entry| match entry.file_name().to_string_lossy().as_ref() {
        "node_modules" | ".git" => false,
        // Such as the `._cart.spec.ts` that macOS leaves on a shared disk.
        name if !is_folder(entry) => !name.starts_with('.'),
        name => is_searched_whole || !is_skipped_folder(name),
    });
    let files = walk.build().flatten().filter(|entry| !is_folder(entry)).map(ignore::DirEntry::into_path);
    // A loose pattern also fits the pictures in `cart.spec.ts-snapshots`.
    files.filter(|path| is_script(path) || has_extension(path, &JSX_EXTENSIONS) || is_markdown(path)).collect()
}

/// Suites that run on one worker lean on this order.
pub fn sort_as_dictionary(files: &mut [PathBuf]) {
    let weight = |letter: char| PUNCTUATION.find(letter).unwrap_or(PUNCTUATION.len() + letter as usize);
    let weights = |name: &std::ffi::OsStr| name.to_string_lossy().to_lowercase().chars().map(weight).collect();
    files.sort_by_cached_key(|path| (path.iter().map(weights).collect::<Vec<Vec<_>>>(), path.clone()));
}
