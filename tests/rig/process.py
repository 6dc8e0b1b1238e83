"""The bot as a child process, in a process group of its own. Linux only."""

import asyncio
import contextlib
import ctypes
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from .gateway import Gateway

PR_SET_PDEATHSIG = 1  # the bot dies with the driver, however that ends
STATE, CPU_TICKS, RSS_PAGES = 0, slice(11, 15), 21  # in /proc/PID/stat, counted from after the command's name
SIGKILL = 9  # by number, so that this module can be imported, and its tests skipped, anywhere


class Bot:
    def __init__(
        self,
        gateway: Gateway,
        argv: Sequence[str],
        env: Mapping[str, str],
        cwd: str | Path | None,
        shards: Sequence[int] | None = None,
    ) -> None:
        if any(re.fullmatch(r"-[bBdOPqsuv]*[IES][a-zA-Z]*", arg) for arg in argv):
            raise ValueError("python -I, -E and -S would skip the redirect and its guard")
        self.gateway, self.argv, self.cwd, self.shards = gateway, list(argv), cwd, shards
        self.env = {k: os.environ[k] for k in ("PATH", "HOME", "LANG") if k in os.environ} | dict(env)
        path = os.pathsep.join(filter(None, [str(Path(__file__).with_name("inject")), env.get("PYTHONPATH")]))
        self.env |= {"PYTHONPATH": path, "RIG_HOST": gateway.host, "PYTHONUNBUFFERED": "1"}
        self.output = tempfile.TemporaryFile("a+b")  # noqa: SIM115 (the log is read after the bot has gone)
        self.process: subprocess.Popen[bytes]

    async def start(self, settle: float = 2.3, timeout: float = 60) -> None:
        """Start or respawn. `settle` covers the 2 s that discord.py waits before on_ready."""
        began = time.monotonic()
        self.launch()
        while not self.gateway.identified(self.shards, since=began):
            if self.process.poll() is not None or time.monotonic() > began + timeout:
                raise RuntimeError(f"the bot did not connect:\n{self.log[-4000:]}")
            await asyncio.sleep(0.01)
        await asyncio.sleep(settle)

    def signal(self, sig: int) -> None:
        """To the whole process group."""
        if self.process.poll() is None:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self.process.pid, sig)

    async def kill(self, sig: int = SIGKILL, timeout: float = 15) -> int:
        self.signal(sig)
        return await self.wait(timeout)

    async def wait(self, timeout: float = 60) -> int:
        """The exit status."""
        return await asyncio.to_thread(self.process.wait, timeout)

    @property
    def group_size(self) -> int:
        """How many processes are alive in the bot's group, the bot included."""
        return sum(stat[STATE] != "Z" for stat in self._group())

    @property
    def log(self) -> str:
        return os.pread(self.output.fileno(), os.fstat(self.output.fileno()).st_size, 0).decode(errors="replace")

    @property
    def cpu_s(self) -> float:
        """User plus system time of the whole process group, with that of workers which it has already reaped."""
        return sum(int(ticks) for stat in self._group() for ticks in stat[CPU_TICKS]) / os.sysconf("SC_CLK_TCK")

    @property
    def rss_mb(self) -> float:
        """Summed over the process group, so pages that processes share count once for each."""
        return sum(int(stat[RSS_PAGES]) for stat in self._group()) * os.sysconf("SC_PAGE_SIZE") / 2**20

    def launch(self) -> None:
        """Start without waiting for it to connect."""
        prctl = ctypes.CDLL(None).prctl
        self.process = subprocess.Popen(
            self.argv,
            env=self.env,
            cwd=self.cwd,
            stdin=subprocess.DEVNULL,
            stdout=self.output,
            stderr=self.output,
            start_new_session=True,
            preexec_fn=lambda: prctl(PR_SET_PDEATHSIG, SIGKILL),
        )

    def _group(self) -> Iterator[list[str]]:
        """The status fields of each process in the bot's group."""
        for pid in (int(entry.name) for entry in Path("/proc").iterdir() if entry.name.isdigit()):
            with contextlib.suppress(OSError):  # it ended while we were looking
                if os.getpgid(pid) == self.process.pid:
                    yield Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
