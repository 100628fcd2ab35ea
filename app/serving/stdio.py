"""The calls as lines of JSON on stdin and stdout, for a program that starts Quintain as its child."""

import json
import os
import sys
import threading
import time
from importlib.metadata import version
from typing import Any

from pydantic import ValidationError

from quintain.envs.files.disk import MAX_FILE_BYTES
from quintain.envs.files.errors import QuintainError
from quintain.envs.files.names import unknown
from quintain.serving.refusals import Refused, invalid
from quintain.serving.service import Service


def leave_with_parent() -> None:
    """The end of stdin usually says so first, but another process may be holding the pipe open."""
    parent = os.getppid()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


def answer_lines(service: Service) -> None:
    def say(message: dict[str, Any]) -> None:
        print(json.dumps(message), flush=True)

    say({"ready": True, "version": version("quintain")})
    while line := sys.stdin.buffer.readline(MAX_FILE_BYTES + 1):
        rest = line
        while len(line) > MAX_FILE_BYTES and rest and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(MAX_FILE_BYTES)
        if line.strip():
            say(_answer(service, line))


def _answer(service: Service, line: bytes) -> dict[str, Any]:
    tag = None
    try:
        if len(line) > MAX_FILE_BYTES:
            raise Refused("a request is at most 1 MB")
        request = _parsed(line)
        tag, name = request.pop("id", None), request.pop("call", None)
        if name == "games":
            return {"id": tag, "result": service.library.listing}
        if not isinstance(name, str) or name not in service.calls:
            raise Refused(unknown(name, ["games", *service.calls], "call"), ["call"])
        answer, takes, _ = service.calls[name]
        return {"id": tag, "result": answer(takes.model_validate(request))}
    except ValidationError as error:
        return {"id": tag, **invalid(error.errors()).body}
    except Refused as refusal:
        return {"id": tag, **refusal.body}
    except QuintainError as error:  # a user's own game may be broken
        return {"id": tag, **Refused(str(error)).body}


def _parsed(line: bytes) -> dict[str, Any]:
    try:
        request = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise Refused(f"the line is not JSON: {error}") from None
    if not isinstance(request, dict):
        raise Refused('a request is an object, such as {"id": 1, "call": "games"}')
    return request
