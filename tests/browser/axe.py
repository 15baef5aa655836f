from axe_playwright_python.sync_playwright import Axe


def assert_accessible(page):
    """axe is evaluated from outside the page, so the page's own policy stays in force."""
    # Preloading would fetch the style sheets again, which tests that count requests would see.
    results = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
    assert not results.violations_count, f"{page.url}\n{results.generate_report()}"
