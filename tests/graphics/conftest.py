import warnings

import matplotlib
import pytest
from matplotlib import pyplot

from regkit.graphics import fonts

matplotlib.use("agg")


@pytest.fixture(autouse=True)
def closed_figures():
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*fonts-nanum")
        yield
    pyplot.close("all")


@pytest.fixture
def hangul_font():
    if fonts.hangul_family() is None:
        pytest.skip("no Hangul font is installed")
