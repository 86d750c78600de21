"""The results as text tables, which are Markdown too."""

from collections.abc import Callable

from results import Costs, Ratio, Results, Row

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


def ratio_text(ratio: Ratio | None) -> str:
    if not ratio:
        return "failed"
    digits = 2 if ratio.median >= 0.1 else 3
    spread = f" ({ratio.low:.{digits}f}-{ratio.high:.{digits}f})" if len(ratio.rounds) > 1 else ""
    return f"{ratio.median:.{digits}f}{spread}"


def speed_title(results: Results) -> str:
    rounds = max(len(cell.speeds) for row in results.rows for cell in row.cells)
    spread = f"; the median of {rounds} rounds, with the lowest and the highest" if rounds > 1 else ""
    return f"Speed relative to {results.engines[0].label} (above 1 is faster){spread}"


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
    header = ["benchmark", *(engine.label for engine in results.engines[1:])]
    return table(speed_title(results), [header, *([name, *map(ratio_text, ratios)] for name, ratios in results.lines())])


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
    return sorted(range(1, len(results.engines)), key=lambda one: mean.median if (mean := results.mean(one)) else 0)


def ablation_table(results: Results) -> str:
    """A line for each configuration, over all the benchmarks."""
    rows = [["configuration", "speed", "slowest on", *COSTS]]
    for engine in [0, *by_worth(results)]:
        speeds = {row.name: ratio.median for row in results.rows if (ratio := row.ratio(engine))}
        worst = min(speeds, key=speeds.__getitem__, default=None)
        rows.append(
            [
                results.engines[engine].label,
                ratio_text(results.mean(engine)) if engine else "1.00",
                f"{worst} {speeds[worst]:.2f}" if worst and engine else "",
                *(cost_text(results.rows, engine, cost) for cost in COSTS.values()),
            ]
        )
    return table(speed_title(results), rows)
