"""Runs a command within limits on its time and its output."""

import os
import resource
import signal
import subprocess
import tempfile
from dataclasses import dataclass

MAX_OUTPUT_BYTES = 1 << 26
# The limit is on CPU time, which a busy machine does not stretch. The clock only ends a process that waits for ever.
CLOCK_ALLOWANCE = 10


@dataclass
class Finished:
    output: str
    errors: str
    exit_code: int  # negative for a signal
    cpu_seconds: float
    has_timed_out: bool  # or has printed without end

    def trouble(self) -> str:
        if self.has_timed_out:
            return f"stopped after {self.cpu_seconds:.1f} s of CPU time"
        return f"exit code {self.exit_code}\n{self.errors[:1000]}".strip() if self.exit_code else ""


def cpu_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_limited(command: list[str], seconds: float) -> Finished:
    def set_limits() -> None:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (MAX_OUTPUT_BYTES, MAX_OUTPUT_BYTES))
        # Timers outlast exec, and their signals end the process.
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
        signal.setitimer(signal.ITIMER_REAL, seconds * CLOCK_ALLOWANCE)

    # Reading the certificates would triple Node's time to start.
    environment = {name: value for name, value in os.environ.items() if name != "NODE_EXTRA_CA_CERTS"}
    # To a pipe, Node writes through a queue, which a program that replaces Array.prototype.push breaks.
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        before = cpu_seconds_of_children()
        done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=output, stderr=errors, env=environment, preexec_fn=set_limits)
        output.seek(0)
        errors.seek(0)
        printed, complaints = (file.read().decode(errors="replace") for file in (output, errors))
    has_timed_out = -done.returncode in (signal.SIGVTALRM, signal.SIGALRM, signal.SIGXFSZ)
    return Finished(printed, complaints, done.returncode, cpu_seconds_of_children() - before, has_timed_out)
