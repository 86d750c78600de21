"""Where Seafan's time goes, from the JSON of --explain."""

import statistics
from dataclasses import dataclass
from typing import Any

import tables

JAVASCRIPT = ["interpreter", "baseline", "optimized"]
SHARES = {
    **{activity: [activity] for activity in [*JAVASCRIPT, "runtime", "collector"]},
    "parser and compilers": ["parser", "baselineCompiler", "passes", "llvm"],
}
BACKENDS = {"fast": "fast (ms)", "llvm": "LLVM (ms)"}


@dataclass(frozen=True)
class Profile:
    name: str
    shares: list[float]  # in the order of SHARES, and then that of optimized code in JAVASCRIPT
    pass_milliseconds: list[float]  # by compilation
    backend_milliseconds: list[float]  # in the order of BACKENDS


def profile_of(name: str, report: dict[str, Any]) -> Profile:
    samples, compilations = report["samples"], report["compilations"]
    counts = [sum(samples[activity] for activity in activities) for activities in SHARES.values()]
    optimized = samples["optimized"] / max(sum(samples[activity] for activity in JAVASCRIPT), 1)
    return Profile(
        name,
        [*(count / max(sum(counts), 1) for count in counts), optimized],
        [sum(step["milliseconds"] for step in one["passes"]) for one in compilations],
        [sum(one["backendMilliseconds"] for one in compilations if one["backend"] == backend) for backend in BACKENDS],
    )


def shares_table(suite: str, profiles: list[Profile]) -> str:
    lines = [
        (one.name, [*one.shares, len(one.pass_milliseconds), sum(one.pass_milliseconds), *one.backend_milliseconds])
        for one in profiles
    ]
    if len(lines) > 1:
        lines.append(("median", [statistics.median(column) for column in zip(*(figures for _, figures in lines))]))
    share_titles, amount_titles = [*SHARES, "optimized, of JavaScript"], ["compilations", "passes (ms)", *BACKENDS.values()]
    formats = [".0%"] * len(share_titles) + [",.0f"] * len(amount_titles)
    rows = [["benchmark", *share_titles, *amount_titles], *([name, *map(format, figures, formats)] for name, figures in lines)]
    text = tables.table(f"{suite}: shares of the program's thread under --explain, and compile times", rows)
    if passes := [milliseconds for one in profiles for milliseconds in one.pass_milliseconds]:
        text += f"\nLifting and passes take {statistics.median(passes):.2f} ms for the median compilation.\n"
    return text
