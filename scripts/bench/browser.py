"""browser.py SITE PROGRAM: measures the browser edition in headless Chromium, beside the native program."""

import gzip
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from chromium import Chromium

DEMO_SECONDS = 110
STROKES = 60

# Steps the demo on a clock of its own, with no picture. Returns the milliseconds that this took.
STEP = """
const [seconds, done] = arguments;
const { Instance } = await import("./instance.js");
const module = await WebAssembly.compile(await (await fetch("worldtree.wasm")).arrayBuffer());
let now = 0;
const show = await Instance.of(module, { now: () => now, send() {} });
const began = performance.now();
const settings = { season: "turning", calm: false, difficulty: 0.5, volume: 0.8 };
show.call("start_show", { settings, seed: 1, is_demo: true, is_traced: false, has_keyboard: false, has_picture: false });
for (; now < 1000 * seconds; now += 50) show.exports.advance();
done(performance.now() - began);
"""
# Keeps the frame of the sound's clock at each key, and every sample that goes to the speakers.
RECORDER = """
const [keys, blocks, connect] = [[], new Map(), AudioNode.prototype.connect];
let context;
addEventListener("keydown", (event) => keys.push([Math.round(context.currentTime * context.sampleRate), performance.now() - event.timeStamp]), true);
AudioNode.prototype.connect = function (to) {
  context = to.context;
  const source = `registerProcessor("recorder", class extends AudioWorkletProcessor {
    process([[left]]) { if (left) this.port.postMessage([currentFrame, left]); return true; } })`;
  context.audioWorklet.addModule(URL.createObjectURL(new Blob([source], { type: "text/javascript" }))).then(() => {
    const recorder = new AudioWorkletNode(context, "recorder", { numberOfOutputs: 0 });
    recorder.port.onmessage = ({ data }) => blocks.set(...data);
    connect.call(this, recorder);
  });
  return connect.call(this, to);
};
window.recorded = () => keys.map(([frame, late]) => [late,
  Array.from({ length: 48 }, (_, block) => Math.max(0, ...(blocks.get(frame + 128 * (block - 16)) ?? []).map(Math.abs)))]);
"""


def first_picture_s(site: str, width: int, height: int, is_phone: bool) -> float:
    with Chromium(site) as browser:
        browser.resize(width, height, is_phone, ratio=3 if is_phone else 1)
        time.sleep(2)
        browser.open("")
        return float(browser.run("return performance.getEntriesByName('shown')[0].startTime")) / 1000


def native_step_s(program: str, threads: int) -> float:
    with tempfile.NamedTemporaryFile("w", suffix=".toml") as config:
        print(f"flock.threads = {threads}", file=config, flush=True)
        began = time.perf_counter()
        subprocess.run([program, "simulate", "--demo", "--seconds", str(DEMO_SECONDS), "--config", config.name], check=True)
        return time.perf_counter() - began


def browser_step_s(site: str) -> float:
    with Chromium(site) as browser:
        browser.driver.get(browser.address() + "notices.txt")
        time.sleep(2)
        return float(browser.driver.execute_async_script(f"(async () => {{ {STEP} }})()", DEMO_SECONDS)) / 1000


def strokes(site: str, width: int, height: int) -> str:
    with Chromium(site) as browser:
        browser.devtools("Page.setBypassCSP", enabled=True)
        browser.resize(width, height)
        browser.before_the_page(RECORDER)
        browser.open("")
        chance = random.Random(1)
        for _ in range(STROKES + 1):
            browser.devtools("Input.dispatchKeyEvent", type="keyDown", key="f", code="KeyF")
            time.sleep(chance.uniform(0.5, 1.1))
        recorded = browser.run("return recorded()")[1:]
    # The peaks of 16 blocks before each key and 32 after. A stroke in the midst of other sound cannot be placed.
    waits = []
    for _, peaks in recorded:
        threshold = 2 * max(peaks[:16]) + 0.02
        waits += [block for block, peak in enumerate(peaks[16:]) if peak > threshold][:1]
    counts = ", ".join(f"{waits.count(wait)} in block {wait + 1}" for wait in sorted(set(waits)))
    keys_ms = sorted(late for late, _ in recorded)
    return f"{counts}, of {STROKES}; the page had the key after {statistics.median(keys_ms):.1f} ms, and at worst {keys_ms[-1]:.1f}"


def main() -> None:
    site, program = sys.argv[1:]
    print(f"size: {sum(len(gzip.compress(it.read_bytes())) for it in Path(site).iterdir()) / 1e6:.2f} MB with gzip")
    for width, height in [(390, 844), (1366, 768), (1920, 1080)]:
        times = [first_picture_s(site, width, height, width < height) for _ in range(3)]
        print(f"first picture at {width}x{height}: {statistics.median(times):.2f} s")
    rounds = [(browser_step_s(site), native_step_s(program, 1), native_step_s(program, 0)) for _ in range(3)]
    in_browser, one_thread, all_threads = map(statistics.median, zip(*rounds))
    print(f"the demo's steps: {in_browser:.2f} s, which is {in_browser / one_thread:.2f} times native on one thread and {in_browser / all_threads:.2f} on all")
    for width, height in [(400, 240), (2560, 1440)]:
        print(f"strokes at {width}x{height}: {strokes(site, width, height)}")


if __name__ == "__main__":
    main()
