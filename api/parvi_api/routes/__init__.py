"""The REST routes: thin, with the work done in the store and the library."""
