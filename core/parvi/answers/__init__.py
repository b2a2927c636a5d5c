"""What can be asked of a result: profiles, stability, outliers, agreement and new rows."""

from parvi.answers.agreement import against_classes, compare
from parvi.answers.assignment import assign
from parvi.answers.attributes import useful_columns
from parvi.answers.listings import moves, outliers
from parvi.answers.profiles import profile
from parvi.answers.resampling import stability

__all__ = ["against_classes", "assign", "compare", "moves", "outliers", "profile", "stability", "useful_columns"]
