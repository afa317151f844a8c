//! The examples at the end of `--help`.

const EXAMPLES: &[&str] = &[
    "view",
    "view model.glb --preset cascades --versus rays",
    "render -o city.png",
    "render model.glb --sun -1,2,1 --eye 4,2,6 --look-at 0,1,0 -o model.png",
    "render model.glb --shadow-catcher -o product.png",
    "render --preset cascades --show levels -o cascades.png",
    "compare model.glb -o report",
    "compare pillars --preset all -o report",
    "bench forest --motion objects",
    "preset vsm > mine.toml",
];

/// Those of one command, or of all if it is empty.
pub fn of(command: &str) -> String {
    let chosen = EXAMPLES.iter().filter(|example| example.starts_with(command));
    chosen.fold("Examples:".into(), |text, example| text + "\n  sciara " + example)
}

#[test]
fn every_help_has_examples_that_parse_as_its_own_command() {
    let whole = <crate::Command as clap::CommandFactory>::command();
    for command in whole.get_subcommands().chain([&whole]) {
        let help = command.clone().render_help().to_string();
        let examples = Vec::from_iter(help.split_once("Examples:\n").unwrap().1.lines());
        assert!(!examples.is_empty(), "{help}");
        for example in examples {
            let words = Vec::from_iter(example.split_whitespace().take_while(|&word| word != ">"));
            assert!(words[..2].contains(&command.get_name()), "{example}");
            whole.clone().try_get_matches_from(words).unwrap();
        }
    }
}
