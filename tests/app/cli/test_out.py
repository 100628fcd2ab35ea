"""No command loses another's work, or needs memory for all that it writes."""

import json
import subprocess
import sys
import weakref

import numpy as np
import pytest
from PIL import Image, ImageSequence

import quintain
from quintain import cli
from quintain.envs.fights.fight import position_of
from quintain.envs.fights.replays import dump_replay
from quintain.envs.files.disk import write_atomically
from quintain.envs.files.folders import claimed
from quintain.evaluation.pages import replay_formats

HOLDER = """
import pathlib, sys
from quintain.envs.files.folders import claimed
with claimed(pathlib.Path(sys.argv[1]), ["report.json"]):
    print(flush=True)
    input()
"""


def refusal(monkeypatch, capsys, *arguments):
    monkeypatch.setattr(sys, "argv", ["quintain", *map(str, arguments)])
    with pytest.raises(SystemExit) as stop:
        cli.main()
    assert stop.value.code == 2
    return capsys.readouterr().err


@pytest.mark.parametrize(
    ("command", "file"),
    [
        ("audit trinakum", "report.json"),
        ("audit trinakum --focus hide", "report.json"),
        ("compare trinakum patched", "comparison.json"),
        ("patch trinakum", "comparison.json"),
        ("sweep trinakum rounds=1..2", "sweep.json"),
        ("tournament trinakum random plain", "tournament.json"),
        ("train trinakum", "policy.safetensors"),
        ("train trinakum --resume", "policy.safetensors"),
        ("exploit trinakum plain", "exploiter.safetensors"),
        ("new game mine", "mine.py"),
    ],
)
def test_a_second_run_into_one_folder_is_refused(tmp_path, monkeypatch, capsys, command, file):
    if command.startswith(("train", "exploit")):
        pytest.importorskip("torch")
        (tmp_path / "checkpoint.safetensors").touch()
    with claimed(tmp_path, [file]):
        assert f"another run is writing {file}" in refusal(monkeypatch, capsys, *command.split(), "--out", tmp_path)
    assert list(tmp_path.glob(".*")) == []


def test_an_audit_holds_its_folder_while_it_runs(tmp_path, monkeypatch):
    monkeypatch.setattr("quintain.auditing.run_audit", lambda *_: quintain.audit("trinakum", out=tmp_path, train=False))
    with pytest.raises(quintain.InputError, match="is in use"):
        quintain.audit("trinakum", out=tmp_path, train=False)


def test_a_killed_run_frees_its_folder(tmp_path):
    with subprocess.Popen([sys.executable, "-c", HOLDER, tmp_path], stdin=-1, stdout=-1) as holder:
        holder.stdout.readline()
        with pytest.raises(quintain.InputError, match="is in use"), claimed(tmp_path, ["report.json"]):
            pass
        holder.kill()
    with claimed(tmp_path, ["report.json"]):
        pass
    assert list(tmp_path.iterdir()) == []


def test_a_killed_training_is_told_to_resume(tmp_path, monkeypatch, capsys):
    pytest.importorskip("torch")
    (tmp_path / "checkpoint.safetensors").touch()
    told = refusal(monkeypatch, capsys, "train", "trinakum", "--out", tmp_path)
    assert ("add --resume" in told, "remove" in told) == (True, False)


def test_a_gif_is_written_a_frame_at_a_time_and_shows_each_step(tmp_path, monkeypatch):
    fight, actions = quintain.new_fight("trinakum", seed=0), []
    start = position_of(fight).copy()
    for _ in range(12):
        actions.append(fight.legal()[-1])
        fight.apply(actions[-1])
    saved = json.loads(json.dumps(dump_replay(start, actions)))
    quantize, made, alive = Image.Image.quantize, [], []

    def counted(*arguments, **options):
        made.append(weakref.ref(frame := quantize(*arguments, **options)))
        alive.append(sum(each() is not None for each in made))
        return frame

    monkeypatch.setattr(Image.Image, "quantize", counted)
    write_atomically(tmp_path / "fight.gif", replay_formats.as_gif(saved))
    assert max(alive) <= 2
    durations = []
    with Image.open(tmp_path / "fight.gif") as gif:
        for frame, drawn in zip(ImageSequence.Iterator(gif), replay_formats._pictures(saved), strict=True):
            wanted = quantize(drawn, 64, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
            assert np.array_equal(frame.convert("RGB"), wanted.convert("RGB"))
            durations.append(frame.info["duration"])
    assert durations == [700] * 12 + [3000]
