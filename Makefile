.PHONY: demo test lint vulkan

# Renders the built-in city to city.png.
demo: vulkan
	cargo run --release --locked --bin sciara -- render city -o city.png

# With SCIARA_ASSETS, the absolute path of a folder of outside models, it tests those too.
test: vulkan
	cargo test --release --workspace --locked
ifdef SCIARA_ASSETS
	cargo test --release --workspace --locked --test shadows -- --ignored scenes::
endif

lint:
	cargo fmt --all --check
	cargo clippy --release --workspace --all-targets --locked -- -D warnings
	RUSTDOCFLAGS='-D warnings' cargo doc --release --workspace --no-deps --locked
	@scripts/install-shellcheck
	shellcheck .ci/run scripts/*

vulkan:
	@scripts/install-vulkan
