from axe_playwright_python.base import AXE_SCRIPT

# Preloading would fetch the style sheets again, which tests that count requests would see.
_VIOLATIONS = """async (rules) => {
    const options = { resultTypes: ["violations"], preload: false, runOnly: rules ?? undefined };
    const { violations } = await axe.run(options);
    return violations.flatMap(({ nodes }) => nodes.map((node) => node.html + node.failureSummary));
}"""


def assert_accessible(page):
    """In light and dark. axe runs from outside the page, so the page's policy stays in force."""
    if not page.evaluate("'axe' in window"):
        # Sent this way, the script is compiled once for all of a phone's pages.
        devtools = page.context.new_cdp_session(page)
        devtools.send("Runtime.evaluate", {"expression": f"{AXE_SCRIPT};0"})
        devtools.detach()
    assert page.evaluate(_VIOLATIONS, None) == [], page.url
    was_dark = page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches")
    page.emulate_media(color_scheme="light" if was_dark else "dark")
    assert page.evaluate(_VIOLATIONS, ["color-contrast"]) == [], page.url
    page.emulate_media(color_scheme="dark" if was_dark else "light")
