"""Pictures of a result, reduced to what a browser can draw."""
