"""What the default lanes make of a comment that a change left behind."""

from commentree.checking.lane import Example
from commentree.service.check import check


def findings(repo, diff):
    """Each finding's file, level and claim."""
    example = Example("diff", diff)
    repo.commit(example.files("before"))
    repo.write(example.files("after"))
    report = check(folder=str(repo.path), jobs=1)
    return sorted((f.sites[0].path, f.level, f.claim) for f in report.findings)


DEPARTURES = '''\
--- lives_on.rs
 fn all(a: Vec<RefCell<u8>>, method: u8, json_loads: u8, select: u8, ready: u8, budget: u8) {}
--- signature.rs
 /// Returns a `Vec` of the ids.
-fn ids() -> Vec<u8> {
+fn ids() -> HashSet<u8> {
     todo!()
 }
 fn other() -> Vec<u8> {}
--- file.rs
 fn wait() {
     // Waits for either pipe, using `select`.
-    libc::select(pipes);
+    libc::poll(pipes);
 }
--- quoted.rb
 # Runs +method+ in a transaction.
-def atomically method
+def transact
   yield
 end
--- reworded.rs
-/// The old title.
+/// A better title.
 /// It uses a `RefCell` to change in place.
-struct Db(RefCell<u8>);
+struct Db(Mutex<u8>);
--- knows.rs
-/// Changes in place.
+/// Unlike a `RefCell`, it is safe among threads.
-struct Shared(RefCell<u8>);
+struct Shared(Mutex<u8>);
--- still_in_file.py
 def read(text):
     # Fails as json_loads does.
-    return json_loads(text)
+    return parse(text)
 parse = json_loads
--- english.py
 def wake(keys):
     # Only keys that are *ready* count, and `True` wins.
-    return keys.ready or True
+    return keys.waiting
--- options.py
-def spend(budget):
+def spend(**options):
     """Stops at `budget`."""
--- moved.py
 def load(text):
     # Fails as json_loads does.
-    return json_loads(text, strict)
+    return helper(text)
--- helper.py
+def helper(text):
+    return json_loads(text, strict)
'''


def test_a_name_that_left_the_comments_code(repo):
    assert findings(repo, DEPARTURES) == [
        ("file.rs", "warning", "`select` left its code"),
        ("quoted.rb", "warning", "`method` left its code"),
        ("reworded.rs", "warning", "`RefCell` left its code"),
        ("signature.rs", "warning", "`Vec` left its code"),
    ]


DROPPED = """\
--- enum.c
-enum { MODE_FAST, MODE_SLOW };
+enum { MODE_QUICK, MODE_SLOW };
--- enum_user.c
 /* In MODE_FAST we skip it. */
 int x;
--- property.php
 <?php
 class Lock {
-  private $lockFile;
+  private $guard;
   // Writes $lockFile first.
   function take() {}
 }
--- kept.php
 <?php
 // Reads $sharedPath first.
 function load() {}
-$sharedPath = 1;
--- keeper.php
 <?php
+$sharedPath = 1;
--- flag.py
-parser.add("--dry-fast")
-home = environ["APP_HOME_DIR"]
+home = None
--- flag_user.sh
 # Pass --dry-fast to skip it.
 run
 # Set APP_HOME_DIR to move it.
 run
--- explains.py
-from ordered import ordered_set
+# An ordered_set would be too slow here.
 items = {}
--- only_imported.py
 # Reads what `drain` gives.
 import os
 first = 1
-from pools import drain
--- parted.c
 /* 'data' can be NULL. */
\x20
-int decode(void *data, int n)
+int decode(int n)
 { return n; }
--- Given.java
 class Given {
   /** Closes it within the given timeout. */
-  void close(long timeout) {}
+  void close() {}
 }
--- Pool.java
 /** Call {@link #drain} first. */
 class Pool {
-  void drain() {}
-  void flush() {}
 }
--- Base.java
 class Base {
+  void flush() {}
 }
--- User.java
 class User {
   /** As {@link Pool#drain} does. */
   void drain() {}
   /** As {@link Pool#flush} does, or {@link User#drain}. */
   void other() {}
 }
"""


def test_a_name_that_no_grammar_defines_or_that_left_its_type(repo):
    assert findings(repo, DROPPED) == [
        ("Given.java", "warning", "`timeout` left its code"),
        ("Pool.java", "warning", "`drain` left its code"),
        ("User.java", "warning", "`Pool` no longer has `drain`"),
        ("enum_user.c", "warning", "`MODE_FAST` no longer exists"),
        ("flag_user.sh", "warning", "`--dry-fast` no longer exists"),
        ("flag_user.sh", "warning", "`APP_HOME_DIR` no longer exists"),
        ("parted.c", "warning", "`data` left its code"),
        ("property.php", "warning", "`lockFile` no longer exists"),
    ]


