"""Diagnosis, selection, derivation and geometry as values, with no wording."""
