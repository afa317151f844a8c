//! `sciara bench`.

use serde_json::Value;

use crate::folder::*;

fn bench(motion: &str) -> Value {
    Folder::new().json(&format!("bench {YARD} --motion {motion} --frames 3"))
}

#[test]
fn json_has_the_fixed_fields() {
    let report = bench("cut");
    assert!(report["adapter"].as_str().is_some_and(|name| !name.is_empty()), "{report:#}");
    for clock in ["gpu_ms", "cpu_ms"] {
        let [median, p99] =
            ["median", "p99"].map(|rank| number(&report, &format!("/{clock}/{rank}")));
        assert!(0.0 <= median && median <= p99, "{report:#}");
    }
    for count in ["/geometry_bytes", "/shadow_bytes", "/triangles", "/texels"] {
        assert!(number(&report, count) > 0.0, "{count} in {report:#}");
    }
}

#[test]
fn a_still_frame_draws_nothing() {
    let report = bench("still");
    assert_eq!(["/triangles", "/texels"].map(|count| number(&report, count)), [0.0; 2]);
}

#[test]
fn moving_objects_are_redrawn() {
    assert!(number(&bench("objects"), "/triangles") > 0.0);
}

#[test]
fn the_text_names_the_motion_and_the_frames() {
    let text = Folder::new().run(&format!("bench {YARD} --motion sun --frames 2"));
    assert!(text.contains("2 frames of sun"), "{text}");
}
