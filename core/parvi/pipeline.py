"""The one way through: table, space, items, method, solutions, validity, result."""

from dataclasses import replace
from itertools import count
from typing import Any, overload

from numpy.typing import ArrayLike

from parvi.edits import Edit
from parvi.errors import ParviError
from parvi.keys import keys_across
from parvi.methods import METHODS
from parvi.parameters import validated
from parvi.points import as_items
from parvi.request import Plan, Range, Request
from parvi.result import Result
from parvi.run import Progress, Run, available_cores
from parvi.spaces import ranked_spaces
from parvi.subject import Subject
from parvi.succession import Previous, Succession
from parvi.sweep import sweep
from parvi.table import Table
from parvi.table_result import TableResult, check_is_of_table

Choice = str | dict[str, Any]
M = int | tuple[int, int] | None


def run_plan(table: Table, plan: Plan, run: Run, previous: Previous | None = None) -> TableResult:
    """Cluster a table as planned, carrying on from an earlier result if there is one."""
    run.report(0, "Preparing the rows")
    subject, quiet = Subject.fitted(table, plan), replace(run, seed=plan.seed, progress=None)
    succession = previous and Succession(previous, subject)
    solving = replace(run, seed=plan.seed).between(0.05, 0.97)
    if plan.m is None:
        swept = subject.fit.solve(subject.rows, subject.items, solving)
    else:
        swept = sweep(subject.items, plan.method, plan.m, solving)
    run.report(0.97, "Matching clusters across M")
    m = swept.findings.recommended_m
    first, fresh, heritage, edits = list(range(m)), count(m), None, list[Edit]()
    if succession:
        swept = succession.resume(swept, quiet)
        first, heritage, edits = succession.hand_over(swept, quiet)
        fresh = count(max(succession.first_free_key, max(first) + 1))
    keys = keys_across(swept.solutions, first, fresh, subject.items, quiet)
    return TableResult(swept, subject.items, quiet, m, subject, keys, heritage, edits)


@overload
def cluster(
    points: Table,
    m: M = None,
    method: Choice | None = None,
    weights: None = None,
    seed: int = 0,
    *,
    space: Choice | None = None,
    selection: dict[str, Any] | None = None,
    previous: TableResult | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> TableResult: ...
@overload
def cluster(
    points: ArrayLike,
    m: M = None,
    method: Choice | None = None,
    weights: ArrayLike | None = None,
    seed: int = 0,
    *,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Result: ...
def cluster(
    points: Table | ArrayLike,
    m: M = None,
    method: Choice | None = None,
    weights: ArrayLike | None = None,
    seed: int = 0,
    *,
    space: Choice | None = None,
    selection: dict[str, Any] | None = None,
    previous: TableResult | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Result:
    """Find clusters, and how many there are.

    Args:
        points: An (N, d) array, which is neither scaled nor changed, or a table from `parvi.read`.
        m: The number of clusters, or the least and the greatest to try. By default (2, 30).
        method: A name, or a dict of `name` and the method's parameters. By default `auto`.
        weights: (N,), for an array. A point of weight 3 counts as three points.
        seed: The same seed gives the same result.
        space: For a table, what to cluster by: a kind, or a dict of `kind` and the space's parameters.
        selection: For a table, which rows: a dict of `time`, `bbox`, `where` and `per`.
        previous: For a table, an earlier result to carry on from. Matching clusters keep their keys and names,
            and its space, method and M become the defaults.
        threads: By default one for each core. The result does not depend on it.
        progress: Called with the fraction done and the stage. It can stop the run by raising.

    Raises:
        ParviError: The input or a parameter cannot be used. The message says why.
    """
    fields = {"m": m, "method": method, "seed": seed, "space": space, "selection": selection or {}}
    request = validated(Request, fields, "")
    if threads is not None and threads < 1:
        raise ParviError(f"threads: there must be at least 1, not {threads}.")
    run = Run(request.seed, threads or available_cores(), progress)
    if isinstance(points, Table):
        if weights is not None:
            raise ParviError("weights: a table is weighted by a column. Name it as `weight` in the space.")
        if previous is None:
            return run_plan(points, request.plan(points.columns, [] if space else ranked_spaces(points)), run)
        check_is_of_table(previous, "previous")
        plan = request.following(previous.plan, previous.m).plan(points.columns)
        return run_plan(points, plan, run, Previous(previous, same_dataset=points.has_rows_of(previous.subject.table)))
    if space is not None or selection is not None or previous is not None:
        raise ParviError("space, selection, previous: these are for tables. Pass the points through parvi.read first.")
    items = as_items(points, weights)
    swept = sweep(items, request.method or METHODS.parse("auto"), request.m or Range(), run)
    return Result(swept, items, replace(run, progress=None), swept.findings.recommended_m)
