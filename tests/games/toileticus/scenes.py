"""Sets a scene on a toy sea, with players who do as they are told and dice that are loaded."""

from msgspec.structs import replace

from pnp.games.toileticus.engine.dice import DoubleDie
from pnp.games.toileticus.engine.sailing import Move
from pnp.games.toileticus.engine.state import GameSetup
from pnp.games.toileticus.engine.turns import new_game
from pnp.games.toileticus.rules import rules_of, strengths_of
from pnp.games.toileticus.voyages import Sea
from pnp.kits.loader import load_kit
from pnp.playtest.interface import luck_of

KIT = load_kit("toileticus")
OLYMPUS, VILLAGE, BEACH, FAR = 0, 1, 2, 3
LANDS = 15
FLEECE, LYRE, SANDAL, SIREN, MINOTAUR, HYDRA = 0, 1, 2, 8, 9, 11


def toy_box(fate=lambda start, destination, crew: destination, **rules):
    """Every voyage has one certain end."""
    lands, crews = range(LANDS), range(1, 7)
    fates = [[[((fate(a, b, crew), 1.0),) for crew in crews] for b in lands] for a in lands]
    sea = Sea(tuple(f"Land {n}" for n in lands), OLYMPUS, frozenset({OLYMPUS, VILLAGE}), fates)
    items = tuple(item["short"] for item in KIT.tables["items"])
    return GameSetup(replace(rules_of(KIT), **rules), sea, items, tuple(strengths_of(KIT)))


class Puppet:
    """Gives the answers in its script, by kind of choice. Otherwise it takes the first option."""

    def __init__(self, _rng):
        self.script, self.asked = {}, []

    def choose(self, view, choice):
        self.asked.append((view, choice))
        answers = self.script.get(choice.kind)
        return answers.pop(0) if answers else choice.options[0]

    def offered(self, kind):
        return [list(choice.options) for _, choice in self.asked if choice.kind == kind]


class LoadedDice:
    """Each roll is written as attack and defence: `"61 23"` is two Double-Dice."""

    def __init__(self, rolls):
        self.rolls = list(rolls)

    def choices(self, _faces, k):
        rolled = dice(self.rolls.pop(0))
        assert len(rolled) == k
        return rolled


def dice(written):
    return tuple(DoubleDie(int(a), int(d)) for a, d in written.split())


def scene(box=None, players=3, lying=None, rolls=(), **captain):
    """Seat 0 is Captain with a crew of 3, and seat 1 Navigator. Rivals lie far off."""
    game = new_game(box or toy_box(), [Puppet] * players, luck_of(0, 1))
    game.round, game.captain, game.navigator = 1, 0, 1
    game.lying = tuple((lying or {}).get(land) for land in range(len(game.lying)))
    game.hands = [frozenset({FLEECE, LYRE, SIREN, HYDRA})] * players
    game.dice = LoadedDice(rolls)
    for seat in range(1, players):
        game.change(seat, land=LANDS - seat)
    game.change(0, **{"crew": 3, **captain})
    return game


def view_of(game, seat):
    game.ask(seat, "look", (1, 2))
    return game.bots[seat].asked.pop()[0]


def tell(game, seat=0, **answers):
    game.bots[seat].script |= answers
    return game


def plot(land):
    return [Move("plot", land)]
