"""visits.py SITE NAME: one visit to the browser edition. With SHOTS set to a folder, it leaves screenshots there."""

import json
import os
import random
import re
import sys
import time
from itertools import pairwise
from pathlib import Path

from chromium import SUB_PATH, Chromium, Handler
from selenium.webdriver import ActionChains, Keys

site, name = sys.argv[1:]

# Listens to whatever is connected to the speakers.
EAR = """
const connect = AudioNode.prototype.connect;
AudioNode.prototype.connect = function (to) {
  if (to instanceof AudioDestinationNode) connect.call(this, window.ear = new AnalyserNode(to.context, { fftSize: 32768 }));
  return connect.call(this, to);
};
window.peak = () => {
  const samples = new Float32Array(32768);
  ear.getFloatTimeDomainData(samples);
  return samples.reduce((peak, it) => Math.max(peak, Math.abs(it)), 0);
};
"""
STAND_INS = """
window.asked = [];
window.midi = { inputs: new Map() };
navigator.requestMIDIAccess = async (options) => { asked.push(options); return midi; };
navigator.mediaDevices.getUserMedia = async () => asked.push("microphone");
window.plug = (id, state = "connected") => { midi.inputs.set(id, { id, name: `<b>${id}`, state }); midi.onstatechange(); };
window.send = (id, ...bytes) => midi.inputs.get(id).onmidimessage({ data: new Uint8Array(bytes), timeStamp: performance.now() });
window.down = [];
navigator.getGamepads = () => [null, { index: 1, id: "Taiko (Vendor: 0f0d Product: 00f0)", mapping: "",
  buttons: Array.from({ length: 14 }, (_, number) => ({ pressed: down.includes(number) })) }];
"""


def shot(browser, title):
    if "SHOTS" in os.environ:
        browser.screenshot(Path(os.environ["SHOTS"], f"{title}.png"))


def wait(is_done, seconds=60):
    end = time.time() + seconds
    while not is_done():
        assert time.time() < end, "waited in vain"
        time.sleep(0.1)


def strokes(browser, count):
    wait(lambda: len(browser.trace("stroke")) >= count)
    return [(it["station"], it["source"]) for it in browser.trace("stroke")]


def shows(browser, text):
    browser.until(f"document.body.innerText.includes({text!r})")


def click(browser, *ids):
    for it in ids:
        browser.driver.find_element("css selector", it).click()


def press(browser, *keys):
    ActionChains(browser.driver).send_keys(*keys).perform()


def keep_a_beat(browser, count, gap_s, deviation_s):
    """Each stroke carries its own time, so a busy computer does not make her unsteady."""
    chance, began = random.Random(1), time.time() + 0.2
    for beat in range(count):
        due = began + beat * gap_s + chance.gauss(0, deviation_s)
        time.sleep(max(0, due - time.time()))
        for kind in ["keyDown", "keyUp"]:
            browser.devtools("Input.dispatchKeyEvent", type=kind, key="f", code="KeyF", timestamp=due)


def sounds(browser):
    wait(lambda: press(browser, "f") or time.sleep(0.2) or browser.run("return peak() > 0.1"))


def fits(browser):
    assert browser.run("""return [...document.querySelectorAll('nav > *, .panel, #words p')].filter((it) => it.checkVisibility()).every((it) => {
        const { left, top, right, bottom } = it.getBoundingClientRect();
        return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight; })""")


