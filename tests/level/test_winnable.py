"""Can it be won? The validator's answer, beside a search of the real game's moves."""

import copy
import random

import pytest

from termcast.game.command import IDLE, Command
from termcast.game.tick import tick
from termcast.level.check.winnable.floor_stretches import Places
from tests.game.test_heights import corridor, zones
from tests.support.maps import CAST

SWITCH = "!_TYPE SWITCH", "!_SENDS go"


def with_exit(cells, overlay=""):
    return corridor(cells, overlay or "h").replace(f"{cells}1", f"{cells}X")


@pytest.mark.parametrize(
    ("grid", "lines", "column", "words"),
    [
        ("11111\n1E01X\n11111", [], 5, "walled in"),
        (with_exit("E0b0"), [], 4, "solid prop"),
        (with_exit("E000", "hhtt"), [], 4, "too high"),
        (with_exit("E0D0"), ["D_AWAITS go"], 4, "awaits `go`"),
        (with_exit("EZ00"), ["X_AWAITS go"], 6, "awaits `go`"),
        (with_exit("kE0K", "phhh"), [], 5, "its key `k`"),
        (with_exit("E0b0"), ["b_DIFFICULTY hard"], 4, "on hard"),
    ],
)
def test_it_shows_where_the_way_ends(shop, grid, lines, column, words):
    report = shop.check(grid, CAST, *zones(t=1, p=-1), *lines)
    (fault,) = (fault for fault in report.diagnostics if fault.rule == "unwinnable")
    assert report.valid and fault.location.column == column and words in fault.message


@pytest.mark.parametrize(
    ("grid", "lines"),
    [
        (with_exit("E0b0"), ["b_BLAST 1"]),
        (with_exit("E0b0", "hhhh"), ["b_HANG TRUE"]),
        (with_exit("E000", "hltt"), ["ZONE_l_FLOOR_TO 1"]),
        (with_exit("ZE00", "thhh"), ["Z_SENDS go", "X_AWAITS go"]),
        (with_exit("QE0R"), []),
        ("111111\n1E0b01\n100b0X\n111111", []),
    ],
    ids=["a barrel", "a lamp", "a lift", "a boss on a ledge", "a dropped key", "between two props"],
)
def test_these_ways_count(shop, grid, lines):
    assert shop.rules(grid, CAST, *zones(t=1, l=0), *lines) == []


@pytest.mark.parametrize(
    ("lines", "rules"),
    [([], ["no-way-out"]), (["ZONE_p_DAMAGE 20"], []), (["ZONE_p_FLOOR_TO 0"], [])],
)
def test_a_pit_needs_a_way_out(shop, lines, rules):
    assert shop.rules(corridor("00E", "pph"), *zones(p=-1), *lines) == rules


RISING_WALL = "ZONE_m_FLOOR_TO 1", "ZONE_m_CEILING 1", "ZONE_m_AWAITS go"


@pytest.mark.parametrize(
    ("grid", "lines", "words"),
    [
        ("11!11111\n1E00000X\n11111111\nZONES\n\n.....m", SWITCH, "presses this switch"),
        ("11h11111\n1E00000X\n11111111\nZONES\n\n.....m", ["h_SENDS go"], "takes this"),
        ("11Z11111\n1E00000X\n11111111\nZONES\n\n.....m", ["Z_SENDS go"], "kills this"),
        ("11011111\n1E00000X\n11111111\nZONES\n..s\n.....m", ["ZONE_s_SENDS go"], "steps here"),
    ],
)
def test_a_trap_that_can_be_left_alone_is_warned_of_but_the_map_can_be_won(
    shop, grid, lines, words
):
    grid = "11111111\n" + grid.replace("ZONES\n", "ZONES\n\n")
    (fault,) = shop.check(grid, CAST, *RISING_WALL, *lines).diagnostics
    assert (fault.rule, fault.location.column) == ("no-way-out", 3) and words in fault.message
    assert (
        shop.game(grid, CAST, *RISING_WALL, *lines)
        .run("120 forward\n1 interact")
        .state()["finished"]
    )


@pytest.mark.parametrize("lines", [["ZONE_s_SENDS go"], ["h_SENDS go"]])
def test_a_trap_that_cannot_be_avoided_makes_it_unwinnable(shop, lines):
    grid = with_exit("Eh0000", ".s..m.")
    assert "unwinnable" in shop.rules(grid, CAST, "ZONE_s_LIGHT 1", *RISING_WALL, *lines)


