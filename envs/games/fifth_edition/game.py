"""Fifth edition, put together."""

from quintain.envs.authoring import Battlefield, Bots, Content, Forecasting, Reader, Resource, Telling, define_game
from quintain.envs.games.fifth_edition import (
    arranging,
    budget,
    encounter,
    facts,
    faults,
    features,
    planes,
    resting,
    routes,
    tokens,
    worth,
)
from quintain.envs.games.fifth_edition.classes import USUAL_FEATURES
from quintain.envs.games.fifth_edition.forms import CLASSES, EncounterForm
from quintain.envs.games.fifth_edition.generator import generate, practice
from quintain.envs.games.fifth_edition.rules.harm import is_dead
from quintain.envs.games.fifth_edition.rules.hiding import scatter
from quintain.envs.games.fifth_edition.rules.legal import legal
from quintain.envs.games.fifth_edition.rules.play import apply, start
from quintain.envs.games.fifth_edition.sheets import HIGHEST_SLOT, Setup
from quintain.envs.games.fifth_edition.state import State
from quintain.envs.games.fifth_edition.stock import listings, stock
from quintain.envs.games.fifth_edition.vocabulary import Bonus, Condition, Event, Roll, Terrain, Trait, Verb

CREDIT = (
    'This work includes material taken from the System Reference Document 5.1 ("SRD 5.1") by Wizards of the Coast LLC '
    "and available at https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed under the "
    "Creative Commons Attribution 4.0 International License available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode. "
    'This work includes material from the System Reference Document 5.2 ("SRD 5.2") by Wizards of the Coast LLC, '
    "available at https://www.dndbeyond.com/srd. The SRD 5.2 is licensed under the Creative Commons Attribution 4.0 "
    "International License, available at https://creativecommons.org/licenses/by/4.0/legalcode."
)
PATCHED = {"death_failures_linger": True, "falling_is_a_failure": True, "shooting_costs_movement": True, "ceiling": 5}
NEWCOMERS = [
    *({"side": "red", "class": name, "level": 3} for name in CLASSES[:4]),
    {"side": "blue", "monster": "bugbear", "count": 4},
    {"side": "blue", "monster": "goblin", "count": 4},
]

GAME = define_game(
    "fifth-edition",
    title="Fifth Edition",
    credit=CREDIT,
    presets={"patched": PATCHED},
    state=State,
    setup=Setup,
    verbs=Verb,
    start=start,
    legal=legal,
    apply=apply,
    facts=(facts.Facts, facts.facts),
    features=(features.Features, features.features),
    planes=(planes.Plane, planes.planes),
    worth=worth.worth,
    vigour=worth.vigour,
    check=(faults.Fault, faults.check),
    infer=faults.infer,
    events=Event,
    rolls=Roll,
    lists={"condition": Condition},
    most_dice=HIGHEST_SLOT,
    foes=features.FOES,
    allies=features.ALLIES,
    battlefield=Battlefield(
        terrain=Terrain, routes=routes.routes, scatter=scatter, span=encounter.span, passer=faults.passer
    ),
    content=Content(
        tiers=[{"level": level} for level in (1, 3, 5)],
        newcomers=NEWCOMERS,
        listings=listings,
        meanings={trait.label: trait.about for trait in Trait},
    ),
    reader=Reader(
        form=EncounterForm,
        prepare=encounter.prepare,
        slots={"attack": 24, "spell": len(stock("spells")), "feature": len(USUAL_FEATURES) + 6},
        tables=encounter.tables,
        options=encounter.options,
        arrange=arranging.arrange,
        roster=arranging.roster,
        numbers=("hp", "ac"),
    ),
    builds={name: {"class": name} for name in CLASSES},
    deadly=True,
    generate=generate,
    telling=Telling(bonuses=Bonus, scene=tokens.scene, untouched="lost no hit points at all"),
    bots=Bots(practice=practice),
    forecasting=Forecasting(
        harm="hit points",
        blow=Event.DAMAGE,
        dead=is_dead,
        resources=[Resource("slots", "slots of level {}"), Resource("uses", "{}"), Resource("hit_dice", "Hit Dice")],
        lasting=resting.LASTING,
        rests=resting.RESTS,
        recover=resting.recover,
        rating=budget.rating,
    ),
    checks="never",
)
