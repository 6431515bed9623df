"""Time read_table and fit against pandas.read_csv: python benchmarks/reading.py [ROWS ...]."""

import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import gdlib
from gdlib.tables import read_table, usable_rows

Job = Callable[[], object]


def write_files(folder: Path, rows: int) -> dict[str, Path]:
    """The same cars twice: the clean file, and the file as a French spreadsheet saves it."""
    random = np.random.default_rng(0)
    km = random.uniform(1e4, 3e5, rows)
    price = 9000 - 0.02 * km + random.normal(0, 500, rows)
    clean, french = folder / "clean.csv", folder / "french.csv"
    pd.DataFrame({"km": km.round(1), "price": price.round(2)}).to_csv(clean, index=False)
    french.write_bytes(clean.read_bytes().translate(bytes.maketrans(b",.", b";,")))
    return {"`,` and 1.5": clean, "`;` and 1,5": french}


def read_and_fit(path: Path) -> gdlib.Run:
    x, y, left_out = usable_rows(read_table(path), "km", "price")
    run = gdlib.fit(x, y)
    if run.status != "converged" or len(left_out):
        raise SystemExit(f"{path.name} was not read and fitted whole, so its time means nothing.")
    return run


def median_seconds(jobs: list[Job], repeats: int) -> list[float]:
    """The jobs take turns, so that a busy spell slows them all alike."""
    times = np.empty((repeats, len(jobs)))
    for i, j in np.ndindex(times.shape):
        start = time.perf_counter()
        jobs[j]()
        times[i, j] = time.perf_counter() - start
    return np.median(times, axis=0).tolist()


def peak_megabytes(job: Job) -> float:
    """What Python and NumPy allocate; the C parser's few megabytes of buffers are not seen."""
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main(sizes: list[int]) -> None:
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    print("| rows | file | size | read_csv, clean | read_table | with fit | ratio | peak memory |")
    print("|--:|---|--:|--:|--:|--:|--:|--:|")
    for rows in sizes:
        with tempfile.TemporaryDirectory() as folder:
            files = write_files(Path(folder), rows)
            baseline = partial(pd.read_csv, next(iter(files.values())))
            for style, path in files.items():
                whole = partial(read_and_fit, path)
                jobs: list[Job] = [baseline, partial(read_table, path), whole]
                times = median_seconds(jobs, repeats=3 if rows > 10**6 else 9)
                cells = [f"{rows:,}", style, f"{path.stat().st_size / 1e6:.1f} MB"]
                cells += [f"{1000 * seconds:.1f} ms" for seconds in times]
                cells.append(f"{times[2] / times[0]:.2f}×")
                cells.append(
                    f"{peak_megabytes(whole):.1f} MB (read_csv: {peak_megabytes(baseline):.1f})"
                )
                print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main([int(float(size)) for size in sys.argv[1:]] or [20, 10**6, 10**7])
