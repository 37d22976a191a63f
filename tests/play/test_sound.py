from importlib.util import find_spec

import numpy as np
import pytest

from termcast.art.sounds import SAMPLE_RATE, Sound
from termcast.play.local.sound import Cue, Mixer, gains
from tests.support.maps import CAST, TERMCAST

needs_audio = pytest.mark.skipif(
    not find_spec("simpleaudio"), reason="the audio extra is not installed"
)
GUARD_ON_THE_LEFT = ("111111\n1G00N1\n111111", CAST, "G_FACING E")


@pytest.fixture
def alsa(shop):
    """Real playback into a file, by ALSA's own plugin."""
    capture = shop.folder / "out.raw"
    config = (
        f'pcm.!default {{ type file; slave.pcm {{ type null }}; file "{capture}"; format "raw" }}'
    )
    return {"ALSA_CONFIG_PATH": str(shop.file("alsa.conf", config))}, capture


def test_near_is_louder_and_each_side_has_its_ear(shop):
    player = shop.world().player
    ahead, far, right = (
        gains(player, player.x + dx, player.y + dy) for dx, dy in ((0, -2), (0, -9), (2, 0))
    )
    assert ahead[0] == ahead[1] > 2 * far[0] > 0
    assert right[1] == ahead[1] > 4 * right[0]


def summed(timed_cues, lateness=lambda: 0):
    """Add up cues as a sound device would, and return the sum, where 1 is full scale."""
    mixer, total = Mixer(), np.zeros((5 * SAMPLE_RATE, 2))
    for now, cue in timed_cues:
        samples = mixer.samples(cue, now)
        start = round((now + lateness()) * SAMPLE_RATE)
        total[start : start + len(samples)] += samples / 2**15
    return total


@pytest.mark.parametrize("seed", range(5))
def test_no_pile_of_sounds_clips_over_the_loudest_music(seed):
    chance = np.random.default_rng(seed)
    music = Cue(Sound(np.full(5 * SAMPLE_RATE, 32767, np.int16)), (0.45, 0.45), is_music=True)
    cues = [
        (
            now,
            Cue(Sound(np.linspace(32767, 0, chance.integers(1, 20_000), dtype=np.int16)), (1, 0.5)),
        )
        for now in np.sort(chance.integers(0, 20, 60)) / 6
    ]
    assert 0.8 < summed([(0, music)]).max() + summed(cues, lambda: chance.random() / 25).max() <= 1


def test_a_sound_is_turned_down_only_while_others_crowd_it_and_is_never_silenced():
    mixer, shot = Mixer(), Cue(Sound(np.full(2000, 32767, np.int16)), (1, 1))
    first, second, third, later = (mixer.samples(shot, now).max() for now in (1, 1, 1, 2))
    assert later == first > second > third > 1000


@needs_audio
def test_a_door_on_the_left_is_heard_on_the_left(terminal, shop, alsa):
    env, capture = alsa
    script = shop.file("a.txt", "60\n1 interact")
    game = terminal(
        *TERMCAST,
        shop.map("11111\n10D01\n10N01\n11111"),
        "--at",
        "2.5,2.5,45",
        "--script",
        script,
        env=env,
    )
    game.until(lambda: capture.exists() and capture.stat().st_size > 8000).quit()
    left, right = np.fromfile(capture, "<i2").reshape(-1, 2).std(axis=0)
    assert left > 2 * right > 200


@needs_audio
@pytest.mark.parametrize(
    ("flags", "env", "plays"),
    [([], {}, True), (["--mute"], {}, False), ([], {"SSH_CONNECTION": "x"}, False)],
)
def test_music_plays_unless_muted_or_over_ssh(terminal, alsa, flags, env, plays):
    game = terminal(*TERMCAST, "gatehouse", *flags, env=alsa[0] | env).until("Health")
    game.until(alsa[1].exists) if plays else game.pump(0.8)
    assert alsa[1].exists() == plays


@needs_audio
def test_with_no_device_it_is_silent_and_the_doctor_says_why(terminal, shop):
    env = {"ALSA_CONFIG_PATH": str(shop.file("empty.conf", ""))}
    game = terminal(*TERMCAST, shop.map(*GUARD_ON_THE_LEFT), env=env).until("Health")
    game.send(" ")
    game.until("Health 91")
    assert (game.quit(), b"ALSA" in game.output) == ([], False)
    terminal(*TERMCAST, "--doctor", env=env).until("no sound device")
