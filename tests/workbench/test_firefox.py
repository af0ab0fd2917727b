"""The main keys and the editor in the system's Firefox.

Playwright cannot drive Debian's build, so this uses Marionette, which is Firefox's own driver.
"""

# ruff: noqa: F811

import shutil
import sys

import pytest
from workbench.annotating import serve, stored, stored_pattern  # noqa: F401

if sys.version_info >= (3, 13):
    pytest.skip("Marionette may need telnetlib, which this Python lacks", allow_module_level=True)

from marionette_driver import By, Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

pytestmark = pytest.mark.slow

PATIENCE_SECONDS = 120


@pytest.fixture
def firefox():
    path = shutil.which("firefox") or shutil.which("firefox-esr")
    if not path:
        pytest.skip("found no Firefox")
    driver = Marionette(app="fxdesktop", bin=path, port=0, headless=True, gecko_log="firefox.log")
    try:
        driver.start_session()
        driver.set_window_rect(width=1280, height=720)
        driver.timeout.implicit = PATIENCE_SECONDS
        yield driver
    finally:
        driver.cleanup()


def test_labels_a_note_an_undo_and_an_edit(serve, firefox):
    def press(keys):
        firefox.actions.sequence("key", "keyboard").send_keys(keys).perform()

    def says(text):
        message = firefox.find_element(By.ID, "message")
        Wait(firefox, PATIENCE_SECONDS).until(lambda _: text in message.text)

    firefox.navigate(serve("throw", "--encoder", "none").address)
    firefox.find_element(By.CSS_SELECTOR, "#rows .line")
    firefox.find_element(By.CSS_SELECTOR, "#group [value='']").click()
    firefox.find_element(By.CSS_SELECTOR, "#sort [value=file]").click()
    firefox.find_element(By.CSS_SELECTOR, "#line-1 .right").click()
    press(f"3{Keys.RETURN}4.f{Keys.RETURN}uz")
    says("Undid")
    press(f"na fuss{Keys.RETURN}")
    says("Saved the note")
    press(f"{Keys.HOME}e (ADV)")
    firefox.find_element(By.ID, "save").click()
    says("Edited pattern 3")
    press("x")
    says("Labelled line 1 as x")
    assert (stored(), stored("note")) == ({"1": "x", "2": "4.f"}, {"3": "a fuss"})
    assert stored_pattern("3").text.endswith(" (ADV)")
