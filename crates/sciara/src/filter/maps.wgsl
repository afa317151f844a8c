// The bindings that all classic maps have. A filter's texture and sampler follow them.

@group(SCIARA_GROUP) @binding(SCIARA_BINDING) var<uniform> sciara_frame: SciaraFrame;
@group(SCIARA_GROUP) @binding(SCIARA_BINDING + 1u) var<uniform> sciara_maps: SciaraMaps;
