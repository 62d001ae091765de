#version 300 es
precision highp float;
precision highp int;

out vec4 fragColor;

uniform float u_time;
uniform vec2 u_resolution;

const vec2 turns[8] = vec2[](
  vec2(1.0, 0.0),
  vec2(0.70710677, 0.70710677),
  vec2(0.0, 1.0),
  vec2(-0.70710677, 0.70710677),
  vec2(-1.0, 0.0),
  vec2(-0.70710677, -0.70710677),
  vec2(0.0, -1.0),
  vec2(0.70710677, -0.70710677)
);

// Turns p clockwise, given the cosine and sine of the angle.
vec2 rotate(vec2 p, vec2 cosSin) {
  return vec2(cosSin.x * p.x + cosSin.y * p.y, cosSin.x * p.y - cosSin.y * p.x);
}

float circle(vec2 p, float radius) { return length(p) - radius; }

// The same direction, as an angle that sin and cos can take: within a lap of 2^18.
float unwind(float angle) {
  float laps = floor(angle * 0.0000038146973 + 0.5);
  float turns = laps * 0.51340187;
  return clamp(angle - laps * 262144.0, -131072.0, 131072.0) + (turns - floor(turns)) * 6.2831855;
}

float head(vec2 p) {
  float turn = u_time * 4.0;
  vec2 cosSin = vec2(cos(unwind(turn)), sin(unwind(turn)));
  return circle(rotate(p, cosSin) - vec2(0.62, 0.0), 0.065);
}

float coverage(float past, float pixelsPerUnit) { return clamp(0.5 - past * pixelsPerUnit, 0.0, 1.0); }

float atan2(float y, float x) {
  float chosenX = x < 0.0 ? 3.1415927 : 0.0;
  float atanOfY = atan(y, x);
  return y == 0.0 ? chosenX : atanOfY;
}

float ring(vec2 p, float radius, float width) {
  float reach = length(p);
  float halfWidth = width * 0.5;
  float outer = radius + halfWidth;
  float inner = max(radius - halfWidth, 0.0);
  float shiftedInner = inner - reach;
  return max(reach - outer, inner > 0.0 ? shiftedInner : -1e9);
}

float track(vec2 p) { return ring(p, 0.62, 0.13); }

// Source-over, with straight alpha.
vec4 over(vec4 top, vec4 below) {
  float alpha = min(below.w + top.w * (1.0 - below.w), 1.0);
  float share = min(top.w / max(alpha, 7.888609e-31), 1.0);
  vec3 rgb = mix(below.xyz, top.xyz, share);
  return vec4(rgb, alpha);
}

float dots(vec2 p) {
  float turn = u_time * 4.0;
  float scaledTurn = turn / 6.2831855;
  float nearest = 1e9;
  for (float i = 0.0; i < 8.0; i++) {
    vec2 row = turns[int(i)];
    float beat = min(fract(i / 8.0 - scaledTurn), 0.99999994);
    float circleDistance = circle(rotate(p, row) - vec2(0.28, 0.0), beat * 0.05 + 0.015);
    nearest = min(nearest, circleDistance);
  }
  return nearest;
}

void main() {
  float side = min(u_resolution.x, u_resolution.y);
  vec2 position = (gl_FragCoord.xy * 2.0 - u_resolution) / side;
  float past = head(position);
  float pixelsPerUnit = side * 0.5;
  float headCover = coverage(past, pixelsPerUnit);
  float angle = atan2(position.y, position.x);
  float turn = u_time * 4.0;
  float limitedAngle = min(fract((angle - turn) * 0.15915494), 0.99999994);
  float rampAlpha = clamp((limitedAngle - 0.15) * 1.818182, 0.0, 1.0);
  vec3 ramp = mix(vec3(0.0), vec3(0.24705882, 0.6627451, 1.0), rampAlpha);
  float share = max((limitedAngle - 0.7) * 3.3333333, 0.0);
  ramp = mix(ramp, vec3(0.49019608, 1.0, 0.84705883), share);
  rampAlpha += (1.0 - rampAlpha) * share;
  float trackCover = coverage(track(position), pixelsPerUnit);
  vec4 below = vec4(min(ramp / max(rampAlpha, 1e-12), 1.0), min(rampAlpha * trackCover, 1.0));
  vec4 colour = over(vec4(0.49019608, 1.0, 0.84705883, headCover), below);
  float pixel = 2.0 / side;
  float fade = clamp(1.0 - past / max(0.3, pixel), 0.0, 1.0);
  float headGlow = fade * (fade * fade);
  colour = over(colour, vec4(0.49019608, 1.0, 0.84705883, 0.46666667 * headGlow));
  float dotsCover = coverage(dots(position), pixelsPerUnit);
  colour = over(colour, vec4(0.7882353, 0.83137256, 1.0, dotsCover));
  colour = over(colour, vec4(1.0, 1.0, 1.0, 0.0627451 * trackCover));
  vec3 rgb = mix(vec3(0.06666667, 0.08235294, 0.16470589), colour.xyz, colour.w);
  fragColor = vec4(rgb, 1.0);
}
