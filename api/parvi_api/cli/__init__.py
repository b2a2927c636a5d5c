"""The `parvi` command. Each subcommand imports what it needs when it runs, so that all start fast."""

import sys
from typing import Annotated

import typer

from parvi import ParviError, __version__
from parvi_api.cli.cluster import cluster, parameters
from parvi_api.cli.folders import import_folder
from parvi_api.cli.keys import keys
from parvi_api.cli.serve import serve
from parvi_api.cli.terminal import printable

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for command in (serve, cluster, parameters):
    app.command()(command)
app.command("import")(import_folder)
app.add_typer(keys, name="keys")


@app.callback(invoke_without_command=True)
def about(version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False) -> None:
    """Find clusters in your data, and how many there are."""
    if version:
        print(f"Parvi {__version__}")


def main() -> None:
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        app(prog_name="parvi")
    except ParviError as error:
        sys.exit(f"parvi: {printable(str(error))}")
    except OSError as error:
        sys.exit(f"parvi: {error.filename or 'error'}: {error.strerror or error}.")
