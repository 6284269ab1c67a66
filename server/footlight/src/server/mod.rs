//! The HTTP side: the console's routes, and the demo shop's.

mod assets;
mod client;
mod guard;
mod methods;
mod request;
mod sessions;
mod socket;
mod traces;
mod watch;

pub use guard::Guard;
pub use sessions::Sessions;

use axum::Router;
use axum::http::{HeaderName, HeaderValue, header};
use axum::routing::get;
use axum::serve::ListenerExt;
use footlight_mcp::McpServer;
use std::sync::Arc;
use tokio::net::TcpListener;
use tower_http::set_header::SetResponseHeaderLayer;
use tower_http::trace::TraceLayer;

/// No page may frame the console, and no text that it shows can become script. The editor needs inline styles.
const CONTENT_POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; \
    img-src 'self' data: blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub struct App {
    pub sessions: Sessions,
    /// Where the demo shop is, if it is running.
    pub shop: Option<String>,
    pub is_debugging: bool,
}

impl App {
    pub fn mcp_server(self: &Arc<Self>, console: Option<String>) -> McpServer {
        let app = self.clone();
        let open = move |id: Option<String>| {
            let app = app.clone();
            futures_util::FutureExt::boxed(async move { app.sessions.get(id.as_deref()).await })
        };
        McpServer {
            open_session: Arc::new(open),
            app: self.sessions.settings().app.clone(),
            console,
            is_debugging: self.is_debugging,
            calls: Default::default(),
        }
    }
}

pub fn console_routes(app: Arc<App>, guard: Guard) -> Router {
    let always = |name: HeaderName, value| SetResponseHeaderLayer::overriding(name, HeaderValue::from_static(value));
    // The path alone is traced, since the query may hold the token.
    let trace = TraceLayer::new_for_http()
        .make_span_with(|request: &axum::extract::Request| tracing::debug_span!("http", path = request.uri().path()));
    Router::new()
        .route("/ws", get(socket::upgrade))
        .merge(app.mcp_server(None).routes().with_state(()))
        .route("/pictures/{id}", get(assets::picture))
        .route("/downloads/{id}", get(assets::download))
        .route("/traces", axum::routing::post(traces::upload))
        .route("/reports/{id}", get(assets::report))
        .route(guard::HEALTH_PATH, get("ok"))
        .fallback(get(assets::console))
        .layer(axum::middleware::from_fn_with_state(Arc::new(guard), guard::check))
        .layer(always(header::CONTENT_SECURITY_POLICY, CONTENT_POLICY))
        .layer(always(header::X_FRAME_OPTIONS, "DENY"))
        .layer(always(header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
        .layer(always(header::REFERRER_POLICY, "no-referrer"))
        .layer(always(HeaderName::from_static("cross-origin-resource-policy"), "same-origin"))
        .layer(trace)
        .with_state(app)
}

pub fn shop_routes() -> Router {
    Router::new().fallback(get(assets::shop))
}

pub async fn serve(listener: TcpListener, routes: Router) -> std::io::Result<()> {
    // Replies are small and each one is waited for.
    axum::serve(listener.tap_io(|stream| drop(stream.set_nodelay(true))), routes).await
}
