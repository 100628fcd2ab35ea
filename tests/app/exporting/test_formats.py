"""What is refused before anything is built."""

import pytest

import quintain
from quintain.envs.files import extras


@pytest.mark.parametrize(
    ("agent", "options", "told"),
    [
        ("trained", {"format": "wasm"}, "Choose from: onnx, web, native"),
        ("trained", {"format": "web", "targets": ["linux-arm64"]}, "only for the native format"),
        ("trained", {"format": "native", "targets": ["windows-x64"]}, "Did you mean 'windows-x86-64'"),
        ("trained", {"format": "native", "targets": "linux-arm64"}, "each as a list"),
        ("trained", {"add": ["cave.toml"]}, "only to the web, native and site formats"),
        ("trained", {"format": "web", "add": ["missing.toml"]}, "missing.toml"),
        ("trained", {"format": "web", "scenario": "random"}, "is a set of scenarios"),
        ("plain", {"format": "web"}, "needs a policy that Quintain trained"),
    ],
)
def test_a_mistake_is_named_and_no_folder_is_made(agent, options, told, tmp_path):
    with pytest.raises(quintain.InputError, match=told):
        quintain.export("trinakum", agent, tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()


def test_two_scenarios_cannot_share_a_name(tmp_path):
    (tmp_path / "duel.toml").write_text('game = "trinakum"\nunits = [{ side = "red" }, { side = "blue", level = 4 }]')
    with pytest.raises(quintain.InputError, match="two scenarios are called duel"):
        quintain.export("trinakum", "trained", tmp_path / "out", format="web", add=[tmp_path / "duel.toml"])


def test_a_projects_own_files_are_never_replaced(tmp_path):
    (tmp_path / "package.json").write_text("mine")
    with pytest.raises(quintain.InputError, match=r"already holds package\.json"):
        quintain.export("trinakum", "trained", tmp_path, format="web")
    assert (tmp_path / "package.json").read_text() == "mine"


def test_without_the_extra_it_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda module: None)
    with pytest.raises(ImportError, match=r"\.\[export\]"):
        quintain.export("trinakum", "trained", tmp_path, format="native")
