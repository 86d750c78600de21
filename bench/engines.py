"""The engines that a benchmark runs on, and how each is started."""

import os
import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

SEAFAN = Path(__file__).resolve().parent.parent / "build/bin/seafan"
PEERS = ["node", "jsc", "qjs"]

# node would wrap the file in a CommonJS function, where every other engine makes its top level global.
NODE_GLOBAL_LOADER = "vm.runInThisContext(fs.readFileSync(process.argv[1], 'utf8'), process.argv[1])"
JSC_CONSOLE = "globalThis.console = { log: print };"


class UsageError(Exception):
    """The command line asks for something that cannot be done."""


@dataclass(frozen=True)
class Engine:
    label: str
    command: tuple[str, ...]

    @property
    def program(self) -> str:
        return Path(self.command[0]).name

    @property
    def is_node(self) -> bool:
        return self.program.startswith("node")

    def version(self) -> str:
        return subprocess.run([self.command[0], "--version"], capture_output=True, text=True).stdout.strip()

    def with_flags(self, flags: list[str], label: str | None = None) -> "Engine":
        return Engine(label or self.label, (*self.command, *flags))

    def with_absolute_paths(self) -> "Engine":
        """For a run in another folder, where --load-pass=./mine.so would name nothing."""
        words = [word.rpartition("=") for word in self.command]
        command = [flag + equals + (os.path.abspath(value) if os.path.isfile(value) else value) for flag, equals, value in words]
        return Engine(self.label, (self.command[0], *command[1:]))

    def command_for(self, script: Path, is_global: bool) -> list[str]:
        extra = []
        if self.is_node and is_global:
            extra = ["-e", NODE_GLOBAL_LOADER]
        elif self.program == "jsc" and not is_global:
            extra = ["-e", JSC_CONSOLE, *(["-m"] if script.suffix == ".mjs" else [])]
        return [*self.command, *extra, str(script)]


def environment() -> dict[str, str]:
    """Without the certificates that would triple node's start-up."""
    return {name: value for name, value in os.environ.items() if name != "NODE_EXTRA_CA_CERTS"}


def split_words(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise UsageError(f"cannot read {text}: {error}") from error


def named_engine(text: str) -> Engine:
    """From COMMAND or LABEL=COMMAND."""
    labelled = re.fullmatch(r"([\w.+-]+)=(.*)", text.strip())
    words = split_words(labelled[2] if labelled else text)
    program = shutil.which(os.path.expanduser(words[0])) if words else None
    if not program:
        raise UsageError(f"cannot find the program of the engine '{text}'")
    label = labelled[1] if labelled else " ".join([Path(program).name, *words[1:]])
    return Engine(label, (os.path.abspath(program), *words[1:]))


def seafan_engine(text: str | None) -> Engine:
    if not text and not SEAFAN.exists():
        raise UsageError(f"{SEAFAN} is not built: run ./dev build, or name it with --seafan")
    return named_engine(text) if text else Engine("seafan", (str(SEAFAN),))


def installed_peers() -> list[Engine]:
    return [named_engine(name) for name in PEERS if shutil.which(name)]


def optional_passes(seafan: Engine) -> list[str]:
    """Those that this configuration runs, a plugin's included."""
    done = subprocess.run([*seafan.command, "--list-passes"], capture_output=True, text=True)
    table, found, pipeline = done.stdout.partition("--passes=")
    if done.returncode != 0 or not found:
        raise UsageError(f"{shlex.join(seafan.command)} --list-passes failed: {done.stderr.strip()}")
    known = re.findall(r"^([\w-]+) +\S", table, re.MULTILINE)
    return [name for name in dict.fromkeys(re.findall(r"[\w-]+", pipeline)) if name in known]
