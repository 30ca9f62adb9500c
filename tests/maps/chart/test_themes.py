"""A designer's own theme, and the names of places."""

import numpy as np
import pytest

from pnp.errors import InputError
from pnp.maps.chart.board import draw_map
from pnp.maps.chart.looks import choose_looks
from pnp.maps.chart.theme import load_theme
from pnp.maps.place_names import languages, place_names
from tests.maps.chart.boards import own_map, picture, words


def theme_of(folder, text):
    (folder / "mine.toml").write_text(text, encoding="utf-8")
    return load_theme("mine.toml", folder)


def test_a_theme_changes_what_it_names_and_keeps_the_rest_of_its_base(tmp_path):
    (tmp_path / "orb.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8">'
        '<rect width="8" height="8" fill="#00ff00"/></svg>'
    )
    text = """extends = "modern"
        style.cell_ids = true
        terrain.lava.colour = "#ff00ff"
        sites.mill.symbol = "orb.svg"
        words.closed = "gesperrt"
    """
    drawing = draw_map(own_map(), theme_of(tmp_path, text))
    pixels = picture(own_map(), drawing)
    for colour in ((255, 0, 255), (0, 255, 0), load_theme("modern").inks.frame[:3]):
        assert (pixels == colour).all(axis=2).sum() > 500
    assert {"gesperrt", *(cell.id for cell in own_map().cells if cell.cost)} <= set(words(drawing))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('extends = "parchmint"', "parchment"),
        ('colours.inc = "red"', "unknown key 'inc'"),
        ('colours.ink = "reddish"', "'colours.ink': 'reddish' is not a colour"),
        ('style.frame = "gilt"', "frame"),
        ("style.water_lines = [3, 2]", "beyond the one before"),
        ('style.text_font = "Cardoo"', "no font 'Cardoo'"),
        ('players = ["red"]', "players"),
        ('terrain.forest.symbol = "tres"', "no symbol 'tres'"),
        ('sites.mana.symbol = "gone.svg"', "gone.svg"),
        ("[style", "line 1"),
    ],
)
def test_a_mistake_in_a_theme_is_named(tmp_path, text, message):
    with pytest.raises(InputError, match=message) as caught:
        choose_looks(own_map().recipe, theme_of(tmp_path, text + "\n"))
    assert "mine.toml" in str(caught.value)


@pytest.mark.parametrize("language", languages())
def test_a_language_has_enough_different_short_names(language):
    names = place_names(400, language, np.random.default_rng(1))
    assert len(set(names)) == 400
    assert all(name.isalpha() and name.istitle() and len(name) <= 11 for name in names)


def test_a_list_of_names_is_used_in_order_without_repeats():
    rng = np.random.default_rng(1)
    assert place_names(2, [" New  Town ", "", "New Town", "Ys", "Ur"], rng) == ["New Town", "Ys"]
    with pytest.raises(InputError, match="lists 1 different names, and the map has 2 sites"):
        place_names(2, ["Ys", "Ys"], rng)


def test_a_light_ink_needs_a_dark_ground(tmp_path):
    night = 'colours.ink = "#e8eefc"\ncolours.paper = "#0b1226"\n'
    with pytest.raises(InputError, match="'ink' cannot be read on 'highlight'"):
        theme_of(tmp_path, night)
    assert theme_of(tmp_path, night + 'colours.highlight = "#0b1226"\n').inks.ink.hex == "#e8eefc"
