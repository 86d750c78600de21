#!/usr/bin/env python3
"""Prints how often each kind of check runs in optimized code, and how much faster a program is without it."""

import argparse
import statistics

import seafan

# A column for each, with the kinds of --unsafe-remove-checks that it stands for.
GROUPS = {
    "shape": ["shape"],
    "tag": ["smi", "number", "type"],
    "bounds": ["bounds"],
    "arithmetic": ["overflow", "precision"],
    "rest": ["value", "hole"],
}
REMOVALS = {group: ",".join(kinds) for group, kinds in GROUPS.items()} | {"all": "all"}


class Study:
    """Of one program. Every run starts from its profile, so that hardly a guess fails and most checks can go."""

    def __init__(self, subject: seafan.Subject) -> None:
        self.subject = subject
        path = subject.scratch / "profile.json"
        self.profile = f"--load-profile={path}"
        self.patience = 2 * subject.run(f"--save-profile={path}").seconds + 2
        # A run from a profile compiles sooner, and so meets other failures. Those checks must stay too.
        subject.run(self.profile, f"--save-profile={path}")

    def frequencies(self) -> list[float]:
        """The checks of each group, then all of them, in percent of the ops that optimized code ran."""
        path = self.subject.scratch / "counts.json"
        self.subject.run(self.profile, f"--count-ops={path}")
        counts = seafan.read_counts(path)
        checks, ops = counts.checks_by_kind(), max(counts.tiers["fast"] + counts.tiers["full"], 1)
        shares = [100 * sum(checks[kind] for kind in kinds) / ops for kinds in GROUPS.values()]
        return [*shares, sum(shares)]

    def seconds_without(self, group: str) -> float | None:
        """None if a check was needed: the program crashed, hung or printed something else."""
        flag = f"--unsafe-remove-checks={REMOVALS[group]}"
        run = seafan.run(self.subject.command, self.subject.script, self.profile, flag, timeout=self.patience)
        return run.seconds if run.exit_code == 0 and run.output == self.subject.output else None

    def speeds(self, groups: list[str]) -> list[float | None]:
        rounds = [[self.subject.run(self.profile).seconds, *map(self.seconds_without, groups)] for _ in range(self.subject.rounds)]
        best: list[float | None] = [min(times) if all(times) else None for times in zip(*rounds)]
        checked, *unchecked = best
        return [checked / seconds if checked and seconds else None for seconds in unchecked]


def print_row(name: str, frequencies: list[float], speeds: list[float | None]) -> None:
    seafan.print_row(name, *(f"{share:.1f}%" for share in frequencies), *(speed or "wrong" for speed in speeds))


def print_table(title: str, subjects: list[seafan.Subject], groups: list[str]) -> None:
    seafan.print_heading(title, *GROUPS, "all", *(f"speed without {group}" for group in groups))
    frequencies, speeds = [], []
    for subject in subjects:
        study = Study(subject)
        frequencies.append(study.frequencies())
        speeds.append(study.speeds(groups))
        print_row(subject.script.stem, frequencies[-1], speeds[-1])
    mean_speeds = [statistics.geometric_mean(filter(None, column)) if any(column) else None for column in zip(*speeds)]
    print_row("**mean**", [statistics.mean(column) for column in zip(*frequencies)], mean_speeds)
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    usual = [group for group in REMOVALS if group != "rest"]
    parser.add_argument("--without", nargs="+", choices=REMOVALS, default=usual, help="the removals to time")
    with seafan.experiment(parser, kernel_calls=30) as experiment:
        for title, subjects in experiment.groups.items():
            print_table(title, subjects, experiment.options.without)


if __name__ == "__main__":
    main()
