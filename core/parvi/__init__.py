"""Parvi, the library."""
