import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from starlette.testclient import TestClient

from cyoa_agent.web.app import create_app
from tests.support.run_states import play_every_state

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    """For one module only: Playwright keeps an event loop running, which other tests cannot share."""
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not chromium:
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=["--disable-background-networking"]
        )
        yield browser
        browser.close()


@pytest.fixture
def page(browser, home):
    """Every page of its context must raise no error, and ask no other host for anything."""
    context, errors, hosts = browser.new_context(viewport={"width": 1280, "height": 800}), [], set()
    context.set_default_timeout(180_000)  # On a fresh machine the first chart builds a font cache.
    context.on("weberror", lambda error: errors.append(error.error))
    context.on(
        "request", lambda request: hosts.add(re.sub(r"(:\d+)?/.*", "", request.url.partition("//")[2]))
    )
    yield context.new_page()
    context.close()
    assert errors == []
    assert hosts <= {"127.0.0.1", ""}


@pytest.fixture
def client(whole):
    with TestClient(create_app(Path("runs")), base_url="http://localhost") as client:
        yield client


@pytest.fixture(scope="session")
def every_state(unbroken, tmp_path_factory):
    """A folder of runs, each named after its state. Only to be read."""
    return play_every_state(tmp_path_factory.mktemp("states"), unbroken)
