"""A venue's files, at the usual size or ten times that, and the table that the parts print."""

import datetime
import json
import os
from pathlib import Path

PROGRAM = os.environ["WORLDTREE"]
DATA = Path(os.environ["WORLDTREE_DATA"])
SCALES = (1, 10)
USUAL_DAYS = 180


def settings(scale: int) -> dict[str, str]:
    """By key, as TOML. The large hall has ten times the birds, people and presets, and the most stations and captions."""
    count = min(4 * scale, 12)
    places = [-10.5 + 21 * index / (count - 1) for index in range(count)]
    presets = [f"{{ name = 'Hour {number}', sound.volume = 0.3, picture.calm = true, picture.caption = 'Hush' }}" for number in range(scale)]
    return {
        "stations": "[" + ", ".join(f"{{ at = [{x}, -6.0] }}" for x in places) + "]",
        "presets": f"[{', '.join(presets)}]",
        "picture.caption": json.dumps([f"Play a drum, and {number + 2} birds will come" for number in range(min(scale, 8))]),
        "flock.birds": str(400 * scale),
        "flock.max_birds": str(1200 * scale),
        "crowd.people": str(60 * scale),
    }


def write_config(path: Path, keys: dict[str, str]) -> None:
    path.write_text("".join(f"{key} = {value}\n" for key, value in keys.items()))


def environment(folder: Path) -> dict[str, str]:
    return {**os.environ, "XDG_DATA_HOME": str(folder), "XDG_CONFIG_HOME": str(folder)}


def write_records(folder: Path, scale: int) -> None:
    """Half a year of visits, or five years."""
    statistics, details = (folder / "worldtree" / name for name in ("statistics", "details"))
    statistics.mkdir(parents=True)
    details.mkdir()
    today = datetime.datetime.now(datetime.UTC).date()
    for age in range(1, USUAL_DAYS * scale + 1):
        day = today - datetime.timedelta(days=age)
        rows = [f"{day},{station},{80 + age % 50},3000,9000,20,3,25,2\n" for station in range(1, 5)]
        header = "date,station,visits,playing_seconds,strokes,echoes,finales,hatchings,games\n"
        (statistics / f"{day}.csv").write_text(header + "".join(rows))
        hours = {"visits_by_hour": [0] * 10 + [50] * 8 + [0] * 6, "visits_by_length": [60] * 6, "open_seconds": 28800}
        (details / f"{day}.json").write_text(json.dumps(hours))


def print_table(title: str, columns: list[dict[str, str]]) -> None:
    print(f"{title:44}{'usual':>22}{'ten times':>22}")
    for name in columns[0]:
        print(f"{name:44}" + "".join(f"{column[name]:>22}" for column in columns), flush=True)
