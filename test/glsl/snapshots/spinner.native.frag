#version 300 es
precision highp float;
precision highp int;

out vec4 fragColor;

uniform float u_time;
uniform vec2 u_resolution;

const float iso_huge = 1.2676506e30; // 2^100: products stop here, short of infinity.

#define iso_saturate(x) clamp(x, -iso_huge, iso_huge)

const float iso_hugeFactor = 1.1258999e15; // 2^50: what is multiplied inside a built-in stops here.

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

float head(vec2 p, vec2 cosSin) { return circle(rotate(p, cosSin) - vec2(0.62, 0.0), 0.065); }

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

float headCover(vec2 p, float pixelsPerUnit, float pixel) {
  vec2 shift = p.yx * pixelsPerUnit * vec2(0.618, 0.414);
  float turn = u_time * 4.0;
  vec2 cosSin = vec2(cos(unwind(turn)), sin(unwind(turn)));
  vec3 probe = vec3(0.0);
  vec2 votes = vec2(0.0);
  bool isDone = false;
  for (float i = 0.0; i < 70.0; i++) {
    vec2 point = p + sampleOffset(i, shift) * pixel;
    float field = head(point, cosSin);
    probe = probeFill(probe, field, pixelsPerUnit, i);
    votes += vote(field * pixelsPerUnit, i);
    isDone = isFillDone(probe, pixelsPerUnit, i, 0.9);
    if (isDone) break;
  }
  return coverage(probe.x * pixelsPerUnit, votes, isDone);
}

float atan2(float y, float x) {
  float chosenX = x < 0.0 ? 3.1415927 : 0.0;
  float atanOfY = atan(y, x);
  return y == 0.0 ? chosenX : atanOfY;
}

float divide(float a, float b) {
  float huge = sign(a) * iso_huge;
  float ratio = iso_saturate(a / b);
  return b == 0.0 ? huge : ratio;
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

float trackCover(vec2 p, float pixelsPerUnit, float pixel) {
  vec2 shift = p.yx * pixelsPerUnit * vec2(0.618, 0.414);
  vec3 probe = vec3(0.0);
  vec2 votes = vec2(0.0);
  bool isDone = false;
  for (float i = 0.0; i < 70.0; i++) {
    vec2 point = p + sampleOffset(i, shift) * pixel;
    float field = track(point);
    probe = probeFill(probe, field, pixelsPerUnit, i);
    votes += vote(field * pixelsPerUnit, i);
    isDone = isFillDone(probe, pixelsPerUnit, i, 0.9);
    if (isDone) break;
  }
  return coverage(probe.x * pixelsPerUnit, votes, isDone);
}

// Source-over, with straight alpha.
vec4 over(vec4 top, vec4 below) {
  float alpha = min(below.w + top.w * (1.0 - below.w), 1.0);
  float share = min(top.w / max(alpha, 7.888609e-31), 1.0);
  vec3 rgb = mix(below.xyz, top.xyz, share);
  return vec4(rgb, alpha);
}

float dots(vec2 p, float scaledTurn) {
  float nearest = 1e9;
  for (float i = 0.0; i < 8.0; i++) {
    vec2 row = turns[int(i)];
    float beat = min(fract(i / 8.0 - scaledTurn), 0.99999994);
    float circleDistance = circle(rotate(p, row) - vec2(0.28, 0.0), beat * 0.05 + 0.015);
    nearest = min(nearest, circleDistance);
  }
  return nearest;
}

float dotsCover(vec2 p, float pixelsPerUnit, float pixel) {
  vec2 shift = p.yx * pixelsPerUnit * vec2(0.618, 0.414);
  float turn = u_time * 4.0;
  float scaledTurn = turn / 6.2831855;
  vec3 probe = vec3(0.0);
  vec2 votes = vec2(0.0);
  bool isDone = false;
  for (float i = 0.0; i < 70.0; i++) {
    vec2 point = p + sampleOffset(i, shift) * pixel;
    float field = dots(point, scaledTurn);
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
  float cover = headCover(position, pixelsPerUnit, pixel);
  float angle = atan2(position.y, position.x);
  float turn = u_time * 4.0;
  float around = min(fract((angle - turn) * 0.15915494), 0.99999994);
  float rampAlpha = clamp((around - 0.15) * 1.818182, 0.0, 1.0);
  vec3 ramp = mix(vec3(0.0), vec3(0.24705882, 0.6627451, 1.0), rampAlpha);
  float share = max((around - 0.7) * 3.3333333, 0.0);
  ramp = mix(ramp, vec3(0.49019608, 1.0, 0.84705883), share);
  rampAlpha += (1.0 - rampAlpha) * share;
  vec4 chosenAround = around < 0.5 ? vec4(0.49019608, 1.0, 0.84705883, 1.0) : vec4(0.0);
  float divideValue = divide(1.0, position.x * position.x + position.y * position.y);
  float dAngle = -position.y * divideValue;
  float dAround = dAngle * 0.15915494;
  dAngle = position.x * divideValue;
  float dAround2 = dAngle * 0.15915494;
  float perPixel = length(clamp(vec2(dAround, dAround2), -iso_hugeFactor, iso_hugeFactor)) * pixel;
  float clampOfDivideValue = clamp(divide(min(around, 1.0 - around), perPixel) + 0.5, 0.0, 1.0);
  share = 1.0 - (perPixel > 0.0 ? clampOfDivideValue : 1.0);
  float alpha = rampAlpha + (chosenAround.w - rampAlpha) * share;
  share = chosenAround.w * share / max(alpha, 1e-12);
  vec3 mixOfRamp = ramp / max(rampAlpha, 1e-12) * (1.0 - share) + chosenAround.xyz * share;
  float cover2 = trackCover(position, pixelsPerUnit, pixel);
  vec4 below = vec4(clamp(mixOfRamp, 0.0, 1.0), clamp(alpha * cover2, 0.0, 1.0));
  vec4 colour = over(vec4(0.49019608, 1.0, 0.84705883, cover), below);
  vec2 cosSin = vec2(cos(unwind(turn)), sin(unwind(turn)));
  float fade = clamp(1.0 - head(position, cosSin) / max(0.3, pixel), 0.0, 1.0);
  float headGlow = fade * (fade * fade);
  colour = over(colour, vec4(0.49019608, 1.0, 0.84705883, 0.46666667 * headGlow));
  cover = dotsCover(position, pixelsPerUnit, pixel);
  colour = over(colour, vec4(0.7882353, 0.83137256, 1.0, cover));
  colour = over(colour, vec4(1.0, 1.0, 1.0, 0.0627451 * cover2));
  vec3 rgb = mix(vec3(0.06666667, 0.08235294, 0.16470589), colour.xyz, colour.w);
  fragColor = vec4(rgb, 1.0);
}
