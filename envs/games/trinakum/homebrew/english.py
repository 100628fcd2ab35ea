"""Reads homebrew back in plain English."""

from quintain.envs.games.trinakum.homebrew.forms import ArchetypeForm, FeatureForm
from quintain.envs.games.trinakum.homebrew.phrases import read_amount
from quintain.envs.games.trinakum.homebrew.words import ON_OWN_TURN, Aimed, Bears, Effect, Trigger
from quintain.envs.games.trinakum.state import MOST_DICE

DEFENDING = (Trigger.TARGETED, Trigger.WAS_HIT, Trigger.WAS_MISSED)
TIMES = {1: "once", 2: "twice"}


def feature_in_words(feature: FeatureForm, reach: int) -> str:
    trigger, aimed = feature.trigger, feature.aimed
    opening = "As a CAST action" if feature.spell else trigger.about
    if feature.conditions:
        clause = f"if {' and '.join(each.words for each in feature.conditions)}"
        opening = f"Whenever{clause[2:]}" if trigger == Trigger.PASSIVE else f"{opening}, {clause}"
    steps = [cost] if (cost := _cost(feature)) else []
    if aimed != Aimed.SELF:
        steps.append(f"target {aimed.about} within {reach} space{'s' * (reach > 1)}")
    deeds = " and ".join(_deed(feature, effect) for effect in feature.effects)
    start = f"{opening}, you {'may ' * feature.chosen}"
    if feature.to_hit is None:
        text = f"{start}{', '.join(steps)}{' and ' * bool(steps)}{deeds}."
    else:
        contest = f"If {read_amount(feature.to_hit).words} matches the target's Defenses"
        text = f"{start}{' and '.join(steps)}. {contest}, you {deeds}."
    if feature.limit == 0:
        text += " It has no uses, so it can never be used."
    elif limit := feature.limit:
        text += f" At most {TIMES.get(limit, f'{limit} times')} a {'turn' if feature.per_turn else 'fight'}."
    return text


def _cost(feature: FeatureForm) -> str:
    least, most = feature.cost_dice
    dice = f"{least} or more dice" if least < most == MOST_DICE else f"{least} to {most} dice"
    dice = dice if least < most else {0: "", 1: "1 die"}.get(least, f"{least} dice")
    life = read_amount(feature.cost_life)
    paid = [dice, f"LIFE equal to {life.words}" if life.parts else f"{life.constant} LIFE" * bool(life.constant)]
    return f"pay {' and '.join(filter(None, paid))}" if any(paid) else ""


def _deed(feature: FeatureForm, effect: Effect) -> str:
    amount, does = feature.effects[effect], effect.about
    whom = "the attacker" if feature.trigger in DEFENDING else "the target"
    if does.bears == Bears.FRIEND and not (feature.trigger in ON_OWN_TURN and "ally" in feature.aimed.label):
        whom = "yourself"
    words: str = does.words.format(n=amount.words, whom=whom)
    if not amount.parts:
        for unit, single in (("Wounds", "Wound"), ("dice", "die"), ("spaces", "space")):
            counted = f"{amount.constant} {single if amount.constant == 1 else unit}"
            words = words.replace(f"{unit} equal to {amount.words}", counted)
            words = words.replace(f"{unit} up to {amount.words}", f"up to {counted}")
    words = words.replace("the Defenses of yourself", "your Defenses").replace("the weapon of yourself", "your weapon")
    words += " against it" * (effect == Effect.DEFENSES and feature.trigger == Trigger.TARGETED)
    return words if amount.constant or not does.is_flag else f"do not {words}"


def archetype_in_words(archetype: ArchetypeForm, role: str) -> str:
    gains = [f"{name.upper()} +{bonus}" for name, bonus in archetype.attributes.items()]
    gains += [f"{archetype.extra_max_wounds:+} Maximum Wounds"] * bool(archetype.extra_max_wounds)
    gains += [f"the use of {kind} weapons" for kind in archetype.weapons]
    gains += [f"{name} at level {level}" for name, level in archetype.features.items()]
    gear = f" Its usual gear is: {', '.join(archetype.gear) or 'none'}." if archetype.gear is not None else ""
    return f"An archetype of the {role.title()}, which gains {', '.join(gains) or 'nothing'}.{gear}"
