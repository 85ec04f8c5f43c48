"""Firefox and WebKit, driven by Selenium, as Debian packages them."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.webkitgtk.service import Service as WebKitService

# The programs that each needs. Of a group, any one will do.
NEEDS = {
    "firefox": [("firefox-esr", "firefox"), ("geckodriver",)],
    "webkit": [("WebKitWebDriver",), ("Xvfb",)],
}


def _found(*names):
    return next(filter(None, map(shutil.which, names)), None)


def missing(engine):
    return [names[0] for names in NEEDS[engine] if not _found(*names)]


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _found("firefox-esr", "firefox")
    options.add_argument("-headless")
    # As people who guard their privacy have it: a canvas then reads back as noise.
    options.set_preference("privacy.resistFingerprinting", True)
    with webdriver.Firefox(options, FirefoxService(_found("geckodriver"))) as driver:
        yield driver


@contextmanager
def _screen():
    """A virtual screen, for WebKitGTK has no headless mode. Gives its DISPLAY."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1440x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield f":{process.stdout.readline().strip()}"
        finally:
            process.terminate()


@contextmanager
def webkit():
    with _screen() as display:
        service = WebKitService(_found("WebKitWebDriver"), env={**os.environ, "DISPLAY": display})
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield driver


LAUNCHERS = {"firefox": firefox, "webkit": webkit}
