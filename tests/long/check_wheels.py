"""make wheels-check: every dependency has a wheel for Windows and macOS, so nobody needs a compiler."""

import tomllib

import pytest

from support import ROOT, run_python

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
SYSTEMS = {
    "Windows": "x86_64-pc-windows-msvc",
    "macOS on Apple silicon": "aarch64-apple-darwin",
    "macOS on Intel": "x86_64-apple-darwin",
}


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13"])
@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("extra", ["serve", "train", "cluster"])
def test_it_resolves_to_wheels_alone(extra, system, python, tmp_path):
    if (extra, system) == ("train", "macOS on Intel"):
        pytest.skip("PyTorch has published no wheel for it since 2.2")
    (tmp_path / "wanted.txt").write_text(
        "\n".join([*PROJECT["dependencies"], *PROJECT["optional-dependencies"][extra]])
    )
    target = ["--python-platform", SYSTEMS[system], "--python-version", python, "--only-binary", ":all:"]
    assert (
        "numba=="
        in run_python(
            "-m", "uv", "pip", "compile", tmp_path / "wanted.txt", *target, MACOSX_DEPLOYMENT_TARGET="14.0"
        ).stdout
    )
