"""The declaration of `signature-mismatch`."""

from commentree.checking.lane import Example, Lane

LANE = Lane(
    name="signature-mismatch",
    text="""\
Documentation of a parameter or a field that the definition lacks.

The lane reads Sphinx, Google, NumPy, JSDoc, Javadoc, KDoc, PHPDoc, YARD, Doxygen, kernel-doc, C#'s
XML, Swift's markup and Rust's `# Arguments`. In Go and kernel-doc it also warns of a comment that
opens with another name than its definition's. A parameter with no documentation is left alone,
and so is a definition that takes arguments without naming them.""",
    detector=f"{__name__}.detector",
    tier="derived",
    default_in=("check", "audit"),
    needs=("finished change", "protected"),
    blame="new",
    excuses_loss=True,
    invalid=(
        Example(
            "java",
            """\
class Client {
    /** @param timeout how long to wait */
    void connect(int millis) {}
}
""",
        ),
    ),
    valid=(
        Example(
            "python",
            '''\
def connect(host, **options):
    """:param timeout: how long to wait"""
''',
        ),
    ),
)
