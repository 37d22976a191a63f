"""Finds a plain map that the program accepts, and names its habits: the odd demands it makes."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice, product
from pathlib import Path

from termcast.art.images import read_frames
from termcast.cub3d_tester.built_in_cases import HOPELESS, LATE_CHECKS, PLAIN
from termcast.cub3d_tester.case_writer import Conventions
from termcast.cub3d_tester.displays import Stage
from termcast.cub3d_tester.observer import Observer, Outcome, is_clean_exit
from termcast.cub3d_tester.single_run import Run
from termcast.errors import UsageError
from termcast.text import quoted

_USUAL_SIDES = 32, 128, 256, 500, 512
_MOST_IMAGES = 40  # of the project's own, that are read for their size


def find_baseline(usual: Conventions, observer: Observer) -> Conventions:
    """Find the conventions nearest to `usual` that suit the program, and time it under them."""
    failures: list[tuple[Conventions, Run]] = []
    for conventions in _candidates(usual):
        run = _try(conventions, observer)
        if _goes_on(run):
            observer.good = run
            _time_refusals(conventions, observer)
            watched_for = run.seconds - run.seconds_to_decide
            if observer.sees_whole_run and observer.limits(run.stage).after_goal > watched_for:
                run = observer.good = _try(conventions, observer)  # it may be a slow refusal
            if _goes_on(run):
                return conventions
        failures.append((conventions, run))
        if observer.spent > observer.patience.search:
            break
    for conventions, run in failures:
        if is_clean_exit(run):  # as a parser does before its game is written
            observer.good = run
            if observer.observe(conventions.write(HOPELESS))[0] is not Outcome.ACCEPTED:
                return conventions
            break
    raise UsageError(_why_untestable(failures))


def _goes_on(run: Run) -> bool:
    return run.status is None and not run.out_of_memory


def _try(conventions: Conventions, observer: Observer) -> Run:
    """Run the plain map for long enough to see how far the program gets."""
    patience = observer.patience
    limits = observer.limits(observer.display.last_stage, patience.second_look)
    loading = max(limits.to_goal, patience.first_refusal)
    command = conventions.write(PLAIN)
    run = observer.run(command, replace(limits, to_goal=loading))
    if _goes_on(run) and run.stage is Stage.STARTED and run.is_busy:  # its window may yet come
        return observer.run(command, replace(limits, to_window=loading, to_goal=loading))
    return run


def _time_refusals(conventions: Conventions, observer: Observer) -> None:
    """Show the observer how long the program takes to refuse a map."""
    seconds = observer.patience.first_refusal
    limits = replace(observer.limits(Stage.STARTED), after_goal=seconds)
    run = observer.run(conventions.write(HOPELESS), limits)
    if run.stage is Stage.CONNECTED:
        raise UsageError("it needs a display before it reads its map: install Xvfb, and try again")
    if _goes_on(run) and run.stage >= observer.good.stage:
        raise UsageError(
            f"it is still running after {seconds:g} s on {HOPELESS.about},"
            " so there is no telling an accept from a refusal"
        )
    if run.fatal_signal:  # even a crash shows when the map is read
        observer.time_as_refusal(run)
    for case in LATE_CHECKS:
        observer.observe(conventions.write(case), observer.patience.late_check)


def _candidates(usual: Conventions) -> Iterator[Conventions]:
    """List the conventions to try. Those with fewer habits come first, so each habit is real."""
    places = dict.fromkeys([usual.working_folder, usual.program.parent, Path.cwd(), usual.folder])

    def with_sides(sides: list[int]) -> list[Conventions]:
        choices = product(sides, places, (False, True), (True, False), (".xpm", ".png"))
        every = (
            Conventions(usual.program, usual.folder, place, dotted, suffix, side, newline)
            for side, place, dotted, newline, suffix in choices
        )
        return sorted(every, key=lambda each: len(list(_spared_habits(each, usual))))

    yield from with_sides([usual.texture_side])
    sides = dict.fromkeys([*_sides_of_own_textures(usual.working_folder), *_USUAL_SIDES])
    yield from with_sides([side for side in sides if side != usual.texture_side])


def _sides_of_own_textures(project: Path) -> list[int]:
    """Find the commonest sizes among a project's square images."""
    patterns = (f"{'*/' * depth}*.{kind}" for depth in range(4) for kind in ("xpm", "png"))
    sides: Counter[int] = Counter()
    for path in islice(chain.from_iterable(map(project.glob, patterns)), _MOST_IMAGES):
        with suppress(OSError, ValueError):
            height, width, _ = read_frames(path)[0].shape
            if width == height:
                sides[width] += 1
    return [side for side, _ in sides.most_common(3)]


def _why_untestable(failures: list[tuple[Conventions, Run]]) -> str:
    """Say how the plain map fared, in each of the two formats of texture."""
    endings = {each.texture_suffix[1:].upper(): _ending(run) for each, run in failures[:2]}
    if len(set(endings.values())) == 1:
        how = f"It {endings['XPM']}"
    else:
        how = ". ".join(f"With {kind} textures, it {ending}" for kind, ending in endings.items())
    repeat = failures[0][0].write(PLAIN).for_shell()
    return f"it accepts no plain map, of {len(failures)} ways to write one. {how}. Try: {repeat}"


def _ending(run: Run) -> str:
    last_words = " ".join(run.output.split())[-120:]
    return f"{run.ending}{f', saying {quoted(last_words, 120)}' if last_words else ''}"


def find_habits(baseline: Conventions, usual: Conventions, observer: Observer) -> list[str]:
    """List, as sentences, what a student's program insists on beyond the 42 assignment."""
    habits = list(_spared_habits(baseline, usual))
    if observer.slowest_refusal > observer.patience.slow:
        habits.append(
            f"It is slow: it takes up to {observer.slowest_refusal:.1f} s to refuse a map."
        )

    def accepts(conventions: Conventions, name: str = PLAIN.name, prefix: str = "") -> bool:
        command = conventions.write(replace(PLAIN, name=name))
        command = replace(command, argument=prefix + command.argument)
        return observer.observe(command)[0] is Outcome.ACCEPTED

    if not accepts(baseline, name="Capital"):
        habits.append("It refuses capitals in a map's path.")
    elsewhere = replace(baseline, working_folder=baseline.folder)
    if not accepts(elsewhere):
        habits.append(f"It runs only from its own folder, {baseline.working_folder}.")
    elif not accepts(elsewhere, prefix="./"):
        habits.append("It refuses a map's path that starts with `./`.")
    return habits


def _spared_habits(conventions: Conventions, usual: Conventions) -> Iterator[str]:
    if not conventions.final_newline:
        yield "It refuses a map that ends with a newline, as most editors save it."
    if (side := conventions.texture_side) != usual.texture_side:
        yield f"It takes textures of {side}x{side}, but not of {usual.texture_side} pixels a side."
    if conventions.dotted_textures:
        yield "It needs a texture's path to start with `./`."
    if conventions.working_folder == conventions.folder:
        yield "It refuses a map's or a texture's path that leads out of its working folder."
