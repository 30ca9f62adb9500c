"""Where natives have their bonus, as the kit's switches and table of suits say."""

from pnp.errors import InputError
from pnp.games.odin.engine.piecepack import ARMS, ARTS
from pnp.games.odin.engine.view import HomeArts
from pnp.games.odin.rules import neglected_arts, rules_of
from pnp.kits.model import Kit


def home_arts_of(kit: Kit) -> HomeArts:
    rules, names = rules_of(kit), {str(art): art for art in ARTS}
    neglected = neglected_arts(kit)
    if any(neglected.get(name) not in names for name in names):
        raise InputError(
            f"{kit.file}: the table 'suits' needs a row for each 'art' "
            f"({', '.join(names)}), which names an Art under 'no_bonus_in'."
        )
    return {
        world: frozenset(art for art in ARTS if str(art) != neglected[str(world)])
        if rules.world_bonus and (rules.midgard_bonus or world != ARMS)
        else frozenset()
        for world in ARTS
    }
