"""What routes are given: the running service, the caller's workspace, and shared query parameters."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Annotated

from fastapi import Depends, Query, Request
from fastapi.dependencies.models import Dependant
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from parvi.errors import ParviError
from parvi.parameters import validated_json
from parvi.selection import Selection
from parvi_api.errors import Unauthorized
from parvi_api.jobs.dispatcher import Dispatcher
from parvi_api.settings import Settings
from parvi_api.store import Store
from parvi_api.store.access import find_key, key_of_token
from parvi_api.store.maps import Maps
from parvi_api.store.results import Results
from parvi_api.store.shelf import Shelves
from parvi_api.waiting import Changes

API = "/api/v1"


@dataclass(frozen=True)
class RunningService:
    settings: Settings
    store: Store
    results: Results
    maps: Maps
    shelves: Shelves
    dispatcher: Dispatcher
    changes: Changes

    @property
    def cookie(self) -> str:
        """Cookies know no ports, so two servers on one host need two names."""
        return "parvi_" + sha256(bytes(self.settings.data_dir)).hexdigest()[:8]


async def _service(request: Request) -> RunningService:
    service: RunningService = request.state.service
    return service


Service = Annotated[RunningService, Depends(_service)]
_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


def authorize(request: Request, service: Service, bearer: _Bearer) -> str:
    """The id of the caller's workspace."""
    with service.store.database.read() as session:
        if bearer:
            key = find_key(session, bearer.credentials)
        else:
            key = key_of_token(session, request.cookies.get(service.cookie, ""), "cookie")
    if key is None:
        fault = "The key is not valid" if bearer else "This needs a key"
        raise Unauthorized(f"{fault}. Send `Authorization: Bearer KEY`, with the key that `parvi keys show` prints.")
    return key.workspace_id


def _parameters(route: Dependant) -> list[str]:
    return [
        *(field.alias for field in route.query_params),
        *(name for each in route.dependencies for name in _parameters(each)),
    ]


async def refuse_unknown_parameters(request: Request) -> None:
    """A misspelt `m` must not quietly give the result at another M."""
    known = _parameters(request.scope["route"].dependant)
    for name in request.query_params:
        if name not in known:
            raise ParviError(f"{name:.40}: there is no such parameter. This route takes: {', '.join(known) or 'none'}.")


def parse_box(bbox: str) -> tuple[float, float, float, float]:
    try:
        west, south, east, north = map(float, bbox.split(","))
        if not (south <= north and abs(west) + abs(south) + abs(east) + abs(north) < float("inf")):
            raise ValueError
    except ValueError:
        raise ParviError(
            f"bbox: give four numbers, west,south,east,north, with south below north, not {bbox!r:.80}."
        ) from None
    return west, south, east, north


async def _selection(
    selection: Annotated[str, Query(description="Which rows: a job's `selection`, as JSON.")] = "{}",
) -> Selection:
    return validated_json(Selection, selection, "selection")


Selected = Annotated[Selection, Depends(_selection)]
Workspace = Annotated[str, Depends(authorize)]
Wait = Annotated[
    float,
    Query(ge=0, le=3600, description="Hold the reply until the work ends, for at most so many seconds."),
]
Offset = Annotated[int, Query(ge=0, lt=2**31)]
Limit = Annotated[int, Query(ge=0, le=10_000)]
AtM = Annotated[int | None, Query(description="By default the recommended M.")]
