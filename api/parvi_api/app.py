"""The service, put together."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from threading import Thread
from typing import Any

from fastapi import APIRouter, Depends, FastAPI
from starlette.concurrency import run_in_threadpool
from starlette.middleware.cors import CORSMiddleware

from parvi import __version__
from parvi.warmup import warm_views
from parvi_api.guard import Guard
from parvi_api.jobs.dispatcher import Dispatcher
from parvi_api.problems import MEDIA_TYPE, answer_with_problems
from parvi_api.routes import answers, catalogue, datasets, exports, jobs, maps, pages, photos, points, results, session
from parvi_api.routes.context import API, RunningService, authorize, refuse_unknown_parameters
from parvi_api.schemas import Health, Problem
from parvi_api.settings import Settings
from parvi_api.store import Store
from parvi_api.store.maps import Maps
from parvi_api.store.results import Results
from parvi_api.store.shelf import Shelves
from parvi_api.waiting import Changes

_PROBLEM = {"model": Problem, "description": f"An error, as {MEDIA_TYPE}."}


def create_app(settings: Settings, is_closing: Callable[[], bool] = lambda: False) -> FastAPI:
    """The database must be migrated already. Once `is_closing`, replies that wait are let go."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, RunningService]]:
        store, changes = Store.open(settings), Changes(is_closing)
        dispatcher = Dispatcher(settings, store, changes.signal)
        dispatcher.start()
        Thread(target=warm_views, daemon=True).start()
        yield {
            "service": RunningService(settings, store, Results(store), Maps(store), Shelves(store), dispatcher, changes)
        }
        await run_in_threadpool(dispatcher.stop)
        store.database.engine.dispose()

    app = FastAPI(
        title="Parvi",
        version=__version__,
        description="Upload a dataset, start a job on it, and read the result at any M of its range.",
        lifespan=lifespan,
        openapi_url=None,
        # Traces would carry sign-in tokens and the boxes that people look at.
        telemetry={"auto_configure": False},
        responses={"4XX": _PROBLEM},
        generate_unique_id_function=lambda route: route.name,
    )
    app.add_middleware(Guard, settings=settings)
    if settings.cors_origins:
        app.add_middleware(
            CORSMiddleware, allow_origins=settings.cors_origins, allow_methods=["*"], allow_headers=["Authorization"]
        )
    answer_with_problems(app)

    @app.get(f"{API}/health", tags=["Catalogue"])
    async def health() -> Health:
        """The one call that needs no key."""
        return Health(version=__version__)

    keyed = APIRouter(prefix=API, dependencies=[Depends(authorize), Depends(refuse_unknown_parameters)])

    @keyed.get("/openapi.json", include_in_schema=False)
    def openapi() -> dict[str, Any]:
        return app.openapi()

    for routes in (datasets, maps, points, photos, jobs, results, answers, exports, catalogue):
        keyed.include_router(routes.router)
    for router in (keyed, session.router, pages.router):
        app.include_router(router)
    app.mount("/assets", pages.Assets(directory=pages.STATIC / "assets", check_dir=False))
    return app
