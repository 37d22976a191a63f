"""Every sound, with the peak that it is saved at."""

from . import cues, voices, weapons

LOUDNESS = voices.LOUDNESS | weapons.LOUDNESS | cues.LOUDNESS
