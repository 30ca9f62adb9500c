"""table.html in a real Chromium, on a small phone's screen and with a clock that the tests move."""

from dataclasses import replace

import pytest

from pnp.games.toileticus.table import table_html
from tests.browser import chromium, new_page
from tests.games.toileticus.maps.seas import saved_map
from tests.games.toileticus.scenes import KIT
from tests.games.toileticus.table.phone import AWKWARD

LISTEN = """
window.tones = []; window.buzzes = [];
const { start, disconnect } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (when) {
  this.delay = Math.round(when - this.context.currentTime);
  tones.push(this);
  start.call(this, when);
};
OscillatorNode.prototype.disconnect = function () {
  tones = tones.filter((tone) => tone !== this);
  disconnect.call(this);
};
navigator.vibrate = (pattern) => buzzes.push(pattern);
"""


@pytest.fixture(scope="module")
def sea():
    """Lands 1 to 7 have names that a careless page would trip over."""
    first, *others = saved_map().lands
    renamed = [replace(land, name=name) for land, name in zip(others, AWKWARD, strict=False)]
    return replace(saved_map(), lands=(first, *renamed, *others[len(AWKWARD) :]))


@pytest.fixture(scope="module")
def tab(sea, tmp_path_factory):
    file = tmp_path_factory.mktemp("table") / "table.html"
    file.write_bytes(table_html(KIT, sea))
    with chromium() as browser, new_page(browser, 360, 640) as page:
        page.context.set_offline(True)
        page.add_init_script(LISTEN)
        page.clock.install(time=0)
        page.clock.pause_at(1000)
        page.goto(file.as_uri())
        yield page


@pytest.fixture
def page(tab):
    tab.evaluate("localStorage.clear()")
    tab.set_viewport_size({"width": 360, "height": 640})
    tab.reload()
    return tab
