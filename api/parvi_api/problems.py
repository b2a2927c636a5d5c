"""Errors as RFC 9457 problem documents."""

from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from parvi.errors import LimitError, ParviError
from parvi.parameters import explain
from parvi_api.errors import Conflict, NotFound, Unauthorized
from parvi_api.schemas import Problem

MEDIA_TYPE = "application/problem+json"
_STATUSES = {Unauthorized: 401, NotFound: 404, Conflict: 409, LimitError: 413, ParviError: 422}


def problem(status: int, detail: str, headers: dict[str, str] | None = None) -> Response:
    # JSON can carry half of a surrogate pair, which an error may then quote.
    body = Problem(title=HTTPStatus(status).phrase, status=status, detail=detail.encode(errors="replace").decode())
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else headers
    return Response(body.model_dump_json(), status, headers, MEDIA_TYPE)


def _answer(request: Request, error: Exception) -> Response:
    # FastAPI wraps whatever is raised while it reads a body.
    error = error.__cause__ if isinstance(error.__cause__, LimitError) else error
    if isinstance(error, ParviError):
        return problem(next(status for kind, status in _STATUSES.items() if isinstance(error, kind)), str(error))
    if isinstance(error, RequestValidationError):
        if isinstance(error.body, bytes):
            return problem(415, "The body must be JSON. Send it with the header `Content-Type: application/json`.")
        return problem(422, explain(error.errors()))
    if isinstance(error, HTTPException):
        detail = f"{request.method} {request.url.path}: {error.detail}. The routes are listed at /api/v1/docs."
        return problem(error.status_code, detail, dict(error.headers or {}))
    if isinstance(error, FileNotFoundError):
        return problem(404, "Its files are gone. It was most likely deleted while this request was being answered.")
    if isinstance(error, ClientDisconnect):
        return problem(400, "The connection closed before the request was complete.")
    return problem(500, "Parvi met an error of its own. The server's log has the details.")


def answer_with_problems(app: FastAPI) -> None:
    for kind in (ParviError, RequestValidationError, HTTPException, ClientDisconnect, FileNotFoundError, Exception):
        app.add_exception_handler(kind, _answer)
