.PHONY: demo view web test test-long test-features test-wgpu-31 lint peer check-packages check-viewer check-bevy vulkan

BEVY := --manifest-path bevy/Cargo.toml --locked

# Renders the built-in city to city.png.
demo: vulkan
	cargo run --release --locked --bin sciara -- render city -o city.png

# Opens the endless drive in a window.
view: vulkan
	cargo run --release --locked --bin sciara -- view

# Builds the same for the browser, into out/web.
web:
	scripts/build-web

# Parts of the names of the tests that run for many frames.
LONG := after_random_edits random_calls a_streamed_world twenty_kilometres movers_that_start

# With SCIARA_ASSETS, the absolute path of a folder of outside models, it tests those too.
test: vulkan
	cargo test --release --workspace --locked -- $(addprefix --skip ,$(LONG))
ifdef SCIARA_ASSETS
	cargo test --release --workspace --locked --test gltf --test shadows -- --ignored outside_models
endif

# Random edits and long runs.
test-long: vulkan
	cargo test --release --workspace --locked --test shadows -- $(LONG)

# The faults again, with every optional feature. It fails unless the adapter has ray queries, as lavapipe 26
# does. SEED varies the scenes' numbers.
SEED ?= 0
test-features:
	SCIARA_FEATURES=all SCIARA_SEED=$(SEED) cargo test --release --workspace --locked --test shadows -- \
		--include-ignored --skip scenes:: --skip drive:: --skip streaming:: --skip pairs:: --skip refusals:: \
		--skip after_random_edits --skip movers_that_start

# The library's own tests and its examples, on the other wgpu. They are small, so they run unoptimised.
test-wgpu-31: vulkan
	CARGO_PROFILE_DEV_DEBUG=false CARGO_BUILD_WARNINGS=deny cargo test --package sciara --locked \
		--no-default-features --features wgpu-31,test-translation

lint:
	cargo fmt --all --check
	cargo clippy --release --workspace --all-targets --locked -- -D warnings
	RUSTDOCFLAGS='-D warnings' cargo doc --release --workspace --no-deps --locked
	@scripts/install-linters
	shellcheck .ci/run scripts/*
	tidy -quiet -errors crates/sciara-viewer/web/index.html

# Packages every crate, and uses the packages and a git URL from outside the checkout.
check-packages: vulkan
	scripts/check-packages

# Lints the browser's code, and tests the viewer in a virtual display and in headless Chromium.
check-viewer: vulkan web
	scripts/cargo-wasm clippy -- -D warnings
	@scripts/install-viewer-checks
	cargo test --release --workspace --locked --lib -- --ignored written_out
	cargo test --release --workspace --locked --test commands -- --ignored viewer::

# Measures Sciara beside Bevy, into out/. FLAGS are passed on.
peer: vulkan
	cargo run $(BEVY) --release --bin sciara-peer -- -o out $(if $(SCIARA_ASSETS),--assets '$(SCIARA_ASSETS)') $(FLAGS)

# Lints, tests and packages the Bevy workspace, which is slow to build.
check-bevy: vulkan
	cargo fmt --manifest-path bevy/Cargo.toml --check --all
	cargo clippy $(BEVY) --workspace --all-targets -- -D warnings
	cargo test $(BEVY) --workspace
	scripts/package-plugin

vulkan:
	@scripts/install-vulkan
