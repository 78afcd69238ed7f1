"""What `signature-mismatch` finds, and what it leaves alone."""

import pytest

from tests.checking.test_lanes import marks


def python(header, doc):
    return f'{header}\n    """Connect.\n\n    {doc}\n    """\n    return 1\n'


DOCUMENTED = [
    ("python", python("def f(host, port=wait):", ":param host: a\n    :param int NAME: b")),
    ("python", python("async def f(port):", "Args:\n        NAME (int): a\n            wait: b")),
    ("python", python("def f(port):", "Parameters\n    ----------\n    NAME : int\n        A b.\n\n"
                      "    Returns\n    -------\n    size : int")),
    ("python", 'def f(port):\n    """Args:\n      NAME: a\n\n    Returns:\n      b: c"""\n    g()'),
    ("python", 'class A:\n    """:param NAME: a"""\n    def __init__(self, port): ...\n'),
    ("javascript", "/** @param {{a: number}} [NAME=1] - a */\nexport function f(port) {}"),
    ("javascript", "/**\n * @param NAME a\n * @param NAME.b c\n */\nconst f = (port) => 1;"),
    ("typescript", "class A {\n/** @param NAME - a */\nf<T>(port: Map<T, T>, g: () => T) {} }"),
    ("typescript", "interface A {\n/** @param NAME a */\nf(port: number): void; }"),
    ("java", "class A {\n/** @param <T> a\n * @param NAME b */\n@B(1) <T> void f(T... port) {} }"),
    ("java", "/** @param NAME a */\nrecord A(int port) {}"),
    ("c", "/** \\param[in] NAME a */\nint f(const char *port);"),
    ("c", "/**\n * f() - connect\n * @NAME: a\n *\n * Return: b\n */\nint f(int port) { g(); }"),
    ("cpp", "/// @param NAME a\nint A::f(std::map<int, int> &port, int b = 1) const { g(); }"),
    ("csharp", 'class A {\n/// <param name="NAME">a</param>\n[B] void F(ref int port) {} }'),
    ("php", "<?php\n/** @param int $NAME a */\nfunction f(int $port) {}"),
    ("kotlin", "/** @param NAME a */\nfun f(port: Int) {}"),
    *(("php", f"<?php\n/**\n * Stores.\n *\n * @param {kind}$NAME a\n */\nfunction f($port) {{}}")
      for kind in ("", "iterable<string, int> ", "list<array{id: int}> ", "int | null ", "int &",
                   "array{\n *   id: int,\n *   a?: array<int, A>\n * } ", "A & B ...",
                   "callable(int $a, B $b): void ", "\\Closure(A): (int|null)  ", "'a'|'b' ",
                   "($a is int ? A : B) ", "int<0, max>|null &...", "array<int, A> ")),
    ("kotlin", "/** @param[NAME] how long */\nfun f(port: Int) {}"),
    ("kotlin", "/**\n * @param[out] stream to fill\n * @param [NAME] a */\nfun f(out: A, port: B)"),
    ("ruby", "# @param [Array<String>, nil] NAME a\ndef f(port = {})\n  g(wait)\nend\n"),
    ("ruby", "# @param NAME [Hash{A => B}] a\n# @param block b\ndef self.f?(a, port: 1)\nend\n"),
    ("ruby", "# @param NAME a\ndef f a,\n  port\n  g(wait)\nend\n"),
    ("ruby", "# @param NAME a\nclass A < B\n  def initialize(port)\n  end\nend\n"),
    ("rust", "/// # Arguments\n///\n/// * `NAME` - a\npub fn f<'a>(port: &'a u8) {}"),
]  # fmt: skip


