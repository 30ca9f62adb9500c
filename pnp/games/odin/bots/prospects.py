"""What an encounter is likely to bring, judged from the chips that have been shown.

Worth is counted in turns: a prize is worth as many as the bot would walk for it.
"""

from collections.abc import Sequence
from functools import cache, lru_cache

from msgspec import Struct

from pnp.games.odin.engine import SUPREME, Sighting, View
from pnp.games.odin.engine.piecepack import ACE, ARTS, BLANK, GUILE, MAGIC, STEALTH, WAR
from pnp.games.odin.engine.view import home_bonuses
from pnp.games.odin.rules import VALUES

SHARD_WORTH = 20.0
ACE_WORTH = 5.0
SHARD_LOST = 8.0
"""Less than its worth, since loot can be won back."""
THROW_COST = 1.5
AMBUSH_LOST = 0.7
"""About how often a critter wins when it picks the Art."""

_NUMBERS = VALUES[1:]
_ACE_PRIZE = [ACE_WORTH * (art in (WAR, MAGIC)) for art in ARTS]
"""Only a victory in War or Magic wins aces."""

ByArt = Sequence[float]
Shown = tuple[float | None, ...]


class Prospect(Struct, frozen=True):
    critter: Sighting
    shards: float
    """How many it can be expected to have."""
    wins: ByArt
    """For each Art, the chance that an attack wins."""
    attacks: ByArt
    """For each Art, the worth of an attack: what may be won, less what may be lost."""
    best: float
    """The worth of the best attack."""
    sneak: bool
    """Whether it is better to try to get past than to attack."""
    toll: float
    """What it costs to cross the critter's tile, in the better of those ways."""


class Prospects:
    """The prospects of one game's critters, each kept until what it rests on changes."""

    def __init__(self) -> None:
        self._seen: object = None
        self._outlook = _Outlook((), (), 0, 0)
        self._known: dict[Sighting, Prospect] = {}

    def of(self, view: View, critter: Sighting) -> Prospect:
        self._update(view)
        return self._known.get(critter) or self._judge(view, critter)

    def on_map(self, view: View) -> list[Prospect]:
        self._update(view)
        known, cells = self._known, view.board.cells
        return [known.get(c) or self._judge(view, c) for c in view.critters if c.tile in cells]

    def _update(self, view: View) -> None:
        quester = view.quester
        ratings, shards, aces = quester.ratings, quester.shards, quester.aces
        seen = view.critters, ratings, shards, aces, view.waiting_critters, view.pool
        if seen != self._seen:
            self._seen = seen
            outlook = _Outlook(ratings, _blank_chances(view), len(shards), len(aces))
            if outlook != self._outlook:
                self._outlook, self._known = outlook, {}

    def _judge(self, view: View, critter: Sighting) -> Prospect:
        self._known[critter] = prospect = _prospect(view, critter, self._outlook)
        return prospect


class _Outlook(Struct, frozen=True):
    """All that a prospect rests on, besides the rules and the critter."""

    ratings: ByArt
    blanks: ByArt
    """See `_blank_chances`."""
    shards: int
    """How many the Quester holds, as is `aces`."""
    aces: int


@cache
def _stakes(shards: int, aces: int) -> tuple[ByArt, float]:
    """Return what a defeat in each Art would cost a Quester who holds so much, and the sum."""
    everything = shards * SHARD_LOST + aces * ACE_WORTH
    shard, ace = SHARD_LOST * bool(shards), ACE_WORTH * bool(aces)
    stakes = {
        MAGIC: everything + THROW_COST,
        STEALTH: shard or ace,
        WAR: everything,
        GUILE: ace or shard,
    }
    return tuple(stakes[art] for art in ARTS), sum(stakes.values())


def _blank_chances(view: View) -> ByArt:
    """Return, for each Art, the chance that a chip which lies face down is its Shard."""
    found = [chip.suit for chip in view.quester.shards]
    rows = []
    for critter in view.critters:
        rows.append(critter.shown)
        for chip in critter.plunder:
            if chip.value == BLANK:
                found.append(chip.suit)
    chances = []
    for art, shown in enumerate(zip(*rows, strict=True)):
        if art in found or SUPREME in shown:
            chances.append(0.0)
        else:
            face_down = shown.count(None) + view.waiting_critters + view.pool.count(art)
            chances.append(face_down and 1 / face_down)
    return tuple(chances)


def _prospect(view: View, critter: Sighting, outlook: _Outlook) -> Prospect:
    ratings, blanks, shown = outlook.ratings, outlook.blanks, critter.shown
    shards, aces = _treasure(critter, blanks)
    stakes, all_stakes = _stakes(outlook.shards, outlook.aces)
    lift = 0
    if outlook.aces:  # they are spent only on a likely Shard
        lift = outlook.aces * max(view.rules.ace_kept, view.rules.ace_spent if shards >= 0.5 else 0)
    bonuses = home_bonuses(view.home_arts, view.quester, critter.home, critter.tile)
    wins, attacks = [], []
    for art, theirs in enumerate(shown):
        mine = ratings[art] + lift - bonuses[art]
        if theirs is None:
            win, lose = _chances(mine, None, blanks[art])
            prize = (shards - blanks[art]) * SHARD_WORTH  # to beat it, that chip must be no Shard
        else:
            win, lose, prize = mine > theirs, mine < theirs, shards * SHARD_WORTH
        wins.append(win)
        attacks.append(win * (prize + aces * _ACE_PRIZE[art]) - lose * stakes[art])
    best = max(attacks)
    if best > 0:
        return Prospect(critter, shards, wins, attacks, best, sneak=False, toll=0)
    risk = (1 - _sneak_chance(outlook, shown)) * AMBUSH_LOST * all_stakes / len(ARTS)
    sneak = risk <= -best
    return Prospect(critter, shards, wins, attacks, best, sneak, toll=risk if sneak else -best)


def _sneak_chance(outlook: _Outlook, shown: Shown) -> float:
    ratings, blanks = outlook.ratings, outlook.blanks
    if ratings[STEALTH] == SUPREME:
        return 1
    past, caught = _chances(ratings[STEALTH], shown[STEALTH], blanks[STEALTH])
    _, outwitted = _chances(ratings[GUILE], shown[GUILE], blanks[GUILE])
    return past + (1 - past - caught) * (1 - outwitted)


def _treasure(critter: Sighting, blanks: ByArt) -> tuple[float, float]:
    """Return the Shards and the aces that a critter can be expected to have."""
    shown = critter.shown
    shards: float = shown.count(SUPREME)
    aces: float = shown.count(ACE)
    for chip in critter.taken:
        shards -= chip.value == BLANK
    for chip in critter.plunder:
        shards += chip.value == BLANK
        aces += chip.value == ACE
    for art, rating in enumerate(shown):
        if rating is None:
            shards += blanks[art]
            aces += (1 - blanks[art]) / len(_NUMBERS)
    return shards, aces


@lru_cache(maxsize=4096)
def _chances(mine: float, shown: float | None, blank: float) -> tuple[float, float]:
    """Return the chances of being higher than a chip, and of being lower."""
    if shown is not None:
        return mine > shown, mine < shown
    if mine == SUPREME:
        return 1 - blank, 0
    each = (1 - blank) / len(_NUMBERS)
    higher = each * sum([mine > number for number in _NUMBERS])
    return higher, 1 - higher - each * (mine in _NUMBERS)
