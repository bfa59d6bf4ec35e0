"""web.py PROGRAM: times strokes and frames while a flood of requests hits the show, and while it hits a peer."""

import contextlib
import json
import multiprocessing
import os
import random
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

HOST = "127.0.0.1"
ROUNDS, STROKES = 4, 60
TAP = b"/worldtree/tap/1\0\0\0\0,\0\0\0"
REQUESTS = [
    b"GET /health HTTP/1.1\r\n\r\n" * 50,
    b"GET /report HTTP/1.1\r\nAuthorization: Bearer right\r\n\r\n",
    b"POST /mute HTTP/1.1\r\nAuthorization: Bearer wrong\r\n\r\n",
    b"GET / HTTP/1.1\r\nX-Huge: " + b"x" * 100_000,
    b"POST /wake HTTP/1.1\r\nContent-Length: 999999999\r\n\r\n" + b"x" * 100_000,
    b"GET / HT",
]


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return int(probe.getsockname()[1])


def flood(port: int, count: Any) -> None:
    # A real one would come from another computer.
    os.nice(19)
    held: list[socket.socket] = []
    while True:
        with contextlib.suppress(OSError):
            held = [*held[-500:], socket.create_connection((HOST, port), timeout=0.05)]
            count.value += 1
            held[-1].send(random.choice(REQUESTS))


def sink(listener: socket.socket) -> None:
    """The least that a server can do, at the staff page's pace. The flood itself takes a core's time."""
    os.nice(19)
    while True:
        listener.accept()[0].close()
        time.sleep(0.002)


def round_trips_ms(desk: socket.socket, port: int) -> list[float]:
    trips = []
    for _ in range(STROKES):
        time.sleep(random.uniform(0.08, 0.16))
        start = time.perf_counter()
        desk.sendto(TAP, (HOST, port))
        while not desk.recv(512).startswith(b"/worldtree/stroke"):
            pass
        trips.append(1000 * (time.perf_counter() - start))
    return trips


def main() -> None:
    web, osc, count = free_port(), free_port(), multiprocessing.RawValue("l", 0)
    peer = socket.create_server((HOST, 0), backlog=128)
    multiprocessing.Process(target=sink, args=(peer,), daemon=True).start()
    desk = socket.socket(type=socket.SOCK_DGRAM)
    desk.bind((HOST, 0))
    desk.settimeout(60)
    with tempfile.TemporaryDirectory() as folder:
        config, trace = Path(folder, "hall.toml"), Path(folder, "trace.jsonl")
        config.write_text(
            f"web = {{ enabled = true, listen = '{HOST}:{web}', password = 'right' }}\n"
            f"osc = {{ enabled = true, listen = '{HOST}:{osc}', send_to = '{HOST}:{desk.getsockname()[1]}' }}\n"
        )
        show = subprocess.Popen([sys.argv[1], "--config", config, "--trace", trace],
                                env={**os.environ, "XDG_DATA_HOME": folder}, stderr=subprocess.DEVNULL)
        trips: list[float] = []
        try:
            time.sleep(5)
            for port in [peer.getsockname()[1], web] * ROUNDS:
                caller = multiprocessing.Process(target=flood, args=(port, count), daemon=True)
                caller.start()
                trips += round_trips_ms(desk, osc)
                caller.kill()
            time.sleep(0.5)
        finally:
            show.terminate()
            show.wait()
        events = map(json.loads, trace.read_text().splitlines())
        ripples = [it["latency_ms"] for it in events if it["event"] == "ripple"]
    print(f"{count.value} connections; {len(ripples)} of {len(trips)} strokes were drawn")
    for title, times in [("OSC stroke in to out", trips), ("stroke to its frame", ripples)]:
        spared, flooded = (statistics.quantiles([it for n, it in enumerate(times) if n // STROKES % 2 == turn], n=20)
                         for turn in (0, 1))
        for name, at in [("median", 9), ("95th centile", 18)]:
            print(f"{title}, {name}: {spared[at]:.2f} ms at the peer, {flooded[at]:.2f} at the show, ratio {flooded[at] / spared[at]:.2f}")


if __name__ == "__main__":
    main()
