"""The range of helmsmen that a map is tried with, since the usual one is a guess."""

from dataclasses import replace
from functools import cache

from msgspec import Struct

from pnp.games.toileticus.maps.model import Map, Profile
from pnp.games.toileticus.maps.presets import read_data
from pnp.games.toileticus.maps.voyages.helmsman import Helmsman, helmsman_for

USUAL = "usual"


class Person(Struct, frozen=True):
    """See `data/games/toileticus/people.toml`."""

    speed: float = 1.0
    steadiness: float = 1.0
    calls_turns: bool = False
    held_out: bool = False

    def helmsman_on(self, game_map: Map) -> Helmsman:
        """Return the map's helmsman as changed by this person. The timers stay the same."""
        group = game_map.profile or Profile(speed=1, steadiness=1)
        hand = Profile(group.speed * self.speed, group.steadiness * self.steadiness)
        return replace(helmsman_for(replace(game_map, profile=hand)), calls_turns=self.calls_turns)


@cache
def other_people() -> dict[str, Person]:
    return read_data("people.toml", dict[str, Person])
