"""What a tactic's conditions can ask about. "The foe" is the nearest."""

from quintain.envs.authoring import Record, about, distance, ranking_of, rule
from quintain.envs.games.trinakum.appraisal import is_missing
from quintain.envs.games.trinakum.rules.defenses import defenses, menace_on, stance_bonus
from quintain.envs.games.trinakum.rules.dying import wounds_left
from quintain.envs.games.trinakum.rules.pool import dice_available
from quintain.envs.games.trinakum.rules.reach import ANY_KIND, can_attack, reach_of, within
from quintain.envs.games.trinakum.rules.turns import still_fighting
from quintain.envs.games.trinakum.state import Setup, State
from quintain.envs.games.trinakum.vocabulary import Health, Phase


class Facts(Record):
    foe_in_reach: bool = about("a foe is in reach")
    threatened: bool = about("a foe has you in reach")
    distance: int = about("the distance to the foe")
    dice: int = about("the number of your dice")
    foe_dice: int = about("the number of the foe's dice")
    wounds_left: int = about("the number of Wounds that you have left")
    foe_wounds_left: int = about("the number of Wounds that the foe has left")
    ahead: bool = about("your side has more Wounds left")
    round: int = about("the round")
    attacked: bool = about("you have attacked this turn")
    moved: bool = about("you have used a MOVE this turn")
    armed: bool = about("you have a weapon to hand")
    prone: bool = about("you are prone")
    hidden: bool = about("you are hidden from the foe")
    foe_hidden: bool = about("the foe is hidden from you")
    guarded: bool = about("your Defenses are raised")
    foe_guarded: bool = about("the foe's Defenses are raised")
    foe_defenses: int = about("the foe's Defenses score")
    menace: int = about("the MENACE on the foe")
    ally_hurt: bool = about("somebody on your side is down to half their Wounds")
    own_side_attacking: bool = about("the attack being made is your side's")
    attack_hitting: bool = about("the attack roll hits as it stands")


@rule
def facts(state: State, setup: Setup, known: Facts) -> None:
    unit, ranking, turn = state.units[state.actor], ranking_of(state), state.turn
    reach, lead = reach_of(setup, unit, ANY_KIND), 0
    known.dice, known.wounds_left, known.round = dice_available(state, unit), wounds_left(setup, unit), state.round
    known.attacked, known.moved = turn.attacked and turn.unit == unit.id, turn.moves > 0 and turn.unit == unit.id
    known.armed, known.prone, known.guarded = reach > 0, unit.prone, stance_bonus(state, setup, unit) > 0
    for slot in range(ranking.ally_count):
        ally = state.units[ranking.allies[slot]]
        lead += wounds_left(setup, ally)
        known.ally_hurt |= ally.wounds >= wounds_left(setup, ally)
    for slot in range(ranking.foe_count):
        foe = state.units[ranking.foes[slot]]
        lead -= wounds_left(setup, foe)
        attackable = still_fighting(setup, foe) and can_attack(state, unit, foe)
        known.foe_in_reach |= attackable and within(setup, unit.at, foe, reach)
        known.threatened |= foe.health == Health.UP and within(setup, foe.at, unit, reach_of(setup, foe, ANY_KIND))
    known.ahead = lead > 0
    if ranking.foe_count:
        foe = state.units[ranking.foes[0]]
        known.distance, known.foe_dice = distance(unit.at, foe.at), dice_available(state, foe)
        known.foe_wounds_left, known.foe_defenses = wounds_left(setup, foe), defenses(state, setup, foe)
        known.hidden, known.foe_hidden = unit.hiding_from[foe.id] > 0, foe.hiding_from[unit.id] > 0
        known.foe_guarded, known.menace = stance_bonus(state, setup, foe) > 0, menace_on(state, setup, foe)
    if state.phase >= Phase.AIMING:
        attacker = state.units[state.attack.attacker]
        known.own_side_attacking = attacker.side == unit.side
        known.attack_hitting = state.phase >= Phase.ROLLED and not is_missing(state, setup, attacker)
