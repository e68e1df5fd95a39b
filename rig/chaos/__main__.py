"""The command line of a chaos run."""

import argparse
from concurrent.futures import ProcessPoolExecutor, as_completed
from multiprocessing import get_context
from pathlib import Path
import shutil
import sys
import tempfile
import time
import traceback
from typing import get_args

from . import __doc__ as description
from .kinds import Safeguard
from .plans import SETUPS, carry_out, plan
from .report import Report


def _positive(text: str) -> int:
    if (number := int(text)) < 1:
        raise argparse.ArgumentTypeError("expected 1 or more")
    return number


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/chaos", description=description)
    add = parser.add_argument
    add("--kills", type=_positive, default=200, help="default: 200")
    add("--operations", type=_positive, default=4000, help="default: 4000")
    add("--homes", type=_positive, default=6, help="that share the kills; default: 6")
    add("--at-once", type=_positive, default=6, help="homes side by side; default: 6")
    add("--setups", nargs="+", choices=SETUPS, default=SETUPS, help="default: all")
    add("--seed", type=int, default=0, help="default: 0")
    add("--without", choices=get_args(Safeguard.__value__), help="it must then fail")
    add("--keep", action="store_true", help="keep the logs even if it passes")
    return parser.parse_args()


def _write(text: str) -> None:
    sys.stdout.write(text)
    sys.stdout.flush()


def _run_home(options: argparse.Namespace, number: int, folder: Path) -> Report:
    """Return a home's report, and keep it, so that part of a long run is of use."""
    its_plan = plan(
        kills=options.kills,
        operations=options.operations,
        homes=options.homes,
        setups=[SETUPS[name] for name in options.setups],
        seed=options.seed,
        without=options.without,
    )[number]
    folder.mkdir()
    try:
        report = carry_out(its_plan, folder, on_kill=lambda: _write("."))
    except Exception:  # noqa: BLE001 - the other homes go on, and the run fails
        _write(f"\n{traceback.format_exc()}")
        report = Report(unfinished=[folder.name])
    (folder / "report.txt").write_text(f"{report}\n")
    verdict = "kept" if report.kept_promises else "DID NOT KEEP"
    _write(f"\n{folder.name} ({its_plan.setup}) {verdict} the promises\n")
    return report


def main() -> int:
    """Run the homes, and print the sum of their reports."""
    options = _options()
    folder, began = Path(tempfile.mkdtemp(prefix="run_once_chaos_")), time.monotonic()
    _write(f"The logs, and the report so far, are in {folder}\n")
    report = Report()
    # A process for each home, or one home's work would make another's destination slow.
    with ProcessPoolExecutor(options.at_once, get_context("fork")) as pool:
        for home in as_completed(
            pool.submit(_run_home, options, number, folder / f"home_{number}")
            for number in range(options.homes)
        ):
            report += home.result()
            text = f"Seed {options.seed}, {time.monotonic() - began:.0f} s\n{report}\n"
            (folder / "report.txt").write_text(text)
    _write(text)
    if report.passed and not options.keep:
        shutil.rmtree(folder)
    return 0 if report.passed else 1


if __name__ == "__main__":
    sys.exit(main())
