"""Links compiled rules with the runtime, for any system. Zig does it, so that no other compiler is needed."""

import platform
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from quintain.envs.engine.jit.exporting import Program, object_code
from quintain.envs.files.errors import BrokenGame, InputError
from quintain.envs.files.names import pick
from quintain.exporting.zig_source import layout_source

RUNTIME = Path(__file__).with_name("runtime")
STACK_BYTES = 2 << 20


class Target(NamedTuple):
    triple: str  # as LLVM names it
    zig: str
    file: str  # with a blank for the library's name


WEB = Target("wasm32-unknown-unknown", "wasm32-freestanding", "{}.wasm")
NATIVE = {
    "linux-x86-64": Target("x86_64-unknown-linux-gnu", "x86_64-linux-gnu.2.17", "lib{}.so"),
    "linux-arm64": Target("aarch64-unknown-linux-gnu", "aarch64-linux-gnu.2.17", "lib{}.so"),
    "macos-x86-64": Target("x86_64-apple-macosx11.0", "x86_64-macos.11.0", "lib{}.dylib"),
    "macos-arm64": Target("arm64-apple-macosx11.0", "aarch64-macos.11.0", "lib{}.dylib"),
    "windows-x86-64": Target("x86_64-pc-windows-gnu", "x86_64-windows-gnu", "{}.dll"),
}
PROCESSORS = {"amd64": "x86-64", "x86_64": "x86-64", "aarch64": "arm64"}


def native_target(name: str = "") -> str:
    """By default, this machine."""
    system, processor = platform.system().lower().replace("darwin", "macos"), platform.machine().lower()
    return pick(name or f"{system}-{PROCESSORS.get(processor, processor)}", NATIVE, "target")


def link(name: str, target: Target, programs: Iterable[Program], manifest: str, blobs: bytes) -> dict[str, bytes]:
    """The library by its file's name, and for Windows the import library too."""
    with tempfile.TemporaryDirectory() as place:
        folder, file = Path(place), target.file.format(name)
        shutil.copytree(RUNTIME, folder, dirs_exist_ok=True)
        objects = {f"{each.name}.o": object_code(each, target.triple) for each in programs}
        written = {"game.zon": manifest.encode(), "layout.zig": layout_source().encode(), "blobs.bin": blobs}
        for path, content in (objects | written).items():
            (folder / path).write_bytes(content)
        _zig(
            folder,
            *_how_to_build(target),
            "main.zig",
            *objects,
            "-target",
            target.zig,
            "--name",
            name,
            "--cache-dir",
            "cache",
        )
        return {path.name: path.read_bytes() for path in (folder / file, folder / f"{name}.lib") if path.exists()}


def _how_to_build(target: Target) -> list[str]:
    """A native library checks every index. WebAssembly cannot reach its caller's memory, and must be small."""
    if target == WEB:
        return [
            "build-exe",
            "-OReleaseSmall",
            "-fno-entry",
            "-rdynamic",
            "-mcpu=generic+simd128",
            "--stack",
            str(STACK_BYTES),
        ]
    return ["build-lib", "-OReleaseSafe", "-fstrip", "-dynamic", "-lc"]


def _zig(folder: Path, *arguments: str) -> None:
    done = subprocess.run([sys.executable, "-m", "ziglang", *arguments], cwd=folder, capture_output=True, check=False)
    told = done.stderr.decode(errors="replace")
    if "undefined symbol" in told:
        raise BrokenGame(f"a rule calls something that needs Python or Numba, so it cannot be exported:\n{told}")
    if done.returncode:
        raise InputError(f"the exported game could not be linked:\n{told}")
