//! Puts the web console on a port. Every command that has a browser to show does it this way.

use crate::cli::{ServerArgs, SessionArgs};
use crate::error::{Result, SetupError};
use crate::options::absolute_url;
use crate::server::{self, App, Guard, Sessions};
use footlight_session::{BrowserKeeper, DataFolder, Session, SessionOptions};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tokio::net::TcpListener;

pub struct Host {
    listener: TcpListener,
    /// What it listens on, which may stand for every address of the machine.
    pub bound: SocketAddr,
    address: SocketAddr,
    is_public: bool,
    token: Option<String>,
}

impl Host {
    pub async fn listen(args: &ServerArgs, usual_port: u16) -> Result<Self> {
        let token = args.token.clone().filter(|token| !token.is_empty());
        let host = host_address(args.host.as_deref()).await?;
        if !host.is_loopback() && token.is_none() {
            return Err(SetupError::TokenNeeded(host.to_string()));
        }
        let listener = listen(SocketAddr::new(host, args.port.unwrap_or(usual_port))).await?;
        let mut address = listener.local_addr()?;
        if host.is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        Ok(Self { bound: listener.local_addr()?, listener, address, is_public: !host.is_loopback(), token })
    }

    /// With the token, if there is one.
    pub fn url(&self) -> String {
        let encoded = self.token.as_ref().map(|token| utf8_percent_encode(token, NON_ALPHANUMERIC));
        format!("http://{}{}", self.address, encoded.map(|token| format!("/?token={token}")).unwrap_or_default())
    }

    pub async fn serve(self, app: Arc<App>) -> std::io::Result<()> {
        server::serve(self.listener, server::console_routes(app, Guard::new(self.address, self.is_public, self.token)))
            .await
    }
}

pub fn open_in_browser(url: &str) {
    if let Err(error) = open::that_detached(url) {
        tracing::info!(%error, "could not open the console in a browser");
    }
}

pub fn data_folder(args: &ServerArgs) -> Result<DataFolder> {
    let opened = DataFolder::open(args.data_dir.as_deref().unwrap_or(Path::new(".footlight")));
    opened.map_err(|failure| SetupError::setting("--data-dir", failure))
}

/// The app that starts on `url`, or else on the demo shop. No session is open yet.
pub async fn app_at(host: &Host, url: Option<&str>, server: &ServerArgs, session: &SessionArgs) -> Result<Arc<App>> {
    let keeper = Arc::new(BrowserKeeper::new(session.launch_options()?));
    let settings = server.autopilot.settings(session.timeout(), Some(host.bound))?;
    let data = data_folder(server)?;
    // A browser of the user's own has tabs already, and the shop should not replace one.
    let shop = if url.is_none() && session.cdp.is_none() { Some(start_shop(&data).await?) } else { None };
    let start_url = url.map(|url| absolute_url("URL", url)).transpose()?.or(shop.clone());
    let options = SessionOptions { shop: shop.clone(), ..session.session_options(start_url.as_deref())? };
    note_fresh_context(session);
    Ok(Arc::new(App {
        sessions: Sessions::new(keeper, options, settings, session.flags()?, start_url, Some(data)),
        shop,
        is_debugging: false,
    }))
}

pub fn note_fresh_context(session: &SessionArgs) {
    if let Some(reason) = session.reason_for_fresh_context() {
        eprintln!("footlight: {reason}, so Footlight works in a context of its own, without your tabs and logins.");
    }
}

/// For asking plugins what needs no page. Its browser is never started.
pub fn session_without_browser(plugins: Vec<PathBuf>) -> Result<Session> {
    let options = SessionArgs { plugins, ..SessionArgs::default() }.session_options(None)?;
    Ok(Session::new(Arc::new(BrowserKeeper::new(Default::default())), options))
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

/// On a port of its own, so that it is as foreign to the console as any page under test. It takes the last run's port
/// if it can, so that tests and checkpoints from then still lead to it.
async fn start_shop(data: &DataFolder) -> Result<String> {
    let note = data.path().join("shop-port");
    let last = std::fs::read_to_string(&note).ok().and_then(|port| port.trim().parse().ok()).unwrap_or(0);
    let listener = match listen((Ipv4Addr::LOCALHOST, last).into()).await {
        Ok(listener) => listener,
        Err(_) => listen((Ipv4Addr::LOCALHOST, 0).into()).await?,
    };
    let address = listener.local_addr()?;
    if last == 0 {
        let _ = std::fs::write(note, address.port().to_string());
    }
    tokio::spawn(server::serve(listener, server::shop_routes()));
    Ok(format!("http://{address}/"))
}
