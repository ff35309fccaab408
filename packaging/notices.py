"""The licences of all that the packaged program holds, gathered from what was really collected."""

import re
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from project import HERE, NAME, ROOT, TITLE

_LICENCE_FILE = re.compile(r"\.dist-info/licenses/|(^|/)(LICEN[CS]E|COPYING|NOTICE|ThirdPartyNotices)[^/]*$")
_QT = ("Qt", "LGPL-3", "GPL-3")
# These wheels carry no licence text.
_SUPPLIED = {"jieba": ("jieba",), "pyside6_essentials": _QT, "shiboken6": _QT}


def notices(modules: Iterable[str], system_libraries: Iterable[str]) -> str:
    """Parts under the same terms share one copy of them."""
    owners: dict[str, list[str]] = {}
    for title, text in (*_own_parts(), *_distributions(modules), *_system_libraries(system_libraries)):
        owners.setdefault(text, []).append(title)
    rule = "=" * 79
    return "\n".join(f"{rule}\n{', '.join(titles)}\n{rule}\n\n{text}\n" for text, titles in owners.items())


def debian_packages(libraries: Iterable[str]) -> list[str]:
    """The installed packages that have files with these names."""
    if not (patterns := [f"*/{name}" for name in libraries]):
        return []
    owners = subprocess.run(["dpkg", "--search", *patterns], capture_output=True, text=True).stdout
    return sorted({line.partition(":")[0] for line in owners.splitlines()})


def _read(*paths: Path) -> str:
    return "\n\n".join(path.read_text(encoding="utf-8", errors="replace").strip() for path in paths)


def _supplied(*names: str) -> list[Path]:
    return [HERE / "licences" / f"{name}.txt" for name in names]


def _own_parts() -> Iterator[tuple[str, str]]:
    yield TITLE, _read(ROOT / "LICENSE", *(ROOT / "assets" / "model").glob("*.md"))
    yield "google-bert/bert-base-chinese, by Google, adapted and quantised", _read(*_supplied("Apache-2.0"))
    home = sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")
    yield f"Python {sysconfig.get_python_version()}", _read(Path(home, "LICENSE.txt"))


def _distributions(modules: Iterable[str]) -> Iterator[tuple[str, str]]:
    providers = metadata.packages_distributions()
    names = {name for module in modules for name in providers.get(module.partition(".")[0], ())} - {NAME}
    for name in sorted(names, key=str.lower):
        distribution = metadata.distribution(name)
        paths = [Path(file.locate()) for file in distribution.files or () if _LICENCE_FILE.search(file.as_posix())]
        if not (paths := _supplied(*_SUPPLIED.get(name.lower(), ())) or paths):
            raise SystemExit(f"{name} has no licence text: add one to {HERE / 'licences'}, or exclude the package")
        yield f"{name} {distribution.version}", _read(*paths)


def _system_libraries(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    for package in debian_packages(names):
        yield package, _read(Path("/usr/share/doc", package, "copyright"))
