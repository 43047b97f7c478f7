"""The built site, served from this machine and used at a phone's size in Chromium and in Firefox."""

import re
import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Event, Thread
from urllib.parse import urlencode

import pytest
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from beggar import play
from beggar.pictures.playground import NEEDS_ENGINE
from beggar.pictures.site import WHEEL, build
from beggar.records import all_records
from beggar.wording import describe

pytestmark = pytest.mark.thorough

PHONE = {"width": 390, "height": 720}


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path.endswith(WHEEL):
            self.server.sends_wheel.wait()
        if self.path.endswith(self.server.missing):
            self.send_error(404)
        else:
            super().do_GET()

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")
        # The page and its worker work although they may ask nothing of another host.
        self.send_header("Content-Security-Policy", "connect-src 'self'")
        super().end_headers()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    if not shutil.which("npm"):
        pytest.skip("npm is not installed")
    root = tmp_path_factory.mktemp("served")
    build(Path(__file__).parents[2], root / "folder")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=root)) as running:
        running.sends_wheel = Event()
        Thread(target=running.serve_forever).start()
        yield running
        running.sends_wheel.set()
        running.shutdown()


class Visitor:
    def __init__(self, browser, server):
        self.browser, self.address = browser, f"http://127.0.0.1:{server.server_port}/folder/"

    def __getitem__(self, selector):
        return self.browser.find_element("css selector", selector)

    def until(self, condition):
        return WebDriverWait(self.browser, 180, poll_frequency=0.1).until(lambda _: condition())

    def open(self, address):
        self.browser.get("about:blank")
        self.browser.get(address)

    def follow(self, **fields):
        self.browser.execute_script("location.hash = arguments[0]", urlencode(fields))

    def open_form(self):
        if not self["form"].is_displayed():
            self["#toggle"].click()

    def enter(self, deal):
        self.open_form()
        self["textarea"].clear()
        self["textarea"].send_keys(deal)
        self["#submit"].click()

    def error(self):
        return self.until(lambda: self["#status.error"]).text

    def verdict(self):
        self.browser.switch_to.frame(self.until(lambda: self["iframe:not([inert])"]))
        verdict = self.until(lambda: self["#words"].text and self["#verdicts"])
        assert verdict.rect["y"] + verdict.rect["height"] < self.browser.execute_script("return innerHeight")
        text = verdict.text
        self.browser.switch_to.default_content()
        return text


@pytest.fixture
def visitor(browser, server):
    server.missing = ()
    server.sends_wheel.set()
    browser.browsing_context.set_viewport(browser.current_window_handle, PHONE)
    yield Visitor(browser, server)
    browser.get("about:blank")


def test_a_first_visit(visitor, server):
    """One story, as Python takes seconds to load."""
    server.sends_wheel.clear()
    visitor.open(visitor.address)
    assert visitor.verdict() == describe(play("Casella 2024"))
    visitor.until(lambda: visitor["progress"].get_property("value"))
    visitor.enter("7 K 2 10 J / 4 Q 9 A 3")
    assert "when Python has loaded" in visitor["#status"].text
    server.sends_wheel.set()
    assert visitor.verdict() == describe(play("7 K 2 10 J / 4 Q 9 A 3"))
    assert "not the whole classic deck" in visitor["#status"].text
    assert not visitor["progress"].is_displayed()

    visitor.open_form()
    Select(visitor["[name=rules]"]).select_by_value("ratscrew")
    Select(visitor["#players"]).select_by_value("4")
    visitor["#shuffle"].click()
    shuffled, deal = visitor.verdict(), visitor["textarea"].get_property("value")
    assert (shuffled, deal.count("/")) == (describe(play(deal, "ratscrew")), 3)

    visitor.open_form()
    records = Select(visitor["#record"])
    assert len(records.options) == len(all_records()) + 1
    records.select_by_visible_text("Zanotto 2017")
    assert visitor.verdict() == describe(play("Zanotto 2017", "camicia"))
    visitor.browser.back()
    visitor.until(lambda: visitor["textarea"].get_property("value") == deal)
    assert visitor.verdict() == shuffled

    markup = "</textarea><img src=x onerror=alert(1)>"
    visitor.follow(deal="J--/-J-", notation=markup)
    assert markup in visitor.error()
    visitor.follow(deal=markup)
    visitor.until(lambda: visitor["textarea"].get_property("value") == markup)
    assert visitor.error()
    assert not visitor.browser.find_elements("tag name", "img")
    visitor.follow(deal="-" * 5000 + "/" + "-" * 5000)
    visitor.until(lambda: visitor.error() == NEEDS_ENGINE)


def test_a_shared_address_of_a_long_game_leaves_the_form_in_use(visitor):
    visitor.open(f"{visitor.address}#{urlencode({'deal': '36 cards, period 8658'})}")
    visitor.until(lambda: re.search("8,658 tricks. Drawing|Credit", visitor["#status"].text))
    visitor.enter("J--/-J-")
    visitor.until(lambda: "not the whole" in visitor["#status"].text)
    assert visitor.verdict() == describe(play("J--/-J-"))


def test_a_failed_download_is_told(visitor, server):
    server.missing = ".wasm"
    visitor.open(visitor.address)
    assert "pyodide.asm.wasm could not be fetched" in visitor.error()
    assert not visitor["progress"].is_displayed()
