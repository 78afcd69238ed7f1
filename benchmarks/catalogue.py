"""The code that is measured: whole packages or whole folders of them, never chosen files.

`python -m benchmarks.catalogue` builds every corpus and says where it is.
"""

from benchmarks.corpora import Corpus, Part, megabytes
from benchmarks.packages import Conda, Debian, Npm, Package, PyPI
from benchmarks.programs import exit_with
from benchmarks.tables import markdown


def _take(package: Package, *globs: str) -> Part:
    return Part(package, globs)


def _by_language(*corpora: Corpus) -> dict[str, Corpus]:
    return {corpus.language: corpus for corpus in corpora}


_LINUX_FOLDERS = ("kernel", "mm", "block", "net/core", "net/ipv4", "fs/ext4", "include/net")
_LINUX = Debian(
    "linux-source-6.1",
    inner="usr/src/linux-source-6.1.tar.xz",
    members=tuple(f"linux-source-6.1/{folder}" for folder in _LINUX_FOLDERS),
)
WHOLE_LINUX = Debian(_LINUX.name, inner=_LINUX.inner)
_GO = Debian("golang-1.19-src")
_GO_FOLDERS = ("cmd/go", "crypto", "database", "encoding", "go", "net", "os", "runtime", "text")
_GO_TOOLS = Debian("golang-golang-x-tools-dev")
_JDK = Debian("openjdk-17-source", inner="usr/lib/jvm/openjdk-17/lib/src.zip")
_JAVAFX = Debian("openjfx-source", inner="usr/share/openjfx/lib/src.zip")
_DJANGO = PyPI("django==5.1.4")
_RXJS = Npm("rxjs@7.8.1")
_XTERM = Npm("@xterm/xterm@5.5.0")
_MONGODB = Npm("mongodb@6.12.0")

ACCURACY = _by_language(
    Corpus("python", (".py",), (
        _take(_DJANGO, "django/db/**/*.py", "django/utils/**/*.py"),
        _take(PyPI("rich==13.9.4"), "**/*.py"),
        _take(PyPI("werkzeug==3.1.3"), "**/*.py"),
        _take(PyPI("requests==2.32.3"), "**/*.py"),
    )),
    Corpus("c", (".c", ".h"), (
        _take(_LINUX, "block/**/*.[ch]", "include/net/netfilter/*.h"),
        _take(Debian("libc6-dev"), "usr/include/*.h"),
        _take(Debian("libcurl4-openssl-dev"), "usr/include/**/*.h"),
        _take(Debian("zlib1g-dev"), "**/*.[ch]"),
    )),
    Corpus("cpp", (".cpp", ".cc", ".hpp"), (
        _take(Debian("googletest"), "usr/src/googletest/googlemock/**/*.cc"),
        _take(Debian("libabsl-dev"), "**/absl/container/**/*.h", "**/absl/strings/**/*.h"),
        _take(Debian("libfmt-dev"), "usr/include/**/*.h"),
        _take(Debian("nlohmann-json3-dev"), "usr/include/**/*.hpp"),
    )),
    Corpus("javascript", (".js",), (
        _take(Npm("eslint@9.17.0"), "lib/**/*.js"),
        _take(Npm("express@4.21.2"), "**/*.js"),
        _take(Npm("jquery@3.7.1"), "src/**/*.js"),
        _take(Npm("axios@1.7.9"), "lib/**/*.js"),
        _take(Npm("moment@2.30.1"), "src/**/*.js"),
    )),
    Corpus("typescript", (".ts",), (
        _take(_RXJS, "src/**/*.ts"),
        _take(_XTERM, "src/**/*.ts"),
        _take(_MONGODB, "src/**/*.ts"),
        _take(Npm("mobx@6.13.5"), "src/**/*.ts"),
    )),
    Corpus("go", (".go",), (
        _take(_GO, "usr/share/go-1.19/src/go/**/*.go", "usr/share/go-1.19/src/os/**/*.go"),
        _take(_GO_TOOLS, "**/tools/go/analysis/**/*.go"),
        _take(Debian("golang-github-spf13-cobra-dev"), "**/*.go"),
    )),
    Corpus("java", (".java",), (
        _take(_JDK, "java.base/java/io/*.java", "java.base/java/util/regex/*.java"),
        _take(_JAVAFX, "javafx.fxml/**/*.java"),
        _take(Npm("cordova-android@13.0.0"), "**/*.java"),
        _take(Npm("react-native-svg@15.10.1"), "android/src/main/**/*.java"),
    )),
    Corpus("ruby", (".rb",), (
        _take(Debian("ruby-activesupport"), "**/*.rb"),
        _take(Debian("ruby-activerecord"), "**/*.rb"),
        _take(Debian("ruby-rack"), "**/*.rb"),
        _take(Debian("libruby3.1"), "usr/lib/ruby/3.1.0/*.rb"),
    )),
    Corpus("php", (".php",), (
        _take(Debian("composer"), "**/*.php"),
        _take(Debian("php-twig"), "**/*.php"),
        _take(Debian("php-symfony-console"), "**/*.php"),
        _take(Debian("wordpress"), "usr/share/wordpress/wp-admin/*.php"),
    )),
    Corpus("shell", (".sh", ".bash"), (
        _take(Debian("bash-completion"), "usr/share/bash-completion/completions/*"),
        _take(Debian("lynis"), "usr/share/lynis/include/*"),
        _take(Debian("bats"), "**/*.bash", "usr/libexec/bats-core/*"),
        _take(Debian("libtool"), "**/ltmain.sh"),
        _take(Debian("neofetch"), "usr/bin/neofetch"),
    )),
)  # fmt: skip

