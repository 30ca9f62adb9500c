"""The whole state of a game, secrets included. Only the rules see it; a bot gets a `View`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import force_setattr

from pnp.engine import Bot, Choice, Log, ask
from pnp.games.odin.engine.board import Board
from pnp.games.odin.engine.choices import Ask
from pnp.games.odin.engine.events import Event
from pnp.games.odin.engine.piecepack import (
    ARTS,
    BLANK,
    SHARDS,
    SUPREME,
    Art,
    Chip,
    Tile,
    face,
)
from pnp.games.odin.engine.view import HomeArts, Quester, Sighting, View, home_bonuses
from pnp.games.odin.rules import Rules
from pnp.games.tuples import make, replaced, without

T = TypeVar("T")

Stack = tuple[Chip, ...]
"""The chips that make a critter: one for each Art, in the order of `ARTS`."""


class Critter(Struct, eq=False):
    number: int
    dealt: Stack
    tile: Tile
    home: Art
    awake: bool
    shown: tuple[float | None, ...] = (None,) * len(ARTS)
    taken: tuple[Chip, ...] = ()
    loot: tuple[Chip, ...] = ()
    stolen: tuple[Chip, ...] = ()
    """What it won by Stealth, until the end of the turn after `stole_on`."""
    stole_on: int = 0
    last_sighting: Sighting | None = None
    """What `sighting` returned, until anything about the critter changes."""

    def __setattr__(self, name: str, value: object) -> None:
        force_setattr(self, name, value)
        force_setattr(self, "last_sighting", None)

    def __str__(self) -> str:
        return f"critter {self.number}"

    @property
    def stack(self) -> list[Chip]:
        """Those of its own chips that it still has."""
        return [chip for chip in self.dealt if chip not in self.taken]

    @property
    def possessions(self) -> list[Chip]:
        return [*self.stack, *self.loot, *self.stolen]

    def rating(self, art: Art) -> float:
        """Return its rating without bonus. A blank outlasts its Shard; a taken ace leaves 0."""
        chip = self.dealt[art]
        if chip.value == BLANK:
            return SUPREME
        return 0 if chip in self.taken else chip.value

    def sighting(self) -> Sighting:
        if seen := self.last_sighting:
            return seen
        plunder = self.loot + self.stolen
        fields = self.number, self.tile, self.home, self.awake, self.shown, self.taken, plunder
        force_setattr(self, "last_sighting", seen := make(Sighting, fields))
        return seen


@dataclass(eq=False, slots=True)
class GameState:
    rules: Rules
    home_arts: HomeArts
    bot: Bot
    dice: Random
    """For the Quester's ratings alone, so that variants of the rules roll alike."""
    draws: Random
    """For chips that are drawn blind."""
    board: Board
    quester: Quester
    hidden_tiles: list[Tile]
    """The last is the next to be revealed."""
    waiting: list[Stack]
    log: Log | None = None
    pool: list[Chip] = field(default_factory=list)
    pool_suits: tuple[Art, ...] = ()
    """What the player sees of the pool. `set_pool` changes both."""
    critters: list[Critter] = field(default_factory=list)
    lost_tiles: list[Tile] = field(default_factory=list)
    discarded: frozenset[Chip] = frozenset()
    """The chips that the player knows to be in the pool."""
    turn: int = 0
    may_move_into: bool = False
    """Whether the last turn left the Quester free to move "into" their own tile."""
    history: list[Event] = field(default_factory=list)
    conflicts: list[tuple[Art, bool]] = field(default_factory=list)
    """For each conflict that was decided: in which Art, and whether the Quester won."""

    @property
    def won(self) -> bool:
        return len(self.quester.shards) == len(SHARDS)

    @property
    def events(self) -> Counter[Event]:
        """How often each has happened."""
        return Counter(self.history)

    def sightings(self) -> tuple[Sighting, ...]:
        return tuple([critter.last_sighting or critter.sighting() for critter in self.critters])

    def view(self) -> View:
        fields = (
            self.rules,
            self.home_arts,
            self.turn,
            self.board,
            self.quester,
            self.sightings(),
            tuple(self.lost_tiles),
            len(self.hidden_tiles),
            len(self.waiting),
            self.pool_suits,
            self.discarded,
        )
        return make(View, fields)

    def ask(self, kind: Ask, options: Sequence[T], about: object = None) -> T:
        if len(options) == 1:  # spares making a view
            return options[0]
        return ask(self.bot, self.view(), Choice(kind, tuple(options), about))

    def ask_which(self, kind: Ask, critters: Sequence[Critter], about: object = None) -> Critter:
        sightings = [critter.sighting() for critter in critters]
        return critters[sightings.index(self.ask(kind, sightings, about))]

    def ask_whether(self, kind: Ask, critter: Critter) -> bool:
        return self.ask(kind, (True, False), critter.sighting())

    def note(self, event: Event, **facts: object) -> None:
        self.history.append(event)
        if self.log:
            self.tell(event.story, **facts)

    def tell(self, story: str, **facts: object) -> None:
        if self.log:
            self.log("  " + story.format(**facts))

    def show(self, critter: Critter, arts: Sequence[Art]) -> None:
        """Turn chips face up, for good."""
        before = shown = critter.shown
        for art in arts:
            if shown[art] is None:
                shown = replaced(shown, art, critter.rating(art))
        if shown is before:
            return
        critter.shown = shown
        if self.log:
            turned = [art for art in arts if before[art] is None]
            faces = ", ".join(f"{art} {face(critter.dealt[art].value)}" for art in turned)
            self.tell("Now {critter} shows {faces}.", critter=critter, faces=faces)

    def bonus(self, critter: Critter, art: Art) -> int:
        return home_bonuses(self.home_arts, self.quester, critter.home, critter.tile)[art]

    def strength(self, critter: Critter, art: Art) -> float:
        """Return a critter's rating in a conflict where it stands, bonus included."""
        return critter.rating(art) + self.bonus(critter, art)

    def add_critter(self, stack: Stack, tile: Tile, awake: bool) -> Critter:
        in_play, number = [critter.number for critter in self.critters], 1
        while number in in_play:
            number += 1
        self.critters.append(Critter(number, stack, tile, tile.suit, awake))
        return self.critters[-1]

    def move_quester(self, tile: Tile) -> None:
        self.quester = make(Quester, (tile, *self.quester[1:]))

    def gain(self, chips: Sequence[Chip]) -> None:
        """Give Shards and aces to the Quester."""
        for chip in chips:
            tile, ratings, shards, aces, used, deaths = self.quester
            if chip.value == BLANK:
                shards += (chip,)
            else:
                aces += (chip,)
            self.quester = make(Quester, (tile, ratings, shards, aces, used, deaths))
            self.tell("The Quester takes {chip}.", chip=chip)

    def give_up(self, chips: Sequence[Chip]) -> None:
        for chip in chips:
            tile, ratings, shards, aces, used, deaths = self.quester
            if chip.value == BLANK:
                shards = without(shards, chip)
            else:
                aces = without(aces, chip)
            self.quester = make(Quester, (tile, ratings, shards, aces, used, deaths))
            self.tell("The Quester gives up {chip}.", chip=chip)

    def discard(self, chips: Sequence[Chip]) -> None:
        """Put chips that the player has seen in the pool."""
        self.set_pool([*self.pool, *chips])
        self.discarded = self.discarded.union(chips)

    def set_pool(self, chips: list[Chip]) -> None:
        self.pool, self.pool_suits = chips, tuple(sorted([chip.suit for chip in chips]))
