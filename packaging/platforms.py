"""Reads from a binary's headers where it can run, so that a cross-built one is labelled as truly as a native one."""

import platform
import re
import sys
from dataclasses import dataclass
from pathlib import Path

import lief

# As Node's process.platform and process.arch name them.
PLATFORMS = ["linux-x64", "linux-arm64", "darwin-x64", "darwin-arm64", "win32-x64"]

# Those of the libraries that a manylinux wheel may assume which a Rust program uses.
LINUX_LIBRARY = re.compile(r"(lib(c|m|dl|rt|util|pthread|gcc_s)|ld-linux-[\w-]+)\.so\.\d+")
MINGW_LIBRARY = re.compile(r"lib(gcc|stdc\+\+|winpthread)")


@dataclass(frozen=True)
class Platform:
    os: str
    cpu: str
    wheel_tag: str

    @property
    def name(self) -> str:
        return f"{self.os}-{self.cpu}"

    @property
    def executable(self) -> str:
        return "footlight.exe" if self.os == "win32" else "footlight"

    @property
    def is_host(self) -> bool:
        machines = {"x64": ["x86_64", "amd64"], "arm64": ["aarch64", "arm64"]}[self.cpu]
        return self.os == sys.platform and platform.machine().lower() in machines


def read_platform(path: Path) -> Platform:
    lief.logging.disable()
    binary = lief.parse(path)
    if isinstance(binary, lief.ELF.Binary):
        return read_linux(binary)
    if isinstance(binary, lief.MachO.Binary):
        return read_macos(binary)
    if isinstance(binary, lief.PE.Binary):
        return read_windows(binary)
    sys.exit(f"{path} is not a program for Linux, macOS or Windows.")


def read_linux(binary: lief.ELF.Binary) -> Platform:
    cpu = cpu_of(binary, "linux")
    needs = [
        version.name for library in binary.symbols_version_requirement for version in library.get_auxiliary_symbols()
    ]
    # Packed relocations came with glibc 2.36, and their marker has no number.
    names = " ".join(map(str, needs)).replace("GLIBC_ABI_DT_RELR", "GLIBC_2.36")
    minors = [int(minor) for minor in re.findall(r"GLIBC_2\.(\d+)", names)]
    if not minors:
        sys.exit("The binary is not linked to glibc, and the Linux packages are for glibc only.")
    refuse_libraries([name for name in map(str, binary.libraries) if not LINUX_LIBRARY.fullmatch(name)])
    machine = "x86_64" if cpu == "x64" else "aarch64"
    return Platform("linux", cpu, f"manylinux_2_{max(minors)}_{machine}")


def read_macos(binary: lief.MachO.Binary) -> Platform:
    cpu = cpu_of(binary, "darwin")
    refuse_libraries([each.name for each in binary.libraries if not each.name.startswith(("/usr/lib/", "/System/"))])
    if binary.build_version is not None:
        major, minor, _ = binary.build_version.minos
    elif binary.version_min is not None:
        major, minor, _ = binary.version_min.version
    else:
        sys.exit("The binary does not say which macOS it needs.")
    # From macOS 11 on, pip knows whole versions only.
    if major >= 11 and minor > 0:
        major, minor = major + 1, 0
    machine = "x86_64" if cpu == "x64" else "arm64"
    return Platform("darwin", cpu, f"macosx_{major}_{minor}_{machine}")


def read_windows(binary: lief.PE.Binary) -> Platform:
    cpu = cpu_of(binary, "win32")
    refuse_libraries([name for name in map(str, binary.libraries) if MINGW_LIBRARY.match(name)])
    return Platform("win32", cpu, "win_amd64")


def cpu_of(binary: lief.Binary, os: str) -> str:
    architecture = binary.abstract.header.architecture
    known = {lief.Header.ARCHITECTURES.X86_64: "x64", lief.Header.ARCHITECTURES.ARM64: "arm64"}
    cpu = known.get(architecture, architecture.name.lower())
    if f"{os}-{cpu}" not in PLATFORMS:
        sys.exit(f"The binary is for {os}-{cpu}. There are packages for {', '.join(PLATFORMS)}.")
    return cpu


def refuse_libraries(names: list[str]) -> None:
    if names:
        sys.exit(f"The binary needs {', '.join(names)}, which a user's system may lack. Link statically.")
