"""Every role."""

from quintain.envs.games.trinakum.roles.brut import BRUT
from quintain.envs.games.trinakum.roles.druwit import DRUWIT
from quintain.envs.games.trinakum.roles.duelere import DUELERE
from quintain.envs.games.trinakum.roles.hood import HOOD
from quintain.envs.games.trinakum.roles.scirmishere import SCIRMISHERE
from quintain.envs.games.trinakum.roles.training import MARTIAL, Archetype, Grant, Role
from quintain.envs.games.trinakum.roles.vates import VATES
from quintain.envs.games.trinakum.roles.wicce import WICCE
from quintain.envs.games.trinakum.roles.wylde import WYLDE
from quintain.envs.games.trinakum.vocabulary import Attribute, Feature

KEMPE = Role(
    "kempe",
    lambda _: Grant({Attribute.STRENGTH: 3}, {Feature.KEMPE_LEVEL: 1}),
    MARTIAL,
    ("hand-axe",),
    (BRUT, DUELERE, SCIRMISHERE, Archetype("wicceblade")),
)
WACHERE = Role(
    "wachere",
    lambda _: Grant({Attribute.SENSE: 3}, {Feature.WACHERE_LEVEL: 1}),
    MARTIAL,
    ("longbow",),
    (Archetype("blitsceot"), Archetype("hailsceot"), Archetype("wylde-archere")),
)
ROLES = {role.name: role for role in (KEMPE, WACHERE, HOOD, DRUWIT, WYLDE, WICCE, VATES)}
ARCHETYPES = {archetype.name: (role, archetype) for role in ROLES.values() for archetype in role.archetypes}
