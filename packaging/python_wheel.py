"""Packs a wheel with no Python in it: pip puts the binary among the environment's scripts."""

import subprocess
import sys
from pathlib import Path

from packaging.version import Version
from release import LICENSE, README, SUMMARY, Release, copy_files, write_text


def pack_wheel(release: Release, stage: Path, output: Path) -> list[Path]:
    # Cargo's 1.0.0-rc.1 is Python's 1.0.0rc1.
    version = Version(release.version)
    name = f"footlight-{version}"
    tag = f"py3-none-{release.platform.wheel_tag}"
    info = stage / f"{name}.dist-info"
    release.copy_binary(stage / f"{name}.data" / "scripts")
    copy_files(release.license_files, info / "licenses")
    metadata = [
        "Metadata-Version: 2.4",
        "Name: footlight",
        f"Version: {version}",
        f"Summary: {SUMMARY}",
        f"License-Expression: {LICENSE}",
        *(f"License-File: {file.name}" for file in release.license_files),
        "Description-Content-Type: text/markdown",
        "",
        README.read_text("utf-8"),
    ]
    write_text(info / "METADATA", "\n".join(metadata))
    write_text(info / "WHEEL", f"Wheel-Version: 1.0\nGenerator: footlight\nRoot-Is-Purelib: false\nTag: {tag}\n")
    subprocess.run([sys.executable, "-m", "wheel", "pack", "-d", output, stage], check=True, stdout=subprocess.DEVNULL)
    return [output / f"{name}-{tag}.whl"]
