struct Uniforms {
  time: f32,
  resolution: vec2f,
}

@group(0) @binding(0) var<uniform> u: Uniforms;

var<private> eye: f32 = 0.13;

// A pixel's centre, then its corners, then a shifted lattice.
fn sampleOffset(i: f32, shift: vec2f) -> vec2f {
  let isFirst = i < 5.0;
  let place2 = i * vec2f(0.75384617, 0.5692308) + select(shift, vec2f(0.5), isFirst);
  let point = place2 - floor(place2) - 0.5;
  return clamp(point * select(1.0, 1024.0, isFirst), vec2f(-0.5), vec2f(0.5));
}

// Turns p clockwise, given the cosine and sine of the angle.
fn rotate(p: vec2f, cosSin: vec2f) -> vec2f {
  return vec2f(cosSin.x * p.x + cosSin.y * p.y, cosSin.x * p.y - cosSin.y * p.x);
}

fn circle(p: vec2f, radius: f32) -> f32 { return length(p) - radius; }

fn eyeShape(p: vec2f) -> f32 { return circle(p - vec2f(0.3, 0.25), max(eye, 0.0)); }

fn arc(p: vec2f, radius: f32, aperture: f32, width: f32) -> f32 {
  let halfAngle = min(aperture * 0.5, 3.1415927);
  let sideX = sin(halfAngle);
  let sideY = cos(halfAngle);
  let qX = abs(p.x);
  let isWithin = (sideX * p.y - sideY * qX > 0.0) | (halfAngle == 3.1415927);
  let q = vec2f(qX, p.y);
  let side = vec2f(sideX, sideY);
  return select(length(q - side * radius), abs(length(q) - radius), isWithin) - width * 0.5;
}

fn smile(p: vec2f) -> f32 { return arc(-p, 0.5, 2.0, 0.09); }

fn face(p: vec2f) -> f32 {
  return max(max(circle(p, 0.8), -min(eyeShape(p), eyeShape(vec2f(-p.x, p.y)))), -smile(p));
}

// The centre's value, and the sums of the rises from it and of their squares.
fn probeFill(probe: vec3f, field: f32, scale: f32, i: f32) -> vec3f {
  let centre = select(probe.x, field, i == 0.0);
  let rise = (field - centre) * scale;
  return vec3f(centre, probe.yz + vec2f(rise, rise * rise));
}

// For inside, and for outside. The lattice outweighs the rest.
fn vote(past: f32, i: f32) -> vec2f {
  let weight = past * 1048576.0;
  return clamp(vec2f(-weight, weight), vec2f(0.0), vec2f(select(1024.0, 1.0, i < 5.0)));
}

// Whether the edge misses the pixel, or runs straight through it.
fn isFillDone(probe: vec3f, scale: f32, i: f32, leastSlope: f32) -> bool {
  let bend = min(abs(probe.y), 1.0) * 7.0;
  let isPlain = max(bend * bend, leastSlope) < probe.z;
  return (abs(probe.x * scale) > 0.71) | ((i == 4.0) & isPlain);
}

// The share of the votes, or a ramp across a straight edge.
fn coverage(centre: f32, votes: vec2f, isPlain: bool) -> f32 {
  let total = votes.x + votes.y;
  let isVoted = (total > 5.0) | (isPlain & (min(votes.x, votes.y) == 0.0));
  let share = votes.x / max(total, 1.0);
  let ramp = 0.5 - centre;
  return clamp(select(ramp, share, isVoted), 0.0, 1.0);
}

// The same direction, as an angle that sin and cos can take: within a lap of 2^18.
fn unwind(angle: f32) -> f32 {
  let laps = floor(angle * 0.0000038146973 + 0.5);
  let turns = laps * 0.51340187;
  return clamp(angle - laps * 262144.0, -131072.0, 131072.0) + (turns - floor(turns)) * 6.2831855;
}

fn faceCover(p: vec2f, pixelsPerUnit: f32, pixel: f32) -> f32 {
  let shift = p.yx * pixelsPerUnit * vec2f(0.618, 0.414);
  let angle = sin(unwind(u.time)) * 0.3;
  let cosSin = vec2f(cos(angle), sin(angle));
  var probe = vec3f(0.0);
  var votes = vec2f(0.0);
  var isDone = false;
  for (var i = 0.0; i < 70.0; i += 1.0) {
    let point = p + sampleOffset(i, shift) * pixel;
    let field = face(rotate(point, cosSin));
    probe = probeFill(probe, field, pixelsPerUnit, i);
    votes += vote(field * pixelsPerUnit, i);
    isDone = isFillDone(probe, pixelsPerUnit, i, 0.9);
    if isDone { break; }
  }
  return coverage(probe.x * pixelsPerUnit, votes, isDone);
}

@vertex
fn vertexMain(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fragmentMain(@builtin(position) place: vec4f) -> @location(0) vec4f {
  let fragCoord = vec2f(place.x, u.resolution.y - place.y);
  let side = min(u.resolution.x, u.resolution.y);
  let position = (fragCoord * 2.0 - u.resolution) / side;
  let pixelsPerUnit = side * 0.5;
  let pixel = 2.0 / side;
  let cover = faceCover(position, pixelsPerUnit, pixel);
  let rgb = mix(vec3f(0.06666667, 0.13333334, 0.2), vec3f(1.0, 0.84313726, 0.0), cover);
  return vec4f(rgb, 1.0);
}
