"""Starts WebKit and Firefox, which Playwright drives only in builds of its own."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service as WebKitService

# Without this, the toolbar holds the window at 447 px.
_NARROW_TOOLBAR = "* { min-width: 0; padding: 0; margin: 0 }"
# Selenium's driver for WebKit makes a call that Selenium has deprecated.
WARNS_OF_ITSELF = pytest.mark.filterwarnings("ignore:setting remote_server_addr")


def missing(reason):
    """CI must run every browser. Elsewhere, a test that lacks one says so and steps aside."""
    is_ci = os.environ.get("CI", "").lower() in ("true", "1")
    (pytest.fail if is_ci else pytest.skip)(reason)


@contextmanager
def launch(engine, folder, *, dark=False):
    """`engine` is "webkit" or "firefox". Each start has cookies and storage of its own."""
    with ExitStack() as stack:
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        # Selenium would otherwise download drivers, and report its use.
        patch.setenv("SE_OFFLINE", "true")
        patch.setenv("SE_AVOID_STATS", "true")
        driver = {"webkit": _webkit, "firefox": _firefox}[engine](stack, folder, dark)
        stack.callback(driver.quit)
        driver.command_executor.client_config.timeout = 90
        driver.set_script_timeout(60)
        yield driver


def resize(driver, width, height):
    """So that the page itself, without toolbars and scroll bars, has this size."""
    inner = "return [innerWidth, innerHeight]"
    if driver.name == "firefox":  # whose window is never as narrow as a phone
        size = {"width": width, "height": height}
        driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=size)
    else:
        # Only once: asked for a size that it cannot take or already has, WebKit never answers.
        toolbar = driver.get_window_size()["height"] - driver.execute_script(inner)[1]
        driver.set_window_size(width, height + toolbar)
    WebDriverWait(driver, 20, poll_frequency=0.05).until(
        lambda _: driver.execute_script(inner) == [width, height], "The page kept another size."
    )


def _webkit(stack, folder, dark):
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser"), None)
    service = shutil.which("WebKitWebDriver")
    if not (browser and service and shutil.which("Xvfb")):
        missing("The WebKit tests need Debian's webkit2gtk-driver and xvfb.")
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0/gtk.css").write_text(_NARROW_TOOLBAR)
    variables = os.environ | {
        "DISPLAY": _display(stack),
        "GTK_THEME": "Adwaita:dark" if dark else "Adwaita",
        # Quicker without compositing, but then a request for a screenshot can go unanswered.
        "WEBKIT_DISABLE_COMPOSITING_MODE": "0" if os.environ.get("SCREENSHOTS") else "1",
        **{f"XDG_{use}_HOME": str(folder) for use in ("CONFIG", "DATA", "CACHE")},
    }
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(browser)
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options=options, service=WebKitService(service, env=variables))


def _display(stack):
    """A screen in memory, on the first number that is free."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1600x1400x24"]
    screen = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    stack.enter_context(screen)
    stack.callback(screen.terminate)
    return f":{screen.stdout.readline().strip()}"


def _firefox(stack, folder, dark):
    browser = shutil.which("firefox-esr") or shutil.which("firefox")
    service = shutil.which("geckodriver")
    if not (browser and service):
        missing("The Firefox tests need Firefox, and geckodriver on the PATH.")
    options = webdriver.FirefoxOptions()
    options.binary_location = browser
    options.add_argument("-headless")
    options.enable_bidi = True
    # With no names and no proxy, it reaches 127.0.0.1 and nothing else.
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.type", 0)
    options.set_preference("layout.css.prefers-color-scheme.content-override", 0 if dark else 1)
    return webdriver.Firefox(options=options, service=webdriver.FirefoxService(service))
