"""GPS tracks. Every format gives one row for each fix, under the same names, so that files stack."""
