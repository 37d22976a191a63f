"""Play through simulated links into a real terminal emulator, and judge what it shows."""

import sys
from collections.abc import Iterable
from math import inf
from pathlib import Path
from typing import Any

import numpy as np

import termcast
from benchmarks.measures import TERMCAST, megabytes, psnr, table
from benchmarks.scene import HALL, REFERENCE, playthrough_on
from termcast.files import read_lines
from termcast.formats.script import Script, parse_script
from termcast.game.pose import Pose
from termcast.render.pixels import Pixels, pack, unpack
from termcast.shipped import find_map
from tools.walkthrough import HOLD, Autopilot

sys.path.append(str(REFERENCE))
import linkprobe as linkprobe

SIZE = 120, 40
FIGHT_AT = 18.5, 22.5, 0  # the door of the great hall, in the forge
_SAMPLES = 24
_VIEW = np.s_[8:-8]  # without messages, or the status bar, which is exact and would flatter


class Witness(linkprobe.Player):  # type: ignore[misc]
    """Keeps what reaches the emulator, since reading its pixels live would hold up the link."""

    screen: Any

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.fed: list[tuple[bytes, bool]] = []
        self.peak = 0.0
        self._turning, feed = False, self.screen.feed

        def keep(data: bytes) -> None:
            self.fed.append((data, self._turning))
            feed(data)

        self.screen.feed = keep

    def repeat(self, name: str, seconds: float) -> None:
        self._turning = seconds > 1  # the stretch that linkprobe measures
        super().repeat(name, seconds)
        self._turning, self.peak = False, megabytes(self.process.pid, "VmHWM")

    def quality(self, exact: Iterable[Pixels]) -> float:
        """The PSNR of a sample of moving frames, each against the exact frame most like it."""
        frames = np.array(list(exact))
        coarse = unpack(frames[:, ::3, ::3]).astype(np.float32)
        moving = [
            n
            for n, (data, turning) in enumerate(self.fed)
            if turning and linkprobe.FRAME_END in data
        ]
        sampled, shown, wanted = set(moving[:: max(1, len(moving) // _SAMPLES)]), [], []
        self.screen = linkprobe.pyghostty.Terminal(*self.screen.size)
        for number, (data, _) in enumerate(self.fed):
            self.screen.feed(data)
            if number in sampled:
                rgb = np.array(self.pixels())[_VIEW]
                shown.append(pack(rgb))
                likely = frames[((coarse - rgb[::3, ::3]) ** 2).sum(axis=(1, 2, 3)).argsort()[:30]]
                wanted.append(max(likely, key=lambda frame: psnr(shown[-1], frame)))
        return psnr(np.array(shown), np.array(wanted))


def view_of(game: termcast.Game) -> Pixels:
    return pack(game.frame(*SIZE).array())[_VIEW]


def _fight_script(path: Path) -> Path:
    """The walkthrough's autopilot takes on the busiest room of the campaign."""
    playthrough, script = playthrough_on(find_map("forge")), Script(map="forge", at=Pose(*FIGHT_AT))
    playthrough.enter(playthrough.world.level, None, script.at)
    pilot = Autopilot(playthrough.world)
    for _ in range(1800 // HOLD):
        for command in [pilot.decide()] * HOLD:
            playthrough.tick(command)
            script.append(command)
    path.write_text(script.text())
    return path


def _row(
    folder: Path, scene: str, link: str, terminal: str, size: tuple[int, int] = SIZE
) -> list[object]:
    fight, script = scene == "fight", folder / "link.txt"
    flags = [f"--script={_fight_script(folder / 'fight.txt')}"] if fight else [str(HALL)]
    player = Witness([*TERMCAST, *flags, "--seed=0", f"--record={script}"], link, terminal, size)
    found = linkprobe.measure(player, rounds=5, png=str(folder / f"{scene}-{link}-{terminal}.png"))
    decibels = "–"
    if size == SIZE and terminal in ("modern", "legacy"):
        game = termcast.load("forge", at=FIGHT_AT) if fight else termcast.load(HALL)
        frames = []
        for command in parse_script(read_lines(script)).commands():
            game.tick(command)
            frames += [view_of(game)] * bool(command.turn or fight)
        decibels = "exact" if (quality := player.quality(frames)) == inf else f"{quality:.1f}"
    lag = f"{found['lag_ms_median']} / {found['lag_ms_worst']}"
    costs = found["first_frame_ms"], f"{player.peak:.0f}", ", ".join(found["exit_faults"]) or "none"
    return [
        f"{scene} {size[0]}×{size[1]}",
        link,
        terminal,
        found["fps"],
        found["kb_per_frame"],
        lag,
        decibels,
        *costs,
    ]


def links(folder: Path) -> None:
    kinds = ("modern", "legacy", "basic")
    rows = [_row(folder, "hall", "lan", terminal, (160, 48)) for terminal in kinds[:2]]
    rows += [_row(folder, "hall", link, terminal) for link in linkprobe.LINKS for terminal in kinds]
    rows += [_row(folder, "hall", "lan", "mute")]
    rows += [
        _row(folder, "fight", link, terminal) for link in linkprobe.LINKS for terminal in kinds[:2]
    ]
    heads = (
        "Scene",
        "Link",
        "Terminal",
        "fps",
        "kB a frame",
        "Lag ms, median / worst",
        "PSNR dB",
        "First frame ms",
        "MB",
        "Exit faults",
    )
    table("Over links", heads, rows)
