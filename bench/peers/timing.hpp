// What the C++ peers share: random input, and the same timing rule as the other programs.
#pragma once
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <random>
#include <string>
#include <vector>

template <class T> std::vector<T> uniform(size_t count, double low, double high) {
  static std::mt19937 generator(1);
  std::vector<T> values(count);
  for (T &value : values) value = T(std::uniform_real_distribution<double>(low, high)(generator));
  return values;
}

// Prints million vertices per second: the best of 7 timings, each of about 20 ms or one run.
template <class F> void report(const std::string &workload, double vertices, F run) {
  auto seconds = [&](int repeats) {
    auto start = std::chrono::steady_clock::now();
    for (int k = 0; k < repeats; k++) run();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / repeats;
  };
  run();
  int repeats = std::max(1, int(0.02 / seconds(1)));
  double best = seconds(repeats);
  for (int k = 1; k < 7; k++) best = std::min(best, seconds(repeats));
  std::printf("%s\t%.1f\n", workload.c_str(), vertices / best / 1e6);
}
