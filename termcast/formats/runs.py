"""A run, which is one life in Endless or Daily: its recording, its result, and their formats."""

import base64
import json
import secrets
import zlib
from dataclasses import dataclass, field
from typing import NamedTuple

from termcast.formats.envelope import Data
from termcast.formats.script import Script, parse_script
from termcast.game.rules import DIFFICULTIES, GameRules

RECORDING_VERSION = 1


class RecordedLevel(NamedTuple):
    """One depth of a run. It holds the map itself, so that it outlives the generator."""

    map_text: str
    script: Script  # with the level's seed and difficulty


@dataclass
class Recording:
    """Every level of a run, with every command that was given in it."""

    current: RecordedLevel
    earlier: list[str] = field(default_factory=list)  # packed once, and not at every save

    def levels(self) -> list[RecordedLevel]:
        return [*map(_unpack, self.earlier), self.current]

    def store(self) -> Data:
        return {"levels": [*self.earlier, _pack(self.current)]}

    @classmethod
    def restore(cls, data: Data) -> "Recording":
        *earlier, current = data["levels"]
        return cls(_unpack(current), earlier)


@dataclass
class Run:
    """What a save holds of its run: the seed, whether it counts, the recording."""

    id: str
    seed: int  # of its levels
    difficulty: str  # the lowest that it has used
    is_practice: bool  # it sets no record
    recording: Recording | None  # None if some of the run went unrecorded

    @classmethod
    def start(cls, seed: int, map_text: str, rules: GameRules, is_practice: bool) -> "Run":
        recording = Recording(_blank(map_text, rules))
        return cls(new_id(), seed, rules.difficulty, is_practice, recording)

    def descend(self, map_text: str, rules: GameRules) -> None:
        """Note that the next level has begun."""
        self.difficulty = min(self.difficulty, rules.difficulty, key=list(DIFFICULTIES).index)
        if recording := self.recording:
            recording.earlier.append(_pack(recording.current))
            recording.current = _blank(map_text, rules)

    def store(self) -> Data:
        return {
            "id": self.id,
            "seed": self.seed,
            "difficulty": self.difficulty,
            "is_practice": self.is_practice,
            "recording": self.recording and self.recording.store(),
        }

    @classmethod
    def restore(cls, data: Data) -> "Run":
        recording = data["recording"] and Recording.restore(data["recording"])
        return cls(data["id"], data["seed"], data["difficulty"], data["is_practice"], recording)


class RunResult(NamedTuple):
    """How a run ended. Its fields are the keys under which the records hold it."""

    id: str
    seed: int
    day: str  # as 2027-01-31 for a Daily, and empty for Endless
    difficulty: str
    depth: int
    score: int
    ticks: int
    slain: int
    killer: str
    relics: list[str]  # by name, in the order taken
    is_practice: bool


def new_id() -> str:
    return secrets.token_hex(8)


def _blank(map_text: str, rules: GameRules) -> RecordedLevel:
    return RecordedLevel(map_text, Script(seed=rules.seed, difficulty=rules.difficulty))


def _pack(level: RecordedLevel) -> str:
    texts = json.dumps([level.map_text, level.script.text()])
    return base64.b64encode(zlib.compress(texts.encode())).decode()


def _unpack(packed: str) -> RecordedLevel:
    map_text, script = json.loads(zlib.decompress(base64.b64decode(packed)))
    return RecordedLevel(map_text, parse_script(script.splitlines(), any_length=True))
