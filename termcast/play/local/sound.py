"""Turns events into sound: louder when near, and panned by direction."""

import os
import queue
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from math import hypot
from time import monotonic
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from termcast.art.sounds import Sound, read_sound
from termcast.game import doors
from termcast.game.character import Character
from termcast.game.command import Command
from termcast.game.events import Event, EventKind
from termcast.game.world import World
from termcast.level.symbol_types import RelicType
from termcast.play.local import sound_process
from termcast.play.local.sound_limiter import Limiter
from termcast.play.modes.app import App, Hook
from termcast.shipped import ROOT

# -P, so that no module in this folder can hide one of the standard library's.
SPEAKER = (sys.executable, "-P", sound_process.__file__)

_EARSHOT = 20  # cells
_MUSIC_VOLUME = 0.45
_HEADROOM = 0.5  # 6 dB, so that a few sounds can overlap before any is turned down
_MOST_WAITING = 32
_USUAL_SOUNDS = {
    EventKind.DOOR_OPEN: "door_open",
    EventKind.DOOR_CLOSE: "door_close",
    EventKind.PICKUP: "pickup",
    EventKind.USE: "heal",
    EventKind.NO_AMMO: "click",
    EventKind.LOCKED: "locked",
    EventKind.BLAST: "blast",
    EventKind.EXIT: "exit",
    EventKind.SWITCH: "switch",
    EventKind.BLOCK: "clang",
    EventKind.FLOOR_MOVE: "lift",
    EventKind.DODGE: "dodge",
}


class Cue(NamedTuple):
    """A sound to play, and its loudness in each ear. Music with no sound is silence."""

    sound: Sound | None
    gains: tuple[float, float]
    is_music: bool = False


class Mixer:
    """Sets each cue's level, so that the sound device can add them all up without clipping."""

    def __init__(self) -> None:
        self._limiter = Limiter(ceiling=1 - _HEADROOM * _MUSIC_VOLUME)

    def samples(self, cue: Cue, now: float) -> NDArray[np.int16]:
        """Return the samples of a cue that starts now: (samples, ears)."""
        if cue.sound is None:
            return np.empty((0, 2), np.int16)
        gains = _HEADROOM * cue.gains[0], _HEADROOM * cue.gains[1]
        if not cue.is_music:
            gains = self._limiter.admit(cue.sound, gains, now)
        return (cue.sound.samples[:, None] * np.array(gains, np.float32)).astype("<i2")


def why_silent(preference: str) -> str | None:
    """Say why there will be no sound, if that can be known without opening a device."""
    if preference == "off":
        return "it is switched off"
    if preference == "auto" and ("SSH_CONNECTION" in os.environ or "SSH_TTY" in os.environ):
        return "over SSH it would come out of the server"
    if not _installed():
        return "simpleaudio is not installed; it comes with the `audio` extra"
    return None


def gains(listener: Character, x: float, y: float) -> tuple[float, float]:
    """Return how loud a sound at this place is in the left and right ears, from 0 to 1."""
    dx, dy = x - listener.x, y - listener.y
    distance = hypot(dx, dy)
    volume = max(0.0, 1 - distance / _EARSHOT) / (1 + distance / 8)
    pan = 0.8 * (dy * listener.dir[0] - dx * listener.dir[1]) / max(distance, 0.5)
    return volume * min(1, 1 - pan), volume * min(1, 1 + pan)


def cue_for(world: World, event: Event, listener: Character, volume: float) -> Cue | None:
    """Return what the listener hears of an event, if anything."""
    sound = event.sound or _usual_sound(world, event)
    left, right = gains(listener, event.x, event.y)
    loudness = left * volume, right * volume
    return Cue(sound, loudness) if sound and any(loudness) else None


class Soundtrack(Hook):
    """Plays an app's sounds, through a thread and a process so that no frame waits for them."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._waiting: queue.SimpleQueue[Cue | None] = queue.SimpleQueue()
        self._music: Sound | None = None
        self._away = False
        self._volume = 1.0

    def poll(self, app: App, now: float) -> None:
        if not app.session.menus:
            self._away = False
        if self._away or why_silent(app.session.preferences.sound):
            self._stop()
            return
        if self._process is None:
            quiet = subprocess.DEVNULL
            self._process = subprocess.Popen(
                SPEAKER, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, start_new_session=True
            )
            self._waiting = queue.SimpleQueue()
            threading.Thread(target=_pump, args=(self._waiting, self._process), daemon=True).start()
        music = app.world.level.settings.background_sound
        volume = app.session.preferences.volume / 100
        self._listener = app.world.body_of(app.player_of(app.session))
        if self._music is not music or self._volume != volume:
            self._music = music
            self._volume = volume
            self._waiting.put(Cue(music, (_MUSIC_VOLUME * volume,) * 2, is_music=True))

    def ticked(self, world: World, command: Command, events: list[Event]) -> None:
        for event in events if self._process else ():
            cue = cue_for(world, event, self._listener, self._volume)
            if cue and self._waiting.qsize() < _MOST_WAITING:
                self._waiting.put(cue)

    def pause(self) -> None:
        self._away = True
        self._stop()

    def close(self, app: App) -> None:
        self._stop()

    def _stop(self) -> None:
        if self._process:
            self._process.kill()
            self._waiting.put(None)
        self._process = self._music = None


def _pump(waiting: "queue.SimpleQueue[Cue | None]", process: "subprocess.Popen[bytes]") -> None:
    """Write each waiting cue to the sound process, until None comes."""
    mixer = Mixer()
    with suppress(OSError), process:
        assert process.stdin
        while (cue := waiting.get()) is not None:
            stereo = mixer.samples(cue, monotonic()).tobytes()
            process.stdin.write(sound_process.HEADER.pack(cue.is_music, len(stereo)) + stereo)
            process.stdin.flush()


def _usual_sound(world: World, event: Event) -> Sound | None:
    """Return the shipped sound for an event whose map gives it none."""
    name = _USUAL_SOUNDS.get(event.kind)
    if doors.reveals_secret(world, event):
        name = "secret"
    elif event.kind is EventKind.PICKUP and isinstance(world.items[event.item or ""], RelicType):
        name = "relic"
    elif (
        event.kind in (EventKind.HIT, EventKind.DEATH)
        and world.characters[event.who or 0].is_player
    ):
        name = f"hero_{event.kind}"
    return _shipped(name) if name else None


@cache
def _shipped(name: str) -> Sound:
    return read_sound(ROOT / "assets" / "sounds" / f"{name}.wav")


@cache
def _installed() -> bool:
    return find_spec("simpleaudio") is not None
