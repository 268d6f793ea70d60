"""Check that pip would pick a wheel, and not a source archive to compile, for each dependency on each platform.

pip takes the newest version that a requirement allows, even if that one has no wheel for the machine. So this lets pip
choose as it would on each platform, and looks at what it fetched.
"""

import re
import subprocess
import sys
import tempfile
import tomllib
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

PYTHON = "3.11"
EXTRAS = ("parquet", "photo")
SOURCE_ARCHIVE = re.compile(r"[\w.-]+\.(?:tar\.gz|zip)\b")


class Platform(NamedTuple):
    """The oldest system of its kind that the README promises."""

    system: str
    machine: str
    tags: list[str]


def linux(machine: str) -> Platform:
    """With glibc 2.28. pip takes an older tag for granted on macOS, but not here."""
    tags = [f"manylinux_2_{minor}_{machine}" for minor in range(17, 29)]
    return Platform("linux", machine, [*tags, f"manylinux2014_{machine}"])


PLATFORMS = [
    linux("x86_64"),
    linux("aarch64"),
    Platform("darwin", "arm64", ["macosx_13_0_arm64"]),
    Platform("darwin", "x86_64", ["macosx_13_0_x86_64"]),
    Platform("win32", "AMD64", ["win_amd64"]),
]


def wanted_on(platform: Platform, requirements: list[Requirement]) -> list[str]:
    """pip would judge a marker by the machine that it runs on, so the markers are judged here."""
    environment = {"sys_platform": platform.system, "platform_machine": platform.machine, "python_version": PYTHON}
    limits: defaultdict[str, SpecifierSet] = defaultdict(SpecifierSet)
    for requirement in requirements:
        if requirement.marker is None or requirement.marker.evaluate(environment):
            limits[requirement.name] &= requirement.specifier
    return [f"{name}{limit}" for name, limit in limits.items()]


def fault_on(platform: Platform, requirements: list[Requirement]) -> str | None:
    with tempfile.TemporaryDirectory() as folder:
        # With no isolation, a source archive fails at once, and no tools are fetched to build it.
        options = ["--no-deps", "--no-build-isolation", f"--dest={folder}", f"--python-version={PYTHON}"]
        options += [f"--platform={tag}" for tag in platform.tags]
        command = [sys.executable, "-m", "pip", "download", *options, *wanted_on(platform, requirements)]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        are_wheels = all(path.suffix == ".whl" for path in Path(folder).iterdir())
    if done.returncode == 0 and are_wheels:
        return None
    archive = SOURCE_ARCHIVE.search(done.stdout)
    cause = f"pip picks {archive[0]}; cap that version in pyproject.toml" if archive else done.stderr.strip()
    return f"{platform.system} on {platform.machine}: {cause}"


def main() -> int:
    project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text())["project"]
    extras = [text for extra in EXTRAS for text in project["optional-dependencies"][extra]]
    requirements = [Requirement(text) for text in project["dependencies"] + extras]
    with ThreadPoolExecutor(len(PLATFORMS)) as pool:
        faults = [fault for fault in pool.map(partial(fault_on, requirements=requirements), PLATFORMS) if fault]
    print("\n".join(faults) or f"Every dependency resolves to a wheel on all {len(PLATFORMS)} platforms.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
