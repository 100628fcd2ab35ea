"""The calls over HTTP."""

import socket
from collections.abc import Awaitable, Callable
from functools import cache
from importlib.metadata import version
from typing import Any

import uvicorn
from anyio import CapacityLimiter, to_thread
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from quintain.agents.arena.workers import Workers
from quintain.envs.files.errors import InputError
from quintain.serving import messages
from quintain.serving.access import Access, CrossOrigin, Gate, json_response
from quintain.serving.call_state import Reply
from quintain.serving.refusals import UNPROCESSABLE, Refused, invalid
from quintain.serving.schemas import with_games
from quintain.serving.service import Lane, Service

QUICK_THREADS = 2  # Python runs one at a time, so more would only take turns
REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"model": messages.Refusal} for status in (400, 401, 403, 413, 415, UNPROCESSABLE)
}


def make_app(service: Service, access: Access) -> FastAPI:
    app = FastAPI(
        title="Quintain",
        summary="AI opponents for tabletop combat. No state is kept between calls.",
        version=version("quintain"),
        openapi_url="/v1/openapi.json",
        docs_url=None,  # those pages load scripts from other sites
        redoc_url=None,
    )
    app.add_middleware(Gate, access=access)
    app.add_middleware(CrossOrigin, access=access)
    for kind in (Refused, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _refuse)

    @app.get("/v1/games", response_model=messages.Games, responses=REFUSALS, operation_id="games")
    async def games() -> Response:
        """The games, with their scenarios, rules, levels and actions."""
        return json_response(service.library.listing)

    lanes = {lane: CapacityLimiter(QUICK_THREADS if lane == Lane.QUICK else 2 * Workers().count) for lane in Lane}
    for name, (answer, takes, gives) in service.calls.items():
        route = app.post(f"/v1/{name}", response_model=gives, responses=REFUSALS, operation_id=name, summary=name)
        route(_endpoint(answer, takes, lambda call: lanes[service.lane_of(call)]))
    untyped, games_served = app.openapi, [each.game for each in service.library.defaults.values()]
    app.openapi = cache(lambda: with_games(untyped(), games_served))  # type: ignore[method-assign]
    return app


def _endpoint(
    answer: Callable[[Any], Reply], takes: type[messages.Message], lane: Callable[[object], CapacityLimiter]
) -> Callable[[Any], Awaitable[Response]]:
    async def endpoint(call: Any) -> Response:
        return await to_thread.run_sync(lambda: json_response(answer(call)), limiter=lane(call))

    endpoint.__annotations__["call"], endpoint.__doc__ = takes, answer.__doc__
    return endpoint


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        response = json_response(Refused(error.detail).body, error.status_code)
        response.headers.update(error.headers or {})
        return response
    refusal = invalid(error.errors()) if isinstance(error, RequestValidationError) else error
    assert isinstance(refusal, Refused)
    return json_response(refusal.body, refusal.status)


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise InputError(f"cannot listen on {host}, port {port}: {error}. Port 0 takes any that is free") from None


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def run(app: FastAPI, listener: socket.socket) -> None:
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply's body waits 40 ms behind its head
    uvicorn.Server(uvicorn.Config(app, log_level="warning", server_header=False)).run([listener])
