import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import launch
from tests.browser.tab import BLANK, Tab
from tests.servers import Server

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(f"sqlite:///{tmp_path_factory.mktemp('store')}/store.db") as running:
        yield running


@pytest.fixture
def own_server(tmp_path):
    with Server(f"sqlite:///{tmp_path}/store.db") as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Open a URL in a new context. A script error or an outside request fails any test."""
    tabs = []

    def opened(url=None, **options):
        options = {"viewport": {"width": 1440, "height": 900}, **options}
        context = browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options)
        tabs.append(Tab(context.new_page(), url or server.url))
        return tabs[-1]

    yield opened
    for tab in tabs:
        tab.page.context.close()
    assert [fault for tab in tabs for fault in tab.faults] == []


@pytest.fixture
def tab(visit):
    return visit()


@pytest.fixture
def blank(tab):
    tab.upload(BLANK)
    tab.posts.clear()
    return tab