def keys(browser):
    browser.resize(1366, 768) if "SHOTS" in os.environ else browser.resize(700, 500)
    browser.before_the_page(EAR + "localStorage['worldtree.best'] ??= '{\"steadiness_ms\": 80, \"bpm\": 90}'")
    browser.devtools("Browser.setDownloadBehavior", behavior="allow", downloadPath=os.getcwd())
    browser.open()
    shows(browser, "Press any key")
    shot(browser, "laptop")
    assert browser.run("return ear.context.state") == "suspended"
    keep_a_beat(browser, 50, 0.55, 0.015)
    assert browser.run("return peak() > 0.1 && !document.body.innerText.includes('Press any key')")
    shot(browser, "laptop-playing")
    assert strokes(browser, 50) == [(2, "key")] * 50 and browser.trace("status")[-1]["birds"] > 30

    shows(browser, "Your steadiest visit yet")
    card = browser.run("return document.getElementById('card').innerText")
    found = re.search(r"Grade \d of 5\s+Tempo\s+(\d+) beats.*Steadiness\s+±(\d+) ms.*Best so far\s+±\2 ms at \1 a minute", card, re.DOTALL)
    assert found and abs(int(found[1]) - 109) <= 2 and 9 <= int(found[2]) <= 20 and "With the band" in card, card
    assert round(json.loads(browser.run("return localStorage['worldtree.best']"))["steadiness_ms"]) == int(found[2])
    browser.until("document.getElementById('portrait').naturalWidth == 1280")
    for title, size in [("laptop", (1366, 768)), ("upright", (360, 640)), ("sideways", (740, 360))]:
        browser.resize(*size)
        fits(browser)
        time.sleep(3 * ("SHOTS" in os.environ))
        shot(browser, f"card-{title}")
    click(browser, "#save-picture", "#save-recording")
    wait(lambda: Path("worldtree.png").exists() and Path("worldtree.mid").exists())
    assert Path("worldtree.png").read_bytes()[:4] == b"\x89PNG"
    click(browser, "#close-card", "summary", "#last-card", "#close-card")
    Path("played").write_text("".join(json.dumps(it) + "\n" for it in browser.trace()))
    assert all(path.startswith(SUB_PATH) for path in Handler.requests), Handler.requests


