"""Writes every image and sound into assets/."""

from collections.abc import Iterable
from pathlib import Path

from .canvas import Canvas, strip
from .effects import EFFECTS
from .figures import FACINGS, FIGURES
from .floors import FLOORS
from .hands import HANDS
from .hands.endless import ON_THE_FLOOR
from .items import ITEMS
from .marks import MARKS
from .props import ANIMATED_PROPS, PROPS
from .relics import ICONS, relic_frames
from .skies import SKIES
from .sounds import LOUDNESS
from .sounds.music import music
from .sounds.shanty import music_spire
from .sounds.wav import faded, write_wav
from .title import logo
from .walls import ANIMATED_WALLS, WALLS

ASSETS = Path(__file__).resolve().parents[2] / "assets"


def _destination(name: str) -> Path:
    path = ASSETS / name
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def _save(frames: Iterable[Canvas], name: str, mode: str) -> None:
    strip(frames).convert(mode).save(_destination(f"{name}.png"), optimize=True)


def _write_stills() -> None:
    for folder, pictures, mode in (
        ("walls", WALLS, "RGB"),
        ("floors", FLOORS, "RGB"),
        ("skies", SKIES, "RGB"),
        ("props", PROPS, "RGBA"),
        ("items", ITEMS, "RGBA"),
        ("title", (logo,), "RGBA"),
    ):
        for draw in pictures:
            _save([draw()], f"{folder}/{draw.__name__}", mode)
    for name, draw in ON_THE_FLOOR.items():
        _save([draw()], f"items/{name}", "RGBA")


def _write_animations() -> None:
    for folder, animations, mode in (
        ("walls", ANIMATED_WALLS, "RGB"),
        ("props", ANIMATED_PROPS, "RGBA"),
        ("effects", (*EFFECTS, *MARKS), "RGBA"),
        ("hands", HANDS, "RGBA"),
    ):
        for draw in animations:
            _save(draw(), f"{folder}/{draw.__name__}/s", mode)
    for name in ICONS:
        _save(relic_frames(name), f"relics/{name}/s", "RGBA")


def _write_figures() -> None:
    for figure in FIGURES:
        for animation, poses in figure.animations.items():
            for facing in FACINGS:
                frames = (figure.draw(pose, facing) for pose in poses)
                _save(frames, f"sprites/{figure.name}/{animation}/{facing}", "RGBA")


def _write_sounds() -> None:
    for sound, loudness in LOUDNESS.items():
        name = sound.__name__.removesuffix("_")  # exit and clang are names already taken
        write_wav(faded(sound()), loudness, _destination(f"sounds/{name}.wav"))
    for loop in (music, music_spire):
        write_wav(loop(), 0.35, _destination(f"sounds/{loop.__name__}.wav"))


def main() -> None:
    _write_stills()
    _write_animations()
    _write_figures()
    _write_sounds()


if __name__ == "__main__":
    main()
