#version 300 es
precision highp float;
precision highp int;

out vec4 fragColor;

uniform float u_time;
uniform vec2 u_resolution;

const float eye = 0.13;

// A pixel's centre, then its corners, then a shifted lattice.
vec2 sampleOffset(float i, vec2 shift) {
  bool isFirst = i < 5.0;
  vec2 place = i * vec2(0.75384617, 0.5692308) + (isFirst ? vec2(0.5) : shift);
  vec2 point = place - floor(place) - 0.5;
  return clamp(point * (isFirst ? 1024.0 : 1.0), -0.5, 0.5);
}

// Turns p clockwise, given the cosine and sine of the angle.
vec2 rotate(vec2 p, vec2 cosSin) {
  return vec2(cosSin.x * p.x + cosSin.y * p.y, cosSin.x * p.y - cosSin.y * p.x);
}

float circle(vec2 p, float radius) { return length(p) - radius; }

float eyeShape(vec2 p) { return circle(p - vec2(0.3, 0.25), max(eye, 0.0)); }

float arc(vec2 p, float radius, float aperture, float width) {
  float halfAngle = min(aperture * 0.5, 3.1415927);
  float sideX = sin(halfAngle);
  float sideY = cos(halfAngle);
  float qX = abs(p.x);
  bool isWithin = sideX * p.y - sideY * qX > 0.0 || halfAngle == 3.1415927;
  vec2 q = vec2(qX, p.y);
  vec2 side = vec2(sideX, sideY);
  float absoluteQ = abs(length(q) - radius);
  float lengthOfQ = length(q - side * radius);
  return (isWithin ? absoluteQ : lengthOfQ) - width * 0.5;
}

float smile(vec2 p) { return arc(-p, 0.5, 2.0, 0.09); }

float face(vec2 p) {
  return max(max(circle(p, 0.8), -min(eyeShape(p), eyeShape(vec2(-p.x, p.y)))), -smile(p));
}

// The centre's value, and the sums of the rises from it and of their squares.
vec3 probeFill(vec3 probe, float field, float scale, float i) {
  float probeXParts = probe.x;
  float centre = i == 0.0 ? field : probeXParts;
  float rise = (field - centre) * scale;
  return vec3(centre, probe.yz + vec2(rise, rise * rise));
}

// For inside, and for outside. The lattice outweighs the rest.
vec2 vote(float past, float i) {
  float weight = past * 1048576.0;
  return clamp(vec2(-weight, weight), 0.0, i < 5.0 ? 1.0 : 1024.0);
}

// Whether the edge misses the pixel, or runs straight through it.
bool isFillDone(vec3 probe, float scale, float i, float leastSlope) {
  float bend = min(abs(probe.y), 1.0) * 7.0;
  bool isPlain = max(bend * bend, leastSlope) < probe.z;
  return abs(probe.x * scale) > 0.71 || (i == 4.0 && isPlain);
}

// The share of the votes, or a ramp across a straight edge.
float coverage(float centre, vec2 votes, bool isPlain) {
  float total = votes.x + votes.y;
  bool isVoted = total > 5.0 || (isPlain && min(votes.x, votes.y) == 0.0);
  float share = votes.x / max(total, 1.0);
  float ramp = 0.5 - centre;
  return clamp(isVoted ? share : ramp, 0.0, 1.0);
}

// The same direction, as an angle that sin and cos can take: within a lap of 2^18.
float unwind(float angle) {
  float laps = floor(angle * 0.0000038146973 + 0.5);
  float turns = laps * 0.51340187;
  return clamp(angle - laps * 262144.0, -131072.0, 131072.0) + (turns - floor(turns)) * 6.2831855;
}

float faceCover(vec2 p, float pixelsPerUnit, float pixel) {
  vec2 shift = p.yx * pixelsPerUnit * vec2(0.618, 0.414);
  float angle = sin(unwind(u_time)) * 0.3;
  vec2 cosSin = vec2(cos(angle), sin(angle));
  vec3 probe = vec3(0.0);
  vec2 votes = vec2(0.0);
  bool isDone = false;
  for (float i = 0.0; i < 70.0; i++) {
    vec2 point = p + sampleOffset(i, shift) * pixel;
    float field = face(rotate(point, cosSin));
    probe = probeFill(probe, field, pixelsPerUnit, i);
    votes += vote(field * pixelsPerUnit, i);
    isDone = isFillDone(probe, pixelsPerUnit, i, 0.9);
    if (isDone) break;
  }
  return coverage(probe.x * pixelsPerUnit, votes, isDone);
}

void main() {
  float side = min(u_resolution.x, u_resolution.y);
  vec2 position = (gl_FragCoord.xy * 2.0 - u_resolution) / side;
  float pixelsPerUnit = side * 0.5;
  float pixel = 2.0 / side;
  float cover = faceCover(position, pixelsPerUnit, pixel);
  vec3 rgb = mix(vec3(0.06666667, 0.13333334, 0.2), vec3(1.0, 0.84313726, 0.0), cover);
  fragColor = vec4(rgb, 1.0);
}
