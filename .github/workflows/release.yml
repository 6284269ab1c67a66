# Builds, packs and tries the release for each platform, and keeps the files as artifacts. It publishes nothing.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    name: Build ${{ matrix.platform }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # A binary needs the glibc that it was linked to. AlmaLinux 8 has 2.28, and the runners 2.39.
          - { platform: linux-x64, runner: ubuntu-24.04, container: 'almalinux:8' }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm, container: 'almalinux:8' }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: win32-x64, runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 120
    env:
      RUSTUP_TOOLCHAIN: '1.95'
      MACOSX_DEPLOYMENT_TARGET: '11.0'
      # Otherwise it needs the Visual C++ runtime, which Windows does not come with.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - name: Install a compiler, Python and rustup in the container
        if: matrix.container
        run: |
          dnf install -y diffutils gcc gcc-c++ git gzip make python3.12 python3.12-pip tar
          alternatives --set python3 /usr/bin/python3.12
          curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - name: Keep Unix line ends
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - uses: actions/setup-python@v7
        if: ${{ !matrix.container }}
        with:
          python-version: '3.12'
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: scripts/release
      - uses: actions/upload-artifact@v7
        with:
          name: footlight-${{ matrix.platform }}
          path: target/dist
          if-no-files-found: error
          compression-level: 0

  # On fresh machines, so that a package cannot lean on anything that the build left behind.
  smoke-test:
    name: Try ${{ matrix.platform }}
    needs: build
    # One platform's failed build should not hide how the others do.
    if: ${{ !cancelled() }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # Ubuntu's AppArmor lets Chrome make its sandbox, but not the runner's Chromium.
          - { platform: linux-x64, runner: ubuntu-24.04, browser: google-chrome }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm, browser: google-chrome }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: win32-x64, runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 15
    steps:
      - name: Keep Unix line ends
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - uses: actions/setup-python@v7
        with:
          python-version: '3.12'
      - uses: actions/download-artifact@v8
        with:
          name: footlight-${{ matrix.platform }}
          path: target/dist
      - name: Install Chrome, which the Arm image lacks
        if: matrix.platform == 'linux-arm64'
        run: |
          curl -sSfL -o /tmp/chrome.deb https://dl.google.com/linux/direct/google-chrome-stable_current_arm64.deb
          sudo apt-get update
          sudo apt-get install -y /tmp/chrome.deb
      - name: Choose the browser
        if: matrix.browser
        run: echo "FOOTLIGHT_BROWSER=${{ matrix.browser }}" >>"$GITHUB_ENV"
      - run: packaging/smoke-test target/dist
