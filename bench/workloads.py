"""What is measured: kernels at their peak, Octane's programs, and whole scripts."""

from dataclasses import dataclass
from pathlib import Path

from engines import UsageError

HERE = Path(__file__).resolve().parent
DRIVERS = HERE / "drivers"
KERNELS = HERE / "kernels"

LEAST_CALLS = 4
COUNTED_CALLS = 10

OCTANE_FILES = {
    **{name: [name] for name in "richards deltablue crypto raytrace earley-boyer regexp splay navier-stokes".split()},
    **{name: [name] for name in "pdfjs mandreel code-load box2d".split()},
    "gameboy": ["gbemu-part1", "gbemu-part2"],
    "zlib": ["zlib", "zlib-data"],
    "typescript": ["typescript", "typescript-input", "typescript-compiler"],
}


@dataclass(frozen=True)
class Workload:
    name: str
    kind: str  # "peak", "octane", "jetstream" or "whole"
    files: list[Path]
    expected: Path | None = None  # holds what a whole script must print

    @property
    def reports_speed(self) -> bool:
        """Else its process is timed, and all that it prints is its result."""
        return self.kind != "whole"

    @property
    def does_fixed_work(self) -> bool:
        """Else a faster engine does more, so CPU time and memory cannot be compared."""
        return self.kind in ("whole", "jetstream")

    @property
    def is_optional(self) -> bool:
        """Whether it is left out if the reference engine fails it."""
        return self.kind == "jetstream"

    @property
    def directory(self) -> Path | None:
        """Where it runs, if not here. An output that is fixed must not depend on where the user stands."""
        return self.expected.parent if self.expected else None

    def write_script(self, folder: Path, seconds: float | None) -> Path:
        """The file to run. Without `seconds` it does a fixed amount of work, so that counts can be compared."""
        if self.kind == "whole":
            return self.files[0]
        parts = [file.read_bytes() for file in self.files]
        driver = (DRIVERS / f"{self.kind}.js").read_bytes()
        if self.kind == "octane":
            parts = [driver, *parts, b"measureOctane(%d);" % (seconds is None)]
        elif seconds is None:
            parts += [driver, b"measurePeak(run, -Infinity, %d);" % COUNTED_CALLS]
        else:
            parts += [driver, b"measurePeak(run, %f, %d);" % (seconds * 1000, LEAST_CALLS)]
        script = folder / f"{Path(self.name).name}.js"
        script.write_bytes(b"\n;".join(parts))
        return script


def octane(folder: Path) -> list[Workload]:
    """From the folder with base.js, or from one where npm has installed benchmark-octane."""
    places = [folder, folder / "lib/octane", folder / "node_modules/benchmark-octane/lib/octane"]
    found = next((place for place in places if (place / "base.js").is_file()), None)
    if not found:
        raise UsageError(f"Octane is not in {folder}; install it with: npm install --prefix {folder} benchmark-octane@1.0.1")
    return [
        Workload(name, "octane", [found / f"{file}.js" for file in ["base", *files]]) for name, files in OCTANE_FILES.items()
    ]


def scripts(places: list[Path], kind: str) -> list[Workload]:
    """A folder stands for the scripts directly in it."""
    files: list[Path] = []
    for place in places:
        if not place.exists():
            raise UsageError(f"cannot read {place}: there is no such file or folder")
        found = sorted([*place.glob("*.js"), *place.glob("*.mjs")]) if place.is_dir() else [place]
        if not found:
            raise UsageError(f"the folder {place} holds no .js or .mjs file")
        files += found
    stems = [file.stem for file in files]
    names = [file.stem if stems.count(file.stem) == 1 else str(file) for file in files]
    return [Workload(name, kind, [file.resolve()], expected_output(file, kind)) for name, file in zip(names, files)]


def expected_output(script: Path, kind: str) -> Path | None:
    beside = script.absolute().with_suffix(".out")
    return beside if kind == "whole" and beside.is_file() else None


def select(workloads: list[Workload], prefixes: list[str]) -> list[Workload]:
    for prefix in prefixes:
        if not any(workload.name.startswith(prefix) for workload in workloads):
            names = ", ".join(workload.name for workload in workloads)
            raise UsageError(f"no benchmark begins with '{prefix}'; there are {names}")
    return [workload for workload in workloads if workload.name.startswith(tuple(prefixes or [""]))]
