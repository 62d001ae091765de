#version 300 es
precision highp float;
precision highp int;

out vec4 fragColor;

uniform vec2 u_resolution;

const float seed = 1.0;

float iso_mantissa(float x) { return intBitsToFloat(floatBitsToInt(x) & 0x7fffff | 127 << 23); } // In 1..2.

uint iso_word(float x) { return uint(int(x) & 0xffffff); } // Its low 24 bits.

// One round of the hash: h * (2h + 1) + key in 24 bits, with the 12-bit halves swapped.
uint iso_stir(uint h, uint key) {
  h = h * (h + h + 1u) + key;
  return (h & 4095u) << 12u | h >> 12u & 4095u;
}

float iso_exponent(float x) { return float((floatBitsToInt(x) >> 23 & 255) - 127); }

float iso_unit(uint h) { return float(int(h)) * 5.9604645e-8; } // h / 2^24

const float iso_huge = 1.2676506e30; // 2^100: products stop here, short of infinity.

#define iso_saturate(x) clamp(x, -iso_huge, iso_huge)

const float iso_hugeSum = 8.507059e37; // 2^126: sums stop here.

// A small whole number, or else a hash of all the bits of x, started from those of the square root of 3.
float hashKey(float x) {
  bool isSmallWhole = floor(x) == x && abs(x) <= 8388608.0;
  float digits = iso_mantissa(x) * 8388608.0;
  float scale = iso_exponent(x) * 2.0 + step(0.0, x);
  float hashedDigits = iso_unit(iso_stir(iso_stir(iso_stir(12281774u, iso_word(digits)), iso_word(scale)), 12281774u));
  float hashed = hashedDigits * 16777216.0;
  return isSmallWhole ? x : hashed;
}

// The hash's first state, from the bits of the square roots of 2 and 3.
float hashSeed(float seed) {
  return iso_unit(iso_stir(iso_stir(6949350u, iso_word(hashKey(seed))), 12281774u)) * 16777216.0;
}

// A pixel's centre, then its corners, then a shifted lattice.
vec2 sampleOffset(float i, vec2 shift) {
  bool isFirst = i < 5.0;
  vec2 place = i * vec2(0.75384617, 0.5692308) + (isFirst ? vec2(0.5) : shift);
  vec2 point = place - floor(place) - 0.5;
  return clamp(point * (isFirst ? 1024.0 : 1.0), -0.5, 0.5);
}

// Random in [0, 1), from a hashed seed. The closing keys are bits of the square roots of 5, 7 and 11.
float hashCell(vec2 cell, float seed) {
  uint state = iso_stir(iso_word(seed), iso_word(cell.x));
  state = iso_stir(state, iso_word(cell.y));
  return iso_unit(iso_stir(iso_stir(iso_stir(state, 3960563u), 10833909u), 5312082u));
}

// Turns p clockwise, given the cosine and sine of the angle.
vec2 rotate(vec2 p, vec2 cosSin) {
  return vec2(cosSin.x * p.x + cosSin.y * p.y, cosSin.x * p.y - cosSin.y * p.x);
}

float arc(vec2 p, float radius, float aperture) {
  float halfAngle = min(aperture * 0.5, 3.1415927);
  float sideX = sin(halfAngle);
  float sideY = cos(halfAngle);
  float qX = abs(p.x);
  bool isWithin = sideX * p.y - sideY * qX > 0.0 || halfAngle == 3.1415927;
  vec2 q = vec2(qX, p.y);
  vec2 side = vec2(sideX, sideY);
  float absoluteQ = abs(length(q) - radius);
  float lengthOfQ = length(q - side * radius);
  return isWithin ? absoluteQ : lengthOfQ;
}

float quarter(vec2 p) {
  return arc(rotate(p - vec2(-0.125), vec2(0.70710677, -0.70710677)), 0.125, 1.5707964);
}

float tile(vec2 p) { return min(quarter(p), quarter(-p)); }

float paths(vec2 p, float hashedSeed) {
  vec2 lattice = clamp(p * vec2(4.0), vec2(-4194304.0), vec2(4194304.0)) + 0.5;
  float flooredLatticeX = floor(lattice.x);
  float flooredLatticeY = floor(lattice.y);
  float nearest = 1e9;
  for (float i = 0.0; i < 3.0; i++) {
    float row = flooredLatticeY + (i - 1.0);
    for (float j = 0.0; j < 3.0; j++) {
      vec2 cell = vec2(flooredLatticeX + (j - 1.0), row);
      vec2 centre = cell * vec2(0.25);
      float angle = step(0.5, hashCell(cell, hashedSeed)) * 1.5707964;
      vec2 cosSin = vec2(cos(angle), sin(angle));
      nearest = min(nearest, tile(rotate(p - centre, cosSin)));
    }
  }
  return nearest;
}

// The centre's value, and the sums of the rises from it and of their squares.
vec3 probeStroke(vec3 probe, float field, float scale, float i) {
  float probeXParts = probe.x;
  float centre = i == 0.0 ? field : probeXParts;
  float rise = (abs(field) - abs(centre)) * scale;
  return vec3(centre, probe.yz + vec2(rise, rise * rise));
}

// For inside, and for outside. The lattice outweighs the rest.
vec2 vote(float past, float i) {
  float weight = past * 1048576.0;
  return clamp(vec2(-weight, weight), 0.0, i < 5.0 ? 1.0 : 1024.0);
}

