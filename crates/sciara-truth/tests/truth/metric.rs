//! The error metric, on pictures small enough to score by eye.

use sciara_truth::Pixel::{self, Background, Judged, Unjudged};
use sciara_truth::{Score, Truth};

fn score(truth_and_shown: &[(Pixel, f32)]) -> Score {
    let (pixels, shown): (Vec<_>, Vec<_>) = truth_and_shown.iter().copied().unzip();
    Truth { size: [shown.len() as u32, 1], pixels }.score(&shown)
}

#[test]
fn too_lit_and_too_dark_add_up_and_do_not_cancel() {
    let found = score(&[
        (Judged(0.0), 0.5),
        (Judged(1.0), 0.875),
        (Judged(0.25), 0.25),
        (Judged(1.0), 1.0),
    ]);
    let expected = Score {
        judged_pixels: 4,
        too_lit: 0.5 / 4.0,
        too_dark: 0.125 / 4.0,
        in_shadow: 0.5,
        badly_wrong: 0.25,
    };
    assert_eq!((found, found.error()), (expected, 0.625 / 4.0));
}

#[test]
fn only_judged_pixels_count() {
    let found = score(&[(Background, 0.0), (Unjudged, f32::NAN), (Judged(1.0), 0.5)]);
    assert_eq!((found.judged_pixels, found.error(), found.in_shadow), (1, 0.5, 0.0));
}

#[test]
fn badly_wrong_is_more_than_a_quarter_either_way() {
    let found = [0.24, 0.25, 0.75, 0.76].map(|shown| score(&[(Judged(0.5), shown)]).badly_wrong);
    assert_eq!(found, [1.0, 0.0, 0.0, 1.0]);
}

#[test]
fn in_shadow_is_a_true_visibility_under_a_half() {
    assert_eq!([0.49, 0.5].map(|truth| score(&[(Judged(truth), 0.0)]).in_shadow), [1.0, 0.0]);
}

#[test]
fn a_nan_is_wholly_wrong() {
    let found = score(&[(Judged(0.5), f32::NAN)]);
    assert_eq!((found.error(), found.badly_wrong), (1.0, 1.0));
}

#[test]
fn a_picture_with_nothing_to_judge_scores_zero_and_not_nan() {
    assert_eq!(score(&[(Background, 1.0)]), Score::default());
}
