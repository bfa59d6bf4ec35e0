"""Times a live show at 1080p while the demo plays: its start, how long each change holds a frame up, and the staff page."""

import http.client
import itertools
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import hall

from web import HOST, free_port

# An edit is noticed within half a second, and a season turns within this.
EDIT_SECONDS, SEASON_SECONDS = 3, 10


class Show:
    def __init__(self, folder: Path, scale: int) -> None:
        self.port, self.config, self.times = free_port(), folder / "hall.toml", folder / "times"
        self.keys = {**hall.settings(scale), "web": f"{{ enabled = true, listen = '{HOST}:{self.port}' }}", "finale.enabled": "false"}
        self.edit({"picture.season": "'spring'"})
        hall.write_records(folder, scale)
        side = round(800 * scale**0.5)
        subprocess.run(["convert", "-size", f"{side}x{side}", "gradient:gold-teal", "png24:logo.png"], cwd=folder, check=True)
        self.began = time.monotonic()
        environment = {**hall.environment(folder), "GL_TIMES": str(self.times), "GL_HERTZ": "60"}
        self.process = subprocess.Popen([hall.PROGRAM, "--demo", "--config", self.config], env=environment, stderr=subprocess.DEVNULL)

    def edit(self, keys: dict[str, str]) -> None:
        self.keys |= keys
        hall.write_config(self.config, self.keys)

    def edit_a_station(self, old: str, new: str) -> None:
        self.edit({"stations": self.keys["stations"].replace(old, new, 1)})

    def ask(self, method: str, route: str) -> float:
        """Returns the seconds until the whole answer."""
        began, desk = time.perf_counter(), http.client.HTTPConnection(HOST, self.port, timeout=30)
        desk.request(method, route)
        answer = desk.getresponse()
        body = answer.read()
        if answer.status >= 400:
            raise RuntimeError(f"{route}: {answer.status} {body!r}")
        return time.perf_counter() - began

    def frames(self) -> list[float]:
        return [int(line) / 1e6 for line in self.times.read_text().splitlines()[:-1]]

    def hold_up(self, change: Callable[[], object], seconds: float) -> str:
        """The longest frame after a change, beyond the median one."""
        began = time.monotonic()
        change()
        time.sleep(seconds)
        gaps = [later - earlier for earlier, later in itertools.pairwise(self.frames()) if later > began]
        return f"{1000 * (max(gaps) - statistics.median(gaps)):.0f} ms"

    def peak_memory(self) -> str:
        lines = Path(f"/proc/{self.process.pid}/status").read_text().splitlines()
        return next(f"{int(line.split()[1]) / 1024:.0f} MB" for line in lines if line.startswith("VmHWM"))


def figures(show: Show) -> dict[str, str]:
    time.sleep(6)
    changes: dict[str, Callable[[], object]] = {
        "nothing": lambda: None,
        "the volume": partial(show.edit, {"sound.volume": "0.5"}),
        "the caption": partial(show.edit, {"picture.caption": show.keys["picture.caption"].replace("Play", "Beat")}),
        "a caption in Chinese": partial(show.edit, {"picture.caption": "'敲一敲鼓，鸟儿就会从大树里飞到你身边'"}),
        "a logo": partial(show.edit, {"picture.logo": "'logo.png'"}),
        "a preset": partial(show.ask, "POST", "/preset?name=Hour%200"),
        "its end": partial(show.ask, "POST", "/preset?name="),
        "the season": partial(show.edit, {"picture.season": "'winter'"}),
        "a drum's name and colour": partial(show.edit_a_station, "{", "{ name = 'Toddlers', colour = '#D4145A',"),
        "a drum's place": partial(show.edit_a_station, "-10.5, -6.0", "-12.0, -5.0"),
        "the number of birds": partial(show.edit, {"flock.birds": str(int(show.keys["flock.birds"]) // 2)}),
        "the tree": partial(show.edit, {"tree.seed": "8"}),
        "the view": partial(show.edit, {"picture.view": "'table'"}),
        "the quality, to medium": partial(show.edit, {"picture.quality": "'medium'"}),
    }
    rows = {"start to first frame": f"{show.frames()[0] - show.began:.2f} s"}
    for route in ["/", "/status", "/report?from=2000-01-01"]:
        rows[f"staff page, {route.partition('?')[0]}"] = f"{1000 * statistics.median(show.ask('GET', route) for _ in range(5)):.1f} ms"
    for name, change in changes.items():
        rows[f"frame held up by {name}"] = show.hold_up(change, SEASON_SECONDS if "season" in name else EDIT_SECONDS)
    return {**rows, "peak memory": show.peak_memory()}


def column(scale: int) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        show = Show(Path(folder), scale)
        try:
            return figures(show)
        finally:
            show.process.terminate()
            show.process.wait()


if __name__ == "__main__":
    hall.print_table("Live show", [column(scale) for scale in hall.SCALES])
