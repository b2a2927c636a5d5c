"""XML of any size, an element at a time."""

import re
from collections.abc import Container, Iterator, Mapping
from functools import lru_cache
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from parvi.errors import LimitError, ParviError
from parvi.readers.base import Reading, Source, damaged
from parvi.readers.text import fraction_read, open_text
from parvi.readers.tracks.fixes import Fix

Parents = tuple[Element, ...]

_BLOCK = 2**15
"""Small, so that elements are gone before the garbage collector has looked at them twice."""
_MAX_DEPTH = 100
_ROOT = re.compile(rb"(?s)(?:<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>|\s)*+<(?:[\w.-]+:)?(\w+)")


def root_of(source: Source) -> str | None:
    found = _ROOT.match(source.opening)
    return found[1].decode() if found else None


@lru_cache(maxsize=1024)
def local(tag: str) -> str:
    """A name without its prefix. Namespaces differ between versions, and many files fail to declare them."""
    return tag.rpartition(":")[2]


def texts_in(element: Element, columns: Mapping[str, str]) -> Fix:
    """The text of the elements within this one, at any depth, under the column that `columns` gives their name."""
    return {column: each.text for each in element.iter() if (column := columns.get(local(each.tag)))}


def elements(source: Source, reading: Reading, wanted: Container[str]) -> Iterator[tuple[Parents, Element]]:
    """Each outermost element with one of these names, whole, after the elements that it lies in."""
    builder, parser = TreeBuilder(), expat.ParserCreate()
    document = builder.start("document", {})
    # With the builder's own methods for handlers, no Python runs while a block is parsed.
    parser.StartElementHandler = builder.start
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.data
    parser.EntityDeclHandler = _refuse_entity
    parser.buffer_text = True
    with open_text(source, reading) as file:
        # Strava's exports have blanks before the declaration, where XML allows none.
        block = file.read(_BLOCK).lstrip("\ufeff \t\n")
        try:
            while block:
                parser.Parse(block)
                reading.done = fraction_read(file)
                yield from _take((document,), wanted, is_open=True)
                block = file.read(_BLOCK)
            parser.Parse("", True)
        except expat.ExpatError as error:
            raise damaged("XML", error) from None
    yield from _take((document,), wanted, is_open=False)


def _take(parents: Parents, wanted: Container[str], is_open: bool) -> Iterator[tuple[Parents, Element]]:
    """Takes what is whole out of the tree. Only the last child of an open element can still grow."""
    if len(parents) > _MAX_DEPTH:
        raise LimitError(f"The XML nests deeper than the limit of {_MAX_DEPTH} levels. Export the file again.")
    parent = parents[-1]
    growing = parent[-1] if is_open and len(parent) else None
    for child in parent:
        if local(child.tag) not in wanted:
            if len(child):
                yield from _take((*parents, child), wanted, child is growing)
        elif child is not growing:
            yield parents, child
    del parent[: -1 if is_open else None]


def _refuse_entity(name: str, *_: object) -> None:
    raise ParviError(
        f"The XML defines an entity ('{name:.40}'), which could grow without bound or name another file. "
        "Remove its DOCTYPE, or export the file again."
    )
