"""Child processes that never outlive their parent."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
import pwd
import signal
import subprocess

import psutil

from .waiting import PATIENCE, until

# The read ends when our end of the pipe closes, which even kill -9 brings about.
# The first command is for children that left the group, as PostgreSQL's do.
_WATCHDOG = 'read -r _; pkill -KILL -P "$0"; kill -KILL "-$0"'


class Process:
    """A command and all that it starts."""

    def __init__(
        self,
        command: Sequence[str | Path],
        *,
        log: Path,
        env: Mapping[str, str] | None = None,
        user: pwd.struct_passwd | None = None,
    ) -> None:
        """Start the command, and add its output to `log`."""
        with log.open("ab") as output:
            self._popen = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                cwd=log.parent,
                env=env,
                user=user.pw_uid if user else None,
                group=user.pw_gid if user else None,
                start_new_session=True,
            )
        self._watch(psutil.Process(self._popen.pid))

    @property
    def running(self) -> bool:
        """Whether it has not ended. A frozen process is running."""
        if not self._has_ended():
            return True
        # Its id is free for reuse now, so nothing may be left to aim at it.
        if self._watchdog.returncode is None:
            self._watchdog.kill()
            self._watchdog.communicate()
        return False

    def stop(
        self, how: signal.Signals = signal.SIGTERM, timeout: float = PATIENCE
    ) -> None:
        """Ask it to end, and wait. Kill it and raise if it takes too long."""
        self.thaw()
        with suppress(psutil.NoSuchProcess):
            self._child.send_signal(how)
        try:
            until(self._has_ended, timeout)
        finally:
            self.kill()

    def kill(self) -> None:
        """End it as a crash would."""
        self._signal_all(signal.SIGKILL)
        until(lambda: not self.running)

    def freeze(self) -> None:
        """Suspend it. Its connections stay open and get no answer."""
        self._signal_all(signal.SIGSTOP)

    def thaw(self) -> None:
        """Let it go on."""
        self._signal_all(signal.SIGCONT)

    def _watch(self, child: psutil.Process) -> None:
        self._child, self.pid = child, child.pid
        self._watchdog = subprocess.Popen(
            ["sh", "-c", _WATCHDOG, str(self.pid)],
            stdin=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def _has_ended(self) -> bool:
        return self._popen.poll() is not None

    def _signal_all(self, how: signal.Signals) -> None:
        if not self.running:
            return
        with suppress(psutil.NoSuchProcess):
            # Stopped first, so that it cannot act or fork while children are listed.
            self._child.suspend()
            for child in self._child.children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    child.send_signal(how)
            self._child.send_signal(how)
