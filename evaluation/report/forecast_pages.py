"""The page of a forecast, a day or a ranking."""

from quintain.envs.engine.core import Aim
from quintain.envs.fights.replays import replay_steps
from quintain.evaluation.report import forecast_words
from quintain.evaluation.report.replay import frame_of, stage_of
from quintain.evaluation.report.sentences import Entry
from quintain.evaluation.report.writing import template


def render_forecast(report: Entry) -> str:
    replays = {kind: _staged(each["replay"]) for kind, each in report.get("examples", {}).items()}
    return template(f"{report['kind']}.html").render(report=report, words=forecast_words, replays=replays)


def _staged(replay: Entry) -> Entry:
    """A unit's steps in a row share one frame."""
    frames, walker = list[Entry](), None
    for position, action, events in replay_steps(replay):
        actor, _, name = (action or "").rpartition(": ")
        steps = [verb.label for verb in position.scenario.game.verbs if verb.about.aim == Aim.DIRECTION]
        is_step, frame = name.partition(" ")[0] in steps, frame_of(position, action, events)
        if is_step and walker == actor:
            frame["events"] = frames.pop()["events"] + frame["events"]
        frames.append(frame)
        walker = actor if is_step else None
    return {**stage_of(position.scenario), "frames": frames}
