"""50,000,000 × 10 from Parquet on Dask's threads, against the time Dask takes to read it.

Run: python -m tests.benchmarks.past_memory [FOLDER]
The files take 4.4 GB, in FOLDER (where they are kept) or in a temporary one. Unix only.
"""

import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import dask.dataframe as dd
import numpy as np

import regkit
from tests.benchmarks.measuring import formula_of, make_frame, print_setting

FILES, ROWS_A_FILE = 50, 1_000_000


def write(folder):
    base = make_frame(ROWS_A_FILE, 10)
    for place in range(FILES):
        path = Path(folder, f"{place:02}.parquet")
        if not path.exists():
            noise = np.random.default_rng(place).normal(size=base.shape) * base.std().to_numpy()
            (base + 0.3 * noise).to_parquet(path, index=False)


def run(job, folder):
    """One job in this process: its seconds, and the process's peak resident memory."""
    frame = dd.read_parquet(folder)
    start = time.perf_counter()
    if job == "read":
        # The last row of each partition, so that Dask cannot answer from the files' metadata.
        frame.map_partitions(lambda part: part.tail(1).copy()).compute()
    else:
        str(regkit.ols(formula_of(frame), frame).fit(cov_type=job).summary())
    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
    print(json.dumps([time.perf_counter() - start, peak]))


def compare(folder):
    print_setting("dask", "pyarrow")
    subprocess.run([sys.executable, "-m", __spec__.name, "write", folder], check=True)
    runs = {"read": [], "nonrobust": [], "HC1": []}
    for _ in range(5):
        for job, found in runs.items():
            call = [sys.executable, "-m", __spec__.name, job, folder]
            found.append(json.loads(subprocess.run(call, capture_output=True, check=True).stdout))
    times = {job: statistics.median(each[0] for each in found) for job, found in runs.items()}
    for job, found in runs.items():
        peak = max(each[1] for each in found) / 1e9
        ratio = times[job] / times["read"]
        print(f"{job:10} {times[job]:5.1f} s  {ratio:.2f}× the read  {peak:.2f} GB")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["write", folder]:
            write(folder)
        case [job, folder]:
            run(job, folder)
        case [folder]:
            compare(folder)
        case _:
            with tempfile.TemporaryDirectory() as folder:
                compare(folder)
