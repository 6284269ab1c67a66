# Sourced by scripts/dev and scripts/test: a debug build that reads its bundles from disk, each part built when stale.

export FOOTLIGHT_BUNDLES=$PWD/target/bundles
export FOOTLIGHT_BIN=$PWD/target/debug/footlight

# if_stale PART SOURCE... -- COMMAND...
# Runs the command if a source has changed since its last success, and adds the part to $rebuilt.
if_stale() {
  local stamp=$FOOTLIGHT_BUNDLES/.$1 part=$1 sources=()
  shift
  while [ "$1" != -- ]; do
    sources+=("$1")
    shift
  done
  shift
  [ -e "$stamp" ] && [ -z "$(find "${sources[@]}" -newer "$stamp" -print -quit)" ] && return
  # The stamp has the time of the start, so that an edit during the build counts as new.
  touch "$stamp.started"
  "$@" && mv "$stamp.started" "$stamp" && rebuilt+=" $part"
}

build_frontend() {
  say "Building the front end"
  CARGO_TARGET_DIR=target/ui trunk --log warn build --cargo-profile ui-dev --dist target/ui/dist &&
    mkdir -p "$FOOTLIGHT_BUNDLES/ui" && cp -R target/ui/dist/. "$FOOTLIGHT_BUNDLES/ui"
}

build_debug() {
  local bundle=(node scripts/bundle.js "$FOOTLIGHT_BUNDLES") common=(scripts/bundle.js package-lock.json)
  local engine=server/driver/engine/src
  rebuilt=
  mkdir -p "$FOOTLIGHT_BUNDLES"
  if_stale scripts "${common[@]}" $engine server/driver/data server/script/{runtime,rewriter}/src \
    server/suite/hook/src \
    -- "${bundle[@]}" engine runtime rewriter hook &&
    if_stale assets "${common[@]}" style assets frontend/editor -- "${bundle[@]}" ui shop &&
    if_stale frontend frontend/{src,Cargo.toml,index.html,start.js} server/protocol assets/*.json Cargo.lock \
      -- build_frontend &&
    if_stale server server/*/{src,Cargo.toml} server/*/build.rs server/driver/data server/suite/hook/*.py style/{theme,report}.css Cargo.* \
      -- cargo build --locked
}
