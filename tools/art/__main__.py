"""Write everything into assets/."""

from pathlib import Path

from PIL import Image

from .canvas import strip
from .figures import FACINGS, FIGURES
from .floors import FLOORS
from .hands import HANDS
from .items import ITEMS
from .props import PROPS
from .sounds import LOUDNESS, write_wav
from .walls import WALLS

ASSETS = Path(__file__).resolve().parents[2] / "assets"


def _destination(name: str) -> Path:
    path = ASSETS / name
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def _save(image: Image.Image, name: str) -> None:
    image.save(_destination(f"{name}.png"), optimize=True)


def main() -> None:
    for folder, pictures, mode in (
        ("walls", WALLS, "RGB"),
        ("floors", FLOORS, "RGB"),
        ("props", PROPS, "RGBA"),
        ("items", ITEMS, "RGBA"),
    ):
        for draw in pictures:
            _save(strip([draw()]).convert(mode), f"{folder}/{draw.__name__}")
    for figure in FIGURES:
        for animation, poses in figure.animations.items():
            for facing in FACINGS:
                frames = (figure.draw(pose, facing) for pose in poses)
                _save(strip(frames), f"sprites/{figure.name}/{animation}/{facing}")
    for hold in HANDS:
        _save(strip(hold()), f"hands/{hold.__name__}/s")
    for sound, loudness in LOUDNESS.items():
        write_wav(sound(), loudness, _destination(f"sounds/{sound.__name__}.wav"))


if __name__ == "__main__":
    main()
