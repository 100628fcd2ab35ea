"""The public interface only grows."""

from interface import PINNED, public_interface


def test_all_that_is_pinned_is_still_there_and_all_that_is_there_is_pinned():
    pinned, present = set(PINNED.read_text(encoding="utf-8").splitlines()), public_interface()
    assert sorted(pinned - present) == [], "users' programs rely on these"
    assert sorted(present - pinned) == [], "if these are meant to be public for good, run: make tables"
