"""Write everything into assets/."""

from pathlib import Path

from PIL import Image

from .canvas import strip
from .floors import FLOORS
from .items import ITEMS
from .props import PROPS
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


if __name__ == "__main__":
    main()
