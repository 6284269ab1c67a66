"""What every kind of package is made from."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from platforms import Platform

PACKAGING = Path(__file__).resolve().parent
ROOT = PACKAGING.parent
README = PACKAGING / "package-readme.md"
LICENSE_FILES = [ROOT / "LICENSE-APACHE", ROOT / "LICENSE-MIT"]
LICENSE = "MIT OR Apache-2.0"
SUMMARY = "Holds a Playwright test on the call that fails, shows the live page and says why"


@dataclass(frozen=True)
class Release:
    version: str
    platform: Platform
    binary: Path
    notices: Path

    def copy_binary(self, folder: Path) -> None:
        copy = folder / self.platform.executable
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(self.binary, copy)
        copy.chmod(0o755)

    @property
    def license_files(self) -> list[Path]:
        return [*LICENSE_FILES, self.notices]


def copy_files(files: list[Path], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        shutil.copyfile(file, folder / file.name)


def write_text(path: Path, text: str) -> None:
    """With Unix line ends on every system."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
