//! Counts the lines that shadows add to the forward example.

const RUST: &str = include_str!("../examples/forward.rs");
const WGSL: &str = include_str!("../examples/forward.wgsl");
const HOST: [&str; 4] = [
    include_str!("../examples/host/mod.rs"),
    include_str!("../examples/host/passes.rs"),
    include_str!("../examples/host/scene.rs"),
    include_str!("../examples/host/scene.wgsl"),
];

/// The lines of code that are `marked`, or those that are not. A mark lasts to the end of its
/// paragraph or function.
fn lines(source: &str, marked: bool) -> Vec<&str> {
    let (mut is_marked, mut found) = (false, Vec::new());
    for line in source.lines() {
        let text = line.trim();
        is_marked = text.starts_with("// SCIARA") || (is_marked && !["", "}"].contains(&line));
        if is_marked == marked && !text.is_empty() && !text.starts_with("//") {
            found.push(text);
        }
    }
    found
}

#[test]
fn shadows_take_at_most_25_lines_of_rust_and_3_of_wgsl() {
    let [rust, wgsl] = [RUST, WGSL].map(|source| lines(source, true).len());
    assert!(rust <= 25 && wgsl <= 3, "{rust} of Rust, {wgsl} of WGSL");
    let claim = format!("{rust} lines of Rust and {wgsl} of WGSL");
    assert!(RUST.contains(&claim), "forward.rs should say: {claim}");
}

#[test]
fn no_other_line_uses_the_library() {
    let unmarked = [RUST, WGSL].into_iter().flat_map(|source| lines(source, false));
    let host =
        HOST.into_iter().flat_map(|source| [true, false].map(|it| lines(source, it)).concat());
    for line in unmarked.chain(host).filter(|&line| line != "pub use sciara::wgpu;") {
        let lower = line.to_lowercase();
        assert!(!lower.contains("sciara") && !lower.contains("shadow"), "not counted: {line}");
    }
}
