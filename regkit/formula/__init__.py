"""statsmodels' import path for the formula interface."""
