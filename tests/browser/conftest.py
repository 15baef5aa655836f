import pytest
from django.db import connections
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium, engines
from tests.browser.phones import Phones

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser(django_db_setup):
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop in this thread, which Django takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        browser = chromium.launch(playwright)
        if browser is None:
            engines.missing(chromium.HOW_TO_GET_ONE)
        yield browser
        browser.close()
        connections.close_all()


@pytest.fixture
def phone(browser, server):
    phones = Phones(browser, server)
    yield phones
    errors = phones.close()
    assert not errors, "The browser's console shows errors:\n" + "\n".join(errors)
