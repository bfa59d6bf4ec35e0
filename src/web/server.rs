//! Connections, each bounded in time and size, and all of them in number.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

use super::routes::Routes;
use crate::devices::StopSignal;
use crate::model::Fault;
use crate::upkeep::Alarm;

const MOST_CONNECTIONS: usize = 64;
const MOST_HEADER_BYTES: usize = 16_384;
const HEADERS_WITHIN: Duration = Duration::from_secs(5);
/// Also ends one whose answers are never read.
const LONGEST_CONNECTION: Duration = Duration::from_secs(60);
const POLL_EVERY: Duration = Duration::from_millis(100);
/// Bounds the work of a flood of connections.
const BETWEEN_CONNECTIONS: Duration = Duration::from_millis(1);

pub fn serve(
    address: SocketAddr,
    routes: &Arc<Routes>,
    stop: &StopSignal,
    alarm: &Alarm,
) -> Result<(), Fault> {
    let fault = |error: io::Error| {
        Fault::new(
            error,
            "close the program that has that port, or change web.listen",
        )
        .about(format!("the staff page cannot listen on {address}"))
    };
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(1)
        .build();
    runtime.map_err(fault)?.block_on(async {
        let listener = TcpListener::bind(address).await.map_err(fault)?;
        alarm.clear();
        log::info!("the staff page is at {}", address_for_staff(address));
        let mut open: VecDeque<(IpAddr, JoinHandle<()>)> = VecDeque::new();
        while stop.continues_after(Duration::ZERO) {
            if let Ok(Ok((stream, caller))) = timeout(POLL_EVERY, listener.accept()).await {
                make_room(&mut open);
                open.push_back((
                    caller.ip(),
                    tokio::spawn(answer(stream, caller.ip(), Arc::clone(routes))),
                ));
            }
            sleep(BETWEEN_CONNECTIONS).await;
        }
        Ok(())
    })
}

/// The oldest of the caller with the most goes, so that slow ones cannot lock the staff out.
fn make_room(open: &mut VecDeque<(IpAddr, JoinHandle<()>)>) {
    open.retain(|(_, task)| !task.is_finished());
    if open.len() >= MOST_CONNECTIONS {
        let held_by = |index: &usize| open.iter().filter(|it| it.0 == open[*index].0).count();
        let oldest = (0..open.len()).rev().max_by_key(held_by);
        oldest
            .and_then(|it| open.remove(it))
            .inspect(|(_, task)| task.abort());
    }
}

async fn answer(stream: TcpStream, caller: IpAddr, routes: Arc<Routes>) {
    let service = service_fn(|request: hyper::Request<_>| {
        let routes = Arc::clone(&routes);
        async move { Ok::<_, Infallible>(routes.answer(request.into_parts().0, caller).await) }
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEADERS_WITHIN)
        .max_buf_size(MOST_HEADER_BYTES)
        // A plain script may close its side as soon as it has asked.
        .half_close(true)
        .serve_connection(TokioIo::new(stream), service);
    drop(timeout(LONGEST_CONNECTION, connection).await);
}

/// What to type into a browser.
pub fn address_for_staff(mut address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        // Connecting sends nothing. It only picks the interface that leads to an address kept for examples.
        let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0));
        let own = socket.and_then(|it| it.connect("192.0.2.1:9").and_then(|()| it.local_addr()));
        address.set_ip(own.map_or(Ipv4Addr::LOCALHOST.into(), |it| it.ip()));
    }
    format!("http://{address}/")
}
