"""Packs the npm package `footlight`, which is a launcher, and the package that holds this platform's binary."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from platforms import PLATFORMS
from release import LICENSE, LICENSE_FILES, PACKAGING, README, SUMMARY, Release, copy_files, write_text


def pack_npm(release: Release, stage: Path, output: Path) -> list[Path]:
    launcher, binary = stage / "launcher", stage / "binary"
    stage_launcher(release.version, launcher)
    stage_binary(release, binary)
    # On Windows it is npm.cmd, which only a search finds.
    npm = shutil.which("npm") or sys.exit("Packing needs npm.")
    command = [npm, "pack", "--loglevel=warn", f"--pack-destination={output}", "./launcher", "./binary"]
    names = subprocess.check_output(command, cwd=stage, encoding="utf-8").split()
    return [output / name for name in names]


def stage_launcher(version: str, folder: Path) -> None:
    copy_files(LICENSE_FILES, folder)
    write_text(folder / "README.md", README.read_text("utf-8"))
    # As text, since a checkout on Windows may have put a carriage return in its #! line.
    write_text(folder / "launcher.cjs", (PACKAGING / "launcher.cjs").read_text("utf-8"))
    manifest = {
        "name": "footlight",
        "version": version,
        "description": SUMMARY,
        "license": LICENSE,
        "bin": {"footlight": "launcher.cjs"},
        "engines": {"node": ">=20"},
        "optionalDependencies": {f"footlight-{name}": version for name in PLATFORMS},
    }
    write_text(folder / "package.json", json.dumps(manifest, indent=2) + "\n")


def stage_binary(release: Release, folder: Path) -> None:
    platform = release.platform
    release.copy_binary(folder / "bin")
    copy_files(release.license_files, folder)
    manifest = {
        "name": f"footlight-{platform.name}",
        "version": release.version,
        "description": f"The {platform.name} binary of the footlight package",
        "license": LICENSE,
        "os": [platform.os],
        "cpu": [platform.cpu],
        # Yarn would otherwise keep the binary in a zip, where it cannot be run.
        "preferUnplugged": True,
    }
    if platform.os == "linux":
        manifest["libc"] = ["glibc"]
    write_text(folder / "package.json", json.dumps(manifest, indent=2) + "\n")
