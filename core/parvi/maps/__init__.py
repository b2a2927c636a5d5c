"""Markers for any box and zoom, over points that may change: an index, and its replies as GeoJSON or tiles."""
