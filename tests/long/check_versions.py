"""make versions-check: the core install on each Python, and with the oldest libraries that the metadata allows.

It needs python3.11, python3.12 and python3.13 on the PATH.
"""

import subprocess
import tomllib

import pytest

from support import ROOT

FLOORS = [
    each.replace(">=", "==") for each in tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
]
CORE_TESTS = [
    "tests/envs/adapters/test_adapters.py",
    "tests/envs/loading/test_scenario_files.py",
    "tests/test_stored_formats.py",
    "examples",
]


@pytest.mark.parametrize(
    ("version", "pins"), [("3.11", FLOORS), ("3.12", []), ("3.13", [])], ids=["oldest", "3.12", "3.13"]
)
def test_the_core_install_works(tmp_path, version, pins):
    python = tmp_path / "bin" / "python"
    subprocess.run([f"python{version}", "-m", "venv", tmp_path], check=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", ROOT, "pytest", "jsonschema", *pins], check=True)
    authoring = (
        "tests/envs/authoring/test_authoring.py::test_a_compiling_error_is_shown_as_the_authors_file_line_and_a_hint"
    )
    subprocess.run(
        [python, "-m", "pytest", "-q", "-p", "no:cacheprovider", *CORE_TESTS, authoring], cwd=ROOT, check=True
    )
