//! What each command does.

mod debug;
mod doctor;
mod eval;
mod explain;
mod export;
mod goal;
mod hosting;
mod install_browser;
mod mcp;
mod prompt;
mod run;
mod serve;
mod shell;
mod signals;
mod terminal;

use crate::cli::{Cli, Command, McpArgs, ServerArgs, SessionArgs};
use crate::error::{Result, SetupError};
use crate::settings::SettingsFile;
use clap::CommandFactory;
use std::path::PathBuf;
use std::process::ExitCode;

/// It comes before the command line is checked, since a run may end at any flag or setting that is wrong.
pub fn remove_last_reports() {
    let arguments: Vec<_> = std::env::args_os().map(|it| it.to_string_lossy().into_owned()).collect();
    if arguments.get(1).is_none_or(|command| command != "run")
        || arguments.iter().any(|it| it == "--help" || it == "-h")
    {
        return;
    }
    let setting = |name: &str| {
        let flag = format!("--{name}");
        let after_flag = arguments.iter().skip_while(|it| **it != flag).nth(1).cloned();
        let joined = || arguments.iter().find_map(|it| Some(it.strip_prefix(&flag)?.strip_prefix('=')?.to_owned()));
        let variable = || std::env::var(format!("FOOTLIGHT_{}", name.to_uppercase())).ok();
        after_flag.or_else(joined).or_else(variable).or_else(|| SettingsFile::text_of(name)).map(PathBuf::from)
    };
    run::remove_reports(setting("junit").as_deref(), setting("html").as_deref());
}

pub async fn run(cli: Cli) -> Result<ExitCode> {
    let command = cli.command.unwrap_or(Command::Serve(cli.serve));
    if let Command::Mcp(McpArgs { project: Some(folder), .. }) = &command {
        std::env::set_current_dir(folder).map_err(|error| SetupError::file(folder, error))?;
    }
    let file = if matches!(command, Command::Completions { .. } | Command::InstallBrowser { .. }) {
        SettingsFile::default()
    } else {
        SettingsFile::load()?
    };
    let settle = |server: Option<&mut ServerArgs>, session: &mut SessionArgs| {
        server.into_iter().for_each(|server| file.fill_server(server));
        file.fill_session(session);
        crate::logging::start(session.event_log.as_deref())
    };
    match command {
        Command::Serve(mut args) => {
            args.url = args.url.or(file.url.clone());
            settle(Some(&mut args.server), &mut args.session)?;
            serve::serve(args, None).await
        }
        Command::Trace(mut args) => {
            settle(Some(&mut args.server), &mut args.session)?;
            let console = crate::cli::ServeArgs {
                url: Some("about:blank".to_owned()),
                server: args.server,
                session: args.session,
            };
            serve::serve(console, Some(&args.path)).await
        }
        Command::Explain(mut args) => {
            settle(None, &mut args.session)?;
            explain::explain(args).await
        }
        Command::Shell(mut args) => {
            args.url = args.url.or(args.url_flag.take()).or(file.url.clone());
            settle(Some(&mut args.server), &mut args.session)?;
            shell::shell(args).await
        }
        Command::Mcp(mut args) => {
            args.url = args.url.or(args.url_flag.take()).or(file.url.clone());
            // The file's port is the console's, which may well be running.
            args.server.port.get_or_insert(0);
            settle(Some(&mut args.server), &mut args.session)?;
            mcp::mcp(args).await
        }
        Command::InstallBrowser { mirror } => install_browser::install_browser(mirror.as_deref()).await,
        Command::Run(mut args) => {
            file.fill_run(&mut args);
            let config = footlight_suite::find_config(args.config.as_deref(), &std::env::current_dir()?)?;
            settle(Some(&mut args.server), &mut args.session)?;
            args.session = args.session.for_project(config.is_some());
            run::run(args, config).await
        }
        Command::Debug(mut args) => {
            // The file's port is the console's, which may well be running.
            args.server.port.get_or_insert(0);
            settle(Some(&mut args.server), &mut args.session)?;
            args.session = args.session.for_project(true);
            debug::debug(args).await
        }
        Command::Goal(mut args) => {
            args.url = args.url.or(file.url.clone());
            settle(Some(&mut args.server), &mut args.session)?;
            goal::goal(args).await
        }
        Command::Doctor(mut args) => {
            settle(Some(&mut args.server), &mut args.session)?;
            doctor::doctor(args).await
        }
        Command::Export(args) => {
            let mut session = SessionArgs::default();
            settle(None, &mut session)?;
            export::export(args, &session).await
        }
        Command::Eval(mut args) => {
            settle(None, &mut args.session)?;
            // It has no commands, steps or exports for them to add to.
            args.session.plugins.clear();
            eval::eval(args).await
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "footlight", &mut script);
            terminal::say(String::from_utf8_lossy(&script).trim_end());
            Ok(ExitCode::SUCCESS)
        }
    }
}
