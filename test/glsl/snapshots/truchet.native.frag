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

float paths(vec2 p) {
  vec2 lattice = clamp(p * vec2(4.0), vec2(-4194304.0), vec2(4194304.0)) + 0.5;
  float flooredLatticeX = floor(lattice.x);
  float flooredLatticeY = floor(lattice.y);
  float hashedSeed = hashSeed(seed);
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

float coverage(float past, float pixelsPerUnit) { return clamp(0.5 - past * pixelsPerUnit, 0.0, 1.0); }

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
  float fromEdge = abs(paths(position));
  float pixelsPerUnit = side * 0.5;
  float cover = coverage(fromEdge - 0.006, pixelsPerUnit);
  float pathsStroke = cover - coverage(fromEdge + 0.006, pixelsPerUnit);
  float dotOfPosition = dot(position - vec2(-1.0), vec2(0.25));
  float share = clamp(dotOfPosition * 2.0, 0.0, 1.0);
  vec3 ramp = mix(vec3(0.6999545, 0.1917296, 0.040085673), vec3(0.8208295, 0.045658886, 0.14140123), share);
  share = clamp((dotOfPosition - 0.5) * 2.0, 0.0, 1.0);
  ramp = mix(ramp, vec3(0.8281018, -0.13458654, 0.012717128), share);
  vec3 ink = oklabToRgb(ramp);
  cover = coverage(fromEdge - 0.0375, pixelsPerUnit);
  float pathsStroke2 = cover - coverage(fromEdge + 0.0375, pixelsPerUnit);
  vec4 top = vec4(1.0, 1.0, 1.0, max(0.6 * pathsStroke, 0.0));
  vec4 colour = over(top, vec4(clamp(ink, 0.0, 1.0), max(pathsStroke2, 0.0)));
  vec3 rgb = mix(vec3(0.09803922, 0.101960786, 0.18039216), colour.xyz, colour.w);
  fragColor = vec4(rgb, 1.0);
}
