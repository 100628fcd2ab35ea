"""The keys of a homebrew feature and of an archetype."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, PlainSerializer, model_validator

from quintain.envs.authoring import (
    Checked,
    Form,
    InputError,
    Name,
    NameList,
    Text,
    between,
    keyed,
    name_list,
    named,
    pick,
    plain_name,
    shown,
    span_of,
    truth,
    whole_number,
)
from quintain.envs.games.trinakum.homebrew.phrases import (
    Condition,
    Sum,
    ranges_subtracted,
    read_amount,
    read_condition,
    refuse_range,
)
from quintain.envs.games.trinakum.homebrew.records import MOST_BREWS, MOST_CONDITIONS
from quintain.envs.games.trinakum.homebrew.words import NEVER_CHOSEN, ON_OWN_TURN, Aimed, Bears, Effect, Trigger, key_of
from quintain.envs.games.trinakum.state import MOST_DICE, MOST_USES
from quintain.envs.games.trinakum.vocabulary import Attribute

KEY_SPELLINGS = {"if": "only_if", "trigger": "when", "description": "about", "defences": "defenses"}
USES_IN_WORDS = {"never": 0, "once": 1, "twice": 2, "unlimited": None}
LIMITS = ("per_turn", "per_fight")
NO_SUMS = ("about", "description", "cost_dice")
ANY_DICE = span_of(0, MOST_DICE, "dice")


def _amount(value: object) -> int | str:
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        raise InputError(f'write a number or a sum, such as 2 or "roll + wisdom", not {shown(value)}')
    refuse_range(text := shown(value, 200, quote=False))
    found = read_amount(text)
    return str(value).strip() if found.parts else found.constant


def _conditions(value: object) -> list[str]:
    given = [value] if isinstance(value, str) else value
    if not isinstance(given, list) or not all(isinstance(each, str) for each in given):
        raise InputError(f'write conditions in quotes, as in "strike and distance <= 1", not {shown(value)}')
    texts = [text.strip() for each in given for text in re.split(r"(?i),|\band\b", each) if text.strip()]
    if len(texts) > MOST_CONDITIONS:
        raise InputError(f"a feature has at most {MOST_CONDITIONS} conditions")
    for text in texts:
        refuse_range(text)
        read_condition(text)
    return texts


def _trigger(value: object) -> str:
    name = re.sub(r"^(on|when|at|an?)-(an?-)?", "", plain_name(value)) if isinstance(value, str) else value
    return pick("passive" if name == "always" else name, Trigger.labels(), "trigger")


def _dice(value: object) -> object:
    return (1, MOST_DICE) if isinstance(value, str) and plain_name(value) == "any" else ANY_DICE.read(value)


def _uses(value: object) -> int | None:
    if isinstance(value, str) and plain_name(value) in USES_IN_WORDS:
        return USES_IN_WORDS[plain_name(value)]
    return None if value is None else whole_number(value, 0, MOST_USES)


def _by_level(value: object) -> object:
    return dict.fromkeys(map(str, names), 1) if isinstance(names := name_list(value), list) else value


Amount = Annotated[int | str, Checked(_amount, {"type": ["integer", "string"]})]
Flag = Annotated[bool, BeforeValidator(truth)]
Uses = Annotated[
    int | None,
    Checked(_uses, {"anyOf": [between(0, MOST_USES).schema, {"enum": list(USES_IN_WORDS)}]}),
    PlainSerializer(lambda uses: "never" if uses == 0 else uses),  # in a stored file, 0 is no limit
]


class FeatureForm(Form):
    """Its effects are the keys from attack_bonus on."""

    about: Text = ""
    when: Annotated[str, Checked(_trigger, {"enum": list(Trigger.labels())})] | None = None
    only_if: Annotated[list[str], Checked(_conditions, {"type": ["array", "string"]})] = []  # noqa: RUF012
    spell: Flag = False
    target: Annotated[str, named(Aimed.labels(), "target")] | None = None
    range: Annotated[int, between(1, 64)] | None = None
    to_hit: Amount | None = None
    cost_dice: Annotated[tuple[int, int], Checked(_dice, ANY_DICE.schema)] = (0, 0)
    cost_life: Amount = 0
    per_turn: Uses = None
    per_fight: Uses = None
    optional: Flag | None = None
    attack_bonus: Amount = 0
    extra_wounds: Amount = 0
    defenses: Amount = 0
    wound: Amount = 0
    hex: Amount = 0
    smash: Amount = 0
    menace: Amount = 0
    drain_dice: Amount = 0
    push: Amount = 0
    trip: Flag = False
    challenge: Flag = False
    free_attack: Amount = 0
    heal: Amount = 0
    protect: Amount = 0
    avenge: Amount = 0
    poison: Amount = 0
    regain_dice: Amount = 0
    extra_moves: Amount = 0
    duelere_move: Flag = False

    @model_validator(mode="before")
    @classmethod
    def _respell_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        given = keyed(data)
        for typed, ours in KEY_SPELLINGS.items():
            if typed in given and ours not in given:
                given[ours] = given.pop(typed)
        return given

    @classmethod
    def _restored(cls, keys: dict[str, Any]) -> dict[str, Any]:
        """Version 0.1.0 took a limit of 0 for no limit, and "1-2" for a subtraction."""

        def respelt(value: object) -> object:
            if isinstance(value, list):
                return [ranges_subtracted(each) if isinstance(each, str) else each for each in value]
            return ranges_subtracted(value) if isinstance(value, str) else value

        kept = {key: value for key, value in keys.items() if key not in LIMITS or value not in (0, "0")}
        return {key: value if key in NO_SUMS else respelt(value) for key, value in kept.items()}

    @property
    def limit(self) -> int | None:
        return self.per_fight if self.per_turn is None else self.per_turn

    @property
    def trigger(self) -> Trigger:
        usual = Trigger.ACTION if self.spell else Trigger.PASSIVE
        return usual if self.when is None else Trigger.at(Trigger.labels().index(self.when))

    @property
    def effects(self) -> dict[Effect, Sum]:
        """One that is set to 0 counts, so that a sweep can start there."""
        given = {effect: getattr(self, key_of(effect)) for effect in Effect if key_of(effect) in self.model_fields_set}
        return {each: Sum(int(value)) if each.about.is_flag else read_amount(value) for each, value in given.items()}

    @property
    def conditions(self) -> list[Condition]:
        return [read_condition(text) for text in self.only_if]

    def bears_on(self, whom: Bears) -> bool:
        return any(effect.about.bears == whom for effect in self.effects)

    @property
    def aimed(self) -> Aimed:
        """In an attack the target is the other party, and nobody picks it."""
        if self.target is not None:
            return Aimed.at(Aimed.labels().index(self.target))
        return Aimed.FOE if self.trigger in ON_OWN_TURN and self.bears_on(Bears.FOE) else Aimed.SELF

    @property
    def must_be_chosen(self) -> bool:
        return self.trigger == Trigger.ACTION or self.aimed != Aimed.SELF or self.cost_dice[0] < self.cost_dice[1]

    @property
    def chosen(self) -> bool:
        if self.trigger in NEVER_CHOSEN or self.must_be_chosen:
            return self.trigger not in NEVER_CHOSEN
        has_price = bool(self.cost_dice[1] or self.cost_life or self.per_fight is not None)
        return has_price if self.optional is None else self.optional


class ArchetypeForm(Form):
    """For an archetype that has rules already, this adds to them."""

    about: Text = ""
    role: Name = ""
    attributes: dict[Annotated[str, named(Attribute.labels(), "attribute")], Annotated[int, between(0, 9)]] = Field(
        default_factory=dict
    )
    extra_max_wounds: Annotated[int, between(-6, 20)] = 0
    weapons: Annotated[
        list[Annotated[str, named(("melee", "ranged", "caster"), "kind of weapon")]], BeforeValidator(name_list)
    ] = Field(default_factory=list)
    gear: NameList | None = None
    features: Annotated[dict[Name, Annotated[int, between(1, 9)]], BeforeValidator(_by_level)] = Field(
        default_factory=dict, max_length=MOST_BREWS, description="The level at which each is gained."
    )


Brews = Mapping[str, FeatureForm]