@pytest.mark.parametrize(
    ("grid", "lines", "words"),
    [
        (with_exit("k0E00K0", "hhhhppp"), [], "without the key `k`"),
        (with_exit("0E00D0", "hhhppp").replace("10E", "!0E"), [*SWITCH, "D_AWAITS go"], "`go`"),
        (with_exit("E0k00K0", "hhhhppp"), [], None),
        (with_exit("0E00K0", "hhhppp").replace("0K", "kK"), [], None),
    ],
    ids=["a key behind", "a switch behind", "a key in the way", "a key below"],
)
def test_a_drop_is_a_trap_for_a_player_who_has_missed_something(shop, grid, lines, words):
    faults = shop.check(grid, CAST, *zones(p=-1), *lines).diagnostics
    assert [(f.rule, words in f.message) for f in faults] == [("no-way-out", True)] * bool(words)


@pytest.mark.parametrize(
    ("grid", "lines", "is_won"),
    [
        (with_exit("E00b", "hhht"), [], False),
        (with_exit("E00b", "hhhh"), [], True),
        (with_exit("ZE0K", "thhh"), ["Z_DROP k", "Z_CONTROLLER NONE"], False),
        (with_exit("ZE0K", "phhh"), ["Z_DROP k"], False),
        (with_exit("ZE0K", "thhh"), ["Z_DROP k"], True),
        (with_exit("kE0K", "qhhh"), [], True),
        (with_exit("E0bb"), [], False),
    ],
    ids=[
        "a prop on a ledge",
        "a prop",
        "a statue",
        "in a pit",
        "it jumps down",
        "from the rim",
        "two props",
    ],
)
def test_what_is_within_reach(shop, grid, lines, is_won):
    assert ("unwinnable" not in shop.rules(grid, CAST, *zones(t=1, p=-1, q=-0.4), *lines)) == is_won


def test_it_points_at_the_first_cause_and_gives_the_chain_to_the_exit(shop):
    grid = with_exit("00E0DkK", "aa").replace("100E", "!00E")
    (fault,) = shop.check(grid, CAST, *SWITCH, "D_AWAITS go", "ZONE_a_FLOOR 0.3").diagnostics
    line = fault.location.line
    assert fault.location.column == 3 and "step of 0.3" in fault.message
    assert fault.notes == (
        f"beyond it is the switch at {line}:1, which is needed for the door at {line}:6",
        f"beyond that is the key `k` at {line}:7, which is needed for the door at {line}:8",
        f"beyond that is the exit at {line}:9",
    )


def test_a_locked_door_is_blamed_before_a_window_that_is_nearer_the_exit(shop):
    grid = "1111111\n1E0000X\n1010101\n1000K01\n1111111\nZONES\n\n....t"
    faults = shop.check(grid, CAST, "ZONE_t_FLOOR 0.6").diagnostics
    (fault,) = (fault for fault in faults if fault.rule == "unwinnable")
    assert "its key `k`" in fault.message


@pytest.mark.parametrize("line", ["b_BLAST 1", "b_HANG TRUE"])
def test_a_key_behind_a_prop_that_gives_way_is_within_reach(shop, line):
    assert shop.rules(with_exit("kb0E0K", "hhhhhh"), CAST, *zones(), line) == []


def test_a_search_that_gives_up_says_so(shop, monkeypatch):
    monkeypatch.setattr("termcast.level.check.winnable.search.MAX_STATES", 2)
    grid = with_exit("k0E00K0", "hhhhppp")
    assert shop.rules(grid, CAST, *zones(p=-1)) == ["unsearched"]


@pytest.mark.parametrize(
    ("lines", "warns"),
    [
        (["Y_0_INVENTORY p"], True),
        (["Y_SPEED 1"], True),
        (["Y_0_INVENTORY p", "Y_AMMO 1"], False),
        (["Y_0_INVENTORY p", "Y_1_INVENTORY w"], False),
        (["Y_CONTROLLER AI_DUMB"], False),
    ],
)
def test_a_monster_that_can_never_attack(shop, lines, warns):
    assert shop.rules("11111\n1E0Y1\n11111", CAST, *lines) == ["harmless-monster"] * warns