@pytest.mark.parametrize(("language", "source"), DOCUMENTED)
def test_a_documented_parameter_must_exist(language, source):
    (mark,) = marks("signature-mismatch", language, source.replace("NAME", "wait"))
    assert "wait" in mark.claim
    assert marks("signature-mismatch", language, source.replace("NAME", "port")) == []


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("python", python("def f(**options):", ":param wait: a")),
        ("python", python("@option('--wait')\ndef f():", ":param wait: a")),
        ("python", 'class A(B):\n    """:param wait: a"""\n    size = 1\n'),
        ("python", python("def f():", "Reads such fields::\n\n        :param wait: a")),
        ("python", python("def f():", "Parameters\n    ---\n    %(rest)s\n\n    size_ : int")),
        ("javascript", "/** @param {number}\n *     The port */\nfunction f(port) {}"),
        ("python", python("def f(kw):", ":param wait: a")),
        ("python", python("@property\ndef f(a):", ":param b: c") + "@f.setter\ndef f(a, b): ..."),
        ("javascript", "/** @param wait a */\nfunction f(options) { g(options.wait); }"),
        ("javascript", "/** @param {T} [optional] a.wait */\nfunction f(a) {}"),
        ("javascript", "/** @param options a */\nfunction f({ wait }) {}"),
        ("javascript", "/** @param wait a */\nfunction f() { return arguments[0]; }"),
        ("javascript", "/** @callback G\n * @param wait a */\nfunction f(g) {}"),
        ("javascript", "/** @param {number} The port */\nfunction f(port) {}"),
        ("javascript", "/** @param array items a */\nfunction f(items) {}"),
        ("python", 'class A:\n  """:param SIZE: a"""\n  SIZE = 1\n  def __init__(self): ...\n'),
        ("javascript", "/** @param row a\n * @param column b */\nfunction f(A, g) {}"),
        ("javascript", "/** @param {D} document that casts */\nfunction f(doc) {}"),
        ("javascript", "/** @param port a */\nconst f = port => g(1);"),
        ("typescript", "/** @param wait a */\nfunction f(): void;\nfunction f(wait?: 1) {}"),
        (
            "c",
            "/** @param a b */\nAPI\nint f(int a, ...)\n#if G\n__attribute__((g(p, 2)))\n#endif\n;",
        ),
        ("c", "/** @param wait a */\nint f(int, char *);"),
        ("php", "<?php\n/** @param array<int, A> The rows, as in $b */\nfunction f($a) {}"),
        ("ruby", "# @param wait a\ndef f(a, **)\nend\n"),
        ("ruby", "# @overload f(wait)\n#   @param wait a\ndef f(a)\nend\n"),
        ("ruby", "# @param wait a\nclass A < B\nend\n"),
        ("csharp", '/// <typeparam name="T"/>\nclass A\n<T> {\nrecord B(int C);\n}'),
        ("cpp", "/// @param wait a\nint f(level, int port) { return 1; }"),
        ("cpp", "/// @param [IN] a b\n/// @param [in] ...\nint f(int a);"),
        ("cpp", "class A {\n/// @param a b\nNO_DISCARD NEEDS_LOCK(lock)\nint f(int a);\n};"),
        ("c", "/** @param wait a */\nint f(int port, int /* wait */) { g(); }"),
        ("c", "/**\n * struct a - b\n * @size: c\n */\nstruct a { int size; };"),
        ("go", "package p\n// Open opens it.\nfunc Open() {}\n"),
        ("go", "package p\n// OpenFile must not leak.\nfunc TestLeak() {}\n"),
        ("typescript", "/** @param a b */\nfunction f<T extends (A | B)>(a: T) {}"),
        ("go", "package p\n// This opens it.\nfunc Open() {}\n"),
        ("go", "package p\n// HTTP requests go here.\nfunc Open() {}\n"),
        ("go", "package p\n// Close and Open are twins.\nfunc Open() {}\nfunc Close() {}\n"),
    ],
)
def test_a_signature_that_may_take_the_name_is_left_alone(language, source):
    assert marks("signature-mismatch", language, source) == []


