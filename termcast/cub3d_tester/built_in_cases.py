"""The built-in cases. Each is the plain map with one thing changed.

Names have only small letters and underscores, since some programs refuse anything else in a path.
"""

from termcast.cub3d_tester.case_kinds import Case, Kind

_NO, _SO, _WE, _EA = "NO $north\n", "SO $south\n", "WE $west\n", "EA $east\n"
_F, _C = "F 220,100,0\n", "C 40,90,160\n"
_HEADER = f"{_NO}{_SO}{_WE}{_EA}\n{_F}{_C}\n"
_GRID = "111111\n100001\n100N01\n100001\n111111\n"
_PLAIN = _HEADER + _GRID

# What a case is about and its text, by its name.
_Table = dict[str, tuple[str, str]]


def _changed(old: str, new: str) -> str:
    return _PLAIN.replace(old, new)


def _grid(*rows: str) -> str:
    return _HEADER + "".join(f"{row}\n" for row in rows)


def _room(width: int, height: int) -> str:
    floor = f"1{'0' * (width - 2)}1"
    return _grid("1" * width, *[floor] * (height - 3), f"1N{floor[2:]}", "1" * width)


def _floor(colour: str) -> tuple[str, str]:
    return f"`F {colour}`", _changed(_F, f"F {colour}\n")


def _added(line: str) -> tuple[str, str]:
    return f"a line `{line}`", _changed(_F, f"{line}\n{_F}")


def _symbol(symbol: str) -> tuple[str, str]:
    return f"`{symbol}` in the grid", _changed("100N01", f"1{symbol}0N01")


_GOOD_HEADERS: _Table = {
    "plain": ("the plain map", _PLAIN),
    "colours_first": ("F and C before the textures", f"{_F}{_C}\n{_NO}{_SO}{_WE}{_EA}\n{_GRID}"),
    "mixed_order": ("the elements shuffled", f"{_EA}{_C}{_SO}{_F}{_WE}{_NO}\n{_GRID}"),
    "no_empty_lines": ("no empty line anywhere", _changed("\n\n", "\n")),
    "many_empty_lines": ("empty lines between all elements", _HEADER.replace("\n", "\n\n") + _GRID),
    "spaces_before_path": ("several spaces after NO", _changed("NO ", "NO    ")),
    "spaces_before_colour": ("several spaces after F", _changed("F ", "F    ")),
}
_GOOD_COLOURS: _Table = {"black": _floor("0,0,0"), "white": _floor("255,255,255")}
_GOOD_GRIDS: _Table = {
    "facing_south": ("the player faces S", _changed("N01", "S01")),
    "facing_east": ("the player faces E", _changed("N01", "E01")),
    "facing_west": ("the player faces W", _changed("N01", "W01")),
    "one_cell": ("a room of one cell", _grid("111", "1N1", "111")),
    "player_in_corner": ("the player in a corner", _grid("11111", "10001", "100N1", "11111")),
    "wide": ("a room 100 cells wide", _room(100, 5)),
    "tall": ("a room 100 cells long", _room(5, 100)),
    "pillar": ("a pillar", _grid("1111111", "1000001", "1001001", "10000N1", "1111111")),
    "longer_rows": ("longer rows below", _grid("1111", "1001", "1N01111", "1000001", "1111111")),
    "shorter_rows": ("shorter rows below", _grid("1111111", "1000001", "1N01111", "1001", "1111")),
    "indented": ("spaces before rows", _grid("  1111", "  1001", "111001", "10N001", "111111")),
    "notch": ("spaces within rows", _grid("111 111", "101 101", "1011101", "100N001", "1111111")),
}

