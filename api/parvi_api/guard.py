"""Keeps other web sites from reading or changing anything through a user's browser."""

import re
from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from parvi.errors import LimitError
from parvi_api.problems import problem
from parvi_api.settings import Settings

MAX_JSON_BYTES = 32 * 2**20
_UPLOADS = re.compile(r"/api/v1/(datasets(/\w+/files)?|jobs/\w+/assign)")


def _is_address(name: str) -> bool:
    try:
        ip_address(name.strip("[]"))
    except ValueError:
        return False
    return True


def _is_own(headers: Headers) -> bool:
    host = headers.get("host", "").lower()
    return headers.get("origin", "").lower() in (f"http://{host}", f"https://{host}")


class Guard:
    """Checks Host and Origin, bounds the body, and sets the headers that confine the page."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._hosts = {"localhost", *settings.allowed_hosts}
        self._origins = set(settings.cors_origins)
        self._max_upload = settings.max_upload_mb * 2**20
        style = settings.streets_style_url
        policy = (
            "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data: blob:; "
            f"worker-src 'self'; connect-src 'self' {style.scheme}://{style.host}:{style.port}; "
            "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
        )
        self._headers = {
            "Content-Security-Policy": policy,
            "X-Content-Type-Options": "nosniff",
            # Tile hosts refuse requests that name no origin.
            "Referrer-Policy": "strict-origin-when-cross-origin",
            "Cross-Origin-Opener-Policy": "same-origin",
            "Cross-Origin-Resource-Policy": "same-origin",
            "Cache-Control": "no-store",
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_confined(message: Message) -> None:
            if message["type"] == "http.response.start":
                reply = MutableHeaders(scope=message)
                for name, value in self._headers.items():
                    reply.setdefault(name, value)
            await send(message)

        if Headers(scope=scope).get("origin") in self._origins and not _is_own(Headers(scope=scope)):
            # An invited site must bring a key of its own, and never acts as the user who is signed in here.
            scope = {**scope, "headers": [(name, value) for name, value in scope["headers"] if name != b"cookie"]}
        headers = Headers(scope=scope)
        is_upload = _UPLOADS.fullmatch(scope["path"]) and headers.get("content-type", "").startswith("multipart/")
        limit = self._max_upload if is_upload else MAX_JSON_BYTES
        refusal = self._refusal(headers, scope["path"], limit)
        app = self._app if refusal is None else problem(*refusal)
        await app(scope, _bounded(receive, limit), send_confined)

    def _refusal(self, headers: Headers, path: str, limit: int) -> tuple[int, str] | None:
        host = headers.get("host", "").lower()
        name = host.rpartition(":")[0] if ":" in host and not host.endswith("]") else host
        # A site can point its own name at this machine, but it cannot come from a bare address.
        if name not in self._hosts and not _is_address(name):
            return (
                400,
                f"Host: Parvi does not answer to {name!r:.80}. If it should, add it to PARVI_ALLOWED_HOSTS.",
            )
        origin = headers.get("origin")
        is_foreign = origin is not None and not _is_own(headers)
        # Images and links carry no Origin, and another port of this host shares its cookies.
        is_embedded = headers.get("sec-fetch-site") in ("cross-site", "same-site") and path.startswith("/api/")
        if (is_foreign or is_embedded) and origin not in self._origins:
            return (
                403,
                f"Origin: {origin or 'another web site':.80} is not among PARVI_CORS_ORIGINS. Add it if it should be.",
            )
        length = headers.get("content-length", "")
        if length.isdecimal() and int(length) > limit:
            return 413, _too_large(limit)
        return None


def _too_large(limit: int) -> str:
    return (
        f"The request is larger than the limit of {limit // 2**20:,} MiB. "
        "Send it in parts or gzipped; for files, PARVI_MAX_UPLOAD_MB sets the limit."
    )


def _bounded(receive: Receive, limit: int) -> Receive:
    """Starlette's own limit answers in plain text, and names neither the limit nor a remedy."""
    received = 0

    async def receive_within_limit() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > limit:
            raise LimitError(_too_large(limit))
        return message

    return receive_within_limit
