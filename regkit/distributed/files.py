"""A folder or glob of files as a Dask frame, and the scheduler that the command runs on."""

import glob
import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import pandas as pd

from regkit.errors import RegkitError, require
from regkit.messages import Lang
from regkit.messages import partitions as says
from regkit.readers import csv_arguments, read

_PARQUET = (".parquet", ".pq", ".parq")
_TEXT = (".csv", ".tsv", ".txt")
_BLOCK_BYTES = 64 * 2**20
_NO_VALUE = "__HIVE_DEFAULT_PARTITION__"
_DASK = '"dask[dataframe,distributed]"'


def open_partitions(path: str, lang: Lang, **options: Any) -> Any:
    """The Parquet or text files in a folder and below it, or those that a glob matches.

    Folders named ``key=value`` give a column ``key``, of numbers if all its values are.
    """
    frames = require("dask.dataframe", _DASK, lang)
    pattern = os.path.join(glob.escape(path), "**") if os.path.isdir(path) else path
    found = sorted(name for name in glob.glob(pattern, recursive=True) if os.path.isfile(name))
    parquet, text = ([n for n in found if n.lower().endswith(ends)] for ends in (_PARQUET, _TEXT))
    if bool(parquet) == bool(text):
        raise RegkitError((says.MIXED_FILES if text else says.NO_FILES)(lang, path=path))
    options = {name: value for name, value in options.items() if value is not None}
    if parquet:
        if unusable := set(options) - {"columns"}:
            raise RegkitError(says.NOT_FOR_PARQUET(lang, option=min(unusable)))
        frame, keys = frames.read_parquet(parquet), _folder_keys(parquet)
        # Dask makes categories of all keys, so a year would get dummies in place of a slope.
        numbers = frame.columns.intersection(keys.select_dtypes("number").columns)
        return frame.astype(dict.fromkeys(numbers, float)) if len(numbers) else frame
    keys = _folder_keys(text)
    if callable(wanted := options.get("columns")):
        keys = keys[list(filter(wanted, keys))]
    options["lang"] = lang
    parts = [part for name in text for part in _parts(name, options)]
    header = _with_keys(keys, parts[0]).iloc[:0]
    like_the_first = partial(_like_the_first, keys, list(header.columns), lang)
    return frames.from_map(like_the_first, parts, meta=header, enforce_metadata=False)


@dataclass(frozen=True)
class _Part:
    """A text file, or a range of its bytes under a copy of its ``head``. All get every check."""

    path: str
    options: dict[str, Any]
    head: bytes = b""
    start: int | None = None

    def frame(self) -> pd.DataFrame:
        if self.start is None:
            return read(self.path, **self.options)
        lang = self.options["lang"]
        with open(self.path, "rb") as file:
            is_last = os.path.getsize(self.path) < self.start + 2 * _BLOCK_BYTES
            length = _BLOCK_BYTES * (2 if is_last else 1)
            block = require("fsspec.utils", _DASK, lang).read_block(file, self.start, length, b"\n")
        try:
            return read(io.BytesIO(self.head + block), **self.options)
        except RegkitError as error:
            where = says.IN_BLOCK(lang, path=self.path, start=self.start)
            raise RegkitError(f"{where} {error}") from None


def _parts(path: str, options: dict[str, Any]) -> list[_Part]:
    size = os.path.getsize(path)
    # Line numbers to skip mean nothing in a block.
    if size <= 2 * _BLOCK_BYTES or "skip" in options:
        return [_Part(path, options)]
    found = csv_arguments(path, **{name: options[name] for name in options if name != "totals"})
    if found["lineterminator"] or "16" in found["encoding"]:
        return [_Part(path, options)]
    with open(path, "rb") as file:
        head = b"".join(islice(file, found["skiprows"]))
    options = options | {name: found[name] for name in ("encoding", "sep", "decimal")}
    # The last block takes what is left over, so that it is never empty.
    starts = range(0, size - _BLOCK_BYTES + 1, _BLOCK_BYTES)
    return [_Part(path, options, head if start else b"", start) for start in starts]


def _folder_keys(paths: list[str]) -> pd.DataFrame:
    """Each file's values, from the folders named ``key=value`` on its path."""
    folders = ([part.partition("=") for part in Path(path).parent.parts] for path in paths)
    pairs = [{key: unquote(value) for key, sign, value in each if sign} for each in folders]
    keys = pd.DataFrame(pairs, paths)
    keys = keys.mask(keys == _NO_VALUE)
    for key in keys:
        with suppress(ValueError):
            keys[key] = pd.to_numeric(keys[key])
    return keys


def _with_keys(keys: pd.DataFrame, part: _Part) -> pd.DataFrame:
    frame = part.frame()
    return frame.assign(**{key: keys.at[part.path, key] for key in keys if key not in frame})


def _like_the_first(keys: pd.DataFrame, names: list[str], lang: Lang, part: _Part) -> Any:
    frame = _with_keys(keys, part)
    for name in names:
        if name not in frame:
            raise RegkitError(says.FILE_LACKS_COLUMN(lang, path=part.path, column=name))
    return frame[names]


@contextmanager
def running(scheduler: str | None, progress: bool, lang: Lang) -> Iterator[None]:
    """Compute on Dask's threads, or on the cluster at an address, with a bar for each pass."""
    dask = require("dask", _DASK, lang)
    with ExitStack() as stack:
        # Files may differ in type, and the design layer reads each as it is.
        stack.enter_context(dask.config.set({"dataframe.convert-string": False}))
        if scheduler is not None:
            distributed = require("distributed", _DASK, lang)
            try:
                client = stack.enter_context(distributed.Client(scheduler, timeout=10))
            except (OSError, ValueError) as error:
                raise RegkitError(says.NO_SCHEDULER(lang, address=scheduler)) from error
            if progress:
                stack.enter_context(
                    dask.config.set(scheduler=partial(_watched, distributed, client))
                )
        elif progress:
            stack.enter_context(
                require("dask.diagnostics", _DASK, lang).ProgressBar(out=sys.stderr)
            )
        yield


def _watched(distributed: Any, client: Any, graph: Any, keys: Any, **options: Any) -> Any:
    futures = client.get(graph, keys, sync=False, **options)
    with redirect_stdout(sys.stderr):
        distributed.progress(futures, notebook=False)
        print()
    return client.gather(futures)
