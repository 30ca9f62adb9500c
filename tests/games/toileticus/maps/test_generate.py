from dataclasses import replace

import numpy as np
import pytest
import shapely
from msgspec import structs

from pnp.errors import CheckError, InputError
from pnp.games.toileticus.maps import generate
from pnp.games.toileticus.maps.fairness.standard import standard
from pnp.games.toileticus.maps.fairness.verdict import Verdict, judge
from pnp.games.toileticus.maps.generate import fair_map
from pnp.games.toileticus.maps.presets import Limit, place_names, styles
from pnp.games.toileticus.maps.repair.changes import changes
from pnp.games.toileticus.maps.repair.draft import WAKE, first_draft
from pnp.games.toileticus.maps.repair.mending import repair_until_fair
from pnp.games.toileticus.maps.request import MapOptions, fill_in
from pnp.games.toileticus.maps.terrain.landings import coasts
from pnp.units import Size
from tests.games.toileticus.maps.seas import GAME, certified, grid, raw, saved_map, square_islands


def islands(sea):
    inland = [shape for shape in sea.ground if not shape.intersects(sea.board.exterior)]
    return [land for land in sea.lands if shapely.contains(inland, land.spot).any()]


def assert_laid_out(sea):
    assert len(sea.lands) >= 16 and len(islands(sea)) >= 10 and len(sea.reefs) >= 10
    assert len({land.name for land in sea.lands}) == len(sea.lands)
    assert all(shape.is_valid for shape in (*sea.ground, *sea.reefs))
    ground = shapely.union_all(sea.ground)
    assert ground.area == pytest.approx(sum(shape.area for shape in sea.ground), abs=0.01)
    assert not shapely.intersects(ground, sea.reefs).any()
    dry = ground & sea.board.buffer(-4)
    xs, ys = GAME.seams(sea.size)
    for land in sea.lands:
        assert dry.contains(land.spot.buffer(13.9 if land.id == "olympus" else 8))
        assert min(abs(land.spot.x - x) for x in xs) > 8
        assert min(abs(land.spot.y - y) for y in ys) > 8
        assert all(room.area.distance(land.spot) > 8 for room in sea.rooms)
    cartouche, legend = (room.area for room in sea.rooms)
    assert dry.covers(cartouche) and dry.covers(legend) and not cartouche.intersects(legend)
    assert all(landing.line.length >= 15 for landing in sea.landings)


@pytest.mark.parametrize("style", styles())
def test_each_style_gives_a_well_laid_out_map_that_passes_on_other_random_numbers(style):
    verdict = certified(1, style=style)
    assert verdict.certified
    assert_laid_out(verdict.sea)
    assert len(verdict.sea.villages) == 6
    assert verdict.sea.timers == GAME.timers
    assert judge(verdict.sea, GAME, seed=99).fair


@pytest.mark.parametrize("size", [Size(400, 280), Size(540, 700)])
def test_other_sizes_are_certified_with_timers_to_match(size):
    sea = certified(2, size=size).sea
    assert sea.size == size
    assert_laid_out(sea)
    assert (sea.timers[2] > 30) == (size.width > 520) and sea.timers[2] != 30


def test_difficulty_changes_the_timers_the_reefs_and_the_chances():
    easy, hard = (certified(3, difficulty=name) for name in ("easy", "hard"))
    assert easy.sea.timers[0] > GAME.timers[0] > hard.sea.timers[0]
    assert len(easy.sea.reefs) < len(hard.sea.reefs)
    easy_pace, hard_pace = (
        next(g.value for g in v.gates if g.name == "pace") for v in (easy, hard)
    )
    assert easy_pace > hard_pace + 0.1


def test_islands_and_reefs_are_as_many_as_asked():
    sea = raw(1, islands=18, reefs=0.4)
    assert len(islands(sea)) == 18
    assert len(sea.reefs) == round(0.4 * len(raw(12, style="archipelago").reefs))


def test_another_seed_is_another_place():
    one, other = (shapely.union_all(raw(seed, style="archipelago").ground) for seed in (12, 16))
    assert (one & other).area < 0.6 * (one | other).area


def test_no_two_of_500_seeds_in_a_row_share_a_sea_name():
    assert len({place_names().sea(seed) for seed in range(731, 1231)}) == 500
    assert raw(12, style="archipelago").name == place_names().sea(12)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (MapOptions(style="caldra"), "--style 'caldra'. Did you mean 'caldera'"),
        (MapOptions(difficulty="brutal"), "--difficulty 'brutal'. Choose from: easy, normal, hard"),
        (MapOptions(size=Size(300, 200)), "--size must be from 400 × 280 mm to 1200 × 900 mm"),
        (MapOptions(size=Size(1201, 900)), "--size must be from"),
        (MapOptions(size=Size(1200, 280)), "--size 1200 × 280 mm is too long and thin"),
        (MapOptions(islands=0), "--islands must be from 10 to 24"),
        (MapOptions(islands=40), "A larger --size has room for more"),
        (MapOptions(reefs=20), "--reefs is a density from 0 to 2"),
        (MapOptions(reefs=float("nan")), "--reefs is a density"),
    ],
)
def test_an_impossible_request_is_refused_before_any_search(options, message):
    with pytest.raises(InputError, match=message):
        fill_in(options, GAME.items)


