import pytest


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a run's page, and fails if it breaks its policy, throws or asks for anything."""
    context = browser.new_context()
    complaints = []

    def open_page(run="run", fragment="", width=1280):
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 720})
        address = (tmp_path / run / "report.html").as_uri()
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(error.message))
        page.on("request", lambda sent: sent.url == address or complaints.append(sent.url))
        page.goto(address + fragment)
        assert page.locator("img").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        return page

    yield open_page
    context.close()
    assert complaints == []
