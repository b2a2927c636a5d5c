"""`parvi import`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from parvi import ParviError
from parvi_api.cli.keys import DataDir
from parvi_api.cli.terminal import printable, progress_bar


def import_folder(
    folder: Annotated[Path, Argument(help="Read with all its subfolders.", show_default=False)],
    into: Annotated[
        str | None, Option(help="Add to the dataset with this id. Photos that it holds are skipped.")
    ] = None,
    data_dir: DataDir = None,
) -> None:
    """Make a dataset of a folder of photos, which stay where they are and are never changed."""
    from parvi_api.jobs import local
    from parvi_api.server import prepare
    from parvi_api.settings import load_settings

    if not folder.is_dir():
        raise ParviError(f"{folder}: there is no such folder.")
    settings = load_settings(data_dir)
    store, owner = prepare(settings)
    with progress_bar() as progress:
        dataset = local.import_folder(settings, store, owner.workspace_id, folder.resolve(), into, progress)
    if dataset.error or dataset.report is None:
        raise ParviError(dataset.error or "The import did not end. Start `parvi serve`, which will finish it.")
    print(f"The dataset {dataset.id} has {dataset.rows:,} rows: {settings.local_url()}/datasets/{dataset.id}?run")
    for note in dataset.report.notes:
        print(printable(note))