// Whether the edge misses the pixel, or runs straight through it.
bool isStrokeDone(vec3 probe, float scale, float i, float halfWidth) {
  float centre = abs(probe.x) * scale;
  float shiftedProbeY = clamp(iso_saturate(probe.y * centre) * 2.0 + probe.z, -iso_hugeSum, iso_hugeSum);
  float bend = shiftedProbeY - 1.0;
  bool isPlain = abs(bend) < centre * 0.25 + 0.1;
  return abs(centre - halfWidth) > 0.71 || (i == 4.0 && isPlain);
}

// The share of the votes, or what lies between a line's two sides.
float strokeCoverage(float centre, vec2 votes, bool isPlain, float halfWidth) {
  float total = votes.x + votes.y;
  bool isVoted = total > 5.0 || (isPlain && votes.y == 0.0);
  float share = votes.x / max(total, 1.0);
  float clampOfCentre = clamp(0.5 - (centre - halfWidth), 0.0, 1.0);
  float ramp = clampOfCentre - clamp(0.5 - (centre + halfWidth), 0.0, 1.0);
  return clamp(isVoted ? share : ramp, 0.0, 1.0);
}

float pathsStroke(vec2 p, float pixelsPerUnit, float pixel, float halfWidth) {
  vec2 shift = p.yx * pixelsPerUnit * vec2(0.618, 0.414);
  float hashedSeed = hashSeed(seed);
  vec3 probe = vec3(0.0);
  vec2 votes = vec2(0.0);
  bool isDone = false;
  for (float i = 0.0; i < 70.0; i++) {
    vec2 point = p + sampleOffset(i, shift) * pixel;
    float field = paths(point, hashedSeed);
    probe = probeStroke(probe, field, pixelsPerUnit, i);
    votes += vote(abs(field) * pixelsPerUnit - halfWidth, i);
    isDone = isStrokeDone(probe, pixelsPerUnit, i, halfWidth);
    if (isDone) break;
  }
  return strokeCoverage(abs(probe.x * pixelsPerUnit), votes, isDone, halfWidth);
}

vec3 linearToSrgb(vec3 c) {
  vec3 shiftedC = pow(max(c, 0.003), vec3(0.41666666)) * 1.055 - 0.055;
  return mix(c * 12.92, shiftedC, step(0.0031308, c));
}

vec3 oklabToRgb(vec3 lab) {
  float x = dot(lab, vec3(1.0, 0.39633778, 0.21580376));
  float y = dot(lab, vec3(1.0, -0.105561346, -0.06385417));
  float z = dot(lab, vec3(1.0, -0.08948418, -1.2914855));
  vec3 cones = vec3(x * (x * x), y * (y * y), z * (z * z));
  x = dot(cones, vec3(4.0767417, -3.3077116, 0.23096994));
  y = dot(cones, vec3(-1.268438, 2.6097574, -0.34131938));
  z = dot(cones, vec3(-0.0041960864, -0.7034186, 1.7076147));
  return linearToSrgb(vec3(x, y, z));
}

float sdPathsStroke(vec2 p, float pixelsPerUnit, float pixel, float halfWidth) {
  vec2 shift = p.yx * pixelsPerUnit * vec2(0.618, 0.414);
  float hashedSeed = hashSeed(seed);
  vec3 probe = vec3(0.0);
  vec2 votes = vec2(0.0);
  bool isDone = false;
  for (float i = 0.0; i < 70.0; i++) {
    vec2 point = p + sampleOffset(i, shift) * pixel;
    float field = paths(point, hashedSeed);
    probe = probeStroke(probe, field, pixelsPerUnit, i);
    votes += vote(abs(field) * pixelsPerUnit - halfWidth, i);
    isDone = isStrokeDone(probe, pixelsPerUnit, i, halfWidth);
    if (isDone) break;
  }
  return strokeCoverage(abs(probe.x * pixelsPerUnit), votes, isDone, halfWidth);
}

// Source-over, with straight alpha.
vec4 over(vec4 top, vec4 below) {
  float alpha = min(below.w + top.w * (1.0 - below.w), 1.0);
  float share = min(top.w / max(alpha, 7.888609e-31), 1.0);
  vec3 rgb = mix(below.xyz, top.xyz, share);
  return vec4(rgb, alpha);
}

void main() {
  float side = min(u_resolution.x, u_resolution.y);
  vec2 position = (gl_FragCoord.xy * 2.0 - u_resolution) / side;
  float pixelsPerUnit = side * 0.5;
  float pixel = 2.0 / side;
  float halfWidth = 0.006 * pixelsPerUnit;
  float cover = pathsStroke(position, pixelsPerUnit, pixel, halfWidth);
  float dotOfPosition = dot(position - vec2(-1.0), vec2(0.25));
  float share = clamp(dotOfPosition * 2.0, 0.0, 1.0);
  vec3 ramp = mix(vec3(0.6999545, 0.1917296, 0.040085673), vec3(0.8208295, 0.045658886, 0.14140123), share);
  share = clamp((dotOfPosition - 0.5) * 2.0, 0.0, 1.0);
  ramp = mix(ramp, vec3(0.8281018, -0.13458654, 0.012717128), share);
  vec3 ink = oklabToRgb(ramp);
  halfWidth = 0.0375 * pixelsPerUnit;
  float cover2 = sdPathsStroke(position, pixelsPerUnit, pixel, halfWidth);
  vec4 colour = over(vec4(1.0, 1.0, 1.0, 0.6 * cover), vec4(clamp(ink, 0.0, 1.0), cover2));
  vec3 rgb = mix(vec3(0.09803922, 0.101960786, 0.18039216), colour.xyz, colour.w);
  fragColor = vec4(rgb, 1.0);
}
