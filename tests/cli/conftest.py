import json
from typing import NamedTuple

import pytest

from regkit import load_dataset
from regkit.cli import main


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out, parse_constant=pytest.fail)

    def refusal(self):
        assert self.code != 0
        lines = [line for line in self.err.splitlines() if "regkit: note:" not in line]
        assert (self.out, len(lines)) == ("", 1)
        assert "could not finish" not in self.err
        return self.err


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """The command, in a folder that holds penguins.csv."""
    monkeypatch.chdir(tmp_path)
    load_dataset("penguins").to_csv("penguins.csv", index=False)
    return lambda *words: Outcome(main(words), *capsys.readouterr())
