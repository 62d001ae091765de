#version 300 es
precision highp float;
precision highp int;

out vec4 fragColor;

uniform vec2 u_resolution;
uniform float u_time;

const float eye = 0.13;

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
  return (isWithin ? abs(length(q) - radius) : length(q - side * radius)) - width * 0.5;
}

float smile(vec2 p) { return arc(-p, 0.5, 2.0, 0.09); }

float face(vec2 p) {
  return max(max(circle(p, 0.8), -min(eyeShape(p), eyeShape(vec2(-p.x, p.y)))), -smile(p));
}

float coverage(float past, float pixelsPerUnit) { return clamp(0.5 - past * pixelsPerUnit, 0.0, 1.0); }

// The same direction, as an angle that sin and cos can take: within a lap of 2^18.
float unwind(float angle) {
  float laps = floor(angle * 0.0000038146973 + 0.5);
  float turns = laps * 0.51340187;
  return clamp(angle - laps * 262144.0, -131072.0, 131072.0) + (turns - floor(turns)) * 6.2831855;
}

void main() {
  float side = min(u_resolution.x, u_resolution.y);
  vec2 position = (gl_FragCoord.xy * 2.0 - u_resolution) / side;
  float angle = sin(unwind(u_time)) * 0.3;
  vec2 cosSin = vec2(cos(angle), sin(angle));
  float pixelsPerUnit = side * 0.5;
  float faceCover = coverage(face(rotate(position, cosSin)), pixelsPerUnit);
  vec3 rgb = mix(vec3(0.06666667, 0.13333334, 0.2), vec3(1.0, 0.84313726, 0.0), faceCover);
  fragColor = vec4(rgb, 1.0);
}
