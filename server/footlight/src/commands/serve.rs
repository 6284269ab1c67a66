//! `footlight serve`: the console, until it is told to stop.

use super::hosting::{Host, app_at, open_in_browser};
use crate::cli::ServeArgs;
use crate::error::Result;
use std::process::ExitCode;

const DEFAULT_PORT: u16 = 8080;

pub async fn serve(args: ServeArgs) -> Result<ExitCode> {
    let stopped = super::signals::shutdown_signal()?;
    let host = Host::listen(&args.server, DEFAULT_PORT).await?;
    let app = app_at(&host, args.url.as_deref(), &args.server, &args.session).await?;
    let run = async {
        app.sessions.get(None).await?;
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
