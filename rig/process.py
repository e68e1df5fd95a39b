"""Child processes that never outlive their parent."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
import os
from pathlib import Path
import pwd
import signal
import subprocess

import psutil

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
            self._child = subprocess.Popen(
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
        self.pid = self._child.pid
        self._watchdog = subprocess.Popen(
            ["sh", "-c", _WATCHDOG, str(self.pid)],
            stdin=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    @property
    def running(self) -> bool:
        """Whether it has not ended. A frozen process is running."""
        if self._child.poll() is None:
            return True
        # Its id is free for reuse now, so nothing may be left to aim at it.
        if self._watchdog.returncode is None:
            self._watchdog.kill()
            self._watchdog.communicate()
        return False

    def stop(self, how: signal.Signals = signal.SIGTERM, timeout: float = 60) -> None:
        """Ask it to end, and wait. Kill it and raise if it takes too long."""
        self.thaw()
        self._child.send_signal(how)
        try:
            self._child.wait(timeout)
        finally:
            self.kill()

    def kill(self) -> None:
        """End it as a crash would."""
        self._signal_all(signal.SIGKILL)
        self._child.wait()
        assert not self.running

    def freeze(self) -> None:
        """Suspend it. Its connections stay open and get no answer."""
        self._signal_all(signal.SIGSTOP)

    def thaw(self) -> None:
        """Let it go on."""
        self._signal_all(signal.SIGCONT)

    def _signal_all(self, how: signal.Signals) -> None:
        if not self.running:
            return
        # Stopped first, so that it cannot act or fork while its children are listed.
        os.kill(self.pid, signal.SIGSTOP)
        for child in psutil.Process(self.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                child.send_signal(how)
        os.kill(self.pid, how)
