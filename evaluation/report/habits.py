"""How the leading players fight: their matchups, actions, dice, lengths of fight and places."""

from collections import Counter
from typing import Any

import numpy as np

from quintain.agents.arena.bouts import Contender, Sides, opposite
from quintain.agents.arena.kernel import Column
from quintain.agents.arena.players import PLAIN
from quintain.envs.engine.core import SIDES
from quintain.evaluation.audit.findings.layer import Layer
from quintain.evaluation.audit.findings.trials import strength
from quintain.evaluation.audit.lab.lab import Entrant, Lab
from quintain.evaluation.report.entries import player_entry

MOST_PLAYERS = 7
RARELY = 0.005  # choices a fight


def matchup_table(layer: Layer, view: Sides) -> dict[str, Any]:
    lab, fights = layer.lab, 2 * layer.lab.plan.effort.selection_fights

    def leaders(sides: Sides) -> list[Entrant]:
        own = [trial.entrant for trial in sorted(layer.judges[sides].trials, key=strength, reverse=True)]
        counter = layer.judges[opposite(sides)].best_tactic.quick_counter
        ranked = [each for each in [*own[:1], counter, *own] if each != PLAIN]
        return [*list(dict.fromkeys(ranked))[: MOST_PLAYERS - 1], PLAIN]

    rows, columns = leaders(view), leaders(opposite(view))
    bouts, is_square = lab.table(rows, columns, view, fights), rows == columns and len(view) > 1
    scores, draws = np.array([[(bout.score, bout.share(0)) for bout in row] for row in bouts]).transpose(2, 0, 1)
    return {
        "rows": [player_entry(lab, each) for each in rows],
        "columns": [player_entry(lab, each) for each in columns],
        "scores": ((scores + 1 - scores.T) / 2 if is_square else scores).round(3).tolist(),
        "draws": ((draws + draws.T) / 2 if is_square else draws).round(3).tolist(),
        "fights": fights,
    }


def habits_of(lab: Lab, entrant: Contender, view: Sides, label: str) -> dict[str, Any]:
    """Against `plain`. Actions and dice are counted for each fight."""
    fights, verbs = 2 * lab.plan.effort.selection_fights, lab.scenario.game.verbs
    seen = lab.watch(entrant, PLAIN, view, fights)
    counts, side = seen.dice / fights, view[0]
    lengths = Counter(seen.results[:, Column.ROUNDS].astype(int).tolist())
    used = [verbs.at(verb) for verb in np.argsort(-counts.sum(axis=1), kind="stable") if counts[verb].sum() >= RARELY]

    def by_dice(verb: int) -> dict[int, float]:
        return {dice: round(count, 2) for dice, count in enumerate(counts[verb]) if count >= RARELY}

    return {
        "name": label,
        "fights": fights,
        "actions": {verb.label: round(counts[verb].sum(), 2) for verb in used if not verb.about.passes},
        "dice": {verb.label: by_dice(verb) for verb in used if verb.about.dice},
        "rounds": [round(lengths[number] / fights, 3) for number in range(1, max(lengths) + 1)],
        "places_as": SIDES[side],
        "places": (seen.places[side] / max(1, seen.places[side].sum())).round(4).tolist(),
    }
