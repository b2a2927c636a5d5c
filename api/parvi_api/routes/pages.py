"""The web page's files. They hold no data, so they need no key."""

import mimetypes
from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import FileResponse, RedirectResponse
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from parvi_api.routes.context import API

STATIC = Path(__file__).parents[1] / "static"

# On Windows the registry decides these, and browsers refuse a module of the wrong type.
for suffix in (".js", ".mjs"):
    mimetypes.add_type("text/javascript", suffix)

router = APIRouter(include_in_schema=False)


class Assets(StaticFiles):
    """Those whose names hold a hash of their content can be kept for ever."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        if "-" in path:
            response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        return response


@router.get("/")
@router.get("/datasets/{_}")
@router.get("/jobs/{_}")
async def page() -> FileResponse:
    return FileResponse(STATIC / "index.html")


@router.get(f"{API}/docs")
async def api_docs() -> FileResponse:
    return FileResponse(STATIC / "docs.html")


@router.get("/docs")
async def to_api_docs() -> RedirectResponse:
    return RedirectResponse(f"{API}/docs")
