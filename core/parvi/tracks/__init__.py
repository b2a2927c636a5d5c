"""GPS tracks: from fixes to stays and places, and to trips and routes."""
