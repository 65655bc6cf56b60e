import os

# Tests run in parallel processes, where BLAS threads would only wait for each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pandas as pd
import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def eight():
    """y ~ x gives Intercept 8.9286, x 2.4881 and R² 0.93234."""
    return pd.DataFrame(
        {
            "y": [12, 15, 14, 20, 22, 21, 27, 30],
            "x": [1, 2, 3, 4, 5, 6, 7, 8],
            "z": [3, 1, 4, 1, 5, 9, 2, 6],
            "g": list("aabbbccc"),
        }
    )
