//! Starting and stopping.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{Stream, StreamExt, stream};
use highlander_engine::STACK;
use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime::Runtime;
use tokio::sync::oneshot;
use tokio::task::JoinHandle;

use crate::app::App;
use crate::autoplay::Autoplay;
use crate::{Error, Settings, http, routes};

/// How long a stop waits for the requests in flight: a little longer than the longest simulation.
const GRACE: Duration = Duration::from_secs(610);

/// A running service, on threads of its own. Dropping it finishes the requests in flight, then stops it.
#[derive(Debug)]
pub struct Server {
    address: SocketAddr,
    app: Arc<App>,
    autoplay: Option<Autoplay>,
    /// Dropped to say stop.
    running: Option<oneshot::Sender<()>>,
    connections: JoinHandle<()>,
    runtime: Runtime,
}

impl Server {
    /// Starts a service, which answers from the moment that this returns.
    pub fn start(settings: Settings) -> Result<Self, Error> {
        Self::start_on(runtime()?, settings)
    }

    /// Starts a service, and [serves until a signal](Self::run_until_signal), however early that comes.
    pub fn run(settings: Settings) -> Result<(), Error> {
        let runtime = runtime()?;
        let signals = runtime.block_on(async { stop_signals() })?;
        Self::start_on(runtime, settings)?.serve_until(signals);
        Ok(())
    }

    fn start_on(runtime: Runtime, settings: Settings) -> Result<Self, Error> {
        let inside = runtime.enter();
        let listener = listen(settings.listen).map_err(|cause| Error::Listen(settings.listen, cause))?;
        let address = listener.local_addr()?;
        let app = Arc::new(App::new(settings)?);
        let autoplay = Some(Autoplay::start(&app)?);
        let (running, stop) = oneshot::channel();
        let router = routes::router(&app);
        let connections = runtime.spawn(http::serve(listener, router, app.clone(), stop));
        drop(inside);
        Ok(Self { address, app, autoplay, running: Some(running), connections, runtime })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until SIGTERM or Ctrl-C. A second signal does not wait for the requests in flight.
    pub fn run_until_signal(self) -> Result<(), Error> {
        let signals = self.runtime.block_on(async { stop_signals() })?;
        self.serve_until(signals);
        Ok(())
    }

    fn serve_until(mut self, mut signals: impl Stream<Item = ()> + Unpin + Send + 'static) {
        self.runtime.block_on(async {
            tracing::info!("listening on http://{}", self.address);
            signals.next().await;
            tracing::info!("finishing the requests in flight");
            self.running = None;
            let connections = self.connections.abort_handle();
            tokio::spawn(async move {
                signals.next().await;
                connections.abort();
            });
        });
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        (self.running, self.autoplay) = (None, None);
        let drained =
            self.runtime.block_on(async { tokio::time::timeout(GRACE, &mut self.connections).await });
        if let Some(traces) = &self.app.traces {
            traces.stop();
        }
        match drained {
            Ok(Ok(())) => tracing::info!("stopped"),
            _ => tracing::warn!("stopped with requests in flight"),
        }
    }
}

fn runtime() -> io::Result<Runtime> {
    tokio::runtime::Builder::new_multi_thread()
        .thread_name("http")
        .thread_stack_size(STACK)
        .enable_all()
        .build()
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this would let two servers share a port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    // The usual backlog of 128 drops some of a thousand clients that arrive together.
    socket.listen(4096)
}

/// SIGTERM and Ctrl-C.
#[cfg(unix)]
fn stop_signals() -> io::Result<impl Stream<Item = ()> + Unpin> {
    use tokio::signal::unix::{SignalKind, signal};
    let each = |kind| signal(kind).map(|mut signal| stream::poll_fn(move |task| signal.poll_recv(task)));
    Ok(stream::select(each(SignalKind::terminate())?, each(SignalKind::interrupt())?))
}

#[cfg(windows)]
fn stop_signals() -> io::Result<impl Stream<Item = ()> + Unpin> {
    tokio::signal::windows::ctrl_c().map(|mut signal| stream::poll_fn(move |task| signal.poll_recv(task)))
}
