"""busy_day.py MINUTES: a live show at which a day's events come in rounds of two minutes, and its memory in each."""

import contextlib
import random
import socket
import struct
import subprocess
import sys
import tempfile
import threading
import time
import urllib.error
import urllib.request
from collections import Counter
from pathlib import Path

import hall
import takes

from web import HOST, free_port

ROUND_S = 120
LONGEST_VISIT_S, LONGEST_PAUSE_S = 60, 30
ALLOWED_GROWTH = 1.02
# The second of each round at which staff send it. In the others their page asks for the status.
CONTROLS = {10: "/preset?name=Hour%200", 25: "/preset?name=", 40: "/game?name=rumble", 60: "/finale", 110: "/report"}
PAGES = ("/report", "/status")
EDIT_AT_S = 5
MARKS = ('"source":"osc"', '"finale","step":"begins"', '"event":"hatch"')
WITHOUT_PROXY = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def visit_in_turn(station: int, port: int, sent: list[int], is_over: threading.Event) -> None:
    chance, desk = random.Random(station), socket.socket(type=socket.SOCK_DGRAM)
    grooves = [takes.read(file).strokes for file in sorted(hall.DATA.glob("grooves/*.mid"))]
    while not is_over.wait(chance.uniform(3, LONGEST_PAUSE_S)):
        began, stay_s = time.monotonic(), chance.uniform(10, LONGEST_VISIT_S)
        for stroke in chance.choice(grooves):
            if stroke.t > stay_s or is_over.wait(began + stroke.t - time.monotonic()):
                break
            desk.sendto(b"/worldtree/hit\0\0,iii\0\0\0\0" + struct.pack(">iii", station, stroke.note, stroke.velocity), (HOST, port))
            sent[station - 1] += 1


def ask(port: int, route: str) -> None:
    # A game or a finale is refused while a finale is under way.
    with contextlib.suppress(urllib.error.HTTPError):
        WITHOUT_PROXY.open(f"http://{HOST}:{port}{route}", None if route in PAGES else b"", timeout=30).read()


def sizes(pid: int, heap_log: Path) -> tuple[int, int, int, int]:
    """The least heap of the round, then the pages, threads and files at its end."""
    heap = min(map(int, heap_log.read_text().split()[-ROUND_S:]))
    pages = next(int(it.split()[1]) for it in Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines() if it.startswith("Anonymous"))
    threads, files = (len(list(Path(f"/proc/{pid}/{name}").iterdir())) for name in ("task", "fd"))
    return heap, pages, threads, files


def main(folder: Path) -> None:
    web, osc, sent, is_over = free_port(), free_port(), [0] * 4, threading.Event()
    config, trace, heap_log, library = (folder / name for name in ("hall.toml", "trace.jsonl", "heap", "heap-log.so"))
    keys = hall.settings(1) | {
        "web": f"{{ enabled = true, listen = '{HOST}:{web}' }}",
        "osc": f"{{ enabled = true, listen = '{HOST}:{osc}', send_to = [] }}",
    }
    hall.write_config(config, keys)
    subprocess.run(["cc", "-Wall", "-Werror", "-shared", "-fPIC", "-o", library, "scripts/rigs/heap-log.c"], check=True)
    environment = hall.environment(folder) | {"LD_PRELOAD": str(library), "HEAP_LOG": str(heap_log)}
    show = subprocess.Popen([hall.PROGRAM, "--config", config, "--trace", trace], env=environment, stderr=subprocess.DEVNULL)
    rounds = []
    try:
        time.sleep(5)
        for station in range(1, 5):
            threading.Thread(target=visit_in_turn, args=(station, osc, sent, is_over)).start()
        for number in range(int(sys.argv[1]) * 60 // ROUND_S):
            for second in range(ROUND_S):
                time.sleep(1)
                ask(web, CONTROLS.get(second, "/status"))
                if second == EDIT_AT_S:
                    hall.write_config(config, keys | {"tree.seed": str(7 + number % 2)})
            rounds.append(sizes(show.pid, heap_log))
            print("round {}: heap {} KiB, pages {} KiB, {} threads, {} files".format(number + 1, *rounds[-1]), flush=True)
    finally:
        is_over.set()
        time.sleep(1)
        show.terminate()
    with trace.open() as lines:
        counts = Counter(mark for line in lines for mark in MARKS if mark in line)
    heard, finales, hatchings = (counts[mark] for mark in MARKS)
    quarter = max(len(rounds) // 4, 1)
    early, late = (min(it[0] for it in part) for part in (rounds[quarter : 2 * quarter], rounds[-quarter:]))
    print(f"strokes heard {heard} of {sum(sent)}, {finales} finales, {hatchings} hatchings\ngrowth {late / early:.3f}")
    sys.exit(bool(show.wait()) or heard != sum(sent) or late > ALLOWED_GROWTH * early)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
