//! Finds the file that an import names, as TypeScript and Playwright do.

use footlight_protocol::{ErrorCode, Failure};
use footlight_session::{Policy, Result, read_text};
use oxc_resolver::{ResolveOptions, Resolver, TsconfigDiscovery};
use serde::Serialize;
use std::path::{Path, PathBuf};
use ts_rs::TS;

#[derive(Serialize, TS)]
pub struct ModuleSource {
    path: PathBuf,
    source: String,
}

const EXTENSIONS: &[&str] = &[".ts", ".js", ".mts", ".mjs", ".cts", ".cjs", ".json"];

pub fn read(policy: &Policy, specifier: &str, from: Option<&Path>) -> Result<ModuleSource> {
    let owned = |names: &[&str]| names.iter().map(|name| (*name).to_owned()).collect::<Vec<_>>();
    let sources = [[".js", ".ts"], [".mjs", ".mts"], [".cjs", ".cts"]];
    let options = ResolveOptions {
        extensions: owned(EXTENSIONS),
        extension_alias: sources.iter().map(|pair| (pair[0].to_owned(), owned(pair))).collect(),
        modules: Vec::new(),
        ..ResolveOptions::default()
    };
    let importer = from.map_or_else(|| policy.project().join("console.ts"), Path::to_owned);
    let folder = importer.parent().unwrap_or(policy.project());
    let is_path = specifier.starts_with('.') || Path::new(specifier).is_absolute();
    let found = match is_path {
        true => Resolver::new(options).resolve(folder, specifier),
        false => {
            let config = folder
                .ancestors()
                .flat_map(|it| ["tsconfig.json", "jsconfig.json"].map(|name| it.join(name)))
                .find(|it| it.is_file());
            let manual = |config_file| {
                TsconfigDiscovery::Manual(oxc_resolver::TsconfigOptions {
                    config_file,
                    references: oxc_resolver::TsconfigReferences::Disabled,
                })
            };
            Resolver::new(ResolveOptions { tsconfig: config.map(manual), ..options }).resolve(folder, specifier)
        }
    };
    let path = match found {
        Ok(found) => policy.check_path(found.path())?,
        Err(_) if is_path => {
            policy.check_path(&folder.join(specifier))?;
            let message = format!("Cannot find module '{specifier}' from {}", from.unwrap_or(folder).display());
            return Err(Failure::new(ErrorCode::ScriptError, message));
        }
        Err(_) => {
            let message = format!(
                "Importing the package '{specifier}' is not supported by Footlight. It loads Playwright and the project's own files."
            );
            return Err(Failure::new(ErrorCode::NotSupported, message));
        }
    };
    // Such as `.env`, whose syntax error would show its text.
    if !EXTENSIONS.iter().any(|extension| path.to_string_lossy().ends_with(extension)) {
        let message =
            format!("Importing {} is not supported by Footlight. It loads {}.", path.display(), EXTENSIONS.join(", "));
        return Err(Failure::new(ErrorCode::NotSupported, message));
    }
    Ok(ModuleSource { source: read_text(&path)?, path })
}
