"""Multipart uploads, streamed to storage as they arrive."""

import re
import unicodedata
from hashlib import sha256
from typing import Any

from fastapi import Request
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import MultipartParser, parse_options_header
from starlette.concurrency import run_in_threadpool

from parvi.errors import LimitError, ParviError
from parvi_api.store.files import Files
from parvi_api.store.revisions import Upload, dataset_prefix, upload_key
from parvi_api.store.tables import new_id

MAX_FILES = 1000
_BLOCK = 2**20
_HOW = "Send each file as a multipart field called `files`, as in curl -F files=@data.csv."

OPENAPI_BODY: dict[str, Any] = {
    "requestBody": {
        "required": True,
        "content": {
            "multipart/form-data": {
                "schema": {
                    "type": "object",
                    "required": ["files"],
                    "properties": {"files": {"type": "array", "items": {"type": "string", "format": "binary"}}},
                }
            }
        },
    }
}


def shown_name(sent: str) -> str:
    """With its folders, in which photos are matched to their sidecars."""
    parts = re.split(r"[/\\]", re.sub(r"[\x00-\x1f\x7f]", "", unicodedata.normalize("NFC", sent.replace("%22", '"'))))
    return "/".join(part for part in parts if part not in ("", ".", ".."))[-1000:] or "upload"


class Incoming:
    """One file on its way to storage. Its name is only ever shown, never used as a path."""

    def __init__(self, files: Files, dataset_id: str, name: str) -> None:
        self._name = shown_name(name)
        self.prefix = f"{dataset_prefix(dataset_id)}/uploads/{new_id()}"
        self._files, self._writer = files, files.writer(upload_key(self.prefix))
        self._hash, self._size = sha256(), 0

    def write(self, content: bytes) -> None:
        self._writer.write(content)
        self._hash.update(content)
        self._size += len(content)

    def close(self) -> Upload:
        self._writer.close()
        self._files.settle(upload_key(self.prefix))
        return Upload(name=self._name, sha256=self._hash.hexdigest(), size=self._size, prefix=self.prefix)


class _Form:
    """Follows the multipart parser from part to part."""

    def __init__(self, files: Files, dataset_id: str, boundary: bytes) -> None:
        self._files, self._dataset_id = files, dataset_id
        self._field = self._value = self._disposition = b""
        self.opened: list[Incoming] = []
        self.uploads: list[Upload] = []
        self.is_complete = False
        self.parser = MultipartParser(
            boundary,
            {
                "on_header_field": self._on_header_field,
                "on_header_value": self._on_header_value,
                "on_header_end": self._on_header_end,
                "on_headers_finished": self._on_headers_finished,
                "on_part_data": lambda data, start, end: self.opened[-1].write(data[start:end]),
                "on_part_end": lambda: self.uploads.append(self.opened[-1].close()),
                "on_end": lambda: setattr(self, "is_complete", True),
            },
        )

    def _on_header_field(self, data: bytes, start: int, end: int) -> None:
        self._field += data[start:end]

    def _on_header_value(self, data: bytes, start: int, end: int) -> None:
        self._value += data[start:end]

    def _on_header_end(self) -> None:
        if self._field.lower() == b"content-disposition":
            self._disposition = self._value
        self._field = self._value = b""

    def _on_headers_finished(self) -> None:
        options = {
            key: value.decode(errors="replace") for key, value in parse_options_header(self._disposition)[1].items()
        }
        self._disposition = b""
        if options.get(b"name") != "files":
            raise ParviError(f"There is no field {options.get(b'name', '')!r:.40}. {_HOW}")
        if b"filename" not in options:
            raise ParviError(f"files: this is text with no file name, not a file. {_HOW}")
        if len(self.opened) == MAX_FILES:
            raise LimitError(
                f"files: one request takes at most {MAX_FILES:,}. Add the rest with POST /datasets/{{id}}/files."
            )
        self.opened.append(Incoming(self._files, self._dataset_id, options[b"filename"]))


async def receive_files(request: Request, files: Files, dataset_id: str) -> list[Upload]:
    """Store a request's files. If anything goes wrong, none of them is left behind."""
    kind, options = parse_options_header(request.headers.get("content-type"))
    if kind != b"multipart/form-data" or not options.get(b"boundary"):
        raise ParviError(f"files: the request is not a multipart form. {_HOW}")
    opened: list[Incoming] = []
    try:
        form = _Form(files, dataset_id, options[b"boundary"])
        opened, block = form.opened, bytearray()
        async for chunk in request.stream():
            block += chunk
            if len(block) >= _BLOCK or not chunk:
                await run_in_threadpool(form.parser.write, bytes(block))
                block.clear()
        if not form.is_complete:
            raise ParviError("files: the upload broke off before its end. Send it again.")
        if not form.uploads:
            raise ParviError(f"files: there are none. {_HOW}")
    except Exception as error:
        for incoming in opened:
            await run_in_threadpool(files.delete, incoming.prefix)
        if isinstance(error, FormParserError):
            raise ParviError(f"files: the multipart form is malformed ({error}). {_HOW}") from None
        raise
    return form.uploads
