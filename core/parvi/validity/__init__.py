"""How many clusters there are, and how well two clusterings agree."""