def touch(browser):
    def tap(*points):
        browser.devtools("Input.dispatchTouchEvent", type="touchStart", touchPoints=[{"x": x, "y": y} for x, y in points])
        browser.devtools("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    browser.resize(390, 844, is_phone=True, ratio=2)
    browser.before_the_page(EAR)
    browser.open()
    shows(browser, "Tap anywhere")
    fits(browser)
    shot(browser, "upright")
    tap((200, 200))
    browser.until("peak() > 0.1")
    tap((56, 462), (334, 462))
    assert strokes(browser, 3) == [(2, "touch"), (1, "touch"), (4, "touch")]
    browser.resize(844, 390, is_phone=True, ratio=2)
    browser.until("document.querySelector('canvas').width == 1688")
    tap((174, 346), (339, 346), (505, 346))
    assert [station for station, _ in strokes(browser, 6)[3:]] == [1, 2, 3]
    click(browser, "summary")
    fits(browser)
    shot(browser, "sideways")
    click(browser, "#full-screen")
    browser.until("document.fullscreenElement")

    browser.devtools("Browser.crashGpuProcess")
    browser.until("performance.getEntriesByName('shown').length == 2")
    tap((174, 346))
    assert strokes(browser, 7)[6] == (1, "touch") and browser.trace("stroke")[6]["t"] < 30


def kits(browser):
    browser.resize(700, 400)
    browser.before_the_page(STAND_INS)
    browser.open()
    press(browser, "a")
    assert browser.run("return asked") == []
    click(browser, "#midi", "#midi")
    shows(browser, "Plug in a MIDI kit")
    browser.run("plug('TD-17'); for (const bytes of [[0x99, 38, 90], [0x99, 38, 0], [0xB9, 4, 9], [0xFE], []]) send('TD-17', ...bytes)")
    shows(browser, "Listening to <b>TD-17")
    browser.run("plug('TD-17', 'disconnected'); plug('Nitro'); send('Nitro', 0x99, 42, 120)")
    time.sleep(0.2)
    browser.run("plug('TD-17'); send('TD-17', 0x99, 36, 50)")
    browser.run("down = [10]; dispatchEvent(new Event('gamepadconnected'))")
    assert strokes(browser, 5) == [(1, "key"), (2, "midi"), (3, "midi"), (2, "midi"), (1, "gamepad")]
    browser.run("down = [6]")
    strokes(browser, 6)
    assert [(it["note"], it["velocity"]) for it in browser.trace("stroke")[1:]] == [(38, 90), (42, 120), (36, 50), (43, 100), (37, 100)]
    assert browser.run("return asked") == [{"sysex": False}]


def microphone(browser):
    browser.resize(700, 200)
    browser.open()
    click(browser, "#microphone")
    shows(browser, "Listening")
    assert set(strokes(browser, 20)) == {(2, "mic")}
    gaps = [b["t"] - a["t"] for a, b in pairwise(browser.trace("stroke"))]
    assert sum(abs(gap - 0.5) < 0.03 for gap in gaps) >= 14, gaps
    click(browser, "#microphone")
    shows(browser, "The microphone is off")


def demo(browser):
    browser.resize(1366, 768) if "SHOTS" in os.environ else browser.resize(400, 240)
    browser.open("demo&trace")
    shows(browser, "This is the demo")
    wait(lambda: "flight" in [it["name"] for it in browser.trace("act")], 200)
    time.sleep(10)
    shot(browser, "finale")
    wait(lambda: "lull" in [it["name"] for it in browser.trace("act")])

    def story(lines):
        told = [it for it in lines if it["event"] in ("call", "answer", "hatch", "game", "finale", "act")]
        return [it["t"] for it in told], [{key: it.get(key) for key in ("event", "station", "accepted", "grade", "name", "step", "won")} for it in told]

    native = [json.loads(line) for line in Path("native").read_text().splitlines()]
    (times, events), (native_times, native_events) = story(browser.trace()), story(native)
    assert events == native_events[: len(events)] and len(events) > 12, (events, native_events)
    assert all(abs(one - other) < 1 for one, other in zip(times, native_times)), (times, native_times)


def controls(browser):
    browser.resize(700, 400)
    browser.before_the_page(EAR)
    browser.devtools("Emulation.setEmulatedMedia", features=[{"name": "prefers-reduced-motion", "value": "reduce"}])
    browser.open()
    assert browser.run("return document.getElementById('calm').checked")
    press(browser, *[Keys.TAB] * 5, Keys.ENTER, Keys.TAB, Keys.END, Keys.TAB, Keys.TAB, Keys.HOME, Keys.TAB, Keys.HOME)
    wait(lambda: browser.trace("status")[-1]["season"] == "winter")
    assert browser.trace("stroke") == []
    browser.open()
    assert browser.run("return ['season', 'difficulty', 'volume'].map((it) => document.getElementById(it).value)") == ["winter", "0", "0"]
    press(browser, "f")
    browser.until("ear.context.currentTime > 0.5")
    assert browser.run("return peak()") < 0.001
    press(browser, *[Keys.TAB] * 5, Keys.ENTER, *[Keys.TAB] * 4, Keys.END, Keys.ESCAPE)
    sounds(browser)

    browser.driver.minimize_window()
    browser.until("document.hidden && ear.context.state == 'suspended'")
    time.sleep(1)
    before = browser.trace("status")[-1]["t"]
    time.sleep(3)
    assert browser.trace("status")[-1]["t"] == before
    browser.driver.maximize_window()
    browser.until("ear.context.state == 'running'")
    back = time.time()
    wait(lambda: browser.trace("status")[-1]["t"] > before + 2)
    assert time.time() - back > 1, "it has rushed"

    browser.lines.clear()
    click(browser, "#demo")
    assert strokes(browser, 1)[0] == (2, "demo")


def lacks(browser):
    browser.resize(700, 400)
    browser.before_the_page(EAR)
    browser.open()
    assert browser.run("return document.body.dataset.state") == "no-picture"
    shows(browser, "The picture needs WebGL 2")
    click(browser, "#midi")
    shows(browser, "MIDI was not allowed")
    click(browser, "#microphone")
    shows(browser, "The microphone was not allowed")
    shot(browser, "lacks")
    sounds(browser)
    strokes(browser, 1)

    browser.before_the_page("Storage.prototype.getItem = Storage.prototype.setItem = () => { throw new Error('denied') }")
    browser.open(host="gallery.test")
    click(browser, "#midi")
    shows(browser, "This browser has no MIDI here: it needs a page that is served over HTTPS. Keys and touch still play.")
    click(browser, "#microphone")
    shows(browser, "This browser has no microphone here")
    sounds(browser)


FAKE_MICROPHONE = "--use-fake-device-for-media-stream"
FLAGS = {
    "microphone": [FAKE_MICROPHONE, "--use-fake-ui-for-media-stream", f"--use-file-for-fake-audio-capture={Path.cwd()}/drum.wav"],
    "lacks": [FAKE_MICROPHONE, "--deny-permission-prompts", "--use-gl=disabled", "--disable-gpu", "--disable-software-rasterizer"],
}
with Chromium(site, *FLAGS.get(name, [])) as browser:
    try:
        globals()[name](browser)
    finally:
        browser.trace()
        print(*browser.errors, sep="\n", end="")
print("done")
