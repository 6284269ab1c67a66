# Sourced by the other scripts: installs whatever a build needs and is missing, and puts it on PATH.
# Tools go in a cache folder outside the checkout, so that a second clone reuses them.

is_windows() { [[ $OSTYPE = msys* || $OSTYPE = cygwin* ]]; }

FOOTLIGHT_TOOLS=${FOOTLIGHT_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/footlight}
# The colon after a drive's letter would split it in PATH.
if is_windows; then FOOTLIGHT_TOOLS=$(cygpath --unix "$FOOTLIGHT_TOOLS"); fi
PATH="$FOOTLIGHT_TOOLS/tools/bin:$PATH:$HOME/.cargo/bin"
WASM_TARGET=wasm32-unknown-unknown
# The oldest Rust for which conda-forge has the wasm library.
CONDA_RUST=1.96.0
PYTHON_PACKERS="lief==1.0.0 wheel==0.48.0"
# mypy needs what the checked code imports.
PYTHON_LINTERS="ruff==0.14.0 mypy==2.5.0 pytest==9.2.0 websockets==17.4 $PYTHON_PACKERS"
ACTIONLINT=1.7.12

say() { printf '\033[1m==> %s\033[0m\n' "$*" >&2; }
has() { command -v "$1" >/dev/null 2>&1; }
give_up() {
  printf '%s\n' "$*" >&2
  exit 2
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# conda_install FOLDER PACKAGE...
conda_install() {
  local conda folder=$FOOTLIGHT_TOOLS/$1
  shift
  # There its programs are not in bin, and need the environment activated.
  if is_windows; then return 1; fi
  conda=$(command -v micromamba || command -v mamba || command -v conda) || return 1
  "$conda" create --quiet --yes --prefix "$folder" --override-channels --channel conda-forge "$@" >&2
}

has_wasm_target() {
  has rustc && [ -d "$(rustc --print target-libdir --target $WASM_TARGET 2>/dev/null)" ]
}

ensure_rust() {
  has_wasm_target && return
  if [ ! -x "$FOOTLIGHT_TOOLS/rust/bin/cargo" ]; then
    say "Installing Rust's $WASM_TARGET target"
    has rustup && rustup target add $WASM_TARGET >&2 && has_wasm_target && return
    say "rustup could not; installing Rust $CONDA_RUST from conda-forge into $FOOTLIGHT_TOOLS/rust"
    conda_install rust "rust=$CONDA_RUST" "rust-std-$WASM_TARGET=$CONDA_RUST" ||
      give_up "Footlight needs Rust 1.95 or later with the $WASM_TARGET target. Install rustup (rustup.rs) and try again."
  fi
  PATH="$FOOTLIGHT_TOOLS/rust/bin:$PATH"
}

ensure_trunk() {
  has trunk && return
  say "Installing Trunk into $FOOTLIGHT_TOOLS"
  mkdir -p "$FOOTLIGHT_TOOLS/tools/bin"
  if conda_install trunk trunk; then
    ln -sf "$FOOTLIGHT_TOOLS/trunk/bin/trunk" "$FOOTLIGHT_TOOLS/tools/bin/trunk"
  else
    cargo install trunk --locked --debug --root "$FOOTLIGHT_TOOLS/tools"
  fi
}

# The tool must be of the very version that the front end links.
ensure_wasm_bindgen() {
  local version
  version=$(grep -A1 '^name = "wasm-bindgen"$' Cargo.lock | sed -n 's/^version = "\(.*\)"/\1/p')
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $version" ] && return
  say "Installing wasm-bindgen $version into $FOOTLIGHT_TOOLS (a few minutes)"
  cargo install wasm-bindgen-cli --version "$version" --debug --bin wasm-bindgen --force --root "$FOOTLIGHT_TOOLS/tools"
}

# With "all", the packages for tests and linters too.
ensure_packages() {
  local stamp=node_modules/.footlight-${1:-build} omit=--omit=dev
  has npm || give_up "Footlight needs Node.js 20 or later to build. Install it from nodejs.org and try again."
  cmp -s package-lock.json "$stamp" || cmp -s package-lock.json node_modules/.footlight-all && return
  say "Installing npm packages"
  [ "${1:-}" = all ] && omit=--include=dev
  npm ci $omit --ignore-scripts --no-audit --no-fund >&2
  cp package-lock.json "$stamp"
}

# make_venv FOLDER
make_venv() {
  local python=python3
  # On Windows, python3 is often only a link to the Store.
  python3 -c '' 2>/dev/null || python=python
  $python -m venv "$1"
}

# venv_scripts FOLDER
venv_scripts() {
  if is_windows; then echo "$1/Scripts"; else echo "$1/bin"; fi
}

# ensure_python_tools NAME 'PACKAGE...'
ensure_python_tools() {
  local folder=$FOOTLIGHT_TOOLS/python-$1 packages=$2 scripts
  scripts=$(venv_scripts "$folder")
  if [ "$(cat "$folder/installed" 2>/dev/null)" != "$packages" ]; then
    say "Installing $packages into $FOOTLIGHT_TOOLS"
    { make_venv "$folder" && "$scripts/python" -m pip install --quiet $packages >&2; } ||
      give_up "They could not be installed. That needs Python 3 with its venv module."
    echo "$packages" >"$folder/installed"
  fi
  PATH="$scripts:$PATH"
}

ensure_actionlint() {
  has actionlint && return
  say "Installing actionlint $ACTIONLINT into $FOOTLIGHT_TOOLS"
  mkdir -p "$FOOTLIGHT_TOOLS/tools/bin"
  if conda_install actionlint "actionlint=$ACTIONLINT"; then
    ln -sf "$FOOTLIGHT_TOOLS/actionlint/bin/actionlint" "$FOOTLIGHT_TOOLS/tools/bin/actionlint"
  else
    give_up "Linting needs actionlint on PATH, or a conda client to install it." \
      "Get it with 'brew install actionlint', or from github.com/rhysd/actionlint."
  fi
}

has_browser() {
  local name
  [ -n "${FOOTLIGHT_BROWSER:-}${FOOTLIGHT_CDP:-}" ] && return
  for name in chromium chromium-browser google-chrome google-chrome-stable chrome microsoft-edge; do
    has $name && return
  done
  for name in "/Applications/Google Chrome.app" /Applications/Chromium.app "${PROGRAMFILES:-}/Google/Chrome"; do
    [ -d "$name" ] && return
  done
  return 1
}

ensure_browser() {
  has_browser && return
  say "Installing Chromium"
  if has apt-get; then
    as_root apt-get update -qq && as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium >&2
  elif has dnf; then
    as_root dnf install -y chromium >&2
  elif has pacman; then
    as_root pacman -S --noconfirm chromium >&2
  elif has brew; then
    brew install --cask google-chrome >&2
  fi || true
  has_browser || give_up "Footlight needs Chromium or Chrome. Install one, or set FOOTLIGHT_BROWSER to its path."
}

# For the tests of `footlight run`. Few systems have a package for it, and there those tests are skipped.
try_headless_shell() {
  has chromium-headless-shell || has chrome-headless-shell || ! has apt-get && return
  say "Installing Chromium's headless shell"
  { as_root apt-get update -qq &&
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium-headless-shell >&2; } ||
    say "It could not be installed, so its tests will be skipped"
}

# ensure_tools [all]
ensure_tools() {
  # On Windows, Cargo finds Visual Studio's compiler, which is not on PATH.
  has cc || is_windows ||
    give_up "Footlight needs a C compiler to build. Install build-essential, or Xcode's command line tools."
  ensure_packages "$@"
  ensure_rust
  ensure_trunk
  ensure_wasm_bindgen
}

build() {
  say "Building target/release/footlight"
  cargo build --release --locked
}
