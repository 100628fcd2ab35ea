"""What can be wrong with homebrew features whose keys are each in order."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from quintain.envs.games.trinakum.homebrew.forms import Brews, FeatureForm
from quintain.envs.games.trinakum.homebrew.phrases import Sum, read_amount
from quintain.envs.games.trinakum.homebrew.records import MOST_EFFECTS, MOST_FREE_DICE
from quintain.envs.games.trinakum.homebrew.words import (
    IN_AN_ATTACK,
    NEVER_CHOSEN,
    ON_OWN_TURN,
    Aimed,
    Bears,
    Effect,
    Fact,
    Needs,
    Trigger,
    key_of,
    spelt,
)

Problem = tuple[str, str]  # the key at fault, and what is wrong
SETS_OFF = {Effect.FREE_ATTACK: IN_AN_ATTACK, Effect.EXTRA_MOVES: (Trigger.AFTER_MOVING,)}
ROLLED = (Trigger.HIT, Trigger.MISS, Trigger.WAS_HIT, Trigger.WAS_MISSED)
COSTS = ("cost_dice", "cost_life", "per_turn", "per_fight")
LIMIT_IT = "a limit such as per_turn = 1, or a cost"


def problems_of(feature: FeatureForm) -> Iterator[Problem]:
    yield from _with_effects(feature)
    yield from _with_targets(feature)
    yield from _with_costs(feature)
    sums = [("only_if", each.sum) for each in feature.conditions]
    sums += [(key_of(effect), amount) for effect, amount in feature.effects.items()]
    sums += [(key, read_amount(getattr(feature, key) or 0)) for key in ("to_hit", "cost_life")]
    for key, amount in sums:
        yield from ((key, problem) for problem in _with_facts(feature, key, amount))


def _with_effects(feature: FeatureForm) -> Iterator[Problem]:
    if not feature.effects:
        yield "", f"it does nothing. Give it an effect: {', '.join(map(key_of, Effect))}"
    if len(feature.effects) > MOST_EFFECTS:
        yield "", f"a feature has at most {MOST_EFFECTS} effects. Split it in two"
    for effect, amount in feature.effects.items():
        if feature.trigger not in effect.about.triggers:
            fitting = ", ".join(f'"{each.label}"' for each in effect.about.triggers)
            advice = f"Set when to one of {fitting}"
            yield key_of(effect), f'this does not go with when = "{feature.trigger.label}". {advice}'
        elif not amount.parts and amount.constant < 0 and effect.about.bears != Bears.ATTACK:
            yield key_of(effect), "this cannot be less than 0"
        elif effect == Effect.FREE_ATTACK and not amount.parts and amount.constant > MOST_FREE_DICE:
            yield key_of(effect), f"a free attack has at most {MOST_FREE_DICE} dice"


def _with_targets(feature: FeatureForm) -> Iterator[Problem]:
    hostile = feature.aimed in (Aimed.FOE, Aimed.EVERY_FOE)
    if feature.trigger not in ON_OWN_TURN:
        for key in ("target", "range", "to_hit"):
            if getattr(feature, key) is not None:
                yield key, 'this needs when = "action", "turn-start" or "after-moving". An attack has its own'
    elif feature.bears_on(Bears.FOE) and not hostile:
        yield "target", 'its effects harm a foe, so the target must be "foe" or "every-foe"'
    elif feature.to_hit is not None and not hostile:
        yield "to_hit", "only a feature that is aimed at a foe rolls to hit"
    elif feature.range is not None and feature.aimed == Aimed.SELF:
        yield "range", 'it is used on yourself, so it has no range. For others too, add target = "ally"'
    if feature.spell and feature.trigger != Trigger.ACTION:
        yield "spell", 'a spell is a CAST action, so it needs when = "action"'


def _with_costs(feature: FeatureForm) -> Iterator[Problem]:
    trigger, (least, most) = feature.trigger, feature.cost_dice
    if trigger == Trigger.PASSIVE:
        for key in [key for key in COSTS if getattr(feature, key) != FeatureForm.model_fields[key].default]:
            yield key, 'a passive feature is always on. For a cost or a limit, use when = "before-roll" or "targeted"'
    elif least == 0 < most:
        yield "cost_dice", "a choice of dice starts at 1"
    elif trigger in NEVER_CHOSEN and least < most:
        yield "cost_dice", "this happens without a choice, so give one number"
    if isinstance(feature.cost_life, int) and feature.cost_life < 0:
        yield "cost_life", "this cannot be less than 0"
    if feature.per_turn is not None and feature.per_fight is not None:
        yield "per_fight", "give a limit per turn or per fight, but not both"
    if feature.optional is not None and feature.optional != feature.chosen:
        yield "optional", f"with its trigger, target and cost it is {'always' if feature.chosen else 'never'} a choice"
    if trigger == Trigger.ACTION and not _runs_out(feature, dice_return=False):
        yield "", f"this action could be taken for ever. Give it {LIMIT_IT}"


def _with_facts(feature: FeatureForm, key: str, amount: Sum) -> Iterator[str]:
    trigger = feature.trigger
    passive_attack = trigger == Trigger.PASSIVE and Effect.DEFENSES not in feature.effects
    has = {
        Needs.NOTHING: True,
        Needs.TARGET: trigger != Trigger.PASSIVE or passive_attack,
        Needs.ATTACK: trigger in IN_AN_ATTACK or passive_attack,
        Needs.ROLL: trigger in ROLLED,
        Needs.DICE: feature.cost_dice[1] > 0 or "cost_dice" in feature.model_fields_set,
    }
    for fact in (part.fact for part in amount.parts):
        if fact in (Fact.ROLL, Fact.D6) and (key in ("only_if", "cost_life") or trigger == Trigger.PASSIVE):
            yield "no dice can be rolled for a condition, a cost or a passive feature"
        elif fact == Fact.DICE_SPENT and key == "only_if":
            yield "a condition is tested before any dice are spent. Use cost_dice"
        elif not has[fact.about.needs]:
            hints = {Needs.DICE: "Add cost_dice", Needs.ROLL: 'Try when = "hit"'}
            usual = 'Try when = "targeted"' if Effect.DEFENSES in feature.effects else 'Try when = "before-roll"'
            yield f"{spelt(fact)!r} needs {fact.about.needs.about}. {hints.get(fact.about.needs, usual)}"


def _runs_out(feature: FeatureForm, *, dice_return: bool) -> bool:
    life, regained = read_amount(feature.cost_life), feature.effects.get(Effect.REGAIN_DICE, Sum())
    spends_dice = feature.cost_dice[0] > regained.constant and not regained.parts and not dice_return
    surely_some = life.constant > 0 or any(part.fact == Fact.DICE_SPENT and part.over == 1 for part in life.parts)
    spends_life = surely_some and all(part.times > 0 for part in life.parts)
    return feature.limit is not None or spends_life or spends_dice


def endless_chain(features: Brews) -> list[str]:
    """Features that could set each other off for ever, in that order. Empty if there are none."""
    dice_return = any(
        Effect.REGAIN_DICE in each.effects and each.trigger not in (Trigger.TURN_START, Trigger.ACTION)
        for each in features.values()
        if not _runs_out(each, dice_return=True)
    )
    endless = {name: each for name, each in features.items() if not _runs_out(each, dice_return=dice_return)}
    causes = {name: [cause for cause in endless if _sets_off(endless[cause], endless[name])] for name in endless}
    # A chain of several says more than each link's own loop.
    for graph in ({name: [each for each in found if each != name] for name, found in causes.items()}, causes):
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as cycle:
            return list(cycle.args[1][:-1])
    return []


def chain_problem(chain: list[str]) -> str:
    if len(chain) == 1:
        return f"it could set itself off for ever. Give it {LIMIT_IT}"
    links = ", which sets off ".join([*chain[1:], f"{chain[0]} again"])
    return f"{chain[0]} sets off {links}, and so on for ever. Give each of them {LIMIT_IT}"


def _sets_off(cause: FeatureForm, feature: FeatureForm) -> bool:
    return any(feature.trigger in SETS_OFF.get(effect, ()) for effect in cause.effects)
