"""Runs the programs of an experiment as whole processes."""

import os
import resource
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from .files import FilePath


@dataclass(frozen=True)
class Run:
    output: bytes
    errors: str
    exit_code: int | None  # None if it ran out of time
    seconds: float
    cpu_seconds: float  # of all its threads


def _cpu_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(seafan: FilePath, script: Path, *flags: str, timeout: float | None = None) -> Run:
    """In the script's own folder, so `seafan` is a command of the PATH or an absolute path, as are the flags' files."""
    began, cpu_before = time.perf_counter(), _cpu_seconds_of_children()
    command = [os.fspath(seafan), *flags, os.fspath(script.resolve())]
    try:
        done = subprocess.run(command, cwd=script.parent, stdin=subprocess.DEVNULL, capture_output=True, timeout=timeout)
        result: tuple[bytes, str, int | None] = done.stdout, done.stderr.decode(errors="replace"), done.returncode
    except subprocess.TimeoutExpired:
        result = b"", "", None
    return Run(*result, time.perf_counter() - began, _cpu_seconds_of_children() - cpu_before)


def scripts_in(path: Path) -> list[Path]:
    """The .js and .mjs files of a folder, or the one file."""
    scripts = [path] if path.is_file() else sorted(file for file in path.iterdir() if file.suffix in (".js", ".mjs"))
    if not scripts:
        raise FileNotFoundError(f"{path} has no .js or .mjs file")
    return scripts


def with_calls(kernel: Path, calls: int, folder: Path) -> Path:
    """A kernel only defines run(). This writes into the folder a program that also calls it."""
    program = folder / kernel.name
    loop = f"\nfor (let call = 0; call < {calls}; call++) console.log(JSON.stringify(run()));\n"
    program.write_bytes(kernel.read_bytes() + loop.encode())
    return program
