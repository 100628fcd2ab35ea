"""Tells the kind of a map by what is in its file, whatever that is called."""

from pathlib import Path

from quintain.envs.files.errors import InputError
from quintain.envs.importing.documents import KINDS, Documents
from quintain.envs.importing.source_map import SourceMap
from quintain.envs.importing.tiled import TiledMap
from quintain.envs.importing.tiled_files import TiledFiles
from quintain.envs.importing.universal_vtt import UniversalMap


def read_source(path: Path) -> SourceMap:
    documents = Documents()
    document = documents.read(path)
    if isinstance(document, dict) and document.keys() & {"resolution", "line_of_sight"}:
        return UniversalMap(document)
    kind = document.get("type", "map" * ("layers" in document)) if isinstance(document, dict) else document.tag
    if kind == "map":
        return TiledMap(TiledFiles(path, document, documents))
    if kind in ("tileset", "template", "world"):
        raise InputError(f"it is a Tiled {kind}, not a map. Give the map's own file")
    raise InputError(f"it is not a map from {KINDS}")
