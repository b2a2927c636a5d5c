"""Progress and results in a terminal."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from parvi.run import Progress
    from parvi.summary import Summary

_MOST_CLUSTERS = 40
_MOST_COLUMNS = 5


def printable(text: str) -> str:
    """Users' text, with nothing in it that a terminal would obey."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


@contextmanager
def progress_bar() -> Iterator["Progress | None"]:
    """On standard error, if a person is watching it."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich import console, progress

    columns = progress.SpinnerColumn(), progress.BarColumn(), progress.TaskProgressColumn()
    stage = progress.TextColumn("{task.description}", markup=False)
    with progress.Progress(*columns, stage, console=console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Starting", total=1)
        yield lambda done, stage: bar.update(task, completed=done, description=printable(stage))


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.0f}" if 1e5 <= abs(value) < 1e15 else f"{value:,.6g}"
    return "" if value is None else printable(str(value))


def print_summary(summary: "Summary", import_notes: list[str]) -> None:
    from rich.console import Console
    from rich.table import Table

    console = Console(markup=False, highlight=False, emoji=False, width=None if sys.stdout.isatty() else 200)
    console.print(summary.headline, style="bold")
    also = f" Also likely: {', '.join(map(str, summary.alternatives))}." if summary.alternatives else ""
    console.print(f"{summary.clustered:,} rows clustered.{also}\n")
    columns = list(summary.clusters[0].center or {})[:_MOST_COLUMNS]
    table = Table(box=None, pad_edge=False)
    for heading in ("Cluster", "Name", "Rows", "Share", *columns):
        table.add_column(printable(heading), justify="left" if heading == "Name" else "right")
    for cluster in sorted(summary.clusters, key=lambda cluster: -cluster.size)[:_MOST_CLUSTERS]:
        center = (_cell((cluster.center or {})[column]) for column in columns)
        share = f"{cluster.size / summary.clustered:.1%}"
        table.add_row(str(cluster.id), printable(cluster.name), f"{cluster.size:,}", share, *center)
    console.print(table)
    if summary.m > _MOST_CLUSTERS:
        console.print(f"… and {summary.m - _MOST_CLUSTERS:,} smaller. --json lists them all.")
    console.print()
    for note in [*import_notes, *summary.notes]:
        console.print(printable(note), style="dim", soft_wrap=True)
