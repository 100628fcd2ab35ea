"""The Vates: Poete and Prophete. The source sketches them; the rules are our draft."""

from quintain.envs.authoring import NOBODY, note, offer, offer_dice, roll, rule
from quintain.envs.games.trinakum.roles.training import Archetype, Grant, caster_role
from quintain.envs.games.trinakum.rules.pool import SIDES_OF_A_DIE, has, pay
from quintain.envs.games.trinakum.rules.spells import cast, spell_reaches
from quintain.envs.games.trinakum.state import Attack, Setup, State, Unit
from quintain.envs.games.trinakum.vocabulary import Event, Feature, Health, Roll, Verb

VATES = caster_role(
    "vates",
    Archetype("poete", lambda rules: Grant(features={Feature.GIVE: 1, Feature.SHARE: rules.share_level})),
    Archetype("prophete", lambda rules: Grant(features={Feature.PROPHECY: 1, Feature.FATE: rules.fate_level})),
)


@rule
def offer_gift(state: State, setup: Setup, poete: Unit, ally: Unit) -> None:
    """A Poete gives only its own dice, and only as many as the ally's full pool has room for."""
    if has(setup, poete, Feature.GIVE) and ally.id != poete.id and ally.health == Health.UP:
        room = setup.house_rules.largest_pool - setup.sheets[ally.id].pool - ally.spells.given_dice
        offer_dice(state, Verb.GIVE, ally.id, min(poete.dice, room))


@rule
def offer_share_and_freeze(state: State, setup: Setup, vates: Unit, dice: int) -> None:
    rules = setup.house_rules
    if has(setup, vates, Feature.SHARE):
        offer_dice(state, Verb.SHARE, 0, min(vates.dice, rules.shared_dice - state.shared_dice[vates.side]))
    if has(setup, vates, Feature.PROPHECY) and dice >= rules.freeze_dice:
        offer(state, Verb.FREEZE)


@rule
def give(state: State, setup: Setup, poete: Unit, ally: Unit, dice: int) -> None:
    cast(state, setup, poete, dice)
    ally.spells.given_dice += dice
    note(state, Event.GIVEN, poete.id, ally.id, dice)


@rule
def share(state: State, setup: Setup, poete: Unit, dice: int) -> None:
    cast(state, setup, poete, dice)
    state.shared_dice[poete.side] += dice
    note(state, Event.SHARED, poete.id, NOBODY, dice)


@rule
def freeze(state: State, setup: Setup, prophete: Unit) -> None:
    """Rolls a die and keeps its face, in place of any kept before."""
    cast(state, setup, prophete, setup.house_rules.freeze_dice)
    prophete.spells.frozen_face = roll(state, prophete.id, 1, SIDES_OF_A_DIE, Roll.SPELL)
    note(state, Event.FROZEN, prophete.id, NOBODY, prophete.spells.frozen_face)


@rule
def foresees(setup: Setup, prophete: Unit, attacker: Unit) -> bool:
    """A Prophete may change any attack roll made within the reach of spells, once."""
    gifted = has(setup, prophete, Feature.PROPHECY) or has(setup, prophete, Feature.FATE)
    return gifted and prophete.health == Health.UP and spell_reaches(setup, prophete, attacker)


@rule
def die_showing(attack: Attack, face: int) -> int:
    for die in range(attack.face_count):
        if attack.faces[die] == face:
            return die
    return -1


@rule
def offer_prophecy(state: State, setup: Setup, prophete: Unit, dice: int) -> None:
    frozen = prophete.spells.frozen_face
    for face in range(1, SIDES_OF_A_DIE + 1):
        if has(setup, prophete, Feature.PROPHECY) and die_showing(state.attack, face) >= 0:
            if frozen and frozen != face:
                offer(state, Verb.REPLACE, face - 1)
            if dice >= setup.house_rules.reroll_dice:
                offer(state, Verb.REROLL, face - 1)
    if has(setup, prophete, Feature.FATE) and dice >= setup.house_rules.fate_dice:
        offer(state, Verb.DOOM)
        offer(state, Verb.FAVOUR)


@rule
def alter(state: State, prophete: Unit, die: int, face: int) -> None:
    note(state, Event.ALTERED, prophete.id, state.attack.attacker, face, state.attack.faces[die])
    state.attack.faces[die] = face


@rule
def replace_face(state: State, prophete: Unit, face: int) -> None:
    alter(state, prophete, die_showing(state.attack, face), prophete.spells.frozen_face)
    prophete.spells.frozen_face = 0


@rule
def reroll_face(state: State, setup: Setup, prophete: Unit, face: int) -> None:
    pay(state, prophete, setup.house_rules.reroll_dice)
    alter(state, prophete, die_showing(state.attack, face), roll(state, prophete.id, 1, SIDES_OF_A_DIE, Roll.REROLL))


@rule
def seal_fate(state: State, setup: Setup, prophete: Unit, face: int) -> None:
    pay(state, prophete, setup.house_rules.fate_dice)
    for die in range(state.attack.face_count):
        alter(state, prophete, die, face)
