"""The JavaScript workloads of a checkout of JetStream 3.0, which is only read."""

import json
import re
import tempfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engines import Engine, UsageError
from timed_run import RunFailure, failure_of, run_process
from workloads import DRIVERS, Workload

HOW_TO_GET = "git clone --depth 1 --branch JetStream3.0 https://github.com/WebKit/JetStream"
SUITE_DRIVER = ["utils/shell-config.js", "utils/params.js", "JetStreamDriver.js"]
# The suite tags the others that need WebAssembly.
UNTAGGED_WASM = ["source-map-wtb"]


@dataclass(frozen=True, kw_only=True)
class JetStreamWorkload(Workload):
    root: Path
    scripts: list[str]
    expanded: dict[str, bytes]  # the compressed files, by the names that the scripts ask for
    worst_count: int

    def write_script(self, folder: Path, seconds: float | None) -> Path:
        """The suite fixes the number of iterations, so `seconds` has no effect."""
        scripts = {f"script {number}": text.encode() for number, text in enumerate(self.scripts)}
        written = {}
        for number, (name, content) in enumerate({**scripts, **self.expanded}.items()):
            file = folder / f"jetstream-{number}.js"
            file.write_bytes(content)
            written[name] = str(file)
        plan = {"root": str(self.root), "written": written, "scripts": list(scripts), "worstCount": self.worst_count}
        entry = folder / "jetstream.js"
        entry.write_bytes((DRIVERS / "jetstream.js").read_bytes() + f"measureJetStream({json.dumps(plan)});\n".encode())
        return entry


def can_run(engine: Engine) -> bool:
    """The workloads need a way to load scripts, which qjs does not offer by default."""
    return engine.program != "qjs"


def listing(root: Path, engine: Engine, timeout: float) -> list[dict[str, Any]]:
    """Asks the suite's own driver what each workload is made of."""
    parts = [DRIVERS / "jetstream-list.js", *(root / name for name in SUITE_DRIVER)]
    with tempfile.TemporaryDirectory() as scratch:
        script = Path(scratch, "list.js")
        script.write_bytes(b"\n;".join([*(part.read_bytes() for part in parts), b"listJetStream(JetStream);"]))
        output = run_process(engine.command_for(script, is_global=True), timeout).output
    report = re.search(r"^WORKLOADS (.*)$", output, re.MULTILINE)
    if not report:
        raise failure_of("it ended early", output)
    return list(json.loads(report[1]))


def expand(root: Path, names: list[str]) -> dict[str, bytes]:
    """Passes over a compressed file that is gone: either it was expanded in place, or the workload will fail."""
    expanded = {}
    for name in names:
        if name.endswith(".z") and (root / name).is_file():
            try:
                expanded[name.removesuffix(".z")] = zlib.decompress((root / name).read_bytes())
            except zlib.error as error:
                raise UsageError(f"cannot expand {root / name}: {error}") from error
    return expanded


def check_folder(folder: Path) -> None:
    if missing := [name for name in SUITE_DRIVER if not (folder / name).is_file()]:
        raise UsageError(f"{folder} has no {missing[0]}, so it is not JetStream 3.0; get that with: {HOW_TO_GET}")


def workloads(folder: Path, engine: Engine, timeout: float) -> list[Workload]:
    check_folder(folder)
    root = folder.resolve()
    try:
        listed = listing(root, engine, timeout)
    except RunFailure as failure:
        raise UsageError(f"{engine.label} cannot list the workloads of {folder}: {failure}") from failure
    return [
        JetStreamWorkload(
            one["name"],
            "jetstream",
            files=[],
            root=root,
            scripts=one["scripts"],
            expanded=expand(root, one["files"]),
            worst_count=one["worstCount"],
        )
        for one in sorted(listed, key=lambda one: str(one["name"]).lower())
        if one["name"] not in UNTAGGED_WASM
    ]
