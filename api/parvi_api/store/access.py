"""Keys, and the tokens that stand in for them in browsers. Both are stored as hashes."""

from datetime import timedelta
from hashlib import sha256
from secrets import token_urlsafe
from typing import Literal

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from parvi_api.settings import Settings
from parvi_api.store.tables import KeyRow, TokenRow, WorkspaceRow, now

OWNER = "owner"
TokenKind = Literal["launch", "link", "cookie"]
LIFETIMES: dict[TokenKind, timedelta] = {
    # Other users of the machine can see the command line that opens a browser, so this one also works only once.
    "launch": timedelta(minutes=2),
    "link": timedelta(days=1),
    "cookie": timedelta(days=90),
}


def _digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


def ensure_owner(session: Session, settings: Settings) -> KeyRow:
    """Make the owner's workspace and key if there are none, and keep the key's file in step."""
    secret = settings.owner_key() or f"parvi_{token_urlsafe(32)}"
    settings.key_file.touch(0o600)
    settings.key_file.chmod(0o600)
    if settings.key_file.read_text().strip() != secret:
        settings.key_file.write_text(secret + "\n")
    if session.get(WorkspaceRow, OWNER) is None:
        session.add(WorkspaceRow(id=OWNER))
    session.execute(delete(KeyRow).where(KeyRow.id == OWNER, KeyRow.digest != _digest(secret)))
    return session.merge(KeyRow(id=OWNER, workspace_id=OWNER, name=OWNER, digest=_digest(secret)))


def find_key(session: Session, secret: str) -> KeyRow | None:
    return session.scalar(select(KeyRow).where(KeyRow.digest == _digest(secret)))


def issue_token(session: Session, key: KeyRow, kind: TokenKind) -> str:
    session.execute(delete(TokenRow).where(TokenRow.expires_at < now()))
    token = token_urlsafe(24)
    session.add(TokenRow(digest=_digest(token), key_id=key.id, kind=kind, expires_at=now() + LIFETIMES[kind]))
    return token


def key_of_token(session: Session, token: str, *kinds: TokenKind) -> KeyRow | None:
    valid = TokenRow.digest == _digest(token), TokenRow.kind.in_(kinds), TokenRow.expires_at > now()
    return session.scalar(select(KeyRow).join(TokenRow).where(*valid))


def revoke_token(session: Session, token: str, kind: TokenKind) -> None:
    session.execute(delete(TokenRow).where(TokenRow.digest == _digest(token), TokenRow.kind == kind))
