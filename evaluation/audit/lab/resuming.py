"""Ties a job's journal to all that its results depend on."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from uuid import uuid4

from quintain.agents.arena.deciders import Decider
from quintain.agents.models.model import Model
from quintain.agents.policies.policy import Policy
from quintain.agents.shipped import shipped_policies
from quintain.envs.engine.jit.fingerprint import fingerprint
from quintain.evaluation.audit.lab.journal import Journal
from quintain.evaluation.audit.lab.plan import Plan


def journal_for(plans: Sequence[Plan], folder: Path | None, *job: object) -> Journal:
    """`job` is its name and its other arguments, as plain values. An audit has none."""

    def identity(plan: Plan) -> list[object]:
        own = [each and each.player for each in [plan.agent, *plan.counters]]
        played = list(map(_digest, [*own, *shipped_policies(plan.scenario)]))
        rules = [fingerprint(vars(plan.scenario.game.rules).values()), plan.scenario.game.plain]
        effort = [asdict(plan.effort), plan.thresholds.model_dump(), plan.trains, plan.seed, list(plan.builds)]
        return [plan.scenario.to_dict(), rules, effort, played, [each.claim.model_dump() for each in plan.questions]]

    return Journal(folder, {"version": version("quintain"), "job": job, "plans": list(map(identity, plans))})


@contextmanager
def kept_until_done(journal: Journal) -> Iterator[Journal]:
    try:
        yield journal
    except KeyboardInterrupt:
        journal.save()
        raise
    journal.discard()


def _digest(player: object) -> str:
    if isinstance(player, Model):
        return f"{player.network.digest} {player.observing.kind} {player.greedy}"
    if isinstance(player, Decider):  # nothing shows whether it still plays as it did
        return uuid4().hex
    return sha256(player.packed.tobytes()).hexdigest() if isinstance(player, Policy) else repr(player)
