"""The Druwit. The source gives only names; our drafts of its archetypes are in drafts.toml."""

from quintain.envs.games.trinakum.roles.training import Archetype, caster_role

DRUWIT = caster_role("druwit", Archetype("protectere", is_data=True), Archetype("punischer", is_data=True), sturdy=True)
