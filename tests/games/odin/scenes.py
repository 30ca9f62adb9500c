"""Positions set up by hand. Ratings always run Magic, Stealth, War, Guile.

A tile or chip is written as its suit's initial and its value: `A0` is the blank of Arms. The
opening square is at (0, 0) to (1, 1), with A0 M0 above and S0 C0 below.
"""

from dataclasses import replace

from pnp.games.odin.engine import AcePlay, Art, Chip, Quester, Tile, new_game, play_turn
from pnp.games.odin.engine.worlds import home_arts_of
from pnp.games.odin.rules import rules_of
from pnp.kits.loader import load_kit
from pnp.playtest.interface import luck_of

KIT = load_kit("odin")

ROAD = {"A1": (-1, 0), "A2": (-2, 0), "A3": (-3, 0), "A4": (-4, 0), "A5": (-5, 0)}
"""Midgard, in a line to the left of the start."""


def tile(name):
    return Tile(Art("SMAC".index(name[0])), int(name[1]))


def chips(names):
    return tuple(Chip(*tile(name)) for name in names.split())


def stack(values):
    return tuple(Chip(art, value) for art, value in zip(Art, values, strict=True))


def kit_with(**rules):
    return replace(KIT, rules={**KIT.rules, **rules})


def dealt(bot, number=1, log=None, **rules):
    kit = kit_with(**rules)
    return new_game(rules_of(kit), home_arts_of(kit), bot, luck_of(0, number), log)


class Script:
    """Answers as it is told. Otherwise it declines all that it can, or takes the first option."""

    def __init__(self):
        self.answers, self.asked = {}, []

    def choose(self, view, choice):
        self.asked.append(choice)
        kind = choice.kind.name.lower()
        if kind in self.answers:
            answer = self.answers[kind]
            return answer.pop(0) if isinstance(answer, list) else answer
        declining = [o for o in choice.options if o is None or o is False or o == AcePlay(0, 0)]
        return (declining or choice.options)[0]


class Loaded:
    """Dice that show these faces in turn."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def choice(self, _):
        return self.faces.pop(0)


def scene(ratings=(3, 3, 3, 3), at="A0", tiles=None, holding="", hidden="", **rules):
    """A game with no critter and an empty pool. The hidden tiles come up in the order given."""
    game = dealt(Script(), **rules)
    game.waiting = []
    game.set_pool([])
    game.hidden_tiles = [tile(name) for name in reversed(hidden.split())]
    for name, cell in (tiles or {}).items():
        game.board = game.board.with_tile(tile(name), cell)
    game.quester = Quester(tile(at), ratings)
    game.gain(chips(holding))
    return game


def put(game, values, at, awake=False):
    return game.add_critter(stack(values), tile(at), awake)


def turn(game, move=None, **answers):
    game.bot.answers = {"move": move and tile(move), **answers}
    game.bot.asked = []
    play_turn(game)


def offered(game, kind):
    """The options of each choice of this kind in the last turn."""
    return [set(choice.options) for choice in game.bot.asked if choice.kind == kind]


def attack(ratings, values, art, holding="", awake=False, rules=None, **answers):
    """The Quester steps in on a critter, on a blank tile, where it has no bonus."""
    game = scene(ratings, holding=holding, **rules or {})
    critter = put(game, values, "M0", awake)
    turn(game, "M0", attack=art, **answers)
    return game, critter


def ambush(ratings, values, holding="", **answers):
    """A critter pursues the Quester on to the start."""
    game = scene(ratings, holding=holding)
    critter = put(game, values, "M0", awake=True)
    turn(game, **answers)
    return game, critter


def held(game):
    return {*game.quester.shards, *game.quester.aces}
