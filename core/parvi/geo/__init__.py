"""Geography: the sphere, and the towns on it."""
