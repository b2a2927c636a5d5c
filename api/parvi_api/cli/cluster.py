"""`parvi cluster` and `parvi parameters`."""

import json
import re
import sys
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from typing import Annotated, Any

from typer import Argument, Option

import parvi
from parvi_api.cli.terminal import print_summary, printable, progress_bar

_Choice = "A name, or a JSON object with parameters too."


def cluster(
    files: Annotated[
        list[Path], Argument(help="Files or folders, read as one table. - is standard input.", show_default=False)
    ],
    m: Annotated[str | None, Option("--m", help="One M, as 15, or a range, as 2:30.", show_default="2:30")] = None,
    method: Annotated[str, Option(help=f"How to cluster. {_Choice}")] = "auto",
    space: Annotated[str | None, Option(help=f"What to cluster by. {_Choice}", show_default="by the columns")] = None,
    settings: Annotated[
        list[str] | None,
        Option(
            "--set",
            "-s",
            metavar="NAME=VALUE",
            help="A parameter; `parvi parameters` lists them. Repeatable.",
        ),
    ] = None,
    seed: Annotated[int, Option(help="The same seed gives the same result.")] = 0,
    as_json: Annotated[bool, Option("--json", help="Print the result as REST gives it.")] = False,
    outputs: Annotated[
        list[Path] | None,
        Option(
            "--output", "-o", help="Write a file, in the format that its name ends with: .csv, .xlsx... Repeatable."
        ),
    ] = None,
    assign: Annotated[
        Path | None, Option(help="Give clusters to this file's rows, and write those in place of the clustered ones.")
    ] = None,
) -> None:
    """Cluster files here and now, with no server."""
    from parvi import answers
    from parvi.exports import export_for
    from parvi.methods import METHODS
    from parvi.readers.base import ReadOptions
    from parvi.run import Run
    from parvi.spaces import SPACES, default_space, ranked_spaces

    counts, outputs = _parse_m(m), outputs or []
    _check_outputs(outputs, [*files, *filter(None, [assign])])
    if assign and not any(export_for(output).has_rows for output in outputs):
        raise parvi.ParviError("--assign: name a file to write the new rows to, as in -o scored.csv.")
    given = dict(_parse_setting(setting) for setting in settings or [])
    chosen_method = _choice(method, METHODS.tag)
    chosen_method |= _take(given, type(METHODS.parse(chosen_method)))
    with progress_bar() as progress, TemporaryDirectory() as folder:
        sources = [_standard_input(Path(folder)) if str(file) == "-" else file for file in files]
        run = Run(progress=progress)
        table = parvi.read(*sources, progress=run.between(0, 0.2).progress, **_take(given, ReadOptions))
        takes_method = counts is not None or chosen_method[METHODS.tag] != "auto"
        chosen_space = _choice(space or default_space(ranked_spaces(table), given, takes_method), SPACES.tag)
        chosen_space |= _take(given, type(SPACES.parse(chosen_space)))
        if given:
            raise parvi.ParviError(
                f"--set: neither reading, the space '{chosen_space[SPACES.tag]}' nor the method has a parameter "
                f"'{next(iter(given))}'. `parvi parameters` lists them."
            )
        result = parvi.cluster(
            table, counts, chosen_method, seed=seed, space=chosen_space, progress=run.between(0.2, 1).progress
        )
    new = assign and answers.assign(result, assign)
    for output in outputs:
        parvi.export(new if new and export_for(output).has_rows else result, output)
    notes = [*table.report.notes, *(f"{assign}: {note}" for note in (new.notes if new else []))]
    if as_json:
        print(result.summary().model_dump_json(indent=2, ensure_ascii=True))
        for note in notes:
            print(printable(note), file=sys.stderr)
    else:
        print_summary(result.summary(), notes)


def parameters() -> None:
    """List the parameters of reading, of each space and of each method."""
    from rich.console import Console
    from rich.markdown import Markdown

    from parvi.reference import parameter_reference

    Console().print(Markdown(parameter_reference()))


def _check_outputs(outputs: list[Path], inputs: list[Path]) -> None:
    """Before the work, not after it."""
    from parvi.exports import export_for

    for output in outputs:
        export_for(output)
        if output.exists() and any(file.exists() and output.samefile(file) for file in inputs):
            raise parvi.ParviError(
                f"--output: {output} is also an input, and would be overwritten. Choose another name."
            )


def _standard_input(folder: Path) -> Path:
    with (path := folder / "input").open("wb") as file:
        copyfileobj(sys.stdin.buffer, file)
    return path


def _parse_m(text: str | None) -> int | tuple[int, int] | None:
    if text is None:
        return None
    found = re.fullmatch(r"\s*(\d{1,9})(?:\s*(?::|-|\.\.)\s*(\d{1,9}))?\s*", text)
    if found is None:
        raise parvi.ParviError(f"--m: give a number, as 15, or a range, as 2:30, not {text!r}.")
    return (int(found[1]), int(found[2])) if found[2] else int(found[1])


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError as error:
        raise parvi.ParviError(f"{text} is not valid JSON: {error}.") from None


def _choice(text: str, tag: str) -> dict[str, Any]:
    return dict(_json(text)) if text.lstrip().startswith("{") else {tag: text}


def _parse_setting(text: str) -> tuple[str, str]:
    name, has_value, value = text.partition("=")
    if not has_value:
        raise parvi.ParviError(f"--set: give NAME=VALUE, not {text!r}.")
    return name.strip().replace("-", "_"), value


def _take(given: dict[str, str], model: Any) -> dict[str, Any]:
    """Move the settings that are `model`'s out of `given`. Lists are written a,b and mappings a:x,b:y, or as JSON."""
    taken: dict[str, Any] = {}
    for name in [name for name in given if name in model.model_fields]:
        value, annotation = given.pop(name), str(model.model_fields[name].annotation)
        items = [item.strip() for item in value.split(",") if item.strip()]
        if value.startswith(("[", "{")):
            taken[name] = _json(value)
        elif "dict[" in annotation:
            taken[name] = {item.rpartition(":")[0]: item.rpartition(":")[2] for item in items}
        else:
            taken[name] = items if "list[" in annotation else value
    return taken