def random_map(seed):
    dice = random.Random(seed)
    inside = [dice.choice("000000011b") for _ in range(12)]
    for at, symbol in zip(dice.sample(range(12), 5), "NkKD!", strict=True):
        inside[at] = symbol if symbol == "N" or dice.random() < 0.6 else inside[at]
    rows = ["111111", *(f"1{''.join(inside[n : n + 4])}1" for n in (0, 4, 8)), "111111"]
    rows[0] = "1111X1" if seed % 2 else "1X1111"
    # Props and doors stand on level ground, where their rules are exact.
    letters = "h" if {"b"} & set(inside) and seed % 3 else "hhhhatlm"
    overlay = ["".join("h" if s in "KD" else dice.choice(letters) for s in row) for row in rows]
    if letters != "h":
        rows = [row.replace("b", "0") for row in rows]
    return "\n".join([*rows, "ZONES", *overlay])


def can_be_won(start):
    """From every quarter of a cell: walk each way, or press `e` each way, and let things settle."""

    def settled(world):
        player = world.player
        heights = tuple(floor.height for floor in world.floors.values())
        return "k" in player.inventory, *world.signals, *sorted(world.doors), heights

    def is_busy(world):
        sliding = any(door.opening and door.slid < 26 for door in world.doors.values())
        return sliding or not all(floor.is_at_rest for floor in world.floors.values())

    def copy_of(world):
        return copy.deepcopy(world, {id(each): each for each in shared})

    level = start.level
    shared = (
        level,
        level.collision,
        level.player,
        *level.legend.values(),
        start.terrain.relief and start.terrain.relief._numbers,
    )
    worlds, waiting, seen = (
        {settled(start): start},
        [(settled(start), *start.player.home[:2])],
        set(),
    )
    spares = {}
    for state, x, y in waiting:
        world = spares.pop(state, None) or copy_of(worlds[state])
        for angle in range(0, 36000, 4500):
            for command, ticks in ((Command(forward=1), 6), (Command(interact=True), 1)):
                world.bodies.put(world.player, x, y)
                for platform, floor in world.floors.items():
                    floor.empty_for = 0
                    floor.occupied = (
                        world.terrain.relief.sector(level.collision.index(x, y)).platform
                        == platform
                    )
                world.player.angle, world.player.last_command = angle, IDLE
                for _ in range(ticks):
                    tick(world, {world.player: command})
                while is_busy(world):
                    tick(world, {})
                if world.exit:
                    return True
                after, at = settled(world), (world.player.x, world.player.y)
                if (key := (after, int(3 * at[0]), int(3 * at[1]))) not in seen:
                    seen.add(key)
                    waiting.append((after, *at))
                worlds.setdefault(after, world)
                if after != state:
                    world = copy_of(worlds[state])
        spares[state] = world
    return False


@pytest.mark.parametrize("seed", range(24))
def test_it_agrees_with_a_search_of_the_real_moves(shop, seed):
    lines = *zones(a=0.25, t=1, l=0, m=1), "ZONE_l_FLOOR_TO 1", "ZONE_m_FLOOR_TO 0"
    lines += (
        "ZONE_m_AWAITS go",
        "D_AWAITS go",
        "K_TYPE DOOR",
        "K_KEY k",
        "k_TYPE ITEM",
        "X_TYPE ELEVATOR",
    )
    report = shop.check(
        random_map(seed), *SWITCH, *lines, "b_TYPE BILLBOARD", allow=["unreachable"]
    )
    is_warned = "unwinnable" in report.totals
    assert can_be_won(shop.world_of(report)) != is_warned, random_map(seed)


@pytest.mark.parametrize(("ledge", "is_in_reach"), [(0.4, True), (1, False)])
def test_an_exit_is_worked_over_a_low_ledge_but_not_through_a_high_one(shop, ledge, is_in_reach):
    map = "11111\n100X1\n1E011\n11111\nZONES\n\n.ha\n.hh", CAST, *zones(a=ledge)
    game = shop.game(*map, at=(2.4, 2.3, 50))
    assert game.run("1 interact").state()["finished"] == is_in_reach
    assert shop.rules(*map) == ["unwinnable"] * (not is_in_reach)


def test_zones_that_differ_only_in_looks_are_one_place(shop):
    grid = "111111\n1E000X\n100001\n111111\nZONES\n\n.a.a\n..a.a"
    level = shop.check(grid, CAST, "ZONE_a_F 9,9,9").level
    nothing = level.solid_props("easy")
    assert len(Places(level, nothing, apart=nothing).all[1:]) == 1
