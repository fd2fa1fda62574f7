import pytest


@pytest.fixture
def opened(browser):
    """Opens a server's page. An error in its script fails the test."""
    pages, errors = [], []

    def open(served, **options):
        pages.append(page := browser.new_page(**{"locale": "en-US", **options}))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(served.url)
        return page

    yield open
    for page in pages:
        page.close()
    assert not errors