RECALL = {
    name: corpus for name, corpus in ACCURACY.items() if name not in ("ruby", "php", "shell")
} | _by_language(
    Corpus("rust", (".rs",), tuple(
        _take(Debian(f"librust-{crate}-dev"), "**/src/**/*.rs")
        for crate in ("clap", "rayon", "serde-json", "url")
    )),
    Corpus("csharp", (".cs",), (
        _take(Npm("react-native-windows@0.57.2"), "ReactWindows/**/*.cs"),
        _take(Npm("edge-js@23.1.0"), "**/*.cs"),
    )),
)  # fmt: skip

# Every language that has an oracle. Other benchmarks sample only the ten of ACCURACY.
COMPARED = ACCURACY | RECALL | _by_language(
    Corpus("kotlin", (".kt",), (
        _take(Npm("expo-modules-core@2.1.2"), "**/*.kt"),
        _take(Npm("react-native-screens@4.4.0"), "**/*.kt"),
        _take(Npm("react-native-gesture-handler@2.21.2"), "**/*.kt"),
        _take(Npm("@react-native/gradle-plugin@0.76.5"), "**/*.kt"),
    )),
    Corpus("lua", (".lua",), (
        _take(Debian("lua-penlight"), "usr/share/lua/5.1/**/*.lua"),
        _take(Debian("luarocks"), "usr/share/lua/5.1/**/*.lua"),
        _take(Debian("lua-check"), "usr/share/lua/5.1/**/*.lua"),
    )),
    Corpus("yaml", (".yml", ".yaml"), (
        _take(PyPI("debops==3.2.4"), "**/roles/[a-e]*/defaults/**/*.yml"),
        _take(Debian("redmine"), "**/config/locales/[a-d]*.yml"),
        _take(Debian("yamllint"), "**/*.yaml"),
    )),
    Corpus("toml", (".toml",), (
        _take(Debian("rust-src"), "**/*.toml"),
        _take(Conda("helix==25.07.1"), "**/*.toml"),
        _take(Debian("librust-web-sys-dev"), "**/Cargo.toml"),
        _take(Conda("helix==22.12"), "**/themes/*.toml"),
    )),
    Corpus("css", (".css",), (
        _take(Debian("wordpress"), "usr/share/wordpress/wp-admin/css/*[!ln].css"),
        _take(Debian("redmine"), "**/public/stylesheets/*.css"),
        _take(_DJANGO, "**/*.css"),
        _take(Npm("bootstrap@5.3.3"), "dist/css/bootstrap.css", "dist/css/bootstrap-utilities.css"),
    )),
    Corpus("sql", (".sql",), (
        _take(Debian("postgresql-15"), "usr/share/postgresql/**/*.sql"),
        _take(Debian("postgresql-15-partman"), "**/pg_partman--4.[67].?--*.sql"),
        _take(Debian("postgresql-15-pgtap"), "**/pgtap.sql", "**/pgtap--?.?.?.sql"),
    )),
)  # fmt: skip

# The cap keeps generated tables from standing in for ordinary code.
_CAP = 250_000
_RUST = ("library/alloc", "library/core", "library/std", "compiler/rustc_[m-t]*")
_HEADERS = ("libc6-dev", "linux-libc-dev", "libstdc++-12-dev", "libabsl-dev", "libssl-dev")
_CRATES = ("clap", "rayon", "serde-json", "tokio", "url")

