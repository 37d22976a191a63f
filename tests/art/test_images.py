import hashlib
import io
import wave
from contextlib import suppress

import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image

from termcast.art.images import read_frames
from termcast.art.sounds import SAMPLE_RATE, read_sound
from termcast.art.sprites import read_sprite
from termcast.art.xpm import decode_xpm
from termcast.files import TooLargeError
from tests.support.maps import CORPUS, corpus_table, needs_corpus


def read_image(path):
    (image,) = read_frames(path)
    return image


SAMPLE = (
    b'/* XPM */\nstatic char *a[] = {\n"2 2 2 1",\n"a c #102030",\n"b c None",\n"ab",\n"ba"};\n'
)


@needs_corpus
def test_real_xpm_files_decode_to_their_hashes():
    rows = corpus_table("xpm/expected.tsv")
    digests = [
        hashlib.sha256(read_image(CORPUS / row["file"]).tobytes()).hexdigest() for row in rows
    ]
    assert len(rows) == 18
    assert digests == [row["sha256_rgba"] for row in rows]


@pytest.mark.parametrize(
    ("definition", "rgba"),
    [
        ("c gray", (190, 190, 190, 255)),
        ("c Gray50", (127, 127, 127, 255)),
        ("c light goldenrod yellow", (250, 250, 210, 255)),
        ("c red3", (205, 0, 0, 255)),
        ("c nOnE", (0, 0, 0, 0)),
        ("c #f80", (255, 136, 0, 255)),
        ("c #1111ABCDffff", (17, 171, 255, 255)),
        ("c #80102030", (16, 32, 48, 128)),
        ("s c m white\tc #010203", (1, 2, 3, 255)),
        ("c opaque", (0, 0, 0, 255)),
        ("c Transparent", (0, 0, 0, 0)),
        ("c rgb:ff/00/00", (255, 0, 0, 255)),
        ("c rgb:f/80/1234", (255, 128, 18, 255)),
        ("m white", (255, 255, 255, 255)),
    ],
)
def test_xpm_colours(definition, rgba):
    text = f'// no magic line\n"1 1 1 3", /* "not this" */ "/*/ {definition}", "/*/"'
    assert tuple(decode_xpm(text.encode())[0, 0]) == rgba


def test_mlx42_variant(shop):
    path = shop.file("a.xpm42", "!XPM42\n2 1 2 1 c\n. #FF000080\nx #00FF00FF\n.x\n")
    assert read_image(path).tolist() == [[[255, 0, 0, 128], [0, 255, 0, 255]]]


@given(
    st.lists(
        st.tuples(
            st.integers(0, len(SAMPLE)),
            st.integers(0, 4),
            st.binary(max_size=4) | st.sampled_from([b'"', b"/*", b"9999", b" "]),
        ),
        max_size=4,
    )
)
def test_a_mangled_xpm_decodes_or_says_why(edits):
    data = SAMPLE
    for at, cut, insert in edits:
        data = data[:at] + insert + data[at + cut :]
    with suppress(ValueError):
        assert decode_xpm(data).shape[2] == 4


def test_contents_decide_the_format_and_deep_greys_are_scaled(shop):
    file = io.BytesIO()
    Image.fromarray(np.array([[0x8000]], np.uint16)).save(file, "PNG")
    assert read_image(shop.file("really-a-png.xpm", file.getvalue())).tolist() == [
        [[128, 128, 128, 255]]
    ]


@pytest.mark.parametrize(("width", "half"), [(1, b"\xc0"), (2, b"\0\x40"), (3, b"\0\0\x40")])
def test_any_pcm_wav_becomes_mono_at_one_rate(tmp_path, width, half):
    with wave.open(str(tmp_path / "a.wav"), "wb") as file:
        file.setparams((2, width, 44_100, 0, "NONE", ""))
        file.writeframes(half * 2 * 44_100)
    assert read_sound(tmp_path / "a.wav").samples.tolist() == [16384] * SAMPLE_RATE


@pytest.mark.parametrize(
    ("container", "encoding"),
    [("WAVEX", "PCM_24"), ("WAV", "FLOAT"), ("FLAC", None), ("OGG", None), ("MP3", None)],
)
def test_other_kinds_of_sound_file(tmp_path, container, encoding):
    tone = 0.5 * np.sin(np.arange(44_100) * 2 * np.pi * 440 / 44_100)
    soundfile.write(tmp_path / "a", tone, 44_100, encoding, format=container)
    samples = read_sound(tmp_path / "a").samples
    assert samples.std() == pytest.approx(16384 / 2**0.5, rel=0.05)
    assert np.abs(np.fft.rfft(samples, SAMPLE_RATE)).argmax() == 440


@pytest.mark.parametrize("suffix", ["gif", "png", "webp"])
def test_an_animated_image_gives_its_frames(tmp_path, suffix):
    colours = [(255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)]
    first, *rest = (Image.new("RGBA", (3, 2), colour) for colour in colours)
    first.save(path := tmp_path / f"a.{suffix}", save_all=True, append_images=rest, lossless=True)
    assert [tuple(frame.pixels[0, 0]) for frame in read_sprite(path).frames] == colours


def test_both_channels_of_a_sound_are_heard(tmp_path):
    soundfile.write(tmp_path / "a.wav", [[0.0, 0.5]], SAMPLE_RATE)
    assert read_sound(tmp_path / "a.wav").samples.tolist() == [8192]


def test_a_sound_lasts_at_most_600_seconds(tmp_path):
    soundfile.write(tmp_path / "a.wav", np.zeros(60_001), 100)
    with pytest.raises(TooLargeError, match="600 seconds"):
        read_sound(tmp_path / "a.wav")


def test_an_animation_has_at_most_2048_frames(tmp_path):
    first, *rest = (Image.new("L", (1, 1), 255 * (n % 2)) for n in range(2049))
    first.save(tmp_path / "a.png", save_all=True, append_images=rest)
    with pytest.raises(TooLargeError, match="2,048 frames"):
        read_sprite(tmp_path / "a.png")


def test_a_large_image_is_shrunk_and_keeps_its_shape(tmp_path):
    Image.new("RGB", (600, 300)).save(tmp_path / "a.png")
    (frame,) = read_sprite(tmp_path / "a.png").frames
    assert (frame.pixels.shape[:2], frame.aspect) == ((256, 256), 2)


def test_a_photograph_is_turned_upright(tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    Image.new("RGB", (3, 2)).save(tmp_path / "a.jpg", exif=exif)
    assert read_image(tmp_path / "a.jpg").shape[:2] == (3, 2)


@pytest.mark.parametrize(
    "names", ["front", "s w n e", "s sw w nw n ne e se", "0 1 2 3", "0 1 2 3 4 5 6 7"]
)
def test_a_folder_gives_its_views_in_order_and_hidden_files_do_not_count(shop, names):
    for shade, name in enumerate(names.split()):
        Image.new("L", (6, 2), shade).save(shop.folder / f"{name}.png")
    shop.file("._s.png", "what macOS leaves")
    views = read_sprite(shop.folder).views
    assert [[frame.pixels[0, 0, 0] for frame in view] for view in views] == [
        [shade] * 3 for shade in range(len(names.split()))
    ]


def test_a_view_that_is_not_a_row_of_squares_is_refused(tmp_path):
    Image.new("L", (5, 2)).save(tmp_path / "s.png")
    with pytest.raises(ValueError, match=r"s\.png is 5x2"):
        read_sprite(tmp_path)
