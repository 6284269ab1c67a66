//! `footlight debug`: runs the user's own command with the console attached.

use super::hosting::{Host, open_in_browser};
use super::terminal::{described, harmless, indented, say};
use crate::cli::{DebugArgs, ServerArgs};
use crate::error::{Result, SetupError};
use crate::server::{App, Sessions};
use footlight_autopilot::Settings;
use footlight_protocol::debug::HaltReason;
use footlight_script::Console;
use footlight_session::{BrowserKeeper, SessionOptions};
use footlight_suite::debug::{DebugEvent, Debugger, debug_command};
use footlight_suite::{Flags, Workbench};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

/// What the console of a run is made from.
pub struct DebugConsole<'a> {
    pub server: &'a ServerArgs,
    pub breakpoints: &'a [(PathBuf, usize)],
    pub keeper: Arc<BrowserKeeper>,
    pub session: SessionOptions,
    pub settings: Settings,
    pub flags: Flags,
}

pub async fn debug(args: DebugArgs) -> Result<ExitCode> {
    let interrupted = super::signals::interruption()?;
    let host = Host::listen(&args.server, 0).await?;
    let (keeper, flags) = (Arc::new(BrowserKeeper::new(args.session.launch_options()?)), args.session.flags()?);
    let console = DebugConsole {
        server: &args.server,
        breakpoints: &args.breakpoints,
        keeper: keeper.clone(),
        session: args.session.session_options(None)?,
        settings: args.server.autopilot.settings(args.session.timeout(), Some(host.bound))?,
        flags: flags.clone(),
    };
    let title = args.command.iter().map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    let debugger = console.start(host, title).await?;
    let (program, arguments) =
        args.command.split_first().ok_or_else(|| SetupError::setting("debug", "expected a command"))?;
    let code = debug_command(program, arguments, &flags, &debugger, &interrupted).await;
    keeper.close().await;
    Ok(ExitCode::from(code?))
}

impl DebugConsole<'_> {
    /// It keeps nothing in the data folder, so the project stays as it is.
    pub async fn start(self, host: Host, title: String) -> Result<Arc<Debugger>> {
        let Self { server, breakpoints, keeper, session, settings, flags } = self;
        let guest = SessionOptions { is_guest: true, uses_profile: true, ..session.clone() };
        let home =
            Workbench::open(Console::new(keeper.clone(), guest).await?, settings.clone(), flags.clone(), None).await;
        let sessions = Sessions::new(keeper, session, settings, flags, None, None);
        let (app, url) = (Arc::new(App { sessions, shop: None, is_debugging: true }), host.url());

        let (shown, address, secrets) = (app.clone(), url.clone(), home.session().secrets().clone());
        let debugger = Debugger::new(home, title, move |event| match event {
            DebugEvent::Shown(workbench) => shown.sessions.make_default(workbench),
            DebugEvent::Notice(text) => eprintln!("{}", harmless(text)),
            DebugEvent::Halted(halt) => {
                let verb = match halt.reason {
                    HaltReason::Call | HaltReason::Test => "Failed",
                    HaltReason::Timeout => "About to time out",
                    _ => "Paused",
                };
                let place =
                    if halt.place.is_empty() { format!("in {}", halt.test) } else { format!("at {}", halt.place) };
                say(&format!("\n{verb} {}. The console is at {address}", harmless(&place)));
                if let Some(failure) = &halt.error {
                    say(&indented(&secrets.mask().text(&described(failure)), 2));
                }
                say("Press Continue there to go on, or Ctrl-C here to stop.\n");
            }
        });
        for (file, line) in breakpoints {
            debugger.add_breakpoint(file, *line).map_err(|failure| SetupError::setting("--break", failure))?;
        }
        tokio::spawn(host.serve(app));
        say(&format!("Footlight is ready at {url}"));
        if !server.no_open {
            open_in_browser(&url);
        }
        Ok(debugger)
    }
}
