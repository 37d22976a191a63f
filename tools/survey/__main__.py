"""Measures the level generator and the balance of Endless."""

from argparse import ArgumentParser
from pathlib import Path

from tools.survey import guns, levels, runs

SURVEYS = {  # each one's function, and its usual number of seeds
    "valid": (levels.survey_validity, 1000),
    "runs": (runs.survey_runs, 20),
    "relics": (runs.survey_relics, 10),
    "guns": (guns.survey_guns, 10),
}


def main() -> None:
    parser = ArgumentParser(prog="python -m tools.survey", description=__doc__)
    parser.add_argument("survey", choices=[*SURVEYS, "openings"])
    parser.add_argument("--seeds", type=int, help="how many seeds to try")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--picture", type=Path, default="openings.png", help="for `openings`")
    arguments = parser.parse_args()
    first = arguments.first
    if arguments.survey == "openings":
        levels.draw_openings(range(first, first + (arguments.seeds or 30)), arguments.picture)
    else:
        survey, usual = SURVEYS[arguments.survey]
        survey(range(first, first + (arguments.seeds or usual)))


if __name__ == "__main__":
    main()
