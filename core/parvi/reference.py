"""Parameter tables in Markdown, made from the models themselves."""

import json
from collections.abc import Callable
from typing import Any

from pydantic import BaseModel

from parvi.methods import METHODS
from parvi.readers.base import ReadOptions
from parvi.spaces import SPACES


def _values(schema: dict[str, Any]) -> str:
    """What a JSON Schema allows, in a few words."""
    if "anyOf" in schema:
        return " or ".join(_values(option) for option in schema["anyOf"] if option.get("type") != "null")
    if "enum" in schema:
        return ", ".join(f"`{value}`" for value in schema["enum"])
    if schema.get("type") == "array":
        return f"list of {_values(schema['items'])}"
    if schema.get("type") == "object":
        return f"name to {_values(schema['additionalProperties'])}"
    bounds = {"minimum": "from", "exclusiveMinimum": "above", "maximum": "to", "exclusiveMaximum": "below"}
    limits = "".join(f" {word} {schema[bound]:,.15g}" for bound, word in bounds.items() if bound in schema)
    return ("column" if schema.get("format") == "column" else str(schema.get("type"))) + limits


def fields_table(model: type[BaseModel], spell: Callable[[str], str] = str) -> str:
    lines = ["| Name | Values | Default | Meaning |", "|---|---|---|---|"]
    for name, field in model.model_json_schema()["properties"].items():
        if "const" not in field:
            default = (
                "" if field.get("default") in (None, [], {}) else f"`{json.dumps(field['default']).strip(chr(34))}`"
            )
            meaning = " ".join(field.get("description", field.get("title", "")).split())
            lines.append(f"| `{spell(name)}` | {_values(field)} | {default} | {meaning} |")
    return "\n".join(lines) if len(lines) > 2 else "It has no parameters."


def parameter_reference() -> str:
    sections = [f"## Reading\n\n{fields_table(ReadOptions)}"]
    for registry in (SPACES, METHODS):
        for name, model in registry.models.items():
            sections.append(f"## {registry.family.capitalize()} `{name}`\n\n{model.summary()}\n\n{fields_table(model)}")
    return "\n\n".join(sections)
