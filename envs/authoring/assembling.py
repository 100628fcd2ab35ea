"""Wraps an author's rules in the parts of the kit that the game takes, and fills in those that it leaves out."""

from dataclasses import dataclass
from typing import Any, cast

from quintain.envs.authoring.declarations import check_facts, unit_record
from quintain.envs.authoring.defaults import battle_rules
from quintain.envs.authoring.defaults import rules as defaults
from quintain.envs.authoring.defaults.observations import default_features, default_planes, new_names
from quintain.envs.authoring.defaults.worth import worth_by_trial
from quintain.envs.authoring.kit.costs import charging
from quintain.envs.authoring.kit.items import WithGround
from quintain.envs.authoring.kit.reactions import interrupting
from quintain.envs.authoring.kit.records import BaseSetup, BaseState, BaseUnit, BattleUnit, GridUnit, Rule
from quintain.envs.authoring.kit.turns import Initiative, first_turn, only_passing_when_down
from quintain.envs.authoring.kit.units import Mortal, ending_at_once, winner
from quintain.envs.authoring.parts import Battlefield, Reader
from quintain.envs.engine.core import Outcome
from quintain.envs.engine.entry import Rules
from quintain.envs.engine.fields import Names, Record
from quintain.envs.engine.jit.compiling import rule
from quintain.envs.engine.jit.layout import derived_fields
from quintain.envs.spec.forecasting import Forecasting
from quintain.envs.spec.game import Fielding


@dataclass(frozen=True, kw_only=True)
class Written:
    """The compiled half of a game, as it was given to `define_game`."""

    state: type[BaseState]
    setup: type[BaseSetup]
    verbs: type[Names]
    legal: Rule
    apply: Rule
    start: Rule | None
    vigour: Rule | None
    worth: Rule | None
    progress: Rule | None
    resample: Rule | None
    facts: tuple[type[Record], Rule] | None
    features: tuple[type[Record], Rule] | None
    planes: tuple[type[Names], Rule] | None
    check: tuple[type[Names], Rule] | None
    reactions: tuple[Names, Rule] | None
    battlefield: Battlefield
    forecasting: Forecasting
    foes: int
    allies: int


def assemble_rules(game: Written, narrated_apply: Rule) -> Rules:
    unit, field = unit_record(game.state), game.battlefield
    on_grid, vigour = issubclass(unit, GridUnit), _vigour(game, unit)
    fact_record, facts = game.facts or (defaults.Facts, defaults.facts)
    check_facts(fact_record)
    feature_record, features = game.features or default_features(unit, fact_record, facts, game.foes, game.allies)
    plane_names, planes = game.planes or (
        default_planes(unit, field.terrain) if on_grid else (Names, defaults.draw_nothing)
    )
    usual_scatter, usual_remoteness, check_places = _by_kind_of_map(unit, field)
    scatter = field.scatter or usual_scatter
    resample = defaults.resampling(scatter, game.resample) if game.resample else scatter
    legal, apply = _with_kit(game, unit, narrated_apply)
    return Rules(
        state=game.state,
        setup=game.setup,
        fact_record=fact_record,
        feature_record=feature_record,
        plane_names=plane_names,
        start=defaults.starting(
            game.start or defaults.do_nothing, first_turn if issubclass(unit, Initiative) else defaults.do_nothing
        ),
        legal=legal,
        apply=apply,
        remoteness=field.remoteness or usual_remoteness,
        facts=facts,
        features=features,
        planes=planes,
        worth=game.worth or worth_by_trial(game.state, game.apply, vigour, game.progress, resample),
        vigour=vigour,
        routes=field.routes
        or (defaults.routes_by(field.goal or defaults.nearest_foe) if on_grid else defaults.do_nothing),
        progress=game.progress or defaults.progress_by(vigour),
        fate=defaults.fate_by(game.forecasting.down or defaults.has_fallen, game.forecasting.dead or defaults.is_out),
        check=_check(game, check_places),
        resample=resample,
    )


def faults_of(game: Written) -> type[Names]:
    """The author's are numbered after ours."""
    faults = [*defaults.Fault, *(game.check[0] if game.check else ())]
    return cast(type[Names], new_names("Fault", {f"F{number}": fault.about for number, fault in enumerate(faults)}))


def inferring(own: Rule | None, unit: type[BaseUnit]) -> Rule:
    """Where the kit would end a fight at once, so does a position that was written with a side down."""
    infer = own or defaults.infer_nothing

    @rule
    def infer_and_judge(state: Any, setup: Any, given: Any) -> None:
        infer(state, setup, given)
        if state.outcome == Outcome.ONGOING and not given.outcome:
            state.outcome = winner(state, setup)

    return infer_and_judge if issubclass(unit, Mortal) else infer


def own_fielding(reader: Reader) -> Fielding | None:
    if reader.arrange is None:
        return None
    arrange = defaults.checking(defaults.nothing_wrong, reader.arrange, len(defaults.Fault))
    return Fielding(arrange, reader.roster or tuple, reader.numbers)


def _with_kit(game: Written, unit: type[BaseUnit], apply: Rule) -> tuple[Rule, Rule]:
    """An action is paid for as it is chosen, then waits for reactions, and then is played."""
    legal, has_costs = game.legal, any(verb.about.costs for verb in game.verbs)
    affordable, paid_for = charging(game.verbs, unit) if has_costs else (lambda rule: rule, lambda rule: rule)
    legal, end = affordable(legal), next(int(verb) for verb in game.verbs if verb.about.passes)
    if issubclass(unit, Mortal):
        apply = ending_at_once(apply)
    if issubclass(unit, Mortal) or game.reactions:
        legal = only_passing_when_down(legal, end)
    if game.reactions:
        legal, apply = interrupting(legal, apply, affordable(game.reactions[1]), int(game.reactions[0]), game.verbs)
    return legal, paid_for(apply)


def _vigour(game: Written, unit: type[BaseUnit]) -> Rule:
    if game.vigour and "out" in derived_fields(unit):  # such a game has its own account of what being out means
        return game.vigour
    if game.vigour or issubclass(unit, Mortal):
        return defaults.while_in(game.vigour or defaults.hit_points)
    return defaults.one_until_out


def _by_kind_of_map(unit: type[BaseUnit], field: Battlefield) -> tuple[Rule, Rule, Rule]:
    """How hidden units are scattered, how targets are ranked, and how places are checked."""
    if issubclass(unit, BattleUnit):
        check = defaults.check_battle_places(field.passer or defaults.nobody)
        return battle_rules.scatter_hidden, battle_rules.remoteness, check
    if issubclass(unit, GridUnit):
        return defaults.scatter_hidden, defaults.grid_remoteness, defaults.check_places
    return defaults.do_nothing, defaults.remoteness, defaults.nothing_wrong


def _check(game: Written, check: Rule) -> Rule:
    if issubclass(game.state, WithGround):
        check = defaults.checking(check, defaults.check_ground)
    if game.reactions:
        check = defaults.checking(check, defaults.check_pending)
    return defaults.checking(check, game.check[1], len(defaults.Fault)) if game.check else check