@pytest.mark.parametrize("name", ["OpenFile", "Close", "Dial", "openFile"])
def test_a_go_comment_opens_with_its_own_name(name):
    source = f"package p\n// {name} opens it.\nfunc (f *F) Open() {{}}\nfunc Close() {{}}\n"
    assert [mark.claim for mark in marks("signature-mismatch", "go", source)] == [
        f"opens with {name}"
    ]


@pytest.mark.parametrize(
    ("language", "source", "right", "wrong"),
    [
        ("java", "/**\n * Holds.\n *\n * @param NAME a\n */\nclass A { A(int n) {} }", "n", "size"),
        ("java", "/**\n * @param <NAME> a\n */\nclass A<T> extends B {}\n", "T", "K"),
        ("java", "/**\n * @param <NAME> a\n */\nrecord A<T>(int n) {}\n", "T", "K"),
        ("kotlin", "/**\n * @param NAME a\n */\nclass A(val length: Int)\n", "length", "size"),
        ("csharp", '/// <param name="NAME">a</param>\nrecord A(int Length);\n', "Length", "size"),
        ("csharp", '/// <param name="NAME"/>\nrecord A([B("c")] int N) : D(N);', "N", "Size"),
        ("csharp", '/// <param name="NAME"/>\nrecord struct A<T>(T N){\nint Size; }', "N", "Size"),
        ("swift", "/// - Parameter NAME: a\nfunc f(length: Int) {}\n", "length", "size"),
        ("swift", "/// - Parameters:\n///   - NAME: a\nfunc f(to end: Int) {}\n", "end", "size"),
        ("c", "/**\n * struct a - b\n * @NAME: c\n */\nstruct a { int size; };", "size", "count"),
        ("c", "/* a: x\n * b: x\n * c: x\n * NAME: x */\nstruct s { int a, b, c, d; };", "d", "e"),
        ("c", "/**\n * NAME() - a\n */\nint dev_open(void) { g(); }", "dev_open", "dev_opened"),
        ("go", "package p\n// NAME is a page.\ntype diskPage int\n", "diskPage", "diskPages"),
        ("go", "package p\nconst (\n\t// NAME is it.\n\tappTag = 1\n)\n", "appTag", "AppTag"),
        ("go", "package p\n// NAME holds it.\nvar cache int\n", "cache", "Cache"),
        ("go", "package p\ntype A struct {\n\t// NAME is it.\n\tmaxAge int\n}", "maxAge", "MaxAge"),
        ("go", "package p\n// NAME to the peer.\nfunc sendAllNow() {}\n", "sendAllNow", "sendAll"),
    ],
)  # fmt: skip
def test_classes_fields_and_opening_names(language, source, right, wrong):
    assert marks("signature-mismatch", language, source.replace("NAME", right)) == []
    (mark,) = marks("signature-mismatch", language, source.replace("NAME", wrong))
    assert mark.claim.endswith(f" {wrong}")


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("go", "package p\n// Atomically writes it.\nfunc save() {}\n"),
        ("go", "package p\n// Parse arguments.\nfunc parse() {}\n"),
        ("go", "package p\nconst (\n\t// ModeB is best.\n\tModeA = 1\n\tModeB = 2\n)\n"),
        ("go", "package p\ntype A struct {\n\t// gRPC requires this.\n\tPort int\n}\n"),
        ("c", "/** Reads @param s or @param we stop.\n * Fast. */\nint f(char *s) { g(); }"),
        ("go", "package p\n// v11 drops a field.\nvar requestV11 = 1\n"),
        ("python", 'class A(B,\n        C):\n    """:param size: a"""\n    x = 1\n'),
        ("python", python("def f(** options):", ":param wait: a")),
        ("python", 'def f():\n  """Returns g.\n\n  :param a: b"""\n  def g(a): ...\n'),
        ("javascript", "/** @param size a */\nclass A extends B {}"),
        ("c", "/**\n * struct a - b\n * @size: c\n */\nstruct a {\n  HEADER;\n  int n;\n};"),
    ],
)
def test_prose_groups_and_inherited_members_are_left_alone(language, source):
    assert marks("signature-mismatch", language, source) == []
