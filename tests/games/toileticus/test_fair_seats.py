from dataclasses import replace

import pytest

from pnp.api.games import computed_values
from pnp.bundled import TEMPLATES
from pnp.games.toileticus.board import map_values
from pnp.games.toileticus.engine.turns import new_game, standings
from pnp.games.toileticus.maps.geojson import map_bytes, read_map
from pnp.games.toileticus.playtest import set_up
from pnp.games.toileticus.rules import rules_of
from pnp.kits.scope import kit_scope
from pnp.playtest.bots import RandomBot
from pnp.playtest.interface import Conditions, luck_of
from pnp.templating.jinja.sandbox import run_document
from pnp.templating.jinja.syntax import parse_document
from tests.games.toileticus.scenes import KIT
from tests.paper import FIXTURES


def book_on(game_map, kit):
    values = {"map": map_values(game_map), "piece": {"height": 297}}
    text = (TEMPLATES / "toileticus" / "rules.md").read_text(encoding="utf-8")
    scope = {**kit_scope(kit, 3), **computed_values(kit), **values}
    return run_document(parse_document(text).tree, scope, str)


def test_the_designers_rules_are_the_default_on_a_map_that_prints_no_chips():
    assert rules_of(KIT).chips_by_seat(5) == [5] * 5


@pytest.mark.parametrize("switch", [True, False])
def test_the_rule_book_and_the_engine_use_the_chips_of_a_map(tmp_path, switch):
    kit, file = replace(KIT, rules={**KIT.rules, "map_chips": switch}), tmp_path / "map.geojson"
    saved = read_map(FIXTURES / "map-1.geojson")
    file.write_bytes(
        map_bytes(replace(saved, helmsman_version=3, setup=(), seat_chips=((0, 8.5),)))
    )
    book = book_on(read_map(file), kit)
    assert ("| 2 players | 0 | 8½ |" in book) == switch and "ring with its name" not in book
    game = new_game(set_up(kit, Conditions(2, map=file)).box, [RandomBot] * 2, luck_of(0, 1))
    assert [ship.chips for ship in game.ships] == [5, 13 if switch else 5]
    assert standings(game)[1].score == (13.5 if switch else 5)


@pytest.mark.parametrize("switch", [False, True])
def test_the_rule_book_and_the_engine_follow_the_switch(switch):
    kit = replace(KIT, rules={**KIT.rules, "seat_balance": switch, "seat_chips": [[0, 9, 4]]})
    book = book_on(read_map(FIXTURES / "map-1.geojson"), kit)
    assert "| 3 players | 0 | 9 | 4 |" in book
    assert "Two players take none." in book
    assert ("optional, and we recommend it" in book) != switch
    assert rules_of(kit).chips_by_seat(3) == ([5, 14, 9] if switch else [5, 5, 5])
    assert rules_of(kit).chips_by_seat(2) == [5, 5]
