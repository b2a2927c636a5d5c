"""Rows of a table, by the values in chosen columns."""

from parvi.spaces.columns.space import Columns

__all__ = ["Columns"]
