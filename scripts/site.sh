#!/usr/bin/env bash
# Builds target/site: the board page with the engine in WebAssembly, as plain files for any static host.
# It needs `rustup target add wasm32-unknown-unknown`, and on first use builds wasm-bindgen under target/.
set -euo pipefail
cd "$(dirname "$0")/.."

# The program must be of the same version as the library.
version=$(cargo pkgid wasm-bindgen | sed 's/.*@//')
bindgen=target/wasm-bindgen/bin/wasm-bindgen
if [[ ! -x $bindgen || $($bindgen --version) != "wasm-bindgen $version" ]]; then
    cargo install wasm-bindgen-cli --version "$version" --debug --force --bin wasm-bindgen --root target/wasm-bindgen
fi

# The stack is as large as a native search thread's.
RUSTFLAGS="${RUSTFLAGS:-} -C target-feature=+simd128" cargo rustc --locked --release --lib --crate-type cdylib \
    --no-default-features --features site --target wasm32-unknown-unknown --target-dir target \
    -- -C link-arg=-zstack-size=$((32 << 20))

rm -rf target/site
$bindgen --target web --no-typescript --remove-name-section --out-name engine --out-dir target/site \
    target/wasm32-unknown-unknown/release/otrera.wasm
cp src/ui/web/page/* LICENSE target/site
cp src/ui/web/site/*.js target/site

# A browser takes a new version of the site when its service worker differs.
cd target/site
files=$(printf '"%s", ' *)
checksum=$(cat ./* | cksum | cut -d ' ' -f 1)
echo "keepOffline(\"$checksum\", [$files]);" >>offline.js
echo "Built target/site: $(tar -czf - . | wc -c) bytes compressed"
