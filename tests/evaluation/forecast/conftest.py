import pytest

from quintain.envs.files.toml import toml_text


@pytest.fixture
def encounter(tmp_path):
    """Writes a scenario of fifth edition, unless it names another game."""

    def write(*units, name="fight", **keys):
        path = tmp_path / f"{name}.toml"
        path.write_text(toml_text({"game": "fifth-edition", **keys, "units": list(units)}), encoding="utf-8")
        return path

    return write
