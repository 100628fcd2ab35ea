import json

import pytest

import quintain
from quintain.cli import main
from support import run_python, run_quintain


def test_match_prints_the_same_as_the_function():
    done = run_quintain(
        "match", "trinakum", "plain", "random", "--games", 200, "--seed", 4, "--set", "banned=hide", "--json"
    )
    assert json.loads(done.stdout) == quintain.match(
        "trinakum", "plain", "random", games=200, seed=4, house_rules={"banned": ["hide"]}
    )


def test_list_shows_what_there_is():
    assert "duel" in run_quintain("list").stdout
    (game,) = json.loads(run_quintain("list", "trinakum", "--json").stdout)["games"]
    assert game["settings"]["base_defenses"]["ours"] and "hide" in game["actions"]


@pytest.mark.slow
def test_train_writes_a_policy_and_logs_in_a_new_folder_and_overwrites_nothing(tmp_path):
    done = run_quintain("train", "trinakum", "--steps", 9000, "--against", "plain", "--json", cwd=tmp_path)
    policy = tmp_path / json.loads(done.stdout)["policy"]
    assert "Training" in done.stderr
    assert quintain.match("trinakum", policy, "random", games=2)["games"] == 2
    assert any((policy.parent / "tensorboard").glob("events.*"))
    again = run_quintain("train", "trinakum", "--out", policy.parent, check=False)
    assert (again.returncode, "already holds policy.safetensors" in again.stderr) == (2, True)


def test_audit_prints_a_summary_and_writes_its_report(tmp_path):
    (tmp_path / "brief.toml").write_text(
        'game = "trinakum"\nrounds = 2\nmap = ".."\nunits = [{side = "red"}, {side = "blue"}]'
    )
    done = run_quintain("audit", "brief.toml", "--no-train", "--fail-on", "burst,stalemate", cwd=tmp_path, check=False)
    assert "forces draws (confirmed)" in done.stdout
    assert (done.returncode, "Failing on a confirmed stalemate" in done.stderr) == (1, True)
    assert (tmp_path / done.stdout.splitlines()[-1].removeprefix("Report: ")).is_file()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["audit", "trinakum", "--effort", "quik"], "Did you mean 'quick'"),
        (["audit", "trinakum", "--fail-on", "stalemat"], "Did you mean 'stalemate'"),
        (["audit", "trinakum", "--threshold", "burst=2"], "burst"),
        (["compare", "trinakum"], "one or two rule sets"),
        (["patch", "trinakum", "--remove", "hid"], "Did you mean 'hide'"),
        (["audit", "trinakum", "--resume"], "no unfinished audit"),
        (["audit", "trinakum", "--set", "hide_dice"], "NAME=VALUE"),
        (["match", "trinakum", "plain", "gone.tactic"], "no tactic or policy file at gone.tactic"),
        (["train", "trinakum", "--steps", "0"], "steps must be"),
    ],
)
def test_a_mistake_exits_2_with_its_cause_and_leaves_nothing_behind(tmp_path, monkeypatch, capsys, arguments, cause):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.argv", ["quintain", *arguments])
    with pytest.raises(SystemExit) as ended:
        main()
    printed = capsys.readouterr()
    assert (ended.value.code, printed.out, list(tmp_path.iterdir())) == (2, "", [])
    assert cause in printed.err and "Traceback" not in printed.err


def test_a_missing_extra_gets_one_line_with_the_install_command(tmp_path):
    code = "import sys; sys.modules['torch'] = None; from quintain.cli import main; main()"
    done = run_python("-c", code, "train", "trinakum", cwd=tmp_path, check=False)
    assert (done.returncode, len(done.stderr.splitlines()), 'pip install ".[train]"' in done.stderr) == (2, 1, True)


def test_help_does_not_load_the_engine():
    assert run_python("-c", "import sys, quintain.cli; print('numba' in sys.modules)").stdout == "False\n"
    imported = run_python("-X", "importtime", "-m", "quintain", "--help").stderr
    assert ("typer" in imported, "gymnasium" in imported) == (True, False)
