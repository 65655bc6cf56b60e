"""What is wrong with a least-squares fit, as values. docs/diagnosis.md gives the reasoning."""

from regkit.analysis.diagnosis.examination import examine
from regkit.analysis.diagnosis.finding import CODES, Finding
from regkit.analysis.diagnosis.puzzle import Puzzle, puzzle

__all__ = ["CODES", "Finding", "Puzzle", "examine", "puzzle"]
