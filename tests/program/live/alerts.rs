//! Alerts and the heartbeat of the real program, to a receiver of our own on loopback.

use super::front_desk::at_the_desk;
use crate::rig::{Hall, free_port};

/// Writes down each request, over TLS, and fails the first alert.
const RECEIVER: &str = r#"
import http.server, ssl, sys
class Receiver(http.server.BaseHTTPRequestHandler):
    has_failed = False
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        print(self.command, self.path, self.headers.get("Content-Type"), body, flush=True)
        fails = self.command == "POST" and not Receiver.has_failed
        Receiver.has_failed |= fails
        self.send_response(503 if fails else 200)
        self.end_headers()
    do_POST = do_GET
server = http.server.HTTPServer(("127.0.0.1", int(sys.argv[1])), Receiver)
tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
tls.load_cert_chain("cert.pem", "key.pem")
server.socket = tls.wrap_socket(server.socket, server_side=True)
print("ready", flush=True)
server.serve_forever()
"#;

#[test]
fn a_fault_is_told_after_a_minute_tried_again_and_told_to_end_and_no_address_is_written_down() {
    let hall = Hall::new();
    hall.write("receiver.py", RECEIVER);
    let script = format!("TO={}", free_port())
        + r#"
        openssl req -x509 -newkey ed25519 -nodes -keyout key.pem -out cert.pem -subj /CN=receiver -addext subjectAltName=IP:127.0.0.1 2> /dev/null
        timeout 300 python3 receiver.py $TO > received 2> /dev/null & receiver=$!; await grep -q ready received
        has() { [ "$(grep -c "$1" received)" -ge ${2:-1} ]; }
        alerts=("alerts.name = 'Hall <3>'" "alerts.url = 'https://127.0.0.1:$TO/hooks/swordfish'" "alerts.heartbeat_url = 'https://127.0.0.1:$TO/swordfish'")
        desk "${alerts[@]}"; await grep -q 'heartbeat was not sent: no secure connection' log; finish; has GET && exit 1
        export SSL_CERT_FILE=$PWD/cert.pem; start; await has GET
        write "${alerts[@]}" 'stations = [{ at = [0, -6], name = "Cajón", midi = [{ port = "TD-17" }] }]'
        await healthy TD-17; later 50; has POST && exit 1
        await has POST 2; has GET 2 && exit 1
        write "${alerts[@]}"; await has POST 3; await has GET 2; curl $url/status >> log; finish; kill $receiver
        worldtree check --config hall.toml >> log 2>&1
        for slip in 'alerts.url = https://a/swordfish' 'alerts.url = "a/swordfish"' 'alerts = "https://a/swordfish"' 'alerts.url = ["swordfish"]'; do
          echo "$slip" > slip.toml; worldtree check --config slip.toml >> log 2>&1 && exit 1
        done
        cat trace.jsonl data/worldtree/logs/* data/worldtree/state/* >> log
        "#;
    at_the_desk(&hall, &["with-pulse.sh"], &script);
    let received = hall.read("received");
    let alerts = Vec::from_iter(
        received
            .lines()
            .filter_map(|it| it.strip_prefix("POST /hooks/swordfish application/json ")),
    );
    assert!(alerts.len() == 3 && alerts[0] == alerts[1], "{received}");
    assert!(
        alerts[1].starts_with(r#"{"text":"Hall &lt;3&gt; has a fault: "#)
            && alerts[1].contains("Cajón"),
        "{received}"
    );
    assert!(alerts[2].contains("is well again"), "{received}");
    assert!(
        !hall.read("log").contains("swordfish"),
        "{}",
        hall.read("log")
    );
}
