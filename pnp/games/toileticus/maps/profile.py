"""A group's profile: the file that keeps it, and the allowances that a map makes for it."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np
from msgspec import Struct

from pnp.errors import CheckError, InputError
from pnp.files import read_toml
from pnp.games.toileticus.maps.model import Map, Profile
from pnp.games.toileticus.maps.presets import read_data
from pnp.schema import convert, require_format

FORMAT = 1


class _File(Struct, forbid_unknown_fields=True):
    format: int
    speed: float
    steadiness: float


class ProfileRules(Struct, frozen=True):
    """See `data/games/toileticus/profiles.toml`."""

    fewest_voyages: int
    shakiest: float
    ranges: dict[str, tuple[float, float]]
    margins: dict[str, float]
    allowances: dict[str, list[float]]


@cache
def profile_rules() -> ProfileRules:
    return read_data("profiles.toml", ProfileRules)


def allowance(profile: Profile | None, name: Literal["timers", "reefs", "landings"]) -> float:
    """Return what the group's steadiness multiplies this by."""
    if profile is None:
        return 1
    table = profile_rules().allowances
    return float(np.interp(profile.steadiness, table["steadiness"], table[name]))


def require_steady_enough(profile: Profile | None) -> None:
    """Raise an error for a group so shaky that no timer would save it from the rocks."""
    if profile and profile.steadiness < (least := profile_rules().shakiest):
        raise CheckError(
            f"No fair map is sought for a steadiness of {profile.steadiness:g}: such a hand is "
            f"wrecked too often even between neighbours. Set steadiness = {least:g} in the profile "
            "for the gentlest certified map, or use `pnp map new --raw` for an unchecked one."
        )


def with_profile(game_map: Map, profile: Profile | None) -> Map:
    """Return the map for another group, still to be given its timers.

    With None, it keeps its own.
    """
    return (
        game_map
        if profile in (None, game_map.profile)
        else replace(game_map, profile=profile, timers=(), seat_chips=())
    )


def profile_bytes(profile: Profile, remarks: Iterable[str]) -> bytes:
    lines = [f"# {remark}" for remark in remarks]
    lines += [f"{key} = {value}" for key, value in {"format": FORMAT, **asdict(profile)}.items()]
    return "".join(f"{line}\n" for line in lines).encode()


def read_profile(file: str | Path | None) -> Profile | None:
    """Return the profile in the file that a user gave as `--profile`, if any."""
    if file is None:
        return None
    document = read_toml(Path(file), "`pnp map calibrate` writes a profile.")
    require_format(document, FORMAT, file)
    saved = convert(document, _File, str(file))
    profile = Profile(saved.speed, saved.steadiness)
    check_profile(profile, str(file))
    return profile


def check_profile(profile: Profile, where: str) -> None:
    for key, value in asdict(profile).items():
        least, most = profile_rules().ranges[key]
        if not least <= value <= most:
            raise InputError(f"{where}: '{key}' must be from {least:g} to {most:g}, not {value:g}.")