SWAPS = """\
--- release.py
 # In a clone, VERSION is '@package_version@'.
-VERSION = '@package_version@'
+VERSION = '2.1.0'
--- examples.py
 # In a clone: CHANNEL = 'source'
 # In a release: CHANNEL = 'stable'
-CHANNEL = 'source'
+CHANNEL = 'nightly'
--- number.py
-MAX_RETRIES = 3
+MAX_RETRIES = 5
 def fetch():
     # The proxy drops a connection, so we retry 3 times.
     go()
--- version.py
-SUPPORTS_TYPEDDICT = sys.version_info >= (3, 11)
+SUPPORTS_TYPEDDICT = sys.version_info >= (3, 12)
 def schema():
     # TypedDict needs Python 3.11.
     go()
--- truth.rb
 # Set +subdomains+ to cover those too. Defaults to `false`.
 class Secure
   def options
-    { subdomains: false, preload: true }
+    { subdomains: true, preload: true }
   end
 end
--- variant.rs
 /// The lockfile's version. V2 is what a new one gets.
 enum Version {}
 fn fresh() -> Version {
-    Version::V2
+    Version::V3
 }
--- string.py
 # The files come as latin-1.
-text = decode(data, "latin-1")
+text = decode(data, "utf-8")
--- joined.py
-TIMEOUT = 30
+TIMEOUT = 60
 def fetch():
     # Requests time out after 30 seconds.
     go()
--- flag.py
 # Only for --docpath.
-parse("--docpath")
+parse("--doc-dir")
--- unrelated.py
-MAX_RETRIES = 3
+MAX_RETRIES = 5
 def draw():
     # The table has 3 columns.
     go()
     # 3. Retry the upload.
     go()
     # We retry on HTTP 503 and 3.5 of them.
     go()
--- mended.py
-MAX_RETRIES = 3
+MAX_RETRIES = 5
 def fetch():
-    # We retry 3 times.
+    # We retry more than the 3 times that the proxy needs.
     go()
--- another_line.py
-READ_TIMEOUT = 30
+READ_TIMEOUT = 60
 CONNECT_TIMEOUT = 30
 def connect():
     # The timeout to connect is 30 seconds.
     go()
--- common.py
-CACHE_VERSION = 1
+CACHE_VERSION = 2
 def write():
     # The cache stores 1 byte for a tag.
     go()
"""


def test_a_comment_that_keeps_a_swapped_literal(repo):
    assert findings(repo, SWAPS) == [
        ("flag.py", "warning", 'the value is not "--docpath"'),
        ("joined.py", "warning", "the value is not 30"),
        ("number.py", "warning", "the value is not 3"),
        ("string.py", "warning", 'the value is not "latin-1"'),
        ("truth.rb", "warning", "the value is not false"),
        ("variant.rs", "warning", "the value is not V2"),
        ("version.py", "warning", "the value is not 3.11"),
    ]


FIELDS = """\
--- node.go
 package node
 type Node struct {
-\tid, raftDone, tries int
+\tid, applied int
 \t// Deadline is when it gives up.
-\tDeadline time.Time
+\tExpiry time.Time
 }
 func stop() { conn.Deadline() }
--- user.go
 package node
 // Wait for raftDone before you read.
 var x = 1
 // Counts down n.tries, as tries do.
 var y = 2
--- conn.h
 struct conn {
-\tunsigned char *read_buffer[4];
+\tunsigned char *inbox[4];
-\tint (*on_close)(int fd);
+\tint (*closer)(int fd);
-\tunsigned is_idle : 1;
-\tlib_handle_t handle;
 };
--- types.d.ts
 declare module 'kit/motion' {
-  export let a: number;
+  export let b: number;
 }
 // Import it from `kit/motion`.
--- user.c
 /* Fills read_buffer, clears is_idle, and may call on_close with a lib_handle_t. */
 int x;
"""


def test_a_renamed_field(repo):
    assert findings(repo, FIELDS) == [
        ("node.go", "warning", "`Deadline` left its code"),
        ("user.c", "error", "`is_idle` no longer exists"),
        ("user.c", "error", "`on_close` no longer exists"),
        ("user.c", "error", "`read_buffer` no longer exists"),
        ("user.go", "error", "`raftDone` no longer exists"),
        ("user.go", "warning", "`tries` no longer exists"),
    ]


def test_a_wish_is_no_report_that_a_name_is_gone(repo):
    wishes = [
        "We should remove the old load_all.",
        "TODO: call load_all here, and drop the old one.",
        "The old load_all should be removed.",
        "load_all will be removed in the next release.",
        "Simplify this once load_all is gone.",
    ]
    reports = ["We removed the old load_all.", "load_all was removed in 2.0, so drop the old one."]
    kept = "".join(f" # {text}\n go({n})\n" for n, text in enumerate(wishes + reports))
    found = findings(repo, f"--- a.py\n-def load_all(): ...\n{kept}")
    assert found == [("a.py", "error", "`load_all` no longer exists")] * len(wishes)


PROTECTED = '''\
--- doctest.py
-def take(rows=10):
+def take(rows=20):
     """Take some.

     Args:
         rows: how many. Defaults to 10.

     >>> take()
     """
--- licence.py
 # Copyright 2020 A. Licensed under the MIT License. Covers load_all too.
-def load_all(): ...
+def read_all(): ...
 go()  # noqa: see load_all
'''


def test_protected_documentation_is_read_but_no_licence_or_directive(repo):
    expected = [("doctest.py", "error", "the default of `rows` is not 10")]
    assert findings(repo, PROTECTED.replace("\n\n", "\n \n")) == expected


GO_RENAME = """\
--- a.go
 package a
 // LoadAll reads every row.
-func LoadAll() {}
+func ReadAll() {}
"""


def test_a_go_rename_is_one_finding_and_a_suppression_of_either_holds(repo):
    assert findings(repo, GO_RENAME) == [("a.go", "error", "`LoadAll` no longer exists")]
    for lane in ("signature-mismatch", "dead-reference"):
        (finding,) = check(folder=str(repo.path), lanes=[lane], jobs=1).findings
        repo.run("suppress", finding.id, "--reason", "The name in the specification")
        assert check(folder=str(repo.path), jobs=1).findings == []
        audit = repo.json("audit")
        assert audit["findings"] == audit["stale_suppressions"] == []
        (repo.path / ".consolidation/suppressions.json").unlink()
