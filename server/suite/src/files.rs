//! Finds and reads the tests of a project.

use crate::markdown::{Document, MAX_STEPS, TOO_DEEP};
use footlight_protocol::{ErrorCode, Failure};
use footlight_session::{Result, read_text};
use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

const SKIPPED_FOLDERS: &[&str] =
    &["node_modules", "target", "__pycache__", "venv", "test-results", "playwright-report"];
pub const SCRIPT_EXTENSIONS: [&str; 6] = ["ts", "js", "mts", "mjs", "cts", "cjs"];
const TEST_FOLDERS: &[&str] = &["test", "tests", "e2e", "spec", "specs"];
const LARGEST_FILE: u64 = 16 << 20;
const BOM: &str = "\u{feff}";

/// Every file under a folder, those among tests first. Hidden ones are left out, and links to folders are not followed.
pub fn files_under(root: &Path, heeds_gitignore: bool) -> impl Iterator<Item = PathBuf> + use<> {
    let is_folder = |entry: &ignore::DirEntry| entry.file_type().is_some_and(|kind| kind.is_dir());
    let order = |name: &OsStr| (!TEST_FOLDERS.iter().any(|folder| name == *folder), name.to_owned());
    let mut walk = ignore::WalkBuilder::new(root);
    walk.standard_filters(false).hidden(true).require_git(false).git_ignore(heeds_gitignore);
    walk.filter_entry(move |entry| !is_folder(entry) || !SKIPPED_FOLDERS.iter().any(|name| entry.file_name() == *name));
    walk.sort_by_file_name(move |one, other| order(one).cmp(&order(other)));
    walk.build().flatten().filter(move |entry| !is_folder(entry)).map(ignore::DirEntry::into_path)
}

pub fn is_script(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| SCRIPT_EXTENSIONS.iter().chain(&["tsx", "jsx"]).any(|known| extension == *known))
}

pub fn is_markdown(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("md"))
}

#[derive(PartialEq)]
pub enum MarkdownKind {
    Test,
    /// It lies among tests and has a list, but nothing says that it is meant to be run.
    Unmarked,
    Other,
}

/// Tells a test from a page of documentation. `is_chosen` says that the user has named `root` as a folder of tests.
pub fn markdown_kind(path: &Path, root: &Path, is_chosen: bool) -> MarkdownKind {
    const OWN_KEYS: &[&str] = &["baseUrl:", "baseURL:", "base_url:", "base-url:", "secrets:", "flutter:"];
    const PLAYWRIGHT_SIGNS: &[&str] = &["page.", "context.", "request.", "expect(", "getBy", "locator(", "await "];
    if !is_markdown(path) {
        return MarkdownKind::Other;
    }
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_named_so = stem.ends_with(".test") || stem.ends_with(".spec");
    let is_placed_so = is_chosen
        || path.strip_prefix(root).unwrap_or(path).iter().any(|part| TEST_FOLDERS.iter().any(|name| part == *name));
    let is_notice = stem.eq_ignore_ascii_case("readme")
        || (stem.len() > 4 && stem.chars().all(|it| it.is_ascii_uppercase() || it == '_'));
    // One that cannot be read is taken up, so that its error is seen.
    let Ok(text) = read(path) else {
        return if is_named_so || is_placed_so { MarkdownKind::Test } else { MarkdownKind::Other };
    };
    let front_matter = text.trim_start().strip_prefix("---").unwrap_or_default().lines().skip(1);
    let front_matter: Vec<_> = front_matter.take_while(|line| line.trim() != "---").collect();
    let is_format = |line: &&str| line.strip_prefix("format:").is_some_and(|it| it.trim().parse::<u32>().is_ok());
    if is_named_so || front_matter.iter().any(is_format) {
        return MarkdownKind::Test;
    }
    if !is_placed_so || is_notice {
        return MarkdownKind::Other;
    }
    let has_own_key = front_matter.iter().any(|line| OWN_KEYS.iter().any(|key| line.starts_with(key)));
    let is_playwright = |code: &str| PLAYWRIGHT_SIGNS.iter().any(|sign| code.contains(sign));
    let has_code = match Document::parse(&text) {
        Ok(document) if document.steps.is_empty() => return MarkdownKind::Other,
        Ok(document) => document.steps.iter().any(|step| is_playwright(&step.text.code)),
        Err(_) => is_playwright(&text),
    };
    if has_own_key || has_code { MarkdownKind::Test } else { MarkdownKind::Unmarked }
}

/// As the user would write it: from the project folder, with forward slashes.
pub fn shown(path: &Path, project: &Path) -> String {
    path.strip_prefix(project).unwrap_or(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

fn read(path: &Path) -> Result<String> {
    if path.metadata().is_ok_and(|file| file.len() > LARGEST_FILE) {
        let message = format!("{}: a test's file may have at most {} MB.", path.display(), LARGEST_FILE >> 20);
        return Err(Failure::over_limit(message));
    }
    read_text(path)
}

pub fn load(path: &Path, project: &Path) -> Result<Document> {
    // The mark is kept for saving, and reading the text takes it off.
    let mut start = [0; 3];
    let has_bom = File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == BOM.as_bytes();
    let document =
        Document::parse(&format!("{}{}", if has_bom { BOM } else { "" }, read(path)?)).map_err(|unclear| {
            let code = if unclear.cause == TOO_DEEP { ErrorCode::LimitExceeded } else { ErrorCode::InvalidRequest };
            Failure::new(code, format!("{}:{unclear}.", shown(path, project)))
                .with(|details| details.line = Some(unclear.line))
        })?;
    if document.steps.len() > MAX_STEPS {
        let message = format!("{}: a test has at most {MAX_STEPS} steps.", shown(path, project));
        return Err(Failure::over_limit(message));
    }
    Ok(document)
}

pub fn name_of(document: &Document, path: Option<&Path>) -> String {
    let stem = path.and_then(Path::file_stem).map(|stem| stem.to_string_lossy().trim_end_matches(".test").to_owned());
    document.title().map(str::to_owned).or(stem).unwrap_or_else(|| "Untitled".to_owned())
}
