"""Signing a browser in and out."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from sqlalchemy.orm import Session

from parvi_api.errors import Unauthorized
from parvi_api.routes.context import API, Service
from parvi_api.schemas import SignIn
from parvi_api.store import access
from parvi_api.store.tables import KeyRow

router = APIRouter(tags=["Session"])


def _set_cookie(service: Service, session: Session, key: KeyRow, request: Request, response: Response) -> None:
    response.set_cookie(
        service.cookie,
        access.issue_token(session, key, "cookie"),
        max_age=int(access.LIFETIMES["cookie"].total_seconds()),
        path=API,
        secure=request.url.scheme == "https",
        httponly=True,
        samesite="strict",
    )


@router.get("/signin", include_in_schema=False)
def follow_link(service: Service, request: Request, token: str = "") -> RedirectResponse:
    """The link that `parvi serve` prints. If it has expired, the page asks for a key."""
    response = RedirectResponse("/", 303)
    with service.store.database.write() as session:
        if key := access.key_of_token(session, token, "launch", "link"):
            access.revoke_token(session, token, "launch")
            _set_cookie(service, session, key, request, response)
    return response


@router.post(f"{API}/session", status_code=204)
def sign_in(service: Service, body: SignIn, request: Request, response: Response) -> None:
    """Trade a key for a browser's cookie."""
    with service.store.database.write() as session:
        key = access.find_key(session, body.key.strip())
        if key is None:
            raise Unauthorized("key: this is not a valid key. `parvi keys show` prints the owner's.")
        _set_cookie(service, session, key, request, response)


@router.delete(f"{API}/session", status_code=204)
def sign_out(service: Service, request: Request, response: Response) -> None:
    with service.store.database.write() as session:
        access.revoke_token(session, request.cookies.get(service.cookie, ""), "cookie")
    response.delete_cookie(service.cookie, path=API)
