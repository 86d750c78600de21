#!/usr/bin/env python3
"""Prints how much faster programs are when they start from the profile of an earlier run, and why."""

import argparse
import json
import statistics
from typing import NamedTuple

import seafan


class WarmUp(NamedTuple):
    unoptimized: float  # percent of the time that went to the interpreter and to baseline code
    compilations: int
    losses: int  # of optimized code, for any reason


def warm_up(subject: seafan.Subject, *flags: str) -> WarmUp:
    path = subject.scratch / "report.json"
    subject.run(f"--explain={path}", *flags)
    report = json.loads(path.read_bytes())
    samples, totals = report["samples"], report["totals"]
    return WarmUp(
        100 * (samples["interpreter"] + samples["baseline"]) / max(report["runSamples"], 1),
        totals["compilations"],
        totals["deoptimizations"] + totals["invalidations"] + totals["warmUps"],
    )


def print_table(title: str, subjects: list[seafan.Subject]) -> None:
    seafan.print_heading(title, "speed", "by CPU time", "time unoptimized", "compilations", "code lost", "profile (kB)")
    speeds = []
    for subject in subjects:
        profile = subject.scratch / "profile.json"
        # The run that saves the profile is also the one that shows the warm-up without it.
        before = warm_up(subject, f"--save-profile={profile}")
        after = warm_up(subject, f"--load-profile={profile}")
        cold, warm = subject.quickest([], [f"--load-profile={profile}"])
        speeds.append((cold.seconds / warm.seconds, cold.cpu_seconds / warm.cpu_seconds))
        seafan.print_row(
            subject.script.stem,
            *speeds[-1],
            f"{before.unoptimized:.0f}% → {after.unoptimized:.0f}%",
            f"{before.compilations} → {after.compilations}",
            f"{before.losses} → {after.losses}",
            round(profile.stat().st_size / 1000),
        )
    seafan.print_row("**geometric mean**", *map(statistics.geometric_mean, zip(*speeds)), "", "", "", "")
    print()


def main() -> None:
    # Few calls, since it is the warm-up that is measured.
    with seafan.experiment(argparse.ArgumentParser(description=__doc__), kernel_calls=2) as experiment:
        for title, subjects in experiment.groups.items():
            print_table(title, subjects)


if __name__ == "__main__":
    main()
