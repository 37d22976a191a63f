"""Every sound, with the peak that it is saved at."""

from . import cues, voices, warnings, weapons

LOUDNESS = voices.LOUDNESS | weapons.LOUDNESS | cues.LOUDNESS | warnings.LOUDNESS
