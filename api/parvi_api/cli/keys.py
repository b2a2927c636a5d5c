"""`parvi keys`."""

from pathlib import Path
from typing import Annotated

from typer import Option, Typer

DataDir = Annotated[Path | None, Option(help="Where Parvi keeps its data.", show_default="your user's data folder")]

keys = Typer(no_args_is_help=True, help="Keys for programs, and links for browsers.")


@keys.command()
def show(data_dir: DataDir = None) -> None:
    """Print the owner's key, for `Authorization: Bearer`."""
    from parvi import ParviError
    from parvi_api.settings import load_settings

    settings = load_settings(data_dir)
    if not (key := settings.owner_key()):
        raise ParviError(f"There is no key in {settings.data_dir} yet. Run `parvi serve` once, or give its --data-dir.")
    print(key)


@keys.command()
def link(data_dir: DataDir = None) -> None:
    """Print a link that signs a browser in. It works for a day."""
    from parvi_api.server import prepare, sign_in_link
    from parvi_api.settings import load_settings

    settings = load_settings(data_dir)
    print(sign_in_link(*prepare(settings), settings.local_url(), "link"))
