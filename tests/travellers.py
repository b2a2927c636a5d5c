"""Simulated tracks with their truth, for the tests and the benchmark."""

import numpy as np
import polars as pl

from parvi.geo.sphere import to_vectors
from parvi.tracks.simulation import Itinerary, Logger, corner, life, located, way_between
from parvi.validity.external import adjusted_rand


def population(random, people, days, logger=None):
    """Fixes, and each person's true Home and Office. By default every phone has faults of its own."""
    fixes, truth = [], []
    for person in range(people):
        plan, home, office = life(random, days)
        own = logger or Logger(
            step_s=random.choice([30, 60, 120, 300]),
            noise_m=random.uniform(5, 40),
            stray_share=random.uniform(0, 0.02),
            silent_share=random.choice([0, 0.5, 1]),
        )
        fixes.append(plan.logged(random, own).with_columns(user_id=person))
        spots = located(np.array([home, office]))
        truth.append(pl.DataFrame({"person": str(person), "suggestion": ["Home", "Office"], **spots}))
    return pl.concat(fixes), pl.concat(truth)


def right_suggestions(result, truth):
    """How many of each kind lie within 100 m of the truth."""
    both = truth.join(result.table("suggestions"), on=["person", "suggestion"])
    true, told = (to_vectors(both[f"lat{end}"].to_numpy(), both[f"lon{end}"].to_numpy()) for end in ("", "_right"))
    return dict(both.filter(np.linalg.norm(true - told, axis=1) < 100)["suggestion"].value_counts().rows())


def traffic(random, routes, trips, odd_share=0.1, steps_s=(5, 15, 30, 60), reach_m=5000):
    """Fixes, and each trip's true route. Routes join a few hubs, both ways, so many share their ends and streets.

    An odd trip has a route of its own.
    """
    hubs = [corner(random, reach_m) for _ in range(4 + routes // 4)]

    def new_way(choose):
        while np.abs((start := choose()) - (end := choose())).min() < 1000:
            pass
        return way_between(random, start, end, 3)

    ways = [new_way(lambda: hubs[random.integers(len(hubs))]) for _ in range(routes // 2)]
    ways += [way[::-1] for way in ways]
    truth = np.where(random.random(trips) < odd_share, routes + np.arange(trips), random.integers(0, routes, trips))
    fixes = []
    for trip, route in enumerate(truth):
        way = ways[route] if route < routes else new_way(lambda: corner(random, reach_m))
        plan = Itinerary(way[0], trip * 7200)
        plan.follow(random, way, random.uniform(6, 12))
        logger = Logger(random.choice(steps_s), random.uniform(3, 20), stray_share=0.002)
        fixes.append(plan.logged(random, logger).with_columns(trip_id=trip))
    return pl.concat(fixes, rechunk=True), truth


def route_agreement(result, truth):
    """Adjusted Rand over the trips. One that fits no route counts as a group of its own."""
    found = dict(result.table("trips").sort("length_m").select(pl.col("track").cast(int), "cluster").rows())
    labels = [found[trip] if found.get(trip, -1) >= 0 else result.m + trip for trip in range(len(truth))]
    return adjusted_rand(truth.astype(np.int32), np.array(labels, np.int32))
