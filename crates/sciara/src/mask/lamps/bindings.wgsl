const SCIARA_GROUP = 0u;
const SCIARA_LAMP_BINDING = 1u;

@group(0) @binding(0) var<uniform> sciara_frame: SciaraFrame;
