"""The clustering methods. To add one, write its model and list it here."""

from parvi.methods.auto import Auto
from parvi.methods.base import Method
from parvi.methods.kmeans import KMeans
from parvi.parameters import Registry

METHODS = Registry[Method]("method", "name", [Auto, KMeans])
