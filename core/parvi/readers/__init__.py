"""Readers turn files, as people really save them, into pieces of tables."""
