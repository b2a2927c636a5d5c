"""The most that Parvi accepts. docs/inputs.md states them for users."""

MAX_M = 10_000
MAX_RANGE = 1_000
"""The most values of M in one range."""
MAX_COLUMNS = 10_000
MAX_UNPACKED_BYTES = 20 * 2**30
MAX_LINE_CHARACTERS = 16 * 2**20
MAX_MAGNITUDE = 1e140
"""Squares of larger numbers, summed, would overflow."""
MAX_NESTING = 3
