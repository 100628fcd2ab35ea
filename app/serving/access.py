"""Who may call the HTTP server, and how much they may send."""

import hmac
import ipaddress
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from quintain.envs.files.disk import MAX_FILE_BYTES
from quintain.envs.files.errors import InputError
from quintain.serving.refusals import Refused

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
SHORTEST_TOKEN = 16


@dataclass(frozen=True)
class Access:
    host: str = "127.0.0.1"
    token: str | None = None
    origins: Sequence[str] = ()
    hosts: Sequence[str] = ()

    def __post_init__(self) -> None:
        if self.token is None and not _is_loopback(self.host):
            raise InputError(f"other machines could reach {self.host}, so it needs a token. Set QUINTAIN_TOKEN")
        if self.token is not None and not (len(self.token) >= SHORTEST_TOKEN and self.token.isascii()):
            raise InputError(f"a token is at least {SHORTEST_TOKEN} ASCII characters")
        for origin in self.origins:
            if origin.count("/") != 2 or "://" not in origin or "*" in origin:
                raise InputError(f"an origin is a scheme and a host, as in http://localhost:5173, not {origin!r}")

    @property
    def web_origins(self) -> list[str]:
        """As a browser writes them: in lower case, and without their scheme's usual port."""
        return [re.sub(r"^(http://.*):80$|^(https://.*):443$", r"\1\2", each.lower()) for each in self.origins]


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def json_response(body: object, status: int = 200) -> Response:
    return Response(json.dumps(body, separators=(",", ":")), status, media_type="application/json")


class CrossOrigin(CORSMiddleware):
    """Lets the allowed pages call, even from a public site, for which a browser first asks leave."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        super().__init__(app, access.web_origins, ["GET", "POST"], ["Authorization"], allow_private_network=True)

    def is_allowed_origin(self, origin: str) -> bool:
        return super().is_allowed_origin(origin.lower())

    def preflight_response(self, request_headers: Headers) -> Response:
        response = super().preflight_response(request_headers)
        if not self.is_allowed_origin(request_headers["origin"]):
            del response.headers["Access-Control-Allow-Private-Network"]
        return response


class Gate:
    """Checks the host and the origin. Without that, any web page could reach a server on the reader's own machine."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access
        self._hosts = {name.lower() for name in (*LOOPBACK_NAMES, access.host, *access.hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        try:
            self._admit(scope, headers := Headers(scope=scope))
            body: list[Message] = [{"type": "http.request", "body": await _body(headers, receive)}]
        except Refused as refusal:
            return await json_response(refusal.body, refusal.status)(scope, receive, send)

        async def replay() -> Message:
            return body.pop() if body else await receive()

        return await self._app(scope, replay, send)

    def _admit(self, scope: Scope, headers: Headers) -> None:
        host, origin, token = headers.get("host", "").lower(), headers.get("origin"), self._access.token
        if (host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]) not in self._hosts:
            raise Refused("this host name is not allowed. Start the server with --allow-host NAME", status=403)
        if origin is not None and origin.lower() not in (f"http://{host}", *self._access.web_origins):
            raise Refused("this origin is not allowed. Start the server with --allow-origin ORIGIN", status=403)
        scheme, _, given = headers.get("authorization", "").encode("latin-1").partition(b" ")
        if token and not (scheme.lower() == b"bearer" and hmac.compare_digest(given.lstrip(b" "), token.encode())):
            raise Refused("send the server's token, as the header Authorization: Bearer TOKEN", status=401)
        if scope["method"] == "POST" and "json" not in headers.get("content-type", "").partition(";")[0].lower():
            raise Refused("send JSON, with the header Content-Type: application/json", status=415)


async def _body(headers: Headers, receive: Receive) -> bytes:
    length, body, more = headers.get("content-length", ""), b"", True
    announced = int(length[:12]) if length.isascii() and length.isdigit() else 0
    while more and max(announced, len(body)) <= MAX_FILE_BYTES:
        message = await receive()
        body, more = body + message.get("body", b""), message.get("more_body", False)
    if max(announced, len(body)) > MAX_FILE_BYTES:
        raise Refused("a request is at most 1 MB", status=413)
    return body
