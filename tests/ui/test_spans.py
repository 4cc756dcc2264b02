"""Wrapping and clipping keep each piece's style and action."""

from hypothesis import given
from hypothesis import strategies as st

from tracker.ui.widgets import spans
from tracker.ui.widgets.spans import Span

LINES = st.lists(st.builds(Span, st.text("ab [/]漢", max_size=12), st.sampled_from(["", "bold"])))


def letters(lines):
    return [(c, span.style) for line in lines for span in line for c in span.text if c != " "]


@given(LINES, st.integers(2, 20))
def test_wrapping_loses_no_letter_and_fits(line, width):
    wrapped = spans.wrap(line, width)
    assert letters(wrapped) == letters([line])
    assert all(spans.width_of(each) <= width for each in wrapped)


def test_glue_holds_an_amount_to_its_unit():
    _, second = spans.wrap([Span(f"takes 3{spans.GLUE}Wounds", "bold", print)], 10)
    assert second == [Span(f"3{spans.GLUE}Wounds", "bold", print)]


def test_a_clipped_line_ends_in_an_ellipsis():
    line = [Span("abc", "bold"), Span("defg", "", print)]
    assert spans.clipped(line, 5) == [line[0], Span("d…", "", print)]
    assert spans.clipped(line, 7) == line
