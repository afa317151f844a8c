fn cast_ray(ray: Ray, start: u32) -> Passage {
    return trace(ray, start, OPEN);
}
