"""Finds 3D human poses in calibrated camera views, each with a proof."""

from ._native import InputError, Poses, Solution, Summary, Tracker, __version__, detect, load, solve

__all__ = ["InputError", "Poses", "Solution", "Summary", "Tracker", "__version__", "detect", "load", "solve"]
