"""Regression that explains itself, in Korean and English."""

__version__ = "0.1.0"
