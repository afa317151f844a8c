// The direction of a tap of a spiral that turns by the golden angle (Vogel 1979).
fn sciara_spiral(index: i32, turn: f32) -> vec2f {
    let angle = 2.39996323 * f32(index) + 6.28318531 * turn;
    return vec2f(cos(angle), sin(angle));
}

// Such taps, spread evenly over the unit disc.
fn sciara_disc(index: i32, count: i32, turn: f32) -> vec2f {
    return sciara_spiral(index, turn) * sqrt((f32(index) + 0.5) / f32(count));
}
