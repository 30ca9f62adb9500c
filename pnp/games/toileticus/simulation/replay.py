"""Plays a playtest's games in compiled code, which stops whenever a user's bot must choose.

Each game gets the deal and the random numbers that `engine/` would use, and a user's bot gets the
same views and options. So it ends just as it would there, and `--log` can tell any of them.
"""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from functools import lru_cache
from random import Random
from struct import pack
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pnp.engine import BotMaker, Luck, RandomBot
from pnp.games.toileticus.bots import CompetentBot, PirateBot
from pnp.games.toileticus.compiled import Loops
from pnp.games.toileticus.engine.dice import Lines
from pnp.games.toileticus.engine.state import GameSetup, GameState
from pnp.games.toileticus.engine.turns import Ending, new_game
from pnp.games.toileticus.expert import ExpertBot
from pnp.games.toileticus.simulation.competent import competent_tables, with_competent_numbers
from pnp.games.toileticus.simulation.games import MOST_ITEMS, MOST_LANDS, GameModel, play_rules
from pnp.games.toileticus.simulation.messages import (
    EVENTS,
    Finish,
    Question,
    Shortage,
    options_of,
    read_message,
)
from pnp.games.toileticus.statistics import Result, result_of

COMPILED_BOTS = (ExpertBot, CompetentBot, PirateBot, RandomBot)
_USERS = len(COMPILED_BOTS)
"""These are `Bot` in `game.h`."""

_REFILL = 4 * 256
"""`REFILL` in `game.h`, in bytes."""
_NOTHING: NDArray[Any] = np.empty(0)


def is_worth_compiling(box: GameSetup, bots: Sequence[BotMaker]) -> bool:
    """Return whether the game fits, and would not stop so often that `engine/` is quicker."""
    fits = len(box.sea.lands) <= MOST_LANDS and len(box.items) <= MOST_ITEMS
    return fits and 2 * sum(bot in COMPILED_BOTS for bot in bots) >= len(bots)


def compiled_results(
    box: GameSetup, bots: Sequence[BotMaker], lucks: Sequence[Luck]
) -> list[Result]:
    """Play a game with each of `lucks`, in order."""
    with closing(Loops()) as loops:
        table = _Table(loops, box, bots)
        return [_play(table, new_game(box, bots, luck)) for luck in lucks]


class _Table:
    """The Python end of `compiled/replay.c`."""

    def __init__(self, loops: Loops, box: GameSetup, bots: Sequence[BotMaker]) -> None:
        model, rules = _model(box), box.rules
        chips = rules.chips_by_seat(len(bots), box.sea.seat_chips)
        extra_chips = [int(each) - rules.starting_chips for each in chips]
        *inputs, courses = model.compiled_inputs(extra_chips, (), model.errands)
        setting = tables = _NOTHING
        if CompetentBot in bots or PirateBot in bots:
            errands = with_competent_numbers(model.errands, box)
            setting, *_ = model.compiled_inputs(extra_chips, (), errands)
            tables = competent_tables(box, len(bots))
        kinds = [COMPILED_BOTS.index(bot) if bot in COMPILED_BOTS else _USERS for bot in bots]
        longest_message = 10_000 + 50 * len(courses)
        *_, reply, message, length = loops.call(
            "open_replay",
            *(*inputs, courses, courses, np.array(kinds, np.int32), setting, tables),
            *model.blank_counts(),
            np.empty(_REFILL, np.uint8),
            np.empty(longest_message, np.uint8),
            np.empty(1, np.int32),
        )
        self._reply, self._message, self._length = reply.data, message.data, length.data
        self._resume = loops.bare("resume_replay")

    def send(self, reply: bytes) -> Question | Shortage | Finish:
        """Give the game what it lacks, and return why it next stops."""
        self._reply[: len(reply)] = reply
        self._resume()
        message: Question | Shortage | Finish = read_message(self._message[: self._length[0]])
        return message


@lru_cache(maxsize=4)
def _model(box: GameSetup) -> GameModel:
    rules = play_rules(box.rules, box.strengths)
    return GameModel(rules, box.sea.chances, box.sea.olympus, sorted(box.sea.villages))


def _play(table: _Table, game: GameState) -> Result:
    """Play a game that has just been dealt."""
    deal = [*map(game.lying.index, range(len(game.board)))]
    deal += [sum([1 << item for item in hand]) for hand in game.hands]
    reply = pack(f"<{len(deal)}i", *deal)
    while True:
        message = table.send(reply)
        if isinstance(message, Question):
            reply = _answer(game, message).to_bytes(4, "little")
        elif isinstance(message, Shortage):
            reply = _generator(game, message.generator).randbytes(_REFILL)
        else:
            return _result(game, message)


def _answer(game: GameState, question: Question) -> int:
    """Put a question to a user's bot, and return the number of the option that it takes."""
    question.apply_to(game)
    options, about = options_of(question, game)
    if type(options) is Lines:
        return options.number_of(game.ask(question.seat, question.kind, options, about))
    # The bot has a copy, since it may shuffle a list.
    return options.index(game.ask(question.seat, question.kind, options[:], about))


def _generator(game: GameState, number: int) -> Random:
    if number < 2:
        return (game.wind, game.dice)[number]
    bot = game.bots[number - 2]
    assert isinstance(bot, CompetentBot | RandomBot)
    return bot.rng


def _result(game: GameState, finish: Finish) -> Result:
    finish.apply_to(game)
    counts: dict[str | tuple[str, int], int] = defaultdict(int)
    for event, detail, count in finish.counts:
        counts[EVENTS[event]] += count
        counts[EVENTS[event], detail] = count
    return result_of(game, list(Ending)[finish.ending], counts)
