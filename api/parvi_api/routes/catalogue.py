"""What the service offers: methods, spaces, and what a map is drawn on."""

from typing import Annotated, Any

from fastapi import APIRouter, Query

from parvi.geo.towns import towns_within
from parvi.methods import METHODS
from parvi.parameters import Registry
from parvi.spaces import SPACES
from parvi_api.routes.context import Service, parse_box
from parvi_api.schemas import Basemap, Choice, Town

router = APIRouter(tags=["Catalogue"])


def _choices(registry: Registry[Any]) -> list[Choice]:
    schemas = {name: model.model_json_schema() for name, model in registry.models.items()}
    return [
        Choice(
            name=name,
            title=schema["title"],
            description=registry.models[name].summary(),
            solves=getattr(registry.models[name], "solves", False),
            parameters=schema,
        )
        for name, schema in schemas.items()
    ]


@router.get("/methods")
def list_methods() -> list[Choice]:
    """The ways to cluster, each with the JSON Schema of its parameters."""
    return _choices(METHODS)


@router.get("/spaces")
def list_spaces() -> list[Choice]:
    """The things to cluster by, each with the JSON Schema of its parameters."""
    return _choices(SPACES)


@router.get("/towns")
def list_towns(bbox: str, limit: Annotated[int, Query(ge=1, le=2000)] = 100) -> list[Town]:
    """The most populous towns in a box of west,south,east,north."""
    return [Town(**town) for town in towns_within(*parse_box(bbox), limit).iter_rows(named=True)]


@router.get("/basemap")
def get_basemap(service: Service) -> Basemap:
    """Where the street map comes from."""
    style = service.settings.streets_style_url
    return Basemap(streets_style_url=str(style), streets_host=style.host or "", streets_on=service.settings.streets_on)
