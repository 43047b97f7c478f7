"""One Chromium and one Firefox for all the tests that need a browser."""

import os
import shutil

import pytest


def installed(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"{names[0]} is not installed")


def chromium(webdriver):
    options = webdriver.ChromeOptions()
    options.binary_location = installed("chromium", "chromium-browser", "google-chrome")
    for flag in ("--headless", "--disable-background-networking", "--disable-component-update"):
        options.add_argument(flag)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    return webdriver.Chrome, options, webdriver.ChromeService(installed("chromedriver"))


def firefox(webdriver):
    options = webdriver.FirefoxOptions()
    options.binary_location = installed("firefox", "firefox-esr")
    options.add_argument("--headless")
    return webdriver.Firefox, options, webdriver.FirefoxService(installed("geckodriver"))


@pytest.fixture(scope="session", params=[chromium, firefox])
def browser(request):
    from selenium import webdriver

    driver, options, service = request.param(webdriver)
    options.enable_bidi = True
    with driver(options=options, service=service) as running:
        yield running