SPEED = _by_language(
    Corpus("python", (".py",), largest_file=_CAP, parts=(
        _take(_DJANGO, "**/*.py"),
        _take(PyPI("twisted==24.11.0"), "**/*.py"),
        _take(PyPI("sphinx==8.1.3"), "**/*.py"),
        _take(PyPI("networkx==3.4.2"), "**/*.py"),
    )),
    Corpus("go", (".go",), largest_file=_CAP, parts=(
        _take(_GO, *(f"usr/share/go-1.19/src/{folder}/**/*.go" for folder in _GO_FOLDERS)),
        _take(_GO_TOOLS, "**/*.go"),
    )),
    Corpus("c", (".c", ".h"), largest_file=_CAP, parts=(
        _take(_LINUX, "**/*.[ch]"),
    )),
    Corpus("typescript", (".ts",), largest_file=_CAP, parts=(
        _take(_RXJS, "src/**/*.ts"),
        _take(_XTERM, "src/**/*.ts"),
        _take(_MONGODB, "src/**/*.ts"),
        _take(Npm("effect@3.12.0"), "src/**/*.ts"),
        _take(Npm("@theia/core@1.57.1"), "src/**/*.ts"),
        _take(Npm("@theia/plugin-ext@1.57.0"), "src/**/*.ts"),
        _take(Npm("maplibre-gl@4.7.1"), "src/**/*.ts"),
        _take(Npm("ethers@6.13.4"), "src.ts/**/*.ts"),
        _take(Npm("vega-lite@5.23.0"), "src/**/*.ts"),
        _take(Npm("langium@3.3.0"), "src/**/*.ts"),
        _take(Npm("@lumino/widgets@2.5.0"), "src/**/*.ts"),
        _take(Npm("viem@2.21.55"), "actions/**/*.ts", "utils/**/*.ts", "clients/**/*.ts"),
    )),
    Corpus("rust", (".rs",), largest_file=_CAP, parts=(
        _take(Debian("rust-src"), *(f"usr/src/rustc-*/{crate}/src/**/*.rs" for crate in _RUST)),
        *(_take(Debian(f"librust-{crate}-dev"), "**/src/**/*.rs") for crate in _CRATES),
    )),
)  # fmt: skip

MIXED = Corpus("mixed", (), largest_file=_CAP, parts=(
    *(part for corpus in SPEED.values() for part in corpus.parts),
    *(part for name in ("cpp", "javascript", "ruby", "shell") for part in ACCURACY[name].parts),
    _take(_JDK, "java.base/**/*.java"),
    _take(Debian("wordpress"), *(f"usr/share/wordpress/**/*.{end}" for end in ("php", "css"))),
))  # fmt: skip

# Go's source tree, two Python projects, C and C++ headers and RxJS, with files of any size.
PROJECTS = Corpus("projects", (), (
    _take(_GO, "usr/share/go-1.19/src/**/*"),
    _take(PyPI("sqlalchemy==2.0.36"), "**/*.py"),
    _take(PyPI("sympy==1.13.3"), "**/*.py"),
    *(_take(Debian(name), "usr/include/**/*") for name in _HEADERS),
    _take(_RXJS, "**/*"),
))  # fmt: skip

BATCH = (
    *(_DJANGO, _RXJS, _XTERM, _MONGODB, _GO_TOOLS, _LINUX),
    *map(PyPI, ("sphinx==8.1.3", "networkx==3.4.2", "rich==13.9.4", "werkzeug==3.1.3")),
    *map(Npm, ("eslint@9.17.0", "express@4.21.2", "axios@1.7.9", "cordova-android@13.0.0")),
    *map(Debian, ("googletest", "libabsl-dev", "composer", "php-twig", "lynis", "bats")),
    *map(Debian, ("ruby-activerecord", "ruby-activesupport", "ruby-rack", "php-symfony-console")),
)


def main() -> int:
    rows = []
    for purpose, corpora in (("accuracy", COMPARED), ("recall", RECALL), ("speed", SPEED)):
        for corpus in corpora.values():
            files = corpus.files()
            rows.append(
                (purpose, corpus.language, len(files), megabytes(files), str(corpus.folder()))
            )
    print(markdown(("Benchmark", "Language", "Files", "MB", "Folder"), rows))
    return 0


if __name__ == "__main__":
    exit_with(main)
