"""The built-in cases, held against the validator."""

from pathlib import Path

import pytest

from termcast.cub3d_tester.built_in_cases import CASES, HOPELESS
from termcast.cub3d_tester.case_kinds import Expected, Kind
from termcast.cub3d_tester.case_writer import Conventions
from termcast.cub3d_tester.own_maps import classify, judge


@pytest.fixture(
    params=[
        {},
        {"dotted_textures": True, "texture_suffix": ".png", "final_newline": False},
    ],
    ids=["usual", "with-habits"],
)
def reports(request, tmp_path):
    conventions = Conventions(Path("cub3D"), tmp_path, tmp_path, **request.param)
    return {case: judge(conventions.write(case).path, tmp_path) for case in CASES.values()}


def test_the_judge_agrees_with_every_case(reports):
    closed = {case: report for case, report in reports.items() if case.kind is not Kind.OPEN}
    verdicts = {case.name: report.valid for case, report in closed.items()}
    assert verdicts == {case.name: case.kind.expected is Expected.ACCEPTED for case in closed}
    assert [case.name for case, report in closed.items() if report.valid and report.totals] == []


def test_each_bad_case_has_exactly_one_mistake(reports):
    bad = {case: r for case, r in reports.items() if case.kind.expected is Expected.REJECTED}
    counts = {case.name: len(report.diagnostics) for case, report in bad.items()}
    # Emptiness is one mistake, which the judge reports of the header and of the grid.
    assert {name: count for name, count in counts.items() if count != 1} == {"empty_file": 2}


def test_each_mistake_is_of_the_kind_that_its_case_claims(reports):
    elsewhere = {
        case.name
        for case, report in reports.items()
        if case.kind.expected is Expected.REJECTED and classify(report)[0] is not case.kind
    }
    ranges = {case.name for case in reports if case.kind is Kind.COLOUR_RANGE}  # one rule has both
    unreadable = {"absent_file", "folder_for_file", "empty_file", "empty_texture", "text_texture"}
    assert elsewhere == ranges | unreadable | {"no_colour"}


def test_no_two_cases_are_alike():
    texts = [(case.text, case.suffix) for case in (*CASES.values(), HOPELESS)]
    assert len(set(texts)) == len(texts) > 100
