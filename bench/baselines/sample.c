// Projects the yardstick's time on a board too large to count, from a seeded sample
// of its joins. The benchmark compiles this beside a copy of yardstick.c in which
// only the limits on n are raised.
//
//   ./sample N SAMPLES      prints the projected seconds, and their standard error
//
// Making the placements is left out of the time, which favours the yardstick.
#define main yardstickMain
#include "yardstick.c"
#undef main

#include <time.h>

static double now(void) {
  struct timespec t;
  clock_gettime(CLOCK_MONOTONIC, &t);
  return t.tv_sec + t.tv_nsec * 1e-9;
}

static u64 seed = 1;

// Knuth's 64-bit congruential generator.
static u32 randomSet(int width) {
  seed = seed * 6364136223846793005u + 1442695040888963407u;
  return seed >> (64 - width);
}

static int isJoined(u32 p, u32 q, u32 r) {
  int a = __builtin_popcount(p);
  if (__builtin_popcount(q) != a || __builtin_popcount(r) != a - n % 2) return 0;
  if (n % 2) return oddWeight(p, q);
  return a <= side[0] / 2 && rank(p) == p && rank(q) <= p && rank(reversed[1][r]) <= p;
}

int main(int argc, char **argv) {
  n = argc == 3 ? atoi(argv[1]) : 0;
  int samples = argc == 3 ? atoi(argv[2]) : 0;
  if (n < 4 || n > MAX_N || samples < 2) {
    fprintf(stderr, "usage: sample N SAMPLES   (4 <= N <= %d)\n", MAX_N);
    return 2;
  }
  prepare();
  // The share of all (p, q, r) that are joined needs far more draws than their time does.
  const int draws = 1 << 24;
  double joins = 0, sum = 0, squares = 0;
  for (int i = 0; i < draws; i++) joins += isJoined(randomSet(side[0]), randomSet(side[0]), randomSet(side[1])) != 0;
  joins *= (double)(1ull << (2 * side[0] + side[1])) / draws;

  Placements light = {malloc(1 << 26), malloc(1 << 26), 0}, dark = {malloc(1 << 26), malloc(1 << 26), 0};
  volatile u64 total = 0;
  for (int taken = 0; taken < samples;) {
    u32 p = randomSet(side[0]), q = randomSet(side[0]), r = randomSet(side[1]);
    if (!isJoined(p, q, r)) continue;
    light.len = dark.len = 0;
    place(&light, p, q, 0, 0, 0, 0);
    place(&dark, r ^ allOdd, q ^ allEven, 1, 0, 0, 0);
    double start = now();
    if (light.len && dark.len) total += join(p, q, r, &light, &dark);
    double seconds = (now() - start) * joins;
    sum += seconds;
    squares += seconds * seconds;
    taken++;
  }
  double mean = sum / samples;
  printf("%g %g\n", mean, __builtin_sqrt((squares / samples - mean * mean) / (samples - 1)));
}