_MISSING_KEYS: _Table = {
    "no_north": ("no NO line", _changed(_NO, "")),
    "no_east": ("no EA line", _changed(_EA, "")),
    "no_floor": ("no F line", _changed(_F, "")),
    "no_ceiling": ("no C line", _changed(_C, "")),
    "no_header": ("a grid and nothing else", _GRID),
}
_REPEATED_KEYS: _Table = {
    "north_twice": ("NO twice in a row", _changed(_NO, f"{_NO}NO $south\n")),
    "north_again": ("NO again, after all six", _changed(_C, _C + _NO)),
    "floor_twice": ("F twice in a row", _changed(_F, f"{_F}F 1,2,3\n")),
    "black_then_floor": ("F twice, the first time black", _changed(_F, f"F 0,0,0\n{_F}")),
    "ceiling_again": ("C again, after all six", _changed(_C, f"{_C}C 1,2,3\n")),
}
_UNKNOWN_KEYS: _Table = {
    "unknown_key": _added("XY 12"),
    "stray_words": _added("hello world"),
    "stray_last_line": ("words after all six elements", _changed(_C, f"{_C}hello world\n")),
    "long_texture_key": ("`NOO` for `NO`", _changed("NO ", "NOO ")),
    "long_colour_key": ("`FF` for `F`", _changed("F ", "FF ")),
    "small_key": ("`no` for `NO`", _changed("NO ", "no ")),
}
_TEXTURES: _Table = {
    "absent_texture": ("NO names no file", _changed("$north", "$absent")),
    "absent_last_texture": ("EA names no file", _changed("$east", "$absent")),
    "folder_texture": ("NO names a folder", _changed("$north", "$folder")),
    "empty_texture": ("NO names an empty file", _changed("$north", "$empty")),
    "text_texture": ("NO names a file that is not an image", _changed("$north", "$words")),
    "no_path": ("NO with no path", _changed(_NO, "NO\n")),
    "two_paths": ("NO with two paths", _changed("$north", "$north $south")),
}
_COLOUR_FORMS: _Table = {
    "no_colour": ("F with no colour", _changed(_F, "F\n")),
    "two_numbers": _floor("220,100"),
    "four_numbers": _floor("220,100,0,5"),
    "missing_blue": _floor("220,100,"),
    "missing_green": _floor("220,,0"),
    "double_comma": _floor("220,,100,0"),
    "leading_comma": _floor(",220,100,0"),
    "trailing_comma": _floor("220,100,0,"),
    "no_commas": _floor("220 100 0"),
    "space_in_number": _floor("220,1 0,0"),
    "letters": _floor("red,100,0"),
    "letter_after_number": _floor("220,10x,0"),
    "fraction": _floor("220,1.5,0"),
    "lone_minus": _floor("220,-,0"),
    "word_after_colour": _floor("220,100,0 x"),
}
_COLOUR_RANGES: _Table = {
    "red_too_high": _floor("256,100,0"),
    "blue_too_high": ("`C 40,90,256`", _changed("160", "256")),
    "negative": _floor("220,-1,0"),
    "int_overflow": _floor(f"{2**32 + 1},100,0"),
    "long_overflow": _floor(f"{2**64 + 1},100,0"),
}
_GRID_PLACES: _Table = {
    "empty_file": ("an empty file", ""),
    "no_grid": ("a header and nothing else", _HEADER.removesuffix("\n")),
    "empty_lines_for_grid": ("a header, and then empty lines", f"{_HEADER}\n\n"),
    "colour_after_grid": ("C below the grid", f"{_changed(_C, '')}\n{_C}"),
    "texture_after_grid": ("EA right below the grid", _changed(_EA, "") + _EA),
    "words_after_grid": ("words below the grid", f"{_PLAIN}\n# the end\n"),
}
_SPLIT_GRIDS: _Table = {
    "empty_line_in_room": ("an empty line across the room", _changed("100N01\n", "100N01\n\n")),
    "empty_line_in_wall": ("an empty line, and one more row of wall", f"{_PLAIN}\n111111\n"),
    "second_grid": ("a second room, after an empty line", f"{_PLAIN}\n111\n101\n111\n"),
}
_SYMBOLS: _Table = {
    "question_mark": _symbol("?"),
    "capital_letter": _symbol("Y"),
    "symbol_outside": ("`?` outside the walls", _changed("100N01", "100N01 ?")),
}
_SPAWNS: _Table = {
    "no_player": ("no player", _changed("N01", "001")),
    "only_walls": ("a grid of one row", _grid("111111")),
    "two_players": ("N and S in one row", _changed("100N01", "1S0N01")),
    "same_player_twice": ("N in two rows", _grid("11111", "1N001", "100N1", "11111")),
}
_LEAKS: _Table = {
    "gap_in_top": ("floor in the top wall", _grid("11011", "10001", "10N01", "11111")),
    "gap_in_bottom": ("floor in the bottom wall", _grid("11111", "10N01", "10001", "11011")),
    "gap_in_left": ("floor in the left wall", _grid("11111", "00001", "10N01", "11111")),
    "gap_in_right": ("floor in the right wall", _grid("11111", "10000", "10N01", "11111")),
    "space_in_top": ("a space in the top wall", _grid("11 11", "10001", "10N01", "11111")),
    "space_in_left": ("a space in the left wall", _grid("11111", " 0001", "10N01", "11111")),
    "short_top": ("floor past the row above", _grid("1111", "100001", "10N001", "111111")),
    "short_bottom": ("floor past the row below", _grid("111111", "10N001", "100001", "1111")),
    "short_middle": ("a row that ends in floor", _grid("11111", "10N01", "1000", "11111")),
    "player_in_top": ("the player in the top wall", _grid("11N11", "10001", "10001", "11111")),
    "player_in_right": ("the player in the right wall", _grid("11111", "1000N", "10001", "11111")),
    "gap_behind_wall": (
        "a gap in a second room",
        _grid("1111111", "10N0100", "1000101", "1111111"),
    ),
}

