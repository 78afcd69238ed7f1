"""Marks the noise in a file, and decides which of it `--fix` may remove."""

from collections.abc import Iterator
from functools import lru_cache

from commentree.checking.detector import Mark
from commentree.checking.findings import CommentSet
from commentree.checking.lanes.commented_out_code import fragments
from commentree.checking.lanes.commented_out_code.finding import dead_lines
from commentree.checking.lanes.noise import judging, places, sets
from commentree.checking.lanes.noise.judging import NoisyComments
from commentree.checking.lanes.noise.kinds import WORDING, Noise
from commentree.checking.parsed import ParsedFile, ParsedUnit
from commentree.checking.surroundings import lines_of
from commentree.syntax.comments.comment import Comment

_MOST_WORDS_IN_TEST = 6
_MOST_LINES_HEADED = 10


def _only_restates(unit: ParsedUnit, noise: Noise) -> bool:
    is_sure = noise == Noise("restatement", is_sure=True)
    return is_sure and len(unit.comments) == 1 and places.is_program(unit.language)


def _message(unit: ParsedUnit, noisy: NoisyComments) -> str:
    if noisy.noise.is_placeholder:
        return "The comment stands in for code. Check that none is missing."
    if _only_restates(unit, noisy.noise):
        code = unit.around.line(unit.first.row) or unit.line_below
        return f"The comment says no more than its code: `{code}`"
    does, advice = WORDING[noisy.noise.kind]
    what = "The comment" if noisy.comments == unit.comments else "A line of the comment"
    return f"{what} {does}. {advice}"


def _may_help(file: ParsedFile, comments: list[Comment]) -> bool:
    """Whether words have a use here: on a declaration, over a long passage, or as a test's aim."""
    first, around = comments[0], file.around
    if first.owner and (first.owner.role == "type" or places.is_on_definition(first)):
        return True
    if around.line(comments[-1].end_row + 1).startswith("export "):
        return True
    passage = "" if first.code_before else "\n".join(around.statements_below(comments[-1]))
    if passage.count("\n") >= _MOST_LINES_HEADED:
        return True
    return len(first.body.split()) > _MOST_WORDS_IN_TEST and around.has_tests


class _FileNoise:
    """The noise in one file. Each unit is judged once, and only when it is asked about."""

    def __init__(self, file: ParsedFile) -> None:
        self._file = file
        self._found: dict[int, NoisyComments | None] = {}

    def of(self, unit: ParsedUnit) -> NoisyComments | None:
        """Commented-out code is no noise."""
        if unit.index not in self._found:
            noisy = None if any(c.protected for c in unit.comments) else judging.find(unit)
            is_code = noisy and fragments.is_known(unit.language) and dead_lines(unit)
            self._found[unit.index] = None if is_code else noisy
        return self._found[unit.index]

    def _could_go_alone(self, unit: ParsedUnit) -> bool:
        file, noisy = self._file, self.of(unit)
        if not (noisy and noisy.noise.is_sure) or file.around.must_stay(noisy.comments[0]):
            return False
        return noisy.noise.kind in ("banner", "edit", "chat") or not _may_help(file, noisy.comments)

    def _could_go_whole(self, unit: ParsedUnit) -> bool:
        noisy = self.of(unit)
        return noisy is not None and noisy.comments == unit.comments and self._could_go_alone(unit)

    def _removable(self, units: list[ParsedUnit]) -> dict[int, CommentSet | None]:
        """Of some units, those whose noise may go, each with the set that must go with it.

        Other units are judged only as far as these sets reach.
        """
        file = self._file
        candidates = {unit.index for unit in units if self._could_go_alone(unit)}
        if any(sets.touches_another_definition(file, index) for index in candidates):
            candidates = {unit.index for unit in file.units if self._could_go_alone(unit)}
        removable: dict[int, CommentSet | None] = dict.fromkeys(candidates)
        symbols = {file.groups[index][0].symbol for index in candidates}
        for members in sets.of_file(file, candidates) if candidates else ():
            if candidates.isdisjoint(members):
                continue
            stays = [i for i in members if not self._could_go_whole(file.all_units[i])]
            # `sets` saw all the links of the definitions that hold candidates, but maybe no more.
            unsure = set(members).difference(candidates, stays)
            if any(not stays or file.groups[i][0].symbol not in symbols for i in unsure):
                return self._removable([file.all_units[i] for i in candidates | unsure])
            for index in members:
                if stays:
                    removable.pop(index, None)
                else:
                    removable[index] = CommentSet(members[0], len(members))
        return removable

    def marks(self, units: list[ParsedUnit], only_restating: bool) -> Iterator[Mark]:
        """The marks of sure restatements, or else those of all other noise."""
        removable = self._removable(units)
        for unit in units:
            noisy = self.of(unit)
            if noisy and _only_restates(unit, noisy.noise) == only_restating:
                noise, comments = noisy
                does, _ = WORDING[noise.kind]
                yield Mark(
                    unit.index,
                    f"the comment {does}",
                    _message(unit, noisy),
                    {"kind": "placeholder" if noise.is_placeholder else noise.kind},
                    removable_lines=lines_of(comments) if unit.index in removable else (),
                    part_of=removable.get(unit.index),
                )


_noise_in = lru_cache(maxsize=1)(_FileNoise)  # Two lanes ask about each file, one after the other.


def restatements(file: ParsedFile, units: list[ParsedUnit]) -> Iterator[Mark]:
    """A mark for each comment that surely says no more than its one statement."""
    return _noise_in(file).marks(list(filter(judging.may_only_restate, units)), only_restating=True)


def other_noise(file: ParsedFile, units: list[ParsedUnit]) -> Iterator[Mark]:
    """A mark for each unit with noise that `restatements` leaves."""
    return _noise_in(file).marks(units, only_restating=False)
