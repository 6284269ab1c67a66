//! `footlight serve` and `footlight trace`: the console, until it is told to stop.

use super::hosting::{Host, app_at, open_in_browser};
use crate::cli::ServeArgs;
use crate::error::Result;
use std::process::ExitCode;

const DEFAULT_PORT: u16 = 8080;

pub async fn serve(args: ServeArgs, trace: Option<&std::path::Path>) -> Result<ExitCode> {
    let attempts = match trace {
        Some(path) => Some(footlight_session::Session::find_traces(path).await?),
        None => None,
    };
    let stopped = super::signals::shutdown_signal()?;
    let host = Host::listen(&args.server, DEFAULT_PORT).await?;
    let app = app_at(&host, args.url.as_deref(), &args.server, &args.session).await?;
    let run = async {
        let workbench = app.sessions.get(None).await?;
        if let Some(attempts) = attempts {
            workbench.session().open_trace(attempts, 0).await?;
        }
        println!("Footlight is ready at {}", host.url());
        if let Some(shop) = &app.shop {
            println!("The demo shop is at {shop}");
        }
        if !args.server.no_open {
            open_in_browser(&host.url());
        }
        Result::Ok(host.serve(app.clone()).await?)
    };
    let result = tokio::select! {
        result = run => result,
        () = stopped => Ok(()),
    };
    app.sessions.shut_down().await;
    result.map(|()| ExitCode::SUCCESS)
}
