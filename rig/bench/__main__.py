"""Run the sections of the benchmark, each on its own kind of disk."""

import argparse
import asyncio
import os
from pathlib import Path
import platform
import subprocess
import sys
from tempfile import TemporaryDirectory

from homeassistant.const import __version__ as home_assistant_version

from .. import VENVS
from ..shim import Shim
from . import cost, history, label, scale, shared, waiting, watching
from .figures import missed, say
from .measuring import SLOW_SYNC

# For each section: what it measures, and the time added to each sync.
SECTIONS = {
    "fast": (cost.fast_disk, 0),
    "slow": (cost.slow_disk, SLOW_SYNC),
    "writes": (cost.writes, 0),
    "guard": (cost.guard_overhead, 0),
    "label": (label.against_plain, SLOW_SYNC),
    "watching": (watching.against_plain, 0),
    "million": (scale.million_keys, 0),
    "drain": (scale.drain, 0),
    "waiting": (waiting.absent_devices, 0),
    "leaks": (scale.leaks, 0),
    "history": (history.full_history, 0),
    "postgresql": (shared.postgresql, 0),
}


def main() -> int:
    """Start a process for each section, or be that process. Fail if a figure does."""
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("sections", nargs="*", choices=SECTIONS)
    parser.add_argument("--in-folder", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.in_folder:
        asyncio.run(SECTIONS[options.sections[0]][0](options.in_folder))
        return bool(missed)
    say(
        f"Home Assistant {home_assistant_version}, Python {platform.python_version()}, "
        f"{platform.machine()}, {os.cpu_count()} cores"
    )
    failed = []
    for name in options.sections or SECTIONS:
        measure, sync_delay = SECTIONS[name]
        say(f"\n{measure.__doc__}")
        # Not the system's temporary folder, which may be in memory.
        with TemporaryDirectory(dir=VENVS) as folder:
            environment = dict(os.environ)
            if sync_delay:
                shim = Shim(Path(folder, "shim"))
                shim.delay_syncs(sync_delay)
                environment |= shim.env
            command = [sys.executable, "-m", "rig.bench", name, "--in-folder", folder]
            if subprocess.run(command, env=environment, check=False).returncode:
                failed.append(name)
    say(f"\nFAILED: {', '.join(failed)}" if failed else "\nEvery target is met")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
