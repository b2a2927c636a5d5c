"""Parvi's service, command line and client."""
