//! `footlight serve`: the console, until it is told to stop.

use crate::cli::ServeArgs;
use crate::error::{Result, SetupError};
use crate::server::{self, App, Guard, Sessions};
use crate::settings::absolute_url;
use footlight_session::BrowserKeeper;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::process::ExitCode;
use std::sync::Arc;
use tokio::net::TcpListener;

const DEFAULT_PORT: u16 = 8080;

pub async fn serve(args: ServeArgs) -> Result<ExitCode> {
    let keeper = Arc::new(BrowserKeeper::new(args.session.launch_options()?));
    let stopped = super::shutdown_signal()?;
    let result = tokio::select! {
        result = run(args, keeper.clone()) => result,
        () = stopped => Ok(()),
    };
    keeper.close().await;
    result.map(|()| ExitCode::SUCCESS)
}

async fn run(args: ServeArgs, keeper: Arc<BrowserKeeper>) -> Result {
    let token = args.token.filter(|token| !token.is_empty());
    let host = host_address(args.host.as_deref()).await?;
    if !host.is_loopback() && token.is_none() {
        return Err(SetupError::TokenNeeded(host.to_string()));
    }
    let listener = listen(SocketAddr::new(host, args.port.unwrap_or(DEFAULT_PORT))).await?;
    let mut address = listener.local_addr()?;
    if host.is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }

    // A browser of the user's own has tabs already, and the shop should not replace one.
    let shop = match (&args.url, &args.session.cdp) {
        (None, None) => Some(start_shop().await?),
        _ => None,
    };
    let start_url = args.url.as_deref().map(|url| absolute_url("URL", url)).transpose()?.or(shop.clone());
    let options = args.session.session_options(start_url.as_deref())?;
    let sessions = Sessions::open(keeper, options, start_url).await?;

    let encoded = token.as_ref().map(|token| utf8_percent_encode(token, NON_ALPHANUMERIC));
    let console_url =
        format!("http://{address}{}", encoded.map(|token| format!("/?token={token}")).unwrap_or_default());
    println!("Footlight is ready at {console_url}");
    if let Some(shop) = &shop {
        println!("The demo shop is at {shop}");
    }
    if !args.no_open
        && let Err(error) = open::that_detached(&console_url)
    {
        tracing::info!(%error, "could not open the console in a browser");
    }

    let app = App { sessions, timeout: args.session.timeout(), shop };
    Ok(server::serve(listener, server::console_routes(app, Guard::new(address, !host.is_loopback(), token))).await?)
}

async fn host_address(host: Option<&str>) -> Result<IpAddr> {
    match host {
        None | Some("localhost") => Ok(Ipv4Addr::LOCALHOST.into()),
        Some(host) => {
            let found = tokio::net::lookup_host((host.trim_matches(['[', ']']), 0))
                .await
                .ok()
                .and_then(|mut found| found.next());
            found
                .map(|found| found.ip())
                .ok_or_else(|| SetupError::setting("--host", format!("{host:?} is not an address")))
        }
    }
}

async fn listen(address: SocketAddr) -> Result<TcpListener> {
    TcpListener::bind(address).await.map_err(|cause| match cause.kind() {
        ErrorKind::AddrInUse => SetupError::PortTaken(address.port()),
        _ => SetupError::Listen { address, cause },
    })
}

/// On a port of its own, so that it is as foreign to the console as any page under test.
async fn start_shop() -> Result<String> {
    let listener = listen((Ipv4Addr::LOCALHOST, 0).into()).await?;
    let url = format!("http://{}/", listener.local_addr()?);
    tokio::spawn(server::serve(listener, server::shop_routes()));
    Ok(url)
}
