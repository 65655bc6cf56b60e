"""Textbook statistics of an estimate. `regkit.stats.api` gathers the public ones."""
