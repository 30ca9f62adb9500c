"""Plays a playtest's games in compiled code, when every seat has one of `COMPILED_BOTS`.

Each game gets the deal and the random numbers that `engine/` would use, and so ends just as it
would there. `--log` can therefore tell any of them.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from pnp.engine import BotMaker, Luck, Record
from pnp.games.toileticus.bots import CompetentBot, PirateBot
from pnp.games.toileticus.compiled import call
from pnp.games.toileticus.engine.state import GameSetup, GameState
from pnp.games.toileticus.engine.turns import Ending, new_game, play
from pnp.games.toileticus.expert import ExpertBot
from pnp.games.toileticus.simulation.competent import competent_tables, with_competent_numbers
from pnp.games.toileticus.simulation.games import (
    MOST_ITEMS,
    MOST_LANDS,
    MOST_SEATS,
    GameModel,
    play_rules,
)
from pnp.games.toileticus.statistics import record_of

COMPILED_BOTS = (ExpertBot, CompetentBot, PirateBot)
"""`Bot` in `game.h`."""

EVENTS = (
    *("recruit", "plot", "follow", "follow as navigator", "stay", "arrive", "wrong landing"),
    *("wreck", "time out", "decline to dock", "collect", "beat monster", "lose to monster"),
    *("trade", "trade refused", "attack won", "attack lost", "both sink", "place card"),
    *("unload unmatched", "put back", "persuade", "fail to persuade"),
)
"""`Event` in `game.h`."""

# `Start` and `Finish` in `games.c`.
_START = np.dtype(
    [
        ("hands", "u4", MOST_SEATS),
        ("land_of", "u4", MOST_ITEMS),
        ("wind", "u4", 512),
        ("dice", "u4", 8192),
        ("bids", "u4", (MOST_SEATS, 64)),
    ]
)
_FINISH = np.dtype(
    [
        *((name, "i4") for name in ("out_of_numbers", "ending", "round")),
        *((name, "i4", MOST_SEATS) for name in ("chips", "wrecks")),
        ("row_length", "i4", MOST_ITEMS),
        ("events", "i4", (len(EVENTS), MOST_ITEMS)),
        ("rows", "i1", (MOST_ITEMS, MOST_SEATS)),
    ]
)

_NOTHING: NDArray[Any] = np.empty(0)


def can_be_compiled(box: GameSetup, bots: Sequence[BotMaker]) -> bool:
    fits = len(box.sea.lands) <= MOST_LANDS and len(box.items) <= MOST_ITEMS
    return fits and all(bot in COMPILED_BOTS for bot in bots)


def compiled_records(
    box: GameSetup, bots: Sequence[BotMaker], lucks: Sequence[Luck]
) -> Iterator[Record]:
    """Play a game with each of `lucks`, and yield the records in order."""
    games = [new_game(box, bots, luck) for luck in lucks]
    for game, finish, luck in zip(games, _finishes(box, bots, games), lucks, strict=True):
        if finish["out_of_numbers"]:  # a very long game
            game = new_game(box, bots, luck)
            yield record_of(game, play(game))
        else:
            yield _record(game, finish)


def _finishes(box: GameSetup, bots: Sequence[BotMaker], games: Sequence[GameState]) -> NDArray[Any]:
    starts, finishes = np.zeros(len(games), _START), np.zeros(len(games), _FINISH)
    for game, start in zip(games, starts, strict=True):
        _write_start(game, start)
    model, ships = _model(box), games[0].ships
    extra_chips = [ship.chips - box.rules.starting_chips for ship in ships]
    setting = tables = _NOTHING
    if any(bot is not ExpertBot for bot in bots):
        errands = with_competent_numbers(model.errands, box)
        setting, *_ = model.compiled_inputs(extra_chips, (), errands)
        tables = competent_tables(box, len(ships))
    call(
        "replay_games",
        *model.compiled_inputs(extra_chips, (), model.errands),
        len(games),
        starts.view(np.uint8),
        np.array([COMPILED_BOTS.index(bot) for bot in bots], np.int32),
        setting,
        tables,
        *model.blank_counts(),
        outputs=[finishes.view(np.uint8)],
    )
    return finishes


@lru_cache(maxsize=4)
def _model(box: GameSetup) -> GameModel:
    rules = play_rules(box.rules, box.strengths)
    return GameModel(rules, box.sea.chances, box.sea.olympus, sorted(box.sea.villages))


def _write_start(game: GameState, start: Any) -> None:
    def fill(words: Any, generator: Random) -> None:
        words[:] = np.frombuffer(generator.randbytes(words.nbytes), "<u4")

    start["hands"][: len(game.hands)] = [sum(1 << item for item in hand) for hand in game.hands]
    items = range(len(game.board))
    start["land_of"][: len(items)] = [game.lying.index(item) for item in items]
    fill(start["wind"], game.wind)
    fill(start["dice"], game.dice)
    for words, bot in zip(start["bids"], game.bots, strict=False):
        assert isinstance(bot, CompetentBot)
        fill(words, bot.rng)


def _record(game: GameState, finish: Any) -> Record:
    """Bring a game that has just been dealt to its end, and return its record."""
    rows = zip(game.board, finish["rows"].tolist(), finish["row_length"].tolist(), strict=False)
    game.round, game.board = int(finish["round"]), tuple(tuple(row[:n]) for _, row, n in rows)
    for item, row in enumerate(game.board):
        for seat in row:
            game.hands[seat] -= {item}
    ships = zip(game.ships, finish["chips"].tolist(), finish["wrecks"].tolist(), strict=False)
    game.ships = [replace(ship, chips=chips, wrecks=wrecks) for ship, chips, wrecks in ships]
    places = finish["events"].nonzero()
    found = np.column_stack([*places, finish["events"][places]]).tolist()
    counts = {(EVENTS[kind], detail): count for kind, detail, count in found}
    return record_of(game, list(Ending)[finish["ending"]], counts)
