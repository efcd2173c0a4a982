from playwright.sync_api import expect

from tests.support.browser import DESKTOP
from tests.support.editor import Editor
from tests.support.line import Line


def test_a_panel_that_arrives_late_does_not_take_the_cursor_from_its_field(live_server, page):
    page.set_viewport_size(DESKTOP)
    with Line(live_server.url) as line:
        editor = Editor.start(page, line.url)
        line.hang()
        page.locator("h1 a").click()
        editor.panel.get_by_label("Notes").press_sequentially("Hold ")
        line.mend()
        page.wait_for_url("**/?panel=force")
        page.keyboard.type("the bridge")
        editor.saved()
        expect(editor.panel.get_by_label("Notes")).to_have_value("Hold the bridge")
