"""`parvi serve`."""

from typing import Annotated

from typer import Option

from parvi_api.cli.keys import DataDir


def serve(
    host: Annotated[str, Option(help="The address to listen on. The default is for this machine alone.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any that is free.")] = 8000,
    data_dir: DataDir = None,
    open_browser: Annotated[bool, Option("--open/--no-open", help="Open the page in a browser.")] = True,
) -> None:
    """Start the web page, the REST API and the workers."""
    from parvi_api.server import run_server
    from parvi_api.settings import load_settings

    run_server(load_settings(data_dir), host, port, open_browser)
