"""What a user asks for: rows, a space, a method, a range of M and a seed."""

import operator
from collections.abc import Sequence
from functools import reduce
from numbers import Integral
from typing import Annotated, Any, Literal, Self

from pydantic import Field, PlainSerializer, PlainValidator, model_validator

from parvi.errors import ParviError
from parvi.limits import MAX_M, MAX_RANGE
from parvi.methods import METHODS
from parvi.methods.base import Method
from parvi.parameters import Parameters, Registry, validated
from parvi.schema import Column
from parvi.selection import Selection
from parvi.spaces import SPACES, default_space, suitable_spaces
from parvi.spaces.base import Space

Count = Annotated[int, Field(ge=1, le=MAX_M)]


class Range(Parameters):
    """The values of M to try, with both ends included."""

    min: Count = 2
    max: Count = 30

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.min > self.max:
            raise ParviError(f"m: min ({self.min}) is above max ({self.max}). Lower min or raise max.")
        if self.max - self.min >= MAX_RANGE:
            raise ParviError(
                f"m: a range holds at most {MAX_RANGE:,} values, unlike {self.min}..{self.max}. Narrow it."
            )
        return self


def parse_m(m: object) -> int | Range:
    """One M or a range, from a number, a pair or a mapping."""
    if isinstance(m, Integral) and not isinstance(m, bool):
        if not 1 <= int(m) <= MAX_M:
            raise ParviError(f"m: the number of clusters must be from 1 to {MAX_M:,}, but it is {m}.")
        return int(m)
    if isinstance(m, tuple | list) and len(m) == 2:
        m = {"min": m[0], "max": m[1]}
    if not isinstance(m, dict | Range):
        raise ParviError(f"m: give a whole number, or a range with min and max, not {m!r:.80}.")
    return validated(Range, m, "m")


def _one_of(registry: Registry[Any]) -> tuple[PlainValidator, PlainSerializer]:
    """Makes a field take a registered name or model, and show them all in JSON Schema."""
    models = reduce(operator.or_, registry.models.values())
    names: Any = Literal[tuple(registry.models)]
    return (
        PlainValidator(registry.parse, json_schema_input_type=names | models),
        PlainSerializer(lambda model: model, return_type=models),
    )


_M = PlainValidator(parse_m, json_schema_input_type=Count | Range), PlainSerializer(lambda m: m, int | Range)


class Request(Parameters):
    selection: Selection = Selection()
    space: Annotated[Space, *_one_of(SPACES)] | None = None
    """What to cluster by. The default follows from the roles of the columns."""
    method: Annotated[Method, *_one_of(METHODS)] | None = None
    """By default `auto`."""
    m: Annotated[int | Range, *_M] | None = None
    """The number of clusters, or a range in which to find it. By default 2..30."""
    seed: int = Field(0, ge=0, lt=2**32)

    def following(self, earlier: "Plan", m: int) -> Self:
        """With an earlier job's choices for those left open."""
        space = self.space or earlier.space
        if space.solves or earlier.space.solves:
            return self.model_copy(update={"space": space})
        return self.model_copy(update={"space": space, "method": self.method or earlier.method, "m": self.m or m})

    def plan(self, columns: Sequence[Column], spaces: Sequence[str] = ()) -> "Plan":
        """Fill in the defaults, and refuse what cannot work on these columns. `spaces` suit them, the best first."""
        method = self.method or METHODS.parse("auto")
        takes_method = self.m is not None or method.name != "auto" or self.selection.per == "latest"
        space = self.space or SPACES.parse(default_space(spaces or suitable_spaces(columns), (), takes_method))
        space.check(columns)
        self.selection.check(columns)
        if space.solves:
            if method.name != "auto" or self.m is not None:
                raise ParviError(
                    f"method, m: the space '{space.kind}' finds its clusters and their number by itself. Remove these."
                )
            return Plan(selection=self.selection, space=space, method=method, m=None, seed=self.seed)
        if space.gives not in method.needs:
            able = ", ".join(name for name, other in METHODS.models.items() if space.gives in other.needs)
            raise ParviError(
                f"method: '{method.name}' cannot cluster the {space.gives} of the space '{space.kind}'. "
                f"Choose one of: {able}."
            )
        m = self.m or Range(min=space.default_m[0], max=space.default_m[1])
        return Plan(selection=self.selection, space=space, method=method, m=m, seed=self.seed)


class Plan(Request):
    """A request with nothing left open."""

    space: Annotated[Space, *_one_of(SPACES)]
    method: Annotated[Method, *_one_of(METHODS)]
    m: Annotated[int | Range, *_M] | None
    """Null if the space finds the number by itself."""
