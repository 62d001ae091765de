#version 300 es
precision highp float;
precision highp int;

out vec4 fragColor;

uniform vec2 u_resolution;
uniform float u_time;
uniform int iso_zero;

const float eye = 0.13;

// Adding a zero that the driver cannot see to a value's bits stops it from fusing or regrouping arithmetic.
#define iso_f(x) intBitsToFloat(floatBitsToInt(x) + iso_zero)

const float iso_huge = 1.2676506e30; // 2^100: products stop here, short of infinity.

#define iso_saturate(x) clamp(x, -iso_huge, iso_huge)

float iso_flush(float x) { return x * step(9.860762e-32, abs(x)); } // 0 up to 2^-103.

vec2 iso_flush2(vec2 x) { return x * step(9.860762e-32, abs(x)); } // 0 up to 2^-103.

// The IEEE square root, likewise from a guess and the remainder of the mantissa.
float iso_sqrt(float a) {
  int x = floatBitsToInt(a), e = (x >> 1) + (125 << 22) & 255 << 23;
  uint n = uint(x) << uint(24 - (x >> 23 & 1));
  int q = floatBitsToInt(sqrt(abs(a))) - e;
  q += (int(n - uint(q) * uint(q)) >> 10) * (5997 - (q >> 12)) >> 26;
  q += int(int(n - uint(q) * uint(q)) > q);
  return intBitsToFloat(e + q & -int(x > 0x7fffff));
}

const float iso_hugeSum = 8.507059e37; // 2^126: sums stop here.

// The IEEE quotient. The driver's is a guess, which the remainder of the 24-bit mantissas corrects.
float iso_div(float a, float b) {
  int x = floatBitsToInt(a), y = floatBitsToInt(b);
  int n = x & 0x7fffff | 0x800000, d = y & 0x7fffff | 0x800000, shift = int(n < d);
  n <<= shift;
  int q = floatBitsToInt(float(n) / float(d)) - (126 << 23);
  int rest = int((uint(n) << 23u) - uint(q) * uint(d)), steps = (rest >> 10) * (5997 - (d >> 12)) >> 25;
  q += steps + int(2 * (rest - steps * d) > d);
  int e = clamp((x >> 23 & 255) - (y >> 23 & 255) - shift + 126 + 512 * int(b == 0.0), 0, 228);
  int size = min((e << 23) + q, 227 << 23), isKept = int(a != 0.0) & int(size > 24 << 23);
  return intBitsToFloat((size | int((a < 0.0) != (b < 0.0)) << 31) & -isKept);
}

vec2 iso_div2(vec2 a, vec2 b) { return vec2(iso_div(a.x, b.x), iso_div(a.y, b.y)); }

const float iso_level = 0.003921569; // 1 / 255

// The same direction, as an angle that sin and cos can take: within a lap of 2^18.
float unwind(float angle) {
  float laps = iso_f(floor(iso_f(iso_f(angle * 0.0000038146973) + 0.5)));
  float turns = iso_f(laps * 0.51340187);
  float limitedAngle = clamp(iso_f(angle - iso_saturate(iso_f(laps * 262144.0))), -131072.0, 131072.0);
  return iso_f(limitedAngle + iso_f(iso_f(turns - iso_f(floor(turns))) * 6.2831855));
}

// sin(angle + shift * pi), by a polynomial. Pi is taken away in pieces whose products are exact.
float wave(float angle, float shift) {
  float halfTurns = iso_f(floor(iso_f(iso_f(angle * 0.31830987) + iso_f(shift + 0.5))));
  float turns = iso_f(halfTurns * 0.5);
  float steps = iso_f(halfTurns - shift);
  float rest = iso_f(angle - iso_f(steps * 3.140625));
  rest = iso_f(rest - iso_f(steps * 0.0009651184));
  rest = iso_f(rest - iso_f(steps * 0.0000025331974));
  rest = iso_f(rest - iso_f(steps * 1.984187e-9));
  rest = clamp(rest, -1.6, 1.6);
  float size = max(abs(rest), 0.000061035156);
  float square = iso_f(size * size);
  float series = iso_f(iso_f(-2.34e-8 * square) + 0.000002753489);
  series = iso_f(iso_f(series * square) - 0.00019841065);
  series = iso_f(iso_f(series * square) + 0.008333333);
  series = iso_f(iso_f(series * square) - 0.16666667);
  float sine = iso_f(rest + iso_flush(iso_f(rest * iso_f(square * series))));
  float negatedSine = -sine;
  return iso_f(floor(turns)) < turns ? negatedSine : sine;
}

// A pixel's centre, then its corners, then a shifted lattice.
vec2 sampleOffset(float i, vec2 shift) {
  bool isFirst = i < 5.0;
  vec2 place = iso_f(iso_f(i * vec2(0.75384617, 0.5692308)) + (isFirst ? vec2(0.5) : shift));
  vec2 point = iso_f(iso_f(place - iso_f(floor(place))) - 0.5);
  return clamp(iso_f(point * (isFirst ? 1024.0 : 1.0)), -0.5, 0.5);
}

// Turns p clockwise, given the cosine and sine of the angle.
vec2 rotate(vec2 p, vec2 cosSin) {
  float x = iso_f(iso_flush(iso_f(cosSin.x * p.x)) + iso_flush(iso_f(cosSin.y * p.y)));
  return vec2(x, iso_f(iso_flush(iso_f(cosSin.x * p.y)) - iso_flush(iso_f(cosSin.y * p.x))));
}

