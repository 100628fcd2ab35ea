"""What a roll is shown as adds up to what the rules made of it."""

import random

import pytest

import quintain


def events_of(game, scenario, rules="as-written", fights=12):
    for seed in range(fights):
        fight, chooser = quintain.new_fight(game, scenario=scenario, rules=rules, seed=seed), random.Random(seed)
        plain = quintain.load_agent("plain", game)
        for _ in range(300):
            if not fight.legal():
                break
            action = plain.decide(fight) if chooser.random() < 0.5 else chooser.choice(fight.legal())
            yield from fight.apply(action, secrets=True)


def added(event, against=False):
    return sum(bonus.amount for bonus in event.bonuses if bonus.against == against)


@pytest.mark.parametrize(
    ("game", "scenario", "verdicts", "reasons", "names"),
    [
        (
            "trinakum",
            "skirmish",
            {"hit", "miss"},
            {"strike", "shoot", "cast", "counter"},
            {"STRENGTH", "EVADE", "MENACE"},
        ),
        ("northern-realm", "party", {"hit", "miss"}, {"attack"}, {"Strength", "AC", "wounds"}),
        ("northern-realm", "wizard", {"resisted", "succumbed"}, {"resist"}, set()),
        ("triumvene", "heist", {"check"}, {"attack", "defence", "stealth"}, {"Attack", "Defence"}),
        ("fifth-edition", "party", {"hit", "miss"}, {"attack"}, {"to hit", "AC", "dropped with advantage"}),
        ("fifth-edition", "party", {"save", "fail"}, {"save"}, {"Constitution"}),
    ],
)
def test_the_dice_and_the_named_bonuses_make_the_total(game, scenario, verdicts, reasons, names):
    rolled, seen, checked = None, set(), 0
    for event in events_of(game, scenario):
        if event.reason in reasons:
            rolled = event.amount + added(event)
        elif event.reason in ("bless", "bane") and rolled is not None:
            rolled += event.amount if event.reason == "bless" else -event.amount
        elif event.reason == "reroll" or event.kind == "altered":
            rolled = None
        elif event.kind in verdicts and rolled is not None:
            assert rolled + added(event) == event.amount, event
            assert added(event, against=True) in (0, event.against), event
            checked, rolled = checked + 1, None
        seen |= {bonus.name for bonus in event.bonuses}
    assert checked > 5
    assert names <= seen


def test_a_taunt_is_blamed_only_where_somebody_taunted():
    events = list(events_of("trinakum", "duel"))
    assert not any(event.kind == "taunt" for event in events)
    assert not any(bonus.name == "Taunt" for event in events for bonus in event.bonuses)


def test_the_named_dice_make_the_pool_of_an_action_roll():
    rolls = [event for event in events_of("steam-thieves", None) if event.reason == "action"]
    assert all(len(roll.faces) == (added(roll) if added(roll) > 0 else 2) for roll in rolls)
    assert {"assist", "pushing"} <= {bonus.name.split()[-1] for roll in rolls for bonus in roll.bonuses}
