"""The results as text tables, which are Markdown too."""

from collections.abc import Callable

from results import LEANNESS, Costs, Ratio, Results, Row, mean_of, subscore

LONG_TABLE = 10
SLOWEST_NAMED = 3

COSTS: dict[str, Callable[[Costs], float]] = {
    "executed checks": lambda costs: costs.checks,
    "allocations": lambda costs: costs.allocations,
    "compile time (ms)": lambda costs: costs.compile_milliseconds,
    "code (bytes)": lambda costs: costs.code_bytes,
}


def table(title: str, rows: list[list[str]]) -> str:
    rows = [[text.replace("|", "\\|") for text in row] for row in rows]
    widths = [max(3, *map(len, column)) for column in zip(*rows)]
    rows.insert(1, ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])])
    lines = [[row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])] for row in rows]
    return f"{title}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines)


def ratio_text(ratio: Ratio | None, with_spread: bool = True) -> str:
    if not ratio:
        return "failed"
    digits = 2 if ratio.median >= 0.1 else 3
    spread = f" ({ratio.low:.{digits}f}-{ratio.high:.{digits}f})" if with_spread and len(ratio.rounds) > 1 else ""
    return f"{ratio.median:.{digits}f}{spread}"


def leanness_columns(results: Results) -> list[str]:
    return [name for name, merit in LEANNESS.items() if any(row.has(merit) for row in results.rows)]


def ratio_texts(results: Results, rows: list[Row], engine: int) -> list[str]:
    """The speed, and then the leanness, which leaves out its spread to keep the table narrow."""
    leanness = [mean_of(rows, engine, LEANNESS[name]) for name in leanness_columns(results)]
    return [ratio_text(mean_of(rows, engine)), *(ratio_text(one, with_spread=False) if one else "" for one in leanness)]


def speed_title(results: Results) -> str:
    rounds = max(len(cell.speeds) for row in results.rows for cell in row.cells)
    spread = f"; the median of {rounds} rounds, with the lowest and the highest" if rounds > 1 else ""
    reference = results.engines[0].label
    leanness = f".\nCPU and memory: {reference}'s CPU time and peak memory over the engine's (above 1 is leaner)"
    return f"Speed relative to {reference} (above 1 is faster){spread}{leanness if leanness_columns(results) else ''}"


def cost_text(rows: list[Row], engine: int, cost: Callable[[Costs], float]) -> str:
    """The sum over the rows, with its change from the reference's."""

    def total(index: int) -> float | None:
        known = [cost(costs) for row in rows if (costs := row.cells[index].costs)]
        return sum(known) if len(known) == len(rows) else None

    mine, reference = total(engine), total(0)
    if mine is None:
        return "failed"
    return f"{mine:,.0f}" + (f" ({mine / reference - 1:+,.0%})" if engine and reference else "")


def speed_table(results: Results) -> str:
    columns = leanness_columns(results)
    lines = [["benchmark", *(title for engine in results.engines[1:] for title in [engine.label, *columns])]]
    for name, rows in results.selections():
        lines.append([name, *(text for engine in results.others for text in ratio_texts(results, rows, engine))])
    return table(speed_title(results), lines)


def subscore_table(results: Results) -> str:
    rows = [row for row in results.passed_by_all() if row.cells[0].subscores]
    if not rows:
        return ""
    lines = [["iterations", *(engine.label for engine in results.engines[1:])]]
    for name in rows[0].cells[0].subscores:
        lines.append([name, *(ratio_text(mean_of(rows, engine, subscore(name))) for engine in results.others)])
    return table(f"The parts of the score, as geometric means of the {len(rows)} that all pass", lines)


def slowest(results: Results, engine: int, count: int) -> str:
    speeds = sorted((ratio.median, row.name) for row in results.rows if (ratio := row.ratio(engine)))
    return ", ".join(f"{name} {speed:.2f}" for speed, name in speeds[:count])


def slowest_note(results: Results) -> str:
    """Of the last engine, which is the one under study."""
    names = slowest(results, results.others[-1], SLOWEST_NAMED)
    return f"{results.engines[-1].label} is slowest on {names}.\n" if names and len(results.rows) >= LONG_TABLE else ""


def left_out_note(results: Results) -> str:
    names = ", ".join(results.left_out)
    return f"Left out, because {results.engines[0].label} fails them: {names}.\n" if names else ""


def comparison(results: Results) -> str:
    return "\n".join(filter(None, [part(results) for part in (speed_table, slowest_note, left_out_note, subscore_table)]))


def cost_tables(results: Results) -> list[str]:
    header = ["benchmark", *(engine.label for engine in results.engines)]
    groups = [(row.name, [row]) for row in results.rows] + [("total", results.rows)] * (len(results.rows) > 1)
    engines = range(len(results.engines))
    return [
        table(title.capitalize(), [header, *([name, *(cost_text(rows, one, cost) for one in engines)] for name, rows in groups)])
        for title, cost in COSTS.items()
    ]


def by_worth(results: Results) -> list[int]:
    """The engines but the reference, the slowest first."""
    return sorted(results.others, key=lambda one: mean.median if (mean := results.mean(one)) else 0)


def ablation_table(results: Results) -> str:
    """A line for each configuration, over all the benchmarks."""
    columns = leanness_columns(results)
    rows = [["configuration", "speed", *columns, "slowest on", *COSTS]]
    for engine in [0, *by_worth(results)]:
        rows.append(
            [
                results.engines[engine].label,
                *(ratio_texts(results, results.rows, engine) if engine else ["1.00"] * (1 + len(columns))),
                slowest(results, engine, 1) if engine else "",
                *(cost_text(results.rows, engine, cost) for cost in COSTS.values()),
            ]
        )
    return "\n".join(filter(None, [table(speed_title(results), rows), left_out_note(results)]))
