"""What holds for every report that brings its own references, in every dialect."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from own_reports import SPELLINGS, misled, own_reports

from citations import render
from citations.api import finish_markdown
from citations.parsing.positions import InputText
from citations.settings import Settings

# In one file, a number that has lost its entry rightly means the only other list that has it.
edited_reports = own_reports(is_edited=True, most_parts=2) | own_reports(is_edited=True, may_lose_entry=True)
few_examples = settings(max_examples=settings.default.max_examples // 6)


@pytest.mark.parametrize("dialect", SPELLINGS)
@few_examples
@given(st.data())
def test_a_tidy_report_is_delivered_with_every_source_that_it_cites(dialect, data):
    report = data.draw(own_reports([dialect]))
    result = render(report.text)
    assert result.verdict != "block"
    assert dialect in result.dialects
    assert {citation.url for citation in result.citations} >= set().union(*report.meant.values())
    assert not misled(report, result.markdown)


@given(edited_reports)
def test_every_number_leads_to_the_source_that_it_meant_or_delivery_is_blocked(report):
    result = render(report.text)
    assert result.verdict == "block" or not misled(report, result.markdown)


@given(own_reports(is_edited=True, may_lose_entry=True, most_parts=2))
def test_so_it_is_in_a_report_of_chapters(report):
    chapters = [InputText(text, f"{position}.md") for position, text in enumerate(report.chapters)]
    result = finish_markdown(chapters, Settings(None, {}))
    assert result.verdict == "block" or not misled(report, result.markdown)


@given(edited_reports, st.booleans())
def test_a_second_run_changes_nothing(report, drop_unresolved):
    first = render(report.text, drop_unresolved=drop_unresolved)
    if first.verdict != "block":
        second = render(first.markdown, drop_unresolved=drop_unresolved)
        assert second.markdown == first.markdown
        assert second.verdict != "block"
