"""The Firefox and WebKit check, through Selenium, which drives the system's own builds of them."""

import shutil
import time
from typing import Any

from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.remote.webdriver import WebDriver

from devtools.pages import Pages
from pig_game.build.site import build
from pig_game.project import Files, Problem
from pig_web.workshop.passing_on import to_fragment

_TEXT = """while True: pass
def deep(n): return sorted([n], key=deep)
deep(1)
@variant("Mine", target=20)
def mine(roll): return BUST if 1 in roll.faces else add(7)
"""


def main() -> int:
    site, failed = build(), False
    for name, launch in ("Firefox", _firefox), ("WebKit", _webkit):
        try:
            with launch() as browser:
                _check(browser, site)
                print(f"{name} {browser.capabilities['browserVersion']}: passed")
        except (Problem, WebDriverException) as error:
            failed = True
            print(f"{name}: FAILED. {error}")
    return int(failed)


def _program(package: str, *names: str) -> str:
    for path in filter(None, map(shutil.which, names)):
        return path
    raise Problem(f"{names[0]} is not on PATH: install {package}.")


def _firefox() -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("Firefox", "firefox", "firefox-esr")
    options.add_argument("-headless")
    service = webdriver.FirefoxService(_program("geckodriver", "geckodriver"))
    return webdriver.Firefox(options, service)


def _webkit() -> WebDriver:
    service = webdriver.WebKitGTKService(_program("webkit2gtk-driver", "WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


def _check(browser: WebDriver, site: Files) -> None:
    def read(script: str) -> Any:
        return browser.execute_script(f"return {script}")

    def click(selector: str) -> None:
        browser.find_element("css selector", selector).click()

    def wait(script: str) -> None:
        deadline = time.monotonic() + 90
        while not read(script):
            if time.monotonic() > deadline:
                raise Problem(f"Never true: {script}\n{read('document.body.innerText')}")
            time.sleep(0.1)

    def play(target: str) -> None:
        wait("document.documentElement.dataset.offline === 'ready'")
        if not read("document.querySelector('#prompt').open"):
            click(".btn-new")
        if target:
            browser.find_element("id", "prompt-target").send_keys(target)
        click("#prompt-ok")
        for _ in range(500):
            if read("!!document.querySelector('.winner')"):
                break
            wait("document.querySelector('.btn-roll').getAttribute('aria-disabled') === 'false'")
            current = int(read("document.querySelector('.active .current b').textContent"))
            can_hold = (
                read("document.querySelector('.btn-hold').getAttribute('aria-disabled')") == "false"
            )
            click(".btn-hold" if current >= 10 and can_hold else ".btn-roll")
        wait("document.querySelector('.btn-review').getAttribute('aria-disabled') === 'false'")
        click(".btn-review")
        wait("!document.querySelector('#review-body').hidden")
        click("#review button")

    with Pages() as pages:
        url = pages.deploy(site)
        browser.get(f"{url}?seed=1")
        play("25")  # the review solves this one in the page
    browser.get(f"{url}index.html?seed=2")  # an address that the HTTP cache has never seen
    play("")  # and uses a published solution for this one
    click(".btn-rules")
    click(".btn-odds")
    wait("document.querySelector('#odds-mean').textContent.includes('8.14')")
    browser.back()
    wait("!document.querySelector('#odds').open")
    browser.execute_script("location.hash = arguments[0]", to_fragment(_TEXT))
    wait("document.querySelector('#workshop-accept')?.offsetHeight")
    click("#workshop-accept")
    wait(
        "/never ends.*turns on average/s.test(document.querySelector('#workshop-result').innerText)"
    )
    click("#workshop-play")
    wait("document.querySelector('#variant-title').textContent === 'Mine'")
