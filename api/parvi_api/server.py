"""Starting the service on this machine."""

import os
import socket
import sys
import webbrowser
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from threading import Thread

from parvi.errors import ParviError
from parvi_api.settings import Settings
from parvi_api.store import Store
from parvi_api.store.access import TokenKind, ensure_owner, issue_token
from parvi_api.store.tables import KeyRow


def prepare(settings: Settings) -> tuple[Store, KeyRow]:
    """Make or update the data folder, the database and the owner's key."""
    os.umask(0o077)
    store = Store.open(settings)
    store.database.migrate()
    with store.database.write() as session:
        return store, ensure_owner(session, settings)


def sign_in_link(store: Store, key: KeyRow, url: str, kind: TokenKind) -> str:
    with store.database.write() as session:
        return f"{url}/signin?token={issue_token(session, key, kind)}"


def _listen(host: str, port: int) -> tuple[socket.socket, str]:
    """A socket that already accepts connections, so that the address works from the moment it is printed."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "there is no such address"
        raise ParviError(f"Cannot listen on {host}:{port}: {reason}. Choose another with --port or --host.") from None
    # Connections inherit this. Without it, each small reply waits 40 ms for the client's acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    bound, port = listener.getsockname()[:2]
    address = ip_address(bound)
    if not address.is_loopback:
        print(
            "Other machines can reach Parvi, over plain HTTP. Put a proxy with TLS before it.",
            file=sys.stderr,
        )
    if address.is_unspecified:
        bound = "::1" if address.version == 6 else "127.0.0.1"
    return listener, f"http://[{bound}]:{port}" if ":" in bound else f"http://{bound}:{port}"


def _has_display() -> bool:
    """Without one, Python would open a text browser in the server's own terminal."""
    return sys.platform in ("darwin", "win32") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))


def _place_kernel_cache(settings: Settings) -> None:
    """Numba writes beside the source, or else in the user's home. A locked-down service may have neither."""
    if not any(os.access(folder, os.W_OK) for folder in (Path(__file__).parent, os.path.expanduser("~"))):  # noqa: PTH111
        os.environ.setdefault("NUMBA_CACHE_DIR", str(settings.data_dir / "kernels"))


def run_server(settings: Settings, host: str, port: int, open_browser: bool) -> None:
    """Serve until Ctrl-C."""
    _place_kernel_cache(settings)
    import uvicorn

    from parvi_api.app import create_app

    listener, url = _listen(host, port)
    store, owner = prepare(settings)
    settings.url_file.write_text(url + "\n")
    app = create_app(settings, is_closing=lambda: server.should_exit)
    # An access log would hold the sign-in token and the boxes that people look at.
    server = uvicorn.Server(
        uvicorn.Config(app, log_level="warning", access_log=False, server_header=False, timeout_graceful_shutdown=5)
    )
    print(f"Parvi is running at {url}\n")
    print(f"  Open:  {sign_in_link(store, owner, url, 'link')}")
    print(f"  API:   {url}/api/v1/docs")
    print(f"  Data:  {settings.data_dir}\n\nCtrl-C stops it.", flush=True)
    if open_browser and _has_display():
        Thread(target=webbrowser.open, args=[sign_in_link(store, owner, url, "launch")], daemon=True).start()
    store.database.engine.dispose()
    with suppress(KeyboardInterrupt):
        server.run([listener])
