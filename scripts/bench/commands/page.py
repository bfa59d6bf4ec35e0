"""page.py SITE: times the browser edition in headless Chromium, in a laptop's window and one with ten times the pixels."""

import sys
import time

import hall
from chromium import Chromium


def column(scale: int) -> dict[str, str]:
    with Chromium(sys.argv[1]) as browser:
        browser.resize(1366, 768, ratio=scale**0.5)
        time.sleep(2)
        browser.open("demo")
        shown_ms = float(browser.run("return performance.getEntriesByName('shown')[0].startTime"))
        time.sleep(10)
        return {"first picture": f"{shown_ms / 1000:.2f} s", "peak memory of its largest process": f"{browser.peak_memory_kib() / 1024:.0f} MB"}


if __name__ == "__main__":
    hall.print_table("Browser edition", [column(scale) for scale in hall.SCALES])
