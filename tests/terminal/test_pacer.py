"""The pacer on a simulated clock, sending frames that always fill their budget."""

import random
from collections import deque
from statistics import mean

import pytest

from termcast.terminal.output.pacer import CAREFUL_RATE, Pacer

STEP = 0.001
EXACT = 60_000
LINKS = [(1_250_000, 0.04), (250_000, 0.08), (62_500, 0.15)]


def simulate(seconds, rate, round_trip, jitter=0.0, loss=0.0):
    """`rate` and `round_trip` are functions of time. Gives (sent, shown, size) for each frame."""
    pacer, chance = Pacer(), random.Random(1)
    wire, replies, frames = deque([[0, pacer.send(0, 0, 120), None]]), deque(), []
    last_frame = -1
    for now in (step * STEP for step in range(int(seconds / STEP))):
        room = rate(now) * STEP
        while wire and room > 0:
            wire[0][0], room = wire[0][0] - room, room - wire[0][0]
            if wire[0][0] <= 0:
                _, mark, frame = wire.popleft()
                frames += [(frame[0], now + round_trip(now) / 2, frame[1])] if frame else []
                if chance.random() >= loss:
                    replies.append((now + round_trip(now) + chance.random() * jitter, mark))
        while replies and replies[0][0] <= now:
            pacer.answer(now, replies.popleft()[1])
        if pacer.wants_ping(now, idle=False):
            wire.append([12, pacer.send(now, 0, 120), None])
        if pacer.free_at(now) <= now and now - last_frame > 1 / 61:
            size, last_frame = min(EXACT, pacer.budget), now
            wire.append([size, pacer.send(now, size, 120), (now, size)])
    return frames


def during(frames, start, stop):
    """Frames a second, bytes a second, and the age of the oldest frame when it was shown."""
    some = [frame for frame in frames if start <= frame[0] < stop]
    return (
        len(some) / (stop - start),
        sum(size for *_, size in some) / (stop - start),
        max(shown - sent for sent, shown, _ in some),
    )


@pytest.mark.parametrize(
    ("rate", "round_trip", "fps"),
    [(1_250_000, 0.04, 40), (250_000, 0.08, 30), (62_500, 0.15, 20), (250_000, 0.6, 30)],
)
def test_it_fills_a_link_without_queueing(rate, round_trip, fps):
    frames, used, age = during(simulate(10, lambda _: rate, lambda _: round_trip), 3, 9)
    assert frames >= fps
    assert used > 0.85 * rate
    assert age < round_trip / 2 + 0.09


def test_a_fast_link_gets_whole_frames_at_the_cap():
    frames, used, _ = during(simulate(3, lambda _: 12_500_000, lambda _: 0.002), 0.2, 2.9)
    assert (frames > 57, used / frames) == (True, pytest.approx(EXACT))


def test_it_follows_a_rate_that_drops_tenfold_and_returns():
    frames = simulate(16, lambda now: 125_000 if 5 <= now < 10 else 1_250_000, lambda _: 0.04)
    fps, _, age = during(frames, 7, 10)
    assert (fps > 22, age < 0.12) == (True, True)
    assert during(frames, 11.5, 15)[1] > 1_000_000


def test_a_longer_round_trip_is_not_mistaken_for_a_slower_link():
    fps, used, _ = during(
        simulate(14, lambda _: 250_000, lambda now: 0.04 if now < 5 else 0.25), 8, 13
    )
    assert (fps > 28, used > 200_000) == (True, True)


def test_jitter_costs_little():
    fps, used, age = during(simulate(20, lambda _: 250_000, lambda _: 0.08, jitter=0.06), 2, 19)
    assert (fps > 26, used > 170_000, age < 0.2) == (True, True, True)


def test_a_stall_queues_almost_nothing_and_play_recovers():
    frames = simulate(14, lambda now: 0 if 4 <= now < 9 else 250_000, lambda _: 0.08)
    assert sum(size for sent, _, size in frames if 4 <= sent < 9) < 50_000
    fps, used, age = during(frames, 10.5, 13)
    assert (fps > 28, used > 200_000, age < 0.15) == (True, True, True)


def test_lost_replies_do_not_stop_the_picture():
    fps, _, age = during(simulate(20, lambda _: 250_000, lambda _: 0.08, loss=0.2), 2, 19)
    assert (fps > 25, age < 0.2) == (True, True)


def test_with_no_replies_it_keeps_a_careful_rate():
    frames = simulate(5, lambda _: 12_500_000, lambda _: 0.002, loss=1)
    assert during(frames, 1, 4)[0] >= 20
    assert mean(during(frames, n, n + 1)[1] for n in (1, 2, 3)) == pytest.approx(
        CAREFUL_RATE, rel=0.05
    )


@pytest.mark.parametrize("stall", [0.3, 0.5, 1.3, 4])
@pytest.mark.parametrize(("rate", "round_trip"), LINKS)
@pytest.mark.parametrize("held_up", ["frames", "replies", "both"])
def test_after_a_stall_the_rate_is_back_within_three_seconds(rate, round_trip, stall, held_up):
    def left(now, but):
        return 5 + stall - now if held_up != but and 5 <= now < 5 + stall else 0

    frames = simulate(
        stall + 10,
        lambda now: 0 if left(now, but="replies") else rate,
        lambda now: round_trip + left(now, but="frames"),
        jitter=0.015,
    )
    assert during(frames, stall + 7.5, stall + 9)[1] > 0.9 * rate