_OPEN: _Table = {
    "crlf": ("lines that end in CRLF", _changed("\n", "\r\n")),
    "bom": ("a byte order mark", f"\ufeff{_PLAIN}"),
    "no_final_newline": ("no newline at the end", _PLAIN.removesuffix("\n")),
    "final_empty_lines": ("empty lines after the grid", f"{_PLAIN}\n\n"),
    "first_line_empty": ("an empty first line", f"\n{_PLAIN}"),
    "line_of_spaces": ("a line of spaces in the header", _changed(_F, f"   \n{_F}")),
    "indented_key": ("spaces before a key", _changed(_F, f"  {_F}")),
    "trailing_spaces": ("spaces after a path", _changed("$north", "$north  ")),
    "tab_after_key": ("a tab after a key", _changed("NO ", "NO\t")),
    "tab_in_grid": ("tabs before the rows", _grid("\t111", "\t1N1", "\t111")),
    "no_space_after_key": ("no space after F", _changed("F ", "F")),
    "plus_sign": _floor("+90,100,0"),
    "leading_zeros": _floor("220,0100,0"),
    "spaces_in_colour": _floor("220, 100, 0"),
    "sealed_room": ("a sealed room", _grid("111111", "1N0101", "100101", "111111")),
    "no_corners": ("walls with no corners", _grid(" 111", "10001", "10N01", " 111")),
    "space_in_room": ("a space in the room", _grid("11111", "10001", "10 01", "10N01", "11111")),
    "huge": ("a room of 500 by 500", _room(500, 500)),
    "one_texture": ("one texture for two walls", _changed("$south", "$north")),
    "small_texture": ("one texture of 16 by 16", _changed("$north", "$small")),
    "large_texture": ("one texture of 300 by 300", _changed("$north", "$large")),
    "oblong_texture": ("one texture of 100 by 30", _changed("$north", "$oblong")),
}

_TABLES = {
    Kind.GOOD_HEADER: _GOOD_HEADERS,
    Kind.GOOD_COLOUR: _GOOD_COLOURS,
    Kind.GOOD_GRID: _GOOD_GRIDS,
    Kind.MISSING_KEY: _MISSING_KEYS,
    Kind.REPEATED_KEY: _REPEATED_KEYS,
    Kind.UNKNOWN_KEY: _UNKNOWN_KEYS,
    Kind.TEXTURE: _TEXTURES,
    Kind.COLOUR_FORM: _COLOUR_FORMS,
    Kind.COLOUR_RANGE: _COLOUR_RANGES,
    Kind.GRID_PLACE: _GRID_PLACES,
    Kind.SPLIT_GRID: _SPLIT_GRIDS,
    Kind.SYMBOL: _SYMBOLS,
    Kind.SPAWN: _SPAWNS,
    Kind.LEAK: _LEAKS,
    Kind.OPEN: _OPEN,
}
_FILES = (
    Case("wrong_suffix", Kind.FILE, "a name that ends in .txt", _PLAIN, ".txt"),
    Case("longer_suffix", Kind.FILE, "a name that ends in .cube", _PLAIN, ".cube"),
    Case("inner_suffix", Kind.FILE, "a name that ends in .cub.txt", _PLAIN, ".cub.txt"),
    Case("no_dot", Kind.FILE, "a name that ends in cub, with no dot", _PLAIN, "_cub"),
    Case("absent_file", Kind.FILE, "a file that does not exist", None),
    Case("folder_for_file", Kind.FILE, "a folder named like a map", None, ".cub/"),
)

CASES = {
    name: Case(name, kind, about, text)
    for kind, table in _TABLES.items()
    for name, (about, text) in table.items()
} | {case.name: case for case in _FILES}

PLAIN = CASES["plain"]
# Every program refuses this one, whatever its bugs, so it shows how long a refusal takes. Its grid
# is good, since some programs check the grid at once, and the header only when their art is loaded.
HOPELESS = Case(
    "hopeless",
    Kind.UNKNOWN_KEY,
    "a header that is full of mistakes",
    f"XY 12\nNO $absent\n{_SO}{_SO}{_EA}\nF 999,100,0\n{_C}\n{_GRID}",
)
# These show the checks that programs tend to make last, even after they open their window.
LATE_CHECKS = CASES["absent_texture"], CASES["gap_in_top"]