float circle(vec2 p, float radius) {
  vec2 pSquared = iso_flush2(iso_f(p * p));
  return iso_f(iso_sqrt(pSquared.x + pSquared.y) - radius);
}

float eyeShape(vec2 p) { return circle(iso_f(p - vec2(0.3, 0.25)), max(iso_f(eye), 0.0)); }

float arc(vec2 p) {
  float qX = abs(p.x);
  bool isWithin = iso_f(iso_flush(iso_f(0.84147096 * p.y)) - iso_flush(iso_f(0.5403023 * qX))) > 0.0;
  vec2 q = vec2(qX, p.y);
  vec2 qSquared = iso_f(q * q);
  vec2 shiftedQ = iso_f(q - vec2(0.42073548, 0.27015114));
  vec2 shiftedQSquared = iso_f(shiftedQ * shiftedQ);
  float absoluteQ = abs(iso_f(iso_sqrt(qSquared.x + qSquared.y) - 0.5));
  float rootOfQ = iso_sqrt(shiftedQSquared.x + shiftedQSquared.y);
  return iso_f((isWithin ? absoluteQ : rootOfQ) - 0.045);
}

float smile(vec2 p) { return arc(-p); }

float face(vec2 p) {
  return max(max(circle(p, 0.8), -min(eyeShape(p), eyeShape(vec2(-p.x, p.y)))), -smile(p));
}

// The centre's value, and the sums of the rises from it and of their squares.
vec3 probeFill(vec3 probe, float field, float scale, float i) {
  float probeXParts = probe.x;
  float centre = i == 0.0 ? field : probeXParts;
  float rise = iso_flush(iso_saturate(iso_f(clamp(iso_f(field - centre), -iso_hugeSum, iso_hugeSum) * scale)));
  vec2 shiftedProbe = clamp(iso_f(probe.yz + vec2(rise, iso_flush(iso_saturate(iso_f(rise * rise))))), -iso_hugeSum, iso_hugeSum);
  return vec3(centre, shiftedProbe);
}

// For inside, and for outside. The lattice outweighs the rest.
vec2 vote(float past, float i) {
  float weight = iso_saturate(iso_f(past * 1048576.0));
  return min(max(vec2(-weight, weight), 0.0), i < 5.0 ? 1.0 : 1024.0);
}

// Whether the edge misses the pixel, or runs straight through it.
bool isFillDone(vec3 probe, float scale, float i, float leastSlope) {
  float bend = iso_f(min(abs(probe.y), 1.0) * 7.0);
  bool isPlain = max(iso_f(bend * bend), leastSlope) < probe.z;
  return abs(iso_saturate(iso_f(probe.x * scale))) > 0.71 || (i == 4.0 && isPlain);
}

// The share of the votes, or a ramp across a straight edge.
float coverage(float centre, vec2 votes, bool isPlain) {
  float total = iso_f(votes.x + votes.y);
  bool isVoted = total > 5.0 || (isPlain && min(votes.x, votes.y) == 0.0);
  float share = iso_div(votes.x, max(total, 1.0));
  float ramp = iso_f(0.5 - centre);
  return clamp(isVoted ? share : ramp, 0.0, 1.0);
}

float faceCover(vec2 p, float pixelsPerUnit, float pixel, vec2 cosSin) {
  vec2 shift = iso_f(iso_f(p.yx * pixelsPerUnit) * vec2(0.618, 0.414));
  vec3 probe = vec3(0.0);
  vec2 votes = vec2(0.0);
  bool isDone = false;
  for (int i = 0; i < 70; i++) {
    float turn = iso_f(float(i));
    vec2 point = iso_f(p + iso_f(sampleOffset(turn, shift) * pixel));
    float field = face(rotate(point, cosSin));
    probe = probeFill(probe, field, pixelsPerUnit, turn);
    votes = iso_f(votes + vote(iso_flush(iso_saturate(iso_f(field * pixelsPerUnit))), turn));
    isDone = isFillDone(probe, pixelsPerUnit, turn, 0.9);
    if (isDone) break;
  }
  return coverage(iso_saturate(iso_f(probe.x * pixelsPerUnit)), votes, isDone);
}

vec3 blend(vec3 below, vec3 top, float cover) {
  return min(iso_f(iso_f(below * iso_f(1.0 - cover)) + iso_f(top * cover)), 1.0);
}

void main() {
  vec2 fragCoord = iso_f(floor(gl_FragCoord.xy) + 0.5);
  float side = min(u_resolution.x, u_resolution.y);
  vec2 position = iso_div2(iso_f(iso_f(fragCoord * 2.0) - u_resolution), vec2(side));
  float pixelsPerUnit = iso_f(side * 0.5);
  float pixel = iso_div(2.0, side);
  float angle = iso_flush(iso_f(clamp(wave(unwind(iso_flush(iso_saturate(u_time))), 0.0), -1.0, 1.0) * 0.3));
  vec2 cosSin = vec2(clamp(wave(angle, 0.5), -1.0, 1.0), clamp(wave(angle, 0.0), -1.0, 1.0));
  float cover = faceCover(position, pixelsPerUnit, pixel, cosSin);
  vec3 rgb = blend(vec3(0.06666667, 0.13333334, 0.2), vec3(1.0, 0.84313726, 0.0), cover);
  vec4 bytes = iso_f(floor(iso_f(iso_f(vec4(rgb, 1.0) * 255.0) + 0.5)));
  fragColor = iso_f(bytes * iso_level);
}
