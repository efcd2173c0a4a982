import pytest
from playwright.sync_api import expect

from tests.support.editor import Editor

expect.set_options(timeout=20_000)


@pytest.fixture(autouse=True)
def no_script_faults(page):
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
    yield
    assert faults == []


@pytest.fixture
def editor(live_server, page):
    """The sample squad, open in a browser."""
    return Editor.start(page, live_server.url)
