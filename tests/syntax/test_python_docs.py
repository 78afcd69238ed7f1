"""A docstring is protected where a `__doc__` may read it, and only there."""

import pytest

from commentree.syntax.analysis import analyse
from commentree.syntax.languages import catalog

SOURCE = '''\
"""module"""
from other import Imported


def run():
    """run"""
    {in_function}


class Job:
    """Job"""

    def start(self):
        """start"""
        {in_method}

    {in_class}


{at_top}
'''
ALL = "module run Job start"


@pytest.mark.parametrize(
    ("place", "code", "protected"),
    [
        ("in_function", "parse(description=__doc__)", "module"),
        ("in_method", 'print(f"{__doc__}")', "module"),
        ("in_class", "help = dict(\n        text=__doc__)", "module Job"),
        ("at_top", "__doc__ += 'more'", "module"),
        ("at_top", "print(run.__doc__)", "run"),
        ("at_top", "print(Job.start.__doc__, Job().start.__doc__)", "start"),
        ("in_method", "print(self.__doc__, self.__class__.__doc__)", "Job"),
        ("at_top", "Job.__doc__ = run.__doc__", "run"),
        ("at_top", "print(Imported.__doc__, Imported.stop.__doc__)", ""),
        ("at_top", "x = 1  # Nothing reads a __doc__, or calls getdoc.", ""),
        ("at_top", "print(handler.__doc__)", ALL),
        ("at_top", "print(handlers[0].__doc__)", ALL),
        ("at_top", "print(Imported().job.__doc__)", ALL),
        ("at_top", "for run in jobs: print(run.__doc__)", ALL),
        ("at_top", "def show(a, run): print(run.__doc__)", ALL),
        ("at_top", "print(getattr(run, '__doc__'))", ALL),
        ("at_top", "print(inspect.getdoc(Job))", ALL),
    ],
)
def test_only_a_docstring_that_may_be_read_is_protected(place, code, protected):
    places = dict.fromkeys(["in_function", "in_method", "in_class", "at_top"], "pass")
    source = SOURCE.format_map(places | {place: code})
    comments = analyse(source.encode(), catalog.load("python")).comments
    assert " ".join(comment.body for comment in comments if comment.protected) == protected
