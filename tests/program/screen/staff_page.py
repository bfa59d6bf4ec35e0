"""staff_page.py URL OSC_PORT PID: works the staff page in Chromium, and then ends the show."""

import os
import signal
import subprocess
import sys
from pathlib import Path

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.support.wait import WebDriverWait

url, osc_port, show = sys.argv[1:]
options = webdriver.ChromeOptions()
# The sandbox does not start for root. No name resolves, so the page cannot lean on the internet.
for flag in ["--headless=new", "--no-sandbox", "--no-proxy-server", "--disable-background-networking",
             "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]:
    options.add_argument(flag)
browser = webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options)


def until(condition):
    WebDriverWait(browser, 30, 0.05).until(lambda _: browser.execute_script(f"return {condition}"), condition)


def shows(text):
    until(f"document.body.innerText.includes({text!r})")


def press(*keys):
    ActionChains(browser).send_keys(*keys).perform()


def fits(width, height):
    metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 500}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    until(f"document.documentElement.scrollWidth <= {width}")


try:
    browser.get(url)
    fits(360, 740)
    until("document.activeElement.id == 'password'")
    press("guess", Keys.ENTER)
    shows("password is wrong")
    press("blåbær7", Keys.ENTER)
    shows("Visits today")
    shows("<img src=x>")
    until("!document.images.length && verdict.className == 'ill'")
    fits(360, 740)

    press(Keys.TAB, Keys.SPACE)
    shows("Muted until 04:00")
    press(Keys.TAB, Keys.ENTER)
    shows("Asleep and muted")
    press(Keys.ENTER)
    shows("Muted until")
    press(Keys.TAB, Keys.LEFT)
    shows("79%")

    fits(1280, 800)
    browser.execute_script("""
        window.lit = new Set();
        const note = () => drums.querySelectorAll('.hit').forEach((it) => lit.add(it.textContent));
        new MutationObserver(note).observe(drums, { attributes: true, subtree: true });""")
    subprocess.run(["oscsend", "127.0.0.1", osc_port, "/worldtree/tap/3", "f", "1"], check=True)
    until("[...lit].join() == '3' && visits.textContent == '1'")
    browser.find_element("css selector", "#drums input").click()
    until("drums.children[0].className == 'out'")

    days = Path("data/worldtree/statistics")
    WebDriverWait(browser, 30, 0.05).until(lambda _: any(",3,1," in day.read_text() for day in days.glob("2*.csv")))
    browser.find_element("id", "report").click()
    shows("Visits by day")
    browser.back()
    shows("Visits today")
    os.kill(int(show), signal.SIGTERM)
    shows("No answer")
    print("done")
finally:
    browser.quit()