def test_a_board_with_no_room_for_its_lands_names_the_setting_to_change():
    shredded = replace(GAME, seams=lambda size: (range(0, 400, 15), ()))
    with pytest.raises(
        InputError, match=r"no room for 3 of its Lands on the mainland. Try a larger --size"
    ):
        fair_map(MapOptions(size=Size(400, 280)), shredded, 0)


def test_a_search_that_fails_says_so_and_returns_no_unfair_map(monkeypatch):
    monkeypatch.setattr(generate, "TRIES", 2)
    monkeypatch.setitem(standard("normal").limits, "farthest", Limit(most=1))
    steps = []
    with pytest.raises(CheckError, match=r"No fair map was found.*Try fewer --islands"):
        fair_map(MapOptions(islands=14), GAME, 0, steps.append)
    assert steps[0] == "Drawing the coasts" and steps[-1].endswith("(try 2 of 2)")


def test_terrain_that_had_no_room_counts_among_the_tries(monkeypatch):
    monkeypatch.setattr(generate, "TRIES", 3)
    with pytest.raises(CheckError, match=r"in 3 tries; most often there was no room.*more --isl"):
        fair_map(MapOptions(style="caldera", islands=10), GAME, 1)


def test_a_change_forgets_the_voyages_that_came_near_it_and_keeps_the_rest():
    draft = first_draft(saved_map())
    draft = structs.replace(
        draft, log=draft.simulator.top_up(draft.log, 2, np.random.default_rng(0))
    )
    reef, *others = draft.game_map.reefs
    revised = draft.revised(replace(draft.game_map, reefs=tuple(others)))
    kept = 0
    for old, new in zip(draft.game_map.routes, revised.game_map.routes, strict=True):
        untouched = old == new and new.line.distance(reef) > WAKE
        trip = draft.game_map.index(new.start), draft.game_map.index(new.end)
        assert revised.log.sailed[trip] == revised.log.sailed[trip[::-1]] == 2 * untouched
        kept += untouched
    assert len(draft.game_map.routes) / 3 < kept < len(draft.game_map.routes)


def test_repair_gives_a_land_back_its_landings_and_lifts_a_reef_that_walls_one_in():
    sea = saved_map()
    shoreless, walled = islands(sea)[-2:]
    island = next(shape for shape in sea.ground if shape.contains(walled.spot))
    wall = shapely.Polygon(island.buffer(5).exterior, [island.buffer(3).exterior])
    landings = tuple(landing for landing in sea.landings if landing.land != shoreless.id)
    broken = replace(sea, landings=landings, reefs=(*sea.reefs, wall), routes=())
    verdict = repair_until_fair(broken, GAME, seed=0)
    assert verdict.certified and wall not in verdict.sea.reefs
    assert verdict.sea.helmsman_version > broken.helmsman_version
    assert any(line.startswith("Added a landing") for line in changes(broken, verdict.sea))


def test_repair_leaves_a_certified_map_alone():
    assert repair_until_fair(saved_map(), GAME, seed=0).sea == saved_map()


def test_repair_refuses_a_map_with_too_few_lands():
    with pytest.raises(CheckError, match=r"has 1 Land besides.*draw more Lands"):
        repair_until_fair(square_islands(grid(2, 1)), GAME, seed=0)


@pytest.mark.parametrize(("mouth", "offered"), [(3, False), (14, True)])
def test_a_lagoons_shore_is_offered_for_landings_only_if_a_ship_can_get_in(mouth, offered):
    lagoon = shapely.box(130, 80, 180, 120)
    atoll = shapely.box(80, 60, 200, 140) - lagoon - shapely.box(170, 95, 210, 95 + mouth)
    (coast,) = coasts(replace(square_islands([(100, 100)]), ground=(atoll,)))
    shore = np.concatenate(coast)
    assert shapely.intersects_xy(lagoon, shore.real, shore.imag).any() == offered
    assert (shore.real == 80).any()


def test_no_seam_runs_through_a_panel():
    sea = certified(1, style="archipelago").sea
    (x,), (y,) = GAME.seams(sea.size)
    for left, bottom, right, top in (room.area.bounds for room in sea.rooms):
        assert not (left < x < right or bottom < y < top)


def test_terrain_that_fails_another_helmsman_is_not_certified_again_and_again(monkeypatch):
    monkeypatch.setattr(generate, "TRIES", 1)
    monkeypatch.setattr(Verdict, "holds_for", lambda self, person: False)
    steps = []
    with pytest.raises(CheckError, match="No fair map was found"):
        fair_map(MapOptions(), GAME, 8, steps.append)
    assert steps == ["Drawing the coasts", "Certifying on new random numbers"]
