"""Runs one process, and measures its wall time, CPU time and peak memory."""

import re
import signal
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from engines import environment

LAUNCHER = [sys.executable, "-I", "-S", str(Path(__file__).resolve().parent / "drivers/launcher.py")]
LONGEST_QUOTE = 200


class RunFailure(Exception):
    """An engine gave no result, or the wrong one."""


@dataclass(frozen=True)
class Finished:
    output: str
    seconds: float
    cpu_seconds: float  # of all its threads, in user and system mode
    peak_bytes: int


def failure_of(status: str, printed: str) -> RunFailure:
    """With the printed line that is most likely to name the cause."""
    lines = [line.strip() for line in printed.splitlines() if line.strip()]
    errors = [line for line in lines if re.match(r"(Uncaught |Exception: )?\w*Error\b", line)]
    return RunFailure(": ".join([status, *(errors or lines)[:1]])[:LONGEST_QUOTE])


def run_process(command: list[str], timeout: float, directory: Path | None = None) -> Finished:
    with tempfile.NamedTemporaryFile("r") as report:
        with subprocess.Popen(
            [*LAUNCHER, report.name, *command],
            cwd=directory,
            env=environment(),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        ) as launcher:
            try:
                output, errors = launcher.communicate(timeout=timeout)
            except subprocess.TimeoutExpired as error:
                raise RunFailure(f"still running after {timeout:g} s (see --timeout)") from error
            finally:
                launcher.terminate()
        if launcher.returncode != 0:
            raise failure_of("the launcher failed", errors)
        code, seconds, cpu_seconds, peak_bytes = report.read().split()
    if int(code) < 0:
        raise failure_of(f"killed by signal {-int(code)} ({signal.strsignal(-int(code))})", f"{errors}\n{output}")
    if int(code) > 0:
        raise failure_of(f"exit code {code}", f"{errors}\n{output}")
    return Finished(output, float(seconds), float(cpu_seconds), int(peak_bytes))
