"""Parameter models, and errors that name the field, the rule and the value."""

from collections.abc import Iterable, Mapping
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from parvi.errors import ParviError


class Parameters(BaseModel):
    """The base of every model that users fill in: immutable, finite, and with no unknown fields."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, use_attribute_docstrings=True)

    @classmethod
    def summary(cls) -> str:
        """The first paragraph of the docstring, which is written for users."""
        return " ".join((cls.__doc__ or "").split("\n\n")[0].split())


Model = TypeVar("Model", bound=BaseModel)


def explain(errors: Iterable[Mapping[str, Any]], prefix: str = "") -> str:
    """Pydantic's error list as sentences."""
    sentences = []
    for error in errors:
        field = ".".join(str(part) for part in (prefix, *error["loc"]) if part not in ("", "body", "query"))
        if error["type"] == "value_error":
            sentences.append(str(error["ctx"]["error"]))
        elif error["type"] == "extra_forbidden":
            sentences.append(f"{field}: there is no such field. Remove it or check its spelling.")
        elif error["type"] == "missing":
            sentences.append(f"{field or 'The request body'}: this is required. Add it.")
        elif error["type"] == "json_invalid":
            sentences.append(f"{prefix or 'The request body'}: this is not valid JSON: {error['ctx']['error']}.")
        else:
            sentences.append(f"{field or 'The request body'}: {error['msg']}, but it is {error['input']!r:.80}.")
    return " ".join(dict.fromkeys(sentences))


def validated(model: type[Model], value: object, field: str) -> Model:
    """`value` as an instance of `model`, or a `ParviError` that says why not."""
    try:
        return model.model_validate(value)
    except ValidationError as error:
        raise ParviError(explain(error.errors(), field)) from None


def validated_json(model: type[Model], text: str | bytes, field: str) -> Model:
    """The same, from JSON text."""
    try:
        return model.model_validate_json(text)
    except ValidationError as error:
        raise ParviError(explain(error.errors(), field)) from None


class Registry(Generic[Model]):
    """The parameter models of one family, such as methods, by the value of their naming field."""

    def __init__(self, family: str, tag: str, models: Iterable[type[Model]]) -> None:
        self.family = family
        self.tag = tag
        self.models: dict[str, type[Model]] = {model.model_fields[tag].default: model for model in models}

    def parse(self, choice: object) -> Model:
        """A model from a name, a mapping that holds the name and parameters, or a model."""
        if isinstance(choice, BaseModel):
            choice = choice.model_dump()
        fields = dict(choice) if isinstance(choice, Mapping) else {self.tag: choice}
        name = fields.get(self.tag)
        if not isinstance(name, str) or name not in self.models:
            fault = f"'{self.tag}' is missing" if name is None else f"there is no {self.family} {name!r:.80}"
            raise ParviError(f"{self.family}: {fault}. Choose one of: {', '.join(self.models)}.")
        return validated(self.models[name], fields, self.family)
