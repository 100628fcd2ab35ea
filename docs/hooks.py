"""For MkDocs: writes the page of commands, and gives a page to each file of source that the manual links to."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer
from mkdocs.structure.files import File, Files, InclusionLevel

from quintain.cli import app

DOCS = Path(__file__).parent
LINK = re.compile(r"\[([^]]+)\]\((\.\./[^)#]+|schemas)\)")


def on_files(files: Files, config: Any) -> Files:
    linked = {
        path
        for page in files.documentation_pages()
        for found in LINK.finditer(page.content_string)
        if (path := _source(page, found[2]))
    }
    for path in linked:
        content = f"# {path.relative_to(DOCS.parent).as_posix()}\n\n{_shown(path)}"
        files.append(File.generated(config, _page_for(path), content=content, inclusion=InclusionLevel.NOT_IN_NAV))
    return files


def on_page_markdown(markdown: str, page: Any, **_: Any) -> str:
    def relinked(found: re.Match[str]) -> str:
        if not (path := _source(page.file, found[2])):
            return found[0]
        return f"[{found[1]}]({Path(os.path.relpath(_page_for(path), Path(page.file.src_uri).parent)).as_posix()})"

    if page.file.src_uri == "commands.md":
        return markdown + "\n".join(_commands(typer.main.get_command(app), "quintain"))
    return markdown if page.file.generated_by else LINK.sub(relinked, markdown)


def _source(page: File, target: str) -> Path | None:
    path = ((DOCS / page.src_uri).parent / target).resolve()
    return path if path.exists() and not (path.suffix == ".md" and path.is_relative_to(DOCS)) else None


def _page_for(path: Path) -> str:
    return f"source/{path.relative_to(DOCS.parent).as_posix().replace('/', '-')}.md"


def _shown(path: Path) -> str:
    if path.is_dir():
        return "".join(f"- `{each.name}`\n" for each in sorted(path.iterdir()) if not each.name.startswith("__"))
    return f"````{path.suffix[1:]}\n{path.read_text(encoding='utf-8')}\n````\n"


def _commands(group: Any, lead: str) -> Iterator[str]:
    for name, command in sorted(group.commands.items()):
        if hasattr(command, "commands"):
            yield from _commands(command, f"{lead} {name}")
            continue
        yield f"\n## {lead} {name}\n\n{command.help}\n\n| Argument or option | Meaning | Default |\n| --- | --- | --- |"
        for each in command.params:
            spelt = ", ".join([*each.opts, *each.secondary_opts]) if each.opts[0][0] == "-" else each.name.upper()
            default = each.show_default if isinstance(each.show_default, str) else each.default
            shown = "required" if each.required else "" if default is None or isinstance(default, bool) else default
            yield f"| `{spelt}` | {each.help or ''} | {shown} |"
