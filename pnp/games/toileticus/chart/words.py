"""The chart's fixed words. A translated kit passes its own."""

from msgspec import Struct


class Words(Struct, frozen=True):
    safe: str = "Safe landing"
    wreck: str = "Shipwreck"
    beach: str = "Beach"
    village: str = "Village"
    mountain: str = "Mountain"
    reef: str = "Reef"
    spot: str = "Item spot"
    crew: str = "Crew"
    seconds: str = "Seconds"
    start: str = "Start"
    seed: str = "Seed"
    chips: str = "Extra chips, by seat"
    players: str = "players"
    north: str = "N"
