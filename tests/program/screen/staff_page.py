"""staff_page.py URL OSC_PORT PID: works the staff page in Chromium, and then ends the show.

With SHOTS set to a folder, it leaves screenshots there.
"""

import base64
import datetime
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.support.wait import WebDriverWait

url, osc_port, show = sys.argv[1:]
options = webdriver.ChromeOptions()
# The sandbox does not start for root. Only one name resolves, so the page cannot lean on the internet.
for flag in ["--headless=new", "--no-sandbox", "--no-proxy-server", "--disable-background-networking",
             "--host-resolver-rules=MAP gallery.test 127.0.0.1, MAP * ~NOTFOUND", f"--user-data-dir={Path.cwd()}/phone"]:
    options.add_argument(flag)


def open_browser():
    global browser
    browser = webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options)
    browser.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": True})


def run(script):
    return browser.execute_script(script)


def until(condition):
    WebDriverWait(browser, 30, 0.05).until(lambda _: run(f"return {condition}"), condition)


def shows(text, where="document.body"):
    until(f"{where}.innerText.includes({text!r})")


def press(*keys):
    ActionChains(browser).send_keys(*keys).perform()


def fits(width, height, name):
    metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 500}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    until(f"document.documentElement.scrollWidth <= {width}")
    if "SHOTS" in os.environ:
        page = {"x": 0, "y": 0, "width": width, "height": run("return document.body.scrollHeight"), "scale": 1}
        shot = browser.execute_cdp_cmd("Page.captureScreenshot", {"clip": page, "captureBeyondViewport": True})
        Path(os.environ["SHOTS"], f"{name}.png").write_bytes(base64.b64decode(shot["data"]))


def touch(selector, *strokes, across=0.5):
    """Each stroke is a finger's way from that spot, as (right, down). Their times are 0.2 s apart."""
    time.sleep(1.1)
    x, y = run(f"""const it = document.querySelector({selector!r}); it.scrollIntoView({{ block: 'center' }});
        const box = it.getBoundingClientRect(); return [box.left + {across} * box.width, box.top + box.height / 2]""")
    began = time.time()
    for index, (right, down) in enumerate(strokes or [(0, 0)]):
        way = [[{"x": x + right * step / 8, "y": y + down * step / 8}] for step in range(9 if right or down else 1)]
        for kind, points in [("touchStart", way[0]), *(("touchMove", it) for it in way[1:]), ("touchEnd", [])]:
            event = {"type": kind, "touchPoints": points}
            stamp = {"timestamp": began + 0.2 * index} if len(strokes) > 1 else {}
            browser.execute_cdp_cmd("Input.dispatchTouchEvent", event | stamp)
        if len(strokes) > 1:
            shows("Unmute")


def osc(*message):
    subprocess.run(["oscsend", "127.0.0.1", osc_port, *message], check=True)


def signing_in():
    browser.get(f"{url}report")
    until("document.activeElement.id == 'password'")
    fits(360, 740, "login")
    press("guess", Keys.ENTER)
    shows("password is wrong")
    press("blåbær7", Keys.ENTER)
    shows("Last 30 days")
    browser.quit()
    open_browser()
    browser.get(url)
    shows("Visits today")
    until("!document.images.length")


def a_dead_drum():
    shows("Toddlers <b> is not connected", "drums.children[0]")
    until("verdict.className == 'ill'")
    fits(360, 740, "dead-drum")
    touch("#drums input")
    shows("Toddlers <b> is out of play", "headline")
    run("""window.lit = new Set();
        const note = () => drums.querySelectorAll('.hit').forEach((it) => lit.add(it.textContent));
        new MutationObserver(note).observe(drums, { attributes: true, subtree: true });""")
    osc("/worldtree/tap/1", "f", "1")
    osc("/worldtree/tap/3", "f", "1")
    until("[...lit].sort().join() == '1,3' && visits.textContent == '1'")


def the_slider():
    touch("#fader", (4, -120), across=0.1)
    touch("#fader", across=0.1)
    time.sleep(1.5)
    assert run("return percent.textContent") == "80%" and "volume = 0.0" not in Path("hall.toml").read_text()
    touch("#fader", (-run("return fader.clientWidth") / 2, 3), across=0.8)
    WebDriverWait(browser, 30, 0.05).until(lambda _: "volume = 0.3\n" in Path("hall.toml").read_text())
    osc("/worldtree/volume", "f", "0")
    shows("Silent", "headline")
    run("volume.focus()")
    press(Keys.PAGE_UP)
    until("percent.textContent == '10%' && !headline.innerText.includes('Silent')")


def overrides():
    run("document.querySelector('select').value = 20")
    touch("#mute", (0, 0), (0, 0))
    time.sleep(1)
    shows("Muted", "headline")
    ends = [datetime.datetime.now().astimezone() + datetime.timedelta(minutes=it) for it in (19, 20)]
    assert any(f"Muted until {it:%H:%M}" in run("return state.innerText") for it in ends)
    touch("#stay")
    shows("Kept awake until")
    touch("#presets button:last-child")
    shows("30%")
    touch("#hold")
    touch("#games button")
    until("games.children[0].className == 'on'")
    fits(360, 740, "workshop")
    fits(1280, 800, "desktop")
    fits(320, 600, "small")
    run("sleep.focus()")
    press(Keys.ENTER)
    shows("Asleep", "headline")


def a_lost_answer():
    run("""const real = window.fetch;
        window.fetch = async (path, how) => { const answer = await real(path, how); if (how.method == 'POST') throw 1; return answer; };""")
    touch("#mute")
    until("!headline.innerText.includes('Muted') && !trouble.innerText")


def the_report():
    for ago in range(1, 400):
        day = datetime.datetime.now().astimezone().date() - datetime.timedelta(ago)
        visits = 40 + 90 * (day.weekday() > 4) + ago * 37 % 50
        rows = "".join(f"{day},{it},{visits // it},{visits * 30},{visits * 99},3,{visits // 20},{visits // 3},2\n" for it in (1, 2, 3))
        header = "date,station,visits,playing_seconds,strokes,echoes,finales,hatchings,games\n"
        Path(f"data/worldtree/statistics/{day}.csv").write_text(header + rows)
    touch("#report")
    shows("Visits by day")
    browser.refresh()
    until("document.querySelectorAll('.days tbody tr').length == 30")
    fits(360, 740, "report")
    heights = run("return [...document.querySelectorAll('text')].map((it) => it.getBoundingClientRect().height)")
    assert min(it for it in heights if it) >= 12
    if "SHOTS" in os.environ:
        Path(os.environ["SHOTS"], "report.pdf").write_bytes(base64.b64decode(browser.print_page()))
    touch(".ranges a:last-child")
    shows("Visits by month")
    fits(360, 740, "all-time")
    run("from.value = '2027-03-02'; to.value = '2027-03-01'")
    touch("form button")
    shows("wrong order", "document.forms[0]")
    fits(360, 740, "wrong-order")


open_browser()
try:
    for part in [signing_in, a_dead_drum, the_slider, overrides, a_lost_answer, the_report]:
        part()
    touch("nav a")
    shows("Visits today")
    touch("#logout")
    shows("Staff password")
    os.kill(int(show), signal.SIGTERM)
    shows("No answer")
    print("done")
finally:
    browser.quit()
