from axe_playwright_python.sync_playwright import Axe

# Preloading would fetch the style sheets again, which tests that count requests would see.
_OPTIONS = {"resultTypes": ["violations"], "preload": False}
_POOR_CONTRASTS = """async (options) => {
    const { violations } = await axe.run({ ...options, runOnly: ["color-contrast"] });
    return violations.flatMap(({ nodes }) => nodes.map((node) => node.html + node.failureSummary));
}"""


def assert_accessible(page):
    """In light and dark. axe runs from outside the page, so the page's policy stays in force."""
    results = Axe().run(page, options=_OPTIONS)
    assert not results.violations_count, f"{page.url}\n{results.generate_report()}"
    was_dark = page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches")
    page.emulate_media(color_scheme="light" if was_dark else "dark")
    assert page.evaluate(_POOR_CONTRASTS, _OPTIONS) == [], page.url
    page.emulate_media(color_scheme="dark" if was_dark else "light")
